"""An index of strings that finds those one slip away from a query, and the everyday words."""

from collections import Counter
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
_EVERYDAY = 3000


class Spellings:
    """Two strings are candidates when they agree after at most one letter is deleted from each."""

    def __init__(self, strings: Sequence[str]) -> None:
        self._keys = np.sort(_deletions(strings))

    def near(self, queries: Sequence[str]) -> list[tuple[int, int]]:
        """Pairs of a query's index and a string's index. A pair may come several times."""
        keys = _deletions(queries)
        firsts = self._keys.searchsorted(keys & ~_ID_MASK)
        lasts = self._keys.searchsorted(keys | _ID_MASK, "right")
        return [
            (int(keys[at] & _ID_MASK), string)
            for at in (firsts < lasts).nonzero()[0].tolist()
            for string in (self._keys[firsts[at] : lasts[at]] & _ID_MASK).tolist()
        ]


def _deletions(strings: Sequence[str]) -> Array:
    """Hashes of each string, whole and less each letter. Their low bits are its index."""
    lines = np.frombuffer("\n".join([*strings, ""]).encode("utf-32-le"), np.uint32)
    keys = np.empty(len(lines), np.uint64)
    return keys[: _hash_deletions(lines, keys)]


@compiled
def _hash_deletions(lines: Array, keys: Array) -> int:
    count = start = line = 0
    for end in range(len(lines)):
        if lines[end] != _LINE_END:
            continue
        size = min(end - start, _WIDTH)
        # A hash weighs each letter by its position, so deleting the next one changes one term.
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
    return count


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


@cache
def everyday_words(language: str) -> frozenset[str]:
    """The commonest of them, which are seldom names."""
    from spellchecker import SpellChecker

    if language not in SpellChecker.languages():
        return frozenset()
    counts = SpellChecker(language=language).word_frequency.dictionary
    return frozenset(folded([word for word, _ in Counter(counts).most_common(_EVERYDAY)], None))
