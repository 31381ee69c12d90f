"""How callers pick one of the values that they were offered."""

from typing import Literal, NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, PhraseTable, WordSet

Position = int | Literal["middle", "earliest", "latest"]
"""An index, which counts from the end if it is negative."""


class ChoiceWords(NamedTuple):
    """Without this table, a caller's own values are found only by their words."""

    ranks: PhraseTable[Position] = NO_PHRASES
    """As in "the second one"."""
    numbers: PhraseTable[Position] = NO_PHRASES
    """As in "option two"."""
    numbering: PhraseSet = NO_PHRASES
    """What stands before one of `numbers`."""
    articles: WordSet = NO_WORDS
    """What stands before a rank."""
    nouns: WordSet = NO_WORDS
    """What follows a rank, whatever was offered."""
    carriers: WordSet = NO_WORDS
    """The other words of a turn that only picks: "I'll take ... please"."""
    titles: WordSet = NO_WORDS
    """They stand before a name, and do not tell one person from another."""
