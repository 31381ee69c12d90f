"""Spoken values by type: reading the words that a tagger marked, and finding them in a text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime

from sayso.errors import OptionError
from sayso.features.tokens import Token, tokenize
from sayso.utterance import Value
from sayso.values import codes, numbers
from sayso.values.matches import Match
from sayso.values.words import Readings, Words, phrases

_READERS: dict[str, Callable[[Words, int], Readings[Value]]] = {
    "number": numbers.numbers,
    "ordinal": numbers.ranks,
    "digits": codes.digit_strings,
    "code": codes.codes,
}


def read_spoken(type: str, said: str, language: str, time: datetime | None = None) -> Value | None:
    """The one value that all of `said` gives, or None."""
    words = Words(said, tokenize(said, language), language, time, marked=True)
    reader = _READERS.get(type)
    return next((v for v, end in reader(words, 0) if end == len(words)), None) if reader else None


def find_spoken(
    type: str, text: str, tokens: Sequence[Token], language: str, time: datetime | None = None
) -> list[Match]:
    """The values of a type in the text, in order. Each match has the type for its concept."""
    return find_in(type, Words(text, tokens, language, time))


def find_in(type: str, words: Words) -> list[Match]:
    reader, matches, at = _READERS.get(type), [], 0
    while reader and at < len(words):
        found = [r for r in reader(words, at) if words.is_edge(r[1])] if words.is_edge(at) else []
        if found:
            value, end = max(found, key=lambda reading: reading[1])
            matches.append(Match(type, value, words.token_at[at], words.token_at[end]))
        at = end if found else at + 1
    return matches
