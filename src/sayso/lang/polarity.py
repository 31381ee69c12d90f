"""The words that deny or correct a value."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PolarityCues:
    """Regular expressions over folded words; a line break and its indent count for nothing.

    A denial reaches a value only across glue, so "I can't find my flight to Paris" denies nothing.
    In a language without this table, no value is denied.
    """

    triggers: str
    """Not a pattern but words, with spaces between. Every cue holds one of them."""
    glue: str
    """Words that carry no meaning of their own."""
    harmless: str
    """Phrases that only look like cues: "why not"."""
    denies: str
    """A denial before its value."""
    excepts: str
    """A denial before a value or a list of them: "except"."""
    refuses: str
    """A denial that follows its value."""
    faults: str
    """What follows either a denied choice or a thing that is broken."""
    moment: str
    """A word that makes a value a day or a time."""
    lacks: str
    """A bare "no" that ends a phrase and so is no answer: "a pizza no". `(?!)` if there is none."""
    day_part: str
    """From a day to the end of its time: "in the morning", "at eight"."""
    corrects: str
    """Takes back the last value: "sorry, I mean"."""
    editing: str
    """May come between a correction and the new value, as glue may."""
    either: str
    """Carries a denial on to the next value: "or"."""
    both: str
    """Carries an exception on to the next value: "and"."""
    supposes: str
    """Before a value, keeps what follows from denying it: "if Monday doesn't work"."""
