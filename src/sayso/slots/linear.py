"""Label scores from sparse features, trained as a CRF with AdaGrad and feature dropout."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sayso.compiled import Array, compiled
from sayso.progress import track
from sayso.slots.dataset import SequenceDataset
from sayso.slots.features import FeatureIndex
from sayso.slots.labels import OUTSIDE, LabelSet
from sayso.slots.lattice import gradients

_EPOCHS = 6
_BATCH = 16
_RATE = 0.08
_DROPOUT = 0.3
_DAMPING = 0.1
_BUSY = 0.1
_BEAM = 9.0
_NEGLIGIBLE = 2e-3
# Units are added up into labels for so many tokens side by side.
_TILE = 32


@dataclass
class Linear:
    """Feature `f` adds `weights[k]` to unit `units[k]`, for `k` in `starts[f]:starts[f + 1]`.

    A feature has weights only for the units that it met in training, and for "outside". One
    that met many has them all, which makes a plain vector of it and is quicker to add.
    """

    labels: LabelSet
    index: FeatureIndex
    starts: Array
    units: Array
    weights: Array
    transitions: Array

    @classmethod
    def fit(cls, dataset: SequenceDataset, labels: LabelSet, random: np.random.Generator) -> Linear:
        index, numbers = dataset.numbered(slice(None), least=1)
        starts, units = _pairs(numbers, dataset.gold, len(index.keys), labels)
        weights = np.zeros(len(units), np.float32)
        model = cls(labels, index, starts, units, weights, np.zeros_like(labels.barriers))
        model._train(numbers, dataset, random)
        return model

    def scores(self, features: Array) -> Array:
        return self._scores(self.index.numbers(features))

    def _scores(self, numbers: Array) -> Array:
        members, width = self.labels.members, len(self.labels.units)
        scores = np.empty((len(numbers), len(members)), np.float32)
        scratch = (np.empty(shape, np.float32) for shape in (width, (width, _TILE), _TILE))
        _add_up(numbers, self.starts, self.units, self.weights, members, scores, *scratch)
        return scores

    def _train(self, numbers: Array, dataset: SequenceDataset, random: np.random.Generator) -> None:
        squares = np.full_like(self.weights, _DAMPING)
        transition_squares = np.full_like(self.transitions, _DAMPING)
        following = np.exp(self.labels.barriers)
        absent = np.int32(len(self.index.keys))
        moving = np.empty(len(self.labels.units), np.uint32)
        for _ in track(range(_EPOCHS), "Learning slots", _EPOCHS):
            for tokens, bounds in dataset.batches(dataset.batch_size(_BATCH), random):
                kept = numbers[tokens]
                kept[random.integers(256, size=kept.shape, dtype=np.uint8) < 256 * _DROPOUT] = (
                    absent
                )
                by_scores, by_transitions = gradients(
                    self._scores(kept), dataset.gold[tokens], bounds, following, _BEAM
                )
                by_units = by_scores @ self.labels.units.T
                _descend(kept, by_units, self.starts, self.units, self.weights, squares, moving)
                _descend_transitions(
                    by_transitions, self.transitions, following, transition_squares, _RATE * 3
                )
        self.weights *= 1 - _DROPOUT

    def pruned(self, least: float) -> Linear:
        """Without the weights under `least`, and the features that have no other."""
        owners = np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))
        kept = np.abs(self.weights) >= least
        counts = np.bincount(owners[kept], minlength=len(self.index.keys))
        width = len(self.labels.units)
        whole = (np.diff(self.starts)[:-1] == width) & (counts > _BUSY * width)
        kept |= whole[owners]
        counts[whole] = width
        starts = np.cumsum([0, *counts[counts > 0], 0]).astype(np.uint32)
        index = FeatureIndex(self.index.keys[counts > 0])
        return replace(
            self, index=index, starts=starts, units=self.units[kept], weights=self.weights[kept]
        )

    def state(self) -> dict[str, Any]:
        return {
            "keys": self.index.keys,
            "starts": self.starts,
            "units": self.units,
            "weights": self.weights,
            "transitions": self.transitions,
        }

    @classmethod
    def restore(cls, state: dict[str, Any], labels: LabelSet) -> Linear:
        arrays = (state[name] for name in ("starts", "units", "weights", "transitions"))
        return cls(labels, FeatureIndex(state["keys"]), *arrays)


def _pairs(numbers: Array, gold: Array, count: int, labels: LabelSet) -> tuple[Array, Array]:
    """`starts` and `units` for `count` features and, after them, the absent one with no weight."""
    width = len(labels.units)
    pairs = [np.arange(count) * width + OUTSIDE]
    for label in range(1, labels.size):
        met = _distinct(numbers[gold == label].ravel()).astype(np.int64)
        units = np.flatnonzero(labels.units[:, label])
        pairs.append((met[met < count, None] * width + units).ravel())
    met = _distinct(np.concatenate(pairs))
    busy = np.flatnonzero(np.bincount(met // width) > max(_BUSY * width, 12))
    all_units = (busy[:, None] * width + np.arange(width)).ravel()
    features, units = np.divmod(_distinct(np.concatenate([met, all_units])), width)
    starts = np.searchsorted(features, np.arange(count + 2))
    return starts.astype(np.uint32), units.astype(np.uint16)


def _distinct(numbers: Array) -> Array:
    ordered = np.sort(numbers)
    return ordered[np.diff(ordered, prepend=-1) > 0]


@compiled
def _add_up(
    numbers: Array,
    starts: Array,
    units: Array,
    weights: Array,
    members: Array,
    scores: Array,
    sums: Array,
    tile: Array,
    totals: Array,
) -> None:
    # Unsigned indices spare a test for negative ones, which would keep loops off vector units.
    width = len(sums)
    for start in range(0, len(numbers), _TILE):
        count = min(_TILE, len(numbers) - start)
        for t in range(count):
            for unit in range(width):
                sums[unit] = 0
            for column in range(numbers.shape[1]):
                feature = np.uint32(numbers[start + t, column])
                first, last = np.uint64(starts[feature]), np.uint64(starts[feature + 1])
                if last - first == width:
                    for unit in range(width):
                        sums[unit] += weights[first + np.uint64(unit)]
                else:
                    for k in range(first, last):
                        sums[units[k]] += weights[k]
            for unit in range(width):
                tile[unit, t] = sums[unit]
        for label in range(len(members)):
            for t in range(count):
                totals[t] = 0
            for k in range(members.shape[1]):
                member = members[label, k]
                if member < width:
                    for t in range(count):
                        totals[t] += tile[member, t]
            for t in range(count):
                scores[np.uint64(start + t), label] = totals[t]


@compiled
def _descend(
    numbers: Array,
    by_units: Array,
    starts: Array,
    units: Array,
    weights: Array,
    squares: Array,
    moving: Array,
) -> None:
    width = by_units.shape[1]
    for t in range(len(numbers)):
        slopes, count = by_units[t], 0
        for unit in range(width):
            moving[count] = unit
            count += abs(slopes[unit]) >= _NEGLIGIBLE
        for column in range(numbers.shape[1] if count else 0):
            feature = numbers[t, column]
            first, last = starts[feature], starts[feature + 1]
            whole = last - first == width
            for n in range(count if whole else last - first):
                k = np.uint64(first + (moving[n] if whole else n))
                slope = slopes[units[k]]
                if abs(slope) >= _NEGLIGIBLE:
                    squares[k] += slope * slope
                    weights[k] -= _RATE * slope / np.sqrt(squares[k])


@compiled
def _descend_transitions(
    slopes: Array, transitions: Array, following: Array, squares: Array, rate: float
) -> None:
    """Keeps `following`, the exponential of the transitions, in step."""
    for i in range(len(slopes)):
        for j in range(len(slopes)):
            if abs(slopes[i, j]) >= _NEGLIGIBLE:
                squares[i, j] += slopes[i, j] ** 2
                step = rate * slopes[i, j] / np.sqrt(squares[i, j])
                transitions[i, j] -= step
                following[i, j] *= np.exp(-step)
