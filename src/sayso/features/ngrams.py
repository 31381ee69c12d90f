"""Words, word pairs and character n-grams as sparse rows.

A text's row is the sum of one vector per word or pair, divided by a length that also adds up word
by word. So a trained scorer can fold each known word's character n-grams into a single column, and
only unknown words are spelled out at parse time.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array, compiled
from sayso.features.tokens import Tokens, extend_hash

_SHORTEST_GRAM, _LONGEST_GRAM = 2, 4
_GRAM_WEIGHT, _PAIR_WEIGHT, _SKIP_WEIGHT = 0.5, 0.7, 0.5
_GRAM, _PAIR, _SKIP, _EDGE = (np.uint64(0x5A150 + kind) for kind in range(4))


class Sparse(NamedTuple):
    """Row `i` has `values[bounds[i]:bounds[i + 1]]` in the matching `columns`, which may repeat."""

    bounds: Array
    columns: Array
    values: Array

    def where(self, kept: Array) -> Sparse:
        before = np.zeros(len(kept) + 1, np.int64)
        np.cumsum(kept, out=before[1:])
        return Sparse(before[self.bounds], self.columns[kept], self.values[kept])

    def looked_up(self, table: Array) -> Sparse:
        """With hashes replaced by their columns in `table`, and unknown ones left out."""
        columns = look_up(table, self.columns).astype(np.int32)
        return self._replace(columns=columns).where(columns >= 0)


@dataclass(frozen=True)
class Vocabulary:
    """The hash of each column's feature, and how much that feature counts."""

    keys: Array
    weights: Array
    unseen_weight: float

    @cached_property
    def _table(self) -> Array:
        return build_table(self.keys)

    def rows(self, tokens: Tokens, lengths: Array, *, spell_all: bool) -> Sparse:
        """A row of the given length per text, less the part that unseen features take up."""
        rows = _rows(
            tokens.bounds,
            tokens.hashes,
            tokens.letters,
            tokens.letter_bounds,
            self._table,
            self.weights,
            np.float32(self.unseen_weight),
            lengths,
            spell_all,
        )
        return Sparse(*rows)

    @classmethod
    def fit(cls, tokens: Tokens, most: int) -> Vocabulary:
        """Keeps the `most` commonest features; rarer ones weigh more."""
        every = _keys(tokens.bounds, tokens.hashes, tokens.letters, tokens.letter_bounds)
        keys, counts = np.unique(every, return_counts=True)
        kept = np.argsort(-counts, kind="stable")[:most]
        texts = len(tokens.bounds)
        weights = np.sqrt(1 + np.log(np.maximum(texts / (1 + counts[kept]), 1)))
        return cls(keys[kept], weights.astype(np.float32), float(np.sqrt(1 + np.log(texts))))

    def spell(self, tokens: Tokens) -> tuple[Array, Sparse]:
        """The columns of the known words in `tokens`, and each word's vector over all columns."""
        hashes, first = np.unique(tokens.hashes, return_index=True)
        columns = look_up(self._table, hashes)
        spelled = _spellings(
            first[columns >= 0],
            tokens.hashes,
            tokens.letters,
            tokens.letter_bounds,
            self._table,
            self.weights,
        )
        return columns[columns >= 0], Sparse(*spelled)


@compiled
def build_table(keys: Array) -> Array:
    """An open-addressing table of (key, column + 1), at most half full."""
    size = 2
    while size < 2 * len(keys):
        size *= 2
    table = np.zeros((size, 2), np.uint64)
    for column in range(len(keys)):
        place = keys[column] & np.uint64(size - 1)
        while table[place, 1]:
            place = (place + np.uint64(1)) & np.uint64(size - 1)
        table[place, 0], table[place, 1] = keys[column], column + 1
    return table


@compiled
def look_up(table: Array, keys: Array) -> Array:
    """The column of each key, or -1."""
    columns = np.empty(len(keys), np.int64)
    for at in range(len(keys)):
        columns[at] = _find(table, keys[at])
    return columns


@compiled
def _find(table: Array, key: np.uint64) -> np.int64:
    mask = np.uint64(len(table) - 1)
    place = key & mask
    while table[place, 1] and table[place, 0] != key:
        place = (place + np.uint64(1)) & mask
    return np.int64(table[place, 1]) - 1


@compiled
def _grams(letters: Array, first: int, last: int, keys: Array, count: int) -> int:
    """Append the hashes of a word's character n-grams, with a mark at either end."""
    for start in range(first - 1, last):
        state = _GRAM
        for at in range(start, min(start + _LONGEST_GRAM, last + 1)):
            state = extend_hash(state, np.uint64(letters[at]) if first <= at < last else _EDGE)
            if at - start + 1 >= _SHORTEST_GRAM:
                keys[count] = state
                count += 1
    return count


@compiled
def _pair(hashes: Array, first: int, last: int, left: int, gap: int) -> np.uint64:
    state = extend_hash(_SKIP if gap > 1 else _PAIR, hashes[left] if left >= first else _EDGE)
    return extend_hash(state, hashes[left + gap] if left + gap < last else _EDGE)


@compiled
def _keys(bounds: Array, hashes: Array, letters: Array, letter_bounds: Array) -> Array:
    keys = np.empty(3 * len(letters) + 3 * len(hashes) + len(bounds), np.uint64)
    count = 0
    for text in range(len(bounds) - 1):
        first, last = bounds[text], bounds[text + 1]
        for token in range(first, last):
            keys[count] = hashes[token]
            count = _grams(letters, letter_bounds[token], letter_bounds[token + 1], keys, count + 1)
        for gap in range(1, 3):
            for left in range(first - 1, last + 1 - gap):
                keys[count] = _pair(hashes, first, last, left, gap)
                count += 1
    return keys[:count]


@compiled
def _spellings(
    words: Array, hashes: Array, letters: Array, letter_bounds: Array, table: Array, weights: Array
) -> tuple[Array, Array, Array]:
    room = 3 * len(letters) + len(words)
    bounds = np.zeros(len(words) + 1, np.int64)
    keys = np.empty(room, np.uint64)
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    count = 0
    for place, token in enumerate(words):
        keys[0] = hashes[token]
        for at in range(_grams(letters, letter_bounds[token], letter_bounds[token + 1], keys, 1)):
            column = _find(table, keys[at])
            if column >= 0:
                columns[count] = column
                values[count] = weights[column] * (_GRAM_WEIGHT if at else 1)
                count += 1
        bounds[place + 1] = count
    return bounds, columns[:count], values[:count]


@compiled
def _rows(
    bounds: Array,
    hashes: Array,
    letters: Array,
    letter_bounds: Array,
    table: Array,
    weights: Array,
    unseen_weight: np.float32,
    lengths: Array,
    spell_all: bool,
) -> tuple[Array, Array, Array]:
    room = 3 * len(letters) + 3 * len(hashes) + len(bounds)
    row_bounds = np.zeros(len(bounds), np.int64)
    keys = np.empty(room, np.uint64)
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    count = 0
    for text in range(len(bounds) - 1):
        first, last = bounds[text], bounds[text + 1]
        grams = last - first
        for token in range(first, last):
            keys[token - first] = hashes[token]
            if spell_all or _find(table, hashes[token]) < 0:
                grams = _grams(letters, letter_bounds[token], letter_bounds[token + 1], keys, grams)
        pairs = grams + last - first + 1
        total = grams
        for gap in range(1, 3):
            for left in range(first - 1, last + 1 - gap):
                keys[total] = _pair(hashes, first, last, left, gap)
                total += 1
        squares = 0.0
        for at in range(total):
            column = _find(table, keys[at])
            value = weights[column] if column >= 0 else unseen_weight
            if at >= last - first:
                value *= (
                    _GRAM_WEIGHT if at < grams else _PAIR_WEIGHT if at < pairs else _SKIP_WEIGHT
                )
            squares += value * value
            if column >= 0:
                columns[count], values[count] = column, value
                count += 1
        values[row_bounds[text] : count] *= np.float32(lengths[text] / np.sqrt(squares))
        row_bounds[text + 1] = count
    return row_bounds, columns[:count], values[:count]
