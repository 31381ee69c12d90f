"""Written text as the words that a caller says and a recogniser writes."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from functools import cache, lru_cache
from typing import Final

from sayso.features.numerals import spell, spell_digits
from sayso.lang import base_language, language_of
from sayso.lang.numerals import NumeralRules

GAP: Final = "<unk>"
"""Stands for words that cannot be known, such as masked digits. No phrase runs across it."""

_MASKED = re.compile(r"[#█][#█\d]*(?:[ .,/@-]+[#█][#█\d]*)*")
_PIECE = re.compile(
    r"(?P<word>[^\W\d_]+(?:'[^\W\d_]+)*)"
    r"|#|\d+(?:[.,:]\d+)+"  # gaps: a mask, or a number with several readings
    r"|(?P<digits>\d+)"
    r"|[$£€%&@]"
)
_LISTED = 40_000
_COMPLETIONS = 4


def spoken_words(text: str, language: str) -> list[str]:
    """In lower case, with accents and apostrophes, and with numbers as a model reads them.

    Digits that a model leaves as they are, in a code or in a third language, are read out plainly.
    """
    language = base_language(language)
    plain = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    pieces = _PIECE.finditer(spell(_MASKED.sub(" # ", plain), language).text)
    return " ".join(_said(piece, language) or GAP for piece in pieces).lower().split()


def _said(piece: re.Match[str], language: str) -> str | None:
    if piece["digits"]:
        return spell_digits(piece["digits"], language)
    rules = language_of(language).get(NumeralRules)
    return piece["word"] or (rules.signs.get(piece[0]) if rules else None)


@cache
def word_shares(language: str) -> dict[str, float]:
    """The commonest words of the language, in order, with their share of running text."""
    from spellchecker import SpellChecker

    if language not in SpellChecker.languages():
        return {}
    listed = SpellChecker(language=language).word_frequency
    commonest = Counter(listed.dictionary).most_common(_LISTED)
    return {word: count / listed.total_words for word, count in commonest}


@lru_cache(maxsize=4096)
def completions(stem: str, language: str) -> list[str]:
    """A few common words that begin like this."""
    words = _alphabetical(language)
    completed = words[bisect_left(words, stem) : bisect_left(words, stem + "\uffff")]
    return sorted(completed, key=word_shares(language).__getitem__)[-_COMPLETIONS:]


@cache
def _alphabetical(language: str) -> list[str]:
    return sorted(word_shares(language))
