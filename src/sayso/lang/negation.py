"""The words with which a caller refuses something, or says that it is not so."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from sayso.lang.phrases import NO_MATCH, NO_WORDS, WordSet


class NegationCues(NamedTuple):
    """Strings are regular expressions over folded words; a line break and its indent are ignored.

    A cue ends where the thing denied begins, so one that surrounds its verb looks ahead for the
    rest. Each clause is matched on its own, with a space at both ends. Where two cues start at one
    word, the earlier field wins. In a language without this table, nothing is denied.
    """

    triggers: WordSet
    """Every cue holds one of these words."""
    harmless: str = NO_MATCH
    """Phrases that only look like cues: "why not", "don't forget"."""
    disowns: str = NO_MATCH
    """A refusal that follows what it refuses: "is not needed"."""
    refuses: str = NO_MATCH
    """The caller does not want what follows: "no need to", "please don't"."""
    negates: str = NO_MATCH
    """What follows is not so: "haven't", "isn't"."""
    contrasts: str = NO_MATCH
    """A bare negator, which may do either: "move it, not cancel it", "order not placed"."""
    states: str = NO_MATCH
    """The opposite of `negates`: what follows is reported as a fact, as after "I have"."""
    asks: str = NO_MATCH
    """Whatever follows this in its clause is no report: "if", or an opening "has"."""
    ends: str = NO_MATCH
    """Begins a new clause where no punctuation does: "but", "I just want"."""
    negators: WordSet = NO_WORDS
    """Left out to make a denied phrase affirmative."""
    determiners: WordSet = NO_WORDS
    """They begin a thing, as opposed to an action."""
    definite: WordSet = NO_WORDS
    """Those of them that begin a thing which the caller already has."""
    light: WordSet = NO_WORDS
    """Other words that are passed over to find the word that is denied."""
    undoing: WordSet = NO_WORDS
    """Words for getting rid of something. Not to want a thing is to ask for that."""
    undo: str = ""
    """The plainest of them."""
    endings: str = NO_MATCH
    """Cut from a word, so that its forms compare equal."""
    irregular: Mapping[str, str] = MappingProxyType({})
    """The base of each form that has no such ending."""
