"""Ordinary words that a recogniser writes for a digit or a letter."""

from collections.abc import Mapping
from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, WordSet


class Homophones(NamedTuple):
    numbers: Mapping[str, str] = {}
    """Each word with the number word that it sounds like."""
    letters: Mapping[str, str] = {}
    """Each word with its letter. A key may have accents, and then counts only if so written."""
    common: WordSet = NO_WORDS
    """Those of them that often stand before a number in their own sense."""
    idioms: PhraseSet = NO_PHRASES
    """Phrases in which they keep their own sense, even at the end of a code: "see you"."""
    openers: WordSet = NO_WORDS
    """Words after which a string is due, so that "it is for one five" opens with a digit."""
    sum_leads: WordSet = NO_WORDS
    """Further words after which a number is due: "pay for hundred"."""
    count_leads: WordSet = NO_WORDS
    """Words after which a lone one is a count, if the turn ends or `after_count` follows."""
    after_count: WordSet = NO_WORDS
    units: WordSet = NO_WORDS
    """Words before which a lone one is a number, after a ten or one of the `sum_leads`."""

    def letter(self, written: str, folded: str) -> str | None:
        return self.letters.get(written.lower()) or self.letters.get(folded)
