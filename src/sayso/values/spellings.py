"""An index of strings that finds those one slip away from a query, and the everyday words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from sayso.compiled import Array
from sayso.features.tokens import tokenize_many

_WIDTH = 48
"""Letters of a string that are indexed. The caller checks each candidate whole."""
_ID_BITS = np.uint64(24)
_ID_MASK = np.uint64(2**24 - 1)
_WEIGHTS = np.cumprod(np.full(_WIDTH + 1, 0x9E3779B97F4A7C15, np.uint64))
_BATCH = 8192


class Spellings:
    """Two strings are candidates when they agree after at most one letter is deleted from each."""

    def __init__(self, strings: Sequence[str]) -> None:
        # The low bits of an entry say whose it is, so one sorted array is the whole index.
        parts: list[Array] = [np.array([2**64 - 1], np.uint64)]
        for start in range(0, len(strings), _BATCH):
            hashes, owners = _deletions(strings[start : start + _BATCH])
            parts.append(hashes | (owners + start).astype(np.uint64))
        self._entries = np.sort(np.concatenate(parts))

    def near(self, queries: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Pairs of a query's index and a string's index, each pair once."""
        if not queries:
            return
        hashes, owners = _deletions(queries)
        lows = self._entries.searchsorted(hashes)
        hits = np.flatnonzero((self._entries[lows] ^ hashes) <= _ID_MASK)
        highs = self._entries.searchsorted(hashes[hits] | _ID_MASK)
        yield from {
            (query, string): None
            for query, low, high in zip(owners[hits].tolist(), lows[hits], highs, strict=True)
            for string in (self._entries[low:high] & _ID_MASK).tolist()
        }


def _deletions(strings: Sequence[str]) -> tuple[Array, Array]:
    """Hashes of the strings, whole and less each letter, with the index of the string."""
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    width = min(int(lengths.max()), _WIDTH) + 1
    letters = np.array(strings, f"U{width}").view(np.uint32).reshape(len(strings), width)
    # A hash weighs each letter by its place. Deleting a later letter changes one term of the sum.
    weighted = letters[:, 1:] * _WEIGHTS[: width - 1]
    steps = np.empty(letters.shape, np.uint64)
    steps[:, 0] = weighted.sum(axis=1)
    steps[:, 1:] = letters[:, :-1] * _WEIGHTS[: width - 1] - weighted
    owners, places = np.nonzero(np.arange(width) <= lengths[:, None])
    return steps.cumsum(axis=1)[owners, places] & ~_ID_MASK, owners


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
