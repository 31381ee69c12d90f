"""Words, word pairs and character n-grams as sparse rows.

A text's row is the sum of one vector per word or pair, divided by a length that also adds up word
by word. So each known word's character n-grams are folded into a single column, and only unknown
words are spelled out.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sayso.compiled import Array, compiled, inlined
from sayso.features.tokens import Tokens, extend_hash

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_SHORTEST_GRAM, _LONGEST_GRAM = 2, 4
_IS_WORD, _IS_GRAM, _IS_PAIR, _IS_SKIP = range(4)
_KIND_WEIGHTS = np.array([1, 0.5, 0.7, 0.5])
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

    def matrix(self, width: int) -> csr_array:
        from scipy.sparse import csr_array

        # Narrow bounds keep SciPy from widening the columns too.
        bounds = self.bounds.astype(np.int32) if len(self.values) < 2**31 else self.bounds
        return csr_array((self.values, self.columns, bounds), (len(bounds) - 1, width))


@dataclass(frozen=True)
class Vocabulary:
    """The hash of each column's feature, and how much that feature counts."""

    keys: Array
    weights: Array
    unseen_weight: float

    @cached_property
    def _table(self) -> Array:
        return build_table(self.keys)

    def rows(self, tokens: Tokens, lengths: Array) -> Sparse:
        """A row of the given length per text, less the part that unseen features take up."""
        spelled = look_up(self._table, tokens.hashes) < 0
        bounds, keys, kinds = _features(tokens, tokens.bounds[:-1], tokens.bounds[1:], spelled)
        columns, values = np.empty(len(keys), np.int32), np.empty(len(keys), np.float32)
        weighing = self._table, self.weights, np.float32(self.unseen_weight), lengths
        count = _weigh(bounds, keys, kinds, *weighing, columns, values)
        return Sparse(bounds, columns[:count], values[:count])

    @classmethod
    def fit(cls, tokens: Tokens, most: int) -> tuple[Vocabulary, csr_array]:
        """The `most` commonest features, of which the rarer weigh more, and their unfolding.

        Rows times the unfolding have every word spelled out. The unfolding times the weights that
        were learnt on those gives weights for rows as they are.
        """
        none = np.zeros(len(tokens.hashes), bool)
        whole = _features(tokens, tokens.bounds[:-1], tokens.bounds[1:], none).columns
        whole, counts = np.unique(whole, return_counts=True)
        # Each distinct word is spelled once, and counts as often as it is used.
        words, first, uses = np.unique(tokens.hashes, return_index=True, return_counts=True)
        spellings = _features(tokens, first, first + 1, ~none)
        spellings = spellings.where(spellings.values <= _IS_GRAM)
        uses = np.repeat(uses, np.diff(spellings.bounds)) * (spellings.values == _IS_GRAM)
        keys, key_indices = np.unique(np.append(whole, spellings.columns), return_inverse=True)
        totals = np.bincount(key_indices, np.append(counts, uses))
        kept = np.argsort(-totals, kind="stable")[:most]
        texts = len(tokens.bounds)
        weights = np.sqrt(1 + np.log(np.maximum(texts / (1 + totals[kept]), 1)))
        vocabulary = cls(keys[kept], weights.astype(np.float32), float(np.sqrt(1 + np.log(texts))))
        return vocabulary, vocabulary._fold(words, spellings)

    def _fold(self, words: Array, spellings: Sparse) -> csr_array:
        """Give each known word the weight of its whole spelling, and return the unfolding."""
        from scipy.sparse import csr_array

        bounds, columns, kinds = spellings.looked_up(self._table)
        owners = np.repeat(look_up(self._table, words), np.diff(bounds))
        owners, columns, kinds = (array[owners >= 0] for array in (owners, columns, kinds))
        values = self.weights[columns] * _KIND_WEIGHTS[kinds]
        lengths = np.sqrt(np.bincount(owners, values**2, len(self.keys)))
        self.weights[owners] = lengths[owners]
        others = np.flatnonzero(lengths == 0)
        values = np.append(values / lengths[owners], np.ones(len(others)))
        cells = [np.append(side, others).astype(np.int32) for side in (owners, columns)]
        return csr_array((values, cells), (len(self.keys),) * 2, np.float32)


def build_table(keys: Array) -> Array:
    """An open-addressing table of (key, column + 1), at most half full."""
    table = np.zeros((2 << (len(keys) - 1).bit_length(), 2), np.uint64)
    _insert(keys, table)
    return table


def look_up(table: Array, keys: Array) -> Array:
    """The column of each key, or -1."""
    columns = np.empty(len(keys), np.int64)
    _find_each(table, keys, columns)
    return columns


def _features(tokens: Tokens, firsts: Array, lasts: Array, spelled: Array) -> Sparse:
    """A row per run of tokens, whose columns are hashes and whose values are their kinds.

    Only the tokens marked as `spelled` give their character n-grams. No two runs may overlap.
    """
    room = 3 * len(tokens.letters) + 3 * len(tokens.hashes) + len(firsts)
    bounds = np.zeros(len(firsts) + 1, np.int64)
    keys, kinds = np.empty(room, np.uint64), np.empty(room, np.uint8)
    words = tokens.hashes, tokens.letters, tokens.letter_bounds
    count = _list_features(firsts, lasts, *words, spelled, bounds, keys, kinds)
    return Sparse(bounds, keys[:count], kinds[:count])


@compiled
def _insert(keys: Array, table: Array) -> None:
    mask = np.uint64(table.shape[0] - 1)
    for column in range(keys.size):
        bucket = keys[column] & mask
        while table[bucket, 1]:
            bucket = (bucket + np.uint64(1)) & mask
        table[bucket, 0], table[bucket, 1] = keys[column], column + 1


@compiled
def _find_each(table: Array, keys: Array, columns: Array) -> None:
    for at in range(keys.size):
        columns[at] = find_key(table, keys[at])


@inlined
def find_key(table: Array, key: np.uint64) -> np.int64:
    mask = np.uint64(len(table) - 1)
    bucket = key & mask
    while table[bucket, 1] and table[bucket, 0] != key:
        bucket = (bucket + np.uint64(1)) & mask
    return np.int64(table[bucket, 1]) - 1


@compiled
def _list_features(
    firsts: Array,
    lasts: Array,
    hashes: Array,
    letters: Array,
    letter_bounds: Array,
    spelled: Array,
    bounds: Array,
    keys: Array,
    kinds: Array,
) -> int:
    """Words, then character n-grams, then pairs; the last two have a mark at either end."""
    count = 0
    for run in range(firsts.size):
        first, last = firsts[run], lasts[run]
        for token in range(first, last):
            keys[count], kinds[count] = hashes[token], _IS_WORD
            count += 1
        for token in range(first, last):
            if not spelled[token]:
                continue
            opening, end = letter_bounds[token], letter_bounds[token + 1]
            for start in range(opening - 1, end):
                state, at = _GRAM, start
                while at <= end and at - start < _LONGEST_GRAM:
                    letter = np.uint64(letters[at]) if opening <= at < end else _EDGE
                    state, at = extend_hash(state, letter), at + 1
                    if at - start >= _SHORTEST_GRAM:
                        keys[count], kinds[count] = state, _IS_GRAM
                        count += 1
        for gap in range(1, 3):
            seed, kind = (_PAIR, _IS_PAIR) if gap == 1 else (_SKIP, _IS_SKIP)
            for left in range(first - 1, last + 1 - gap):
                state = extend_hash(seed, hashes[left] if left >= first else _EDGE)
                state = extend_hash(state, hashes[left + gap] if left + gap < last else _EDGE)
                keys[count], kinds[count] = state, kind
                count += 1
        bounds[run + 1] = count
    return count


@compiled
def _weigh(
    bounds: Array,
    keys: Array,
    kinds: Array,
    table: Array,
    weights: Array,
    unseen_weight: np.float32,
    lengths: Array,
    columns: Array,
    values: Array,
) -> int:
    """Keep the known features, with their values, and move `bounds` to match."""
    count = first = 0
    for row in range(lengths.size):
        squares = 0.0
        for at in range(first, bounds[row + 1]):
            column = find_key(table, keys[at])
            value = (weights[column] if column >= 0 else unseen_weight) * _KIND_WEIGHTS[kinds[at]]
            squares += value * value
            if column >= 0:
                columns[count], values[count] = column, value
                count += 1
        scale = np.float32(lengths[row] / np.sqrt(squares))
        for at in range(bounds[row], count):
            values[at] *= scale
        first, bounds[row + 1] = bounds[row + 1], count
    return count
