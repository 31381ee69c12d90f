"""Binary features of a turn, and the model that both classical classifiers learn over them.

A feature is a 64-bit key. Its top byte gives its kind, so that sorted keys put the simplest first.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from sayso.compiled import Array, compiled
from sayso.errors import ModelError
from sayso.features.batch import NO_CONTEXT, Batch, Context
from sayso.features.ngrams import Sparse, build_table, look_up
from sayso.features.tokens import extend_hash, hash_word
from sayso.intents.classifier import ExpectedArray
from sayso.intents.linear import multiply

ORDERS = range(1, 9)

_ALWAYS, _STATE, _CUE, _TURN, _LENGTH, _WORD = range(6)  # longer n-grams follow the word
_KIND_SHIFT = 56
_UNKNOWN = 0  # in place of a state's name or a threshold
_THRESHOLDS = (*range(1, 33), 40, 48, 64, 96, 128, 256, 512)
_ENOUGH_UNKNOWN = 0.1  # this share of rows without a state or turn teaches what its lack means


class BinaryFeatures(NamedTuple):
    """The keys met in training, and which of them hold of each row. Column 0 always does."""

    keys: Array
    rows: Sparse
    order: int
    averaged: tuple[int, ...]
    """The kinds of context that nearly every row has, though a query may not."""

    @classmethod
    def of(cls, batch: Batch, order: int, *, lengths: bool) -> BinaryFeatures:
        """N-grams reach `order` words; `lengths` adds thresholds on the number of words."""
        bounds, met = _feature_keys(batch, order)
        keys, counts = np.unique(met, return_counts=True)
        lacking = {kind: keys == _key(kind, _UNKNOWN) for kind in (_STATE, _TURN)}
        averaged = tuple(
            kind
            for kind, mask in lacking.items()
            if counts[mask].sum() < _ENOUGH_UNKNOWN * len(batch)
        )
        wanted = ~(lacking[_STATE] | lacking[_TURN]) & (lengths | (_kinds(keys) != _LENGTH))
        keys = np.union1d(keys[wanted], np.array([_key(_ALWAYS, 0)], np.uint64))
        return cls(keys, _rows(bounds, met, build_table(keys), len(keys)), order, averaged)


@dataclass(frozen=True)
class Stumps:
    """Each feature that holds of a row adds its votes to the row's scores."""

    baseline: ClassVar[bool] = True

    keys: Array
    votes: Array
    order: int

    @classmethod
    def check_size(cls, rows: int, columns: int) -> None:
        """Any size will do, unless a subclass says otherwise."""

    @classmethod
    def over(cls, features: BinaryFeatures, chosen: Array, votes: Array) -> Self:
        """The model in which the features in columns `chosen` cast `votes`."""
        keys = features.keys[chosen]
        counts = np.bincount(features.rows.columns, minlength=len(features.keys))
        shares = counts[chosen] / max(counts[0], 1)
        # A query without a state is not in "none of the states": it gets their average votes.
        averages = [(shares * (_kinds(keys) == kind)) @ votes for kind in features.averaged]
        unknown = np.array([_key(kind, _UNKNOWN) for kind in features.averaged], np.uint64)
        every = np.vstack([votes, *averages]).astype(np.float32, order="C")
        return cls(np.concatenate([keys, unknown]), every, features.order)

    @cached_property
    def _table(self) -> Array:
        return build_table(self.keys)

    def scores(self, batch: Batch) -> Array:
        return multiply(
            *_rows(*_feature_keys(batch, self.order), self._table, len(self.keys)), self.votes
        )

    def expected(self, columns: int) -> Iterator[ExpectedArray]:
        yield ExpectedArray("features", self.keys, "u8", (len(self.votes),))
        yield ExpectedArray("votes", self.votes, "f4", (len(self.keys), columns))

    def state(self) -> dict[str, Any]:
        return {"keys": self.keys, "votes": self.votes, "order": self.order}

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Self:
        keys, votes, order = state["keys"], state["votes"], state["order"]
        # Compiled loops check no index.
        if votes.ndim != 2 or keys.shape != votes.shape[:1] or order not in ORDERS:
            raise ModelError("The model's classifier is damaged. Train the model again.")
        return cls(keys, votes, order)


def _key(kind: int, detail: int) -> int:
    return kind << _KIND_SHIFT | detail


def _kinds(keys: Array) -> Array:
    return keys >> np.uint64(_KIND_SHIFT)


def _named(kind: int, name: str) -> int:
    return _key(kind, int(hash_word(name)) >> (64 - _KIND_SHIFT))


def _context_keys(context: Context) -> Iterator[int]:
    yield _key(_ALWAYS, 0)
    yield _key(_STATE, _UNKNOWN) if context.state is None else _named(_STATE, context.state)
    yield from sorted(_named(_CUE, cue) for cue in context.cues)
    if context.turn is None:
        yield _key(_TURN, _UNKNOWN)
    else:
        # Counted from 1, so that the first turn differs from an unknown one.
        yield from (_key(_TURN, least) for least in _THRESHOLDS if context.turn + 1 >= least)


def _feature_keys(batch: Batch, order: int) -> tuple[Array, Array]:
    """Each row's bounds, and the keys of its features, which may repeat."""
    if batch.contexts is None:
        same = np.fromiter(_context_keys(NO_CONTEXT), np.uint64)
        known, counts = np.tile(same, len(batch)), np.full(len(batch), len(same))
    else:
        each = [list(_context_keys(context)) for context in batch.contexts]
        known = np.array([key for keys in each for key in keys], np.uint64)
        counts = np.fromiter(map(len, each), np.int64, len(each))
    tokens = batch.tokens
    bounds = np.zeros(len(batch) + 1, np.int64)
    keys = np.empty(len(known) + 2 * order * len(tokens.hashes), np.uint64)
    _add_words(known, counts, tokens.bounds, tokens.hashes, order, bounds, keys)
    return bounds, keys[: bounds[-1]]


def _rows(bounds: Array, keys: Array, table: Array, width: int) -> Sparse:
    row_bounds, columns = np.zeros(len(bounds), np.int64), np.empty(len(keys), np.int32)
    _distinct(bounds, look_up(table, keys), np.full(width, -1), row_bounds, columns)
    return Sparse(row_bounds, columns[: row_bounds[-1]], np.ones(row_bounds[-1], np.float32))


@compiled
def _add_words(
    known: Array,
    counts: Array,
    bounds: Array,
    hashes: Array,
    order: int,
    row_bounds: Array,
    keys: Array,
) -> None:
    """To each row's known features add its n-grams, its skip-grams and thresholds on its length."""
    shift, rest = np.uint64(_KIND_SHIFT), np.uint64(64 - _KIND_SHIFT)
    count = taken = 0
    for row in range(len(counts)):
        for _ in range(counts[row]):
            keys[count] = known[taken]
            count, taken = count + 1, taken + 1
        first, last = bounds[row], bounds[row + 1]
        for least in _THRESHOLDS:
            if last - first >= least:
                keys[count] = np.uint64(_LENGTH) << shift | np.uint64(least)
                count += 1
        for start in range(first, last):
            gram = np.uint64(0)
            for more in range(min(order, last - start)):
                gram = extend_hash(gram, hashes[start + more])
                keys[count] = np.uint64(_WORD + 2 * more) << shift | gram >> rest
                count += 1
            for skipped in range(1, min(order, last - start - 1)):
                pair = extend_hash(
                    extend_hash(hashes[start], np.uint64(skipped)), hashes[start + skipped + 1]
                )
                keys[count] = np.uint64(_WORD + 2 * skipped + 1) << shift | pair >> rest
                count += 1
        row_bounds[row + 1] = count


@compiled
def _distinct(
    bounds: Array, columns: Array, last_row: Array, row_bounds: Array, kept: Array
) -> None:
    """The rows without unknown and repeated columns."""
    count = 0
    for row in range(len(bounds) - 1):
        for at in range(bounds[row], bounds[row + 1]):
            column = columns[at]
            if column >= 0 and last_row[column] != row:
                last_row[column], kept[count] = row, column
                count += 1
        row_bounds[row + 1] = count
