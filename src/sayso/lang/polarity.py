"""The words that deny or correct a value."""

from typing import NamedTuple

from sayso.lang.phrases import NO_MATCH


class PolarityCues(NamedTuple):
    """Regular expressions over folded words; a line break and its indent count for nothing.

    A denial reaches a value only across glue, so "I can't find my flight to Paris" denies nothing.
    In a language without this table, no value is denied.
    """

    triggers: str
    """Not a pattern but words, with spaces between. Every cue holds one of them."""
    glue: str = NO_MATCH
    """Words that carry no meaning of their own."""
    harmless: str = NO_MATCH
    """Phrases that only look like cues: "why not"."""
    rules_out: str = NO_MATCH
    """The phrases that open with `NegationCues.negates` and turn a value down: "can't do"."""
    willing: str = NO_MATCH
    """May come between a negation and its value, as glue may: "not available on"."""
    denies: str = NO_MATCH
    """A denial before its value that `NegationCues` lacks, since it denies no action: "with no"."""
    removes: str = NO_MATCH
    """Denies the things that follow, unless removing them is the request: "get rid of"."""
    takes: str = NO_MATCH
    """The same, if `away` follows the things: "take the olives off"."""
    away: str = NO_MATCH
    excepts: str = NO_MATCH
    """A denial before a value or a list of them: "except"."""
    refuses: str = NO_MATCH
    """A denial that follows its value."""
    lacking: str = NO_MATCH
    """The same, after a thing only: "gluten free"."""
    faults: str = NO_MATCH
    """What follows either a denied choice or a thing that is broken."""
    moment: str = NO_MATCH
    """A word that makes a value a day or a time."""
    lacks: str = NO_MATCH
    """A bare "no" that ends a phrase and so is no answer: "a pizza no"."""
    day_part: str = NO_MATCH
    """From a day to the end of its time: "in the morning", "at eight"."""
    corrects: str = NO_MATCH
    """Takes back the last value: "sorry, I mean"."""
    editing: str = NO_MATCH
    """May come between a correction and the new value, as glue may."""
    either: str = NO_MATCH
    """Carries a denial on to the next value: "or"."""
    both: str = NO_MATCH
    """Carries an exception on to the next value: "and"."""
    supposes: str = NO_MATCH
    """Before a value, keeps what follows from denying it: "if Monday doesn't work"."""
