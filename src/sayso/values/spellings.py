"""An index of strings that finds those one slip away from a query, and the everyday words."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from sayso.compiled import Array, compiled
from sayso.features.tokens import tokenize_many

_WIDTH = 48
"""Letters of a string that are indexed. The caller checks each candidate whole."""
_ID_MASK = np.uint64(2**24 - 1)
_WEIGHTS = np.cumprod(np.full(_WIDTH, 0x9E3779B97F4A7C15, np.uint64))
_LINE_END = ord("\n")


class Spellings:
    """Two strings are candidates when they agree after at most one letter is deleted from each."""

    def __init__(self, strings: Sequence[str]) -> None:
        self._keys = np.sort(_deletions(_lines(strings)))

    def near(self, queries: Sequence[str]) -> list[tuple[int, int]]:
        """Pairs of a query's index and a string's index. A pair may come several times."""
        return _shared(self._keys, _lines(queries))


def _lines(strings: Sequence[str]) -> Array:
    return np.frombuffer("\n".join([*strings, ""]).encode("utf-32-le"), np.uint32)


@compiled
def _deletions(lines: Array) -> Array:
    """Hashes of each line, whole and less each letter. Their low bits are the line's number."""
    keys = np.empty(len(lines), np.uint64)
    count = start = line = 0
    for end in range(len(lines)):
        if lines[end] != _LINE_END:
            continue
        size = min(end - start, _WIDTH)
        # A hash weighs each letter by its place, so deleting the next one changes one term.
        state = np.uint64(0)
        for at in range(1, size):
            state += lines[start + at] * _WEIGHTS[at - 1]
        for at in range(size + 1):
            keys[count] = state & ~_ID_MASK | np.uint64(line)
            count += 1
            if at < size:
                state += lines[start + at] * _WEIGHTS[at]
            if at + 1 < size:
                state -= lines[start + at + 1] * _WEIGHTS[at]
        start, line = end + 1, line + 1
    return keys[:count]


@compiled
def _shared(keys: Array, lines: Array) -> list[tuple[int, int]]:
    pairs = []
    for key in _deletions(lines):
        at = np.searchsorted(keys, key & ~_ID_MASK)
        while at < len(keys) and keys[at] ^ key <= _ID_MASK:
            pairs.append((int(key & _ID_MASK), int(keys[at] & _ID_MASK)))
            at += 1
    return pairs


def folded(texts: Sequence[str], language: str | None) -> list[str]:
    """The folded words of each text, joined by spaces."""
    tokens = tokenize_many(texts, language)
    spaced = np.insert(tokens.letters, tokens.letter_bounds[1:], ord(" "))
    letters = spaced.tobytes().decode("utf-32-le")
    cuts = (tokens.letter_bounds[tokens.bounds] + tokens.bounds).tolist()
    return [letters[start:end][:-1] for start, end in pairwise(cuts)]


@cache
def known_words(language: str) -> frozenset[str] | None:
    """The folded words of the language, if there is a list. Slow: ask only about a candidate."""
    from spellchecker import SpellChecker

    if language not in SpellChecker.languages():
        return None
    words = list(SpellChecker(language=language).word_frequency.keys())
    return frozenset(" ".join(folded(words, None)).split())
