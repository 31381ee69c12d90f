"""The words just before and after a value, which are no part of it."""

from collections.abc import Sequence
from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, WordSet


class EdgeWords(NamedTuple):
    leads: PhraseSet = NO_PHRASES
    """What a tagger may take in before a spoken value, and does not change it."""
    tails: PhraseSet = NO_PHRASES
    """The same, after it."""
    closers: WordSet = NO_WORDS
    """Words before which a number counts nothing, unlike that of "at eight Elm Road"."""
    vague_leads: PhraseSet = NO_PHRASES
    """Words after which a round number gives no value: "a few hundred"."""
    vague_tails: PhraseSet = NO_PHRASES
    """Words before which a number gives none: "twenty something"."""
    list_leads: PhraseSet = NO_PHRASES
    """What a tagger may take in before a listed value."""
    articles: Sequence[str] = ()
    """Those that a listed value may lose, as "Le Mans" does in "au Mans"."""
