"""Label scores from a small two-way LSTM over the encoder's word states, trained as a CRF."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from sayso.compiled import Array, compiled
from sayso.progress import track
from sayso.slots import lstm
from sayso.slots.dataset import SequenceDataset
from sayso.slots.features import Column, FeatureIndex
from sayso.slots.labels import LabelSet
from sayso.slots.lattice import gradients

type Weights = dict[str, Array]
type Noise = Callable[[tuple[int, ...]], Array]

_WIDTH, _MEMORY = 160, 96
_EPOCHS = 8
_BATCH = 24
_RATE = 4e-3
# Larger states let the projection outgrow the learnt vectors and saturate the gates.
_STATE_SPREAD = 0.15
_DROPOUT, _FEATURE_DROPOUT = 0.2, 0.3
_BEAM = 12.0
_READ = [
    *(Column.WORD, Column.SUFFIX, Column.SHAPE, Column.USUAL),
    *(Column.KNOWN, Column.CONCEPT, Column.INTENT, Column.STATE),
]
_SIDES = ("forward", "backward")


@dataclass
class Network:
    """A token's input is its projected word state plus a learnt vector for each of its columns."""

    labels: LabelSet
    index: FeatureIndex
    weights: Weights
    standard: Array
    """The mean of the training states, and the factors that give them an even spread."""

    @classmethod
    def fit(
        cls, dataset: SequenceDataset, states: Array, labels: LabelSet, random: np.random.Generator
    ) -> Network:
        index, numbers = dataset.numbered(_READ, least=3)
        weights = first_weights(states, len(index.keys), labels, random)
        sample = states[:: 1 + len(states) // 20_000]
        scale = _STATE_SPREAD / (sample.std(axis=0) + 0.1 * sample.std())
        network = cls(labels, index, weights, np.array([sample.mean(axis=0), scale]))
        network._train(numbers, dataset, states, random)
        return network

    @property
    def transitions(self) -> Array:
        return self.weights["transitions"]

    def scores(self, features: Array, states: Array) -> Array:
        """Of one non-empty sentence: a matrix product's rounding depends on the rows around."""
        numbers = self.index.numbers(features[:, _READ])
        return self.run(numbers, states, np.array([0, len(states)]), _silence)[0]

    def run(
        self, numbers: Array, states: Array, bounds: Array, noise: Noise
    ) -> tuple[Array, Callable[[Array], Weights]]:
        """The scores, and a function from the gradient by them to the gradient by the weights.

        That of the vectors has a row for each of `np.unique(numbers)` only.
        """
        w = self.weights
        states = (states - self.standard[0]) * self.standard[1] * noise(states.shape)
        input_noise = noise((len(states), w["projection"].shape[1]))
        inputs = (states @ w["projection"] + w["vectors"][numbers].sum(axis=1)) * input_noise
        sides = [_recur(w, side, inputs, bounds) for side in _SIDES]
        outputs = np.concatenate([outputs for outputs, _ in sides], axis=1)
        output_noise = noise(outputs.shape)
        outputs *= output_noise
        scores = (outputs @ w["output"] + w["output bias"]) @ self.labels.units

        def back(by_scores: Array) -> Weights:
            by_units = by_scores @ self.labels.units.T
            by = {"output": outputs.T @ by_units, "output bias": by_units.sum(0, keepdims=True)}
            halves = np.hsplit((by_units @ w["output"].T) * output_noise, 2)
            by_inputs = input_noise * sum(
                side_back(half.copy(), by)
                for (_, side_back), half in zip(sides, halves, strict=True)
            )
            used, indexes = np.unique(numbers, return_inverse=True)
            by["vectors"] = np.zeros((len(used), by_inputs.shape[1]), np.float32)
            _gather(by_inputs, indexes.reshape(numbers.shape), by["vectors"])
            by["projection"] = states.T @ by_inputs
            return by

        return scores, back

    def _train(
        self, numbers: Array, dataset: SequenceDataset, states: Array, random: np.random.Generator
    ) -> None:
        moments = {name: np.zeros((2, *w.shape), np.float32) for name, w in self.weights.items()}
        noise = _dropout(random)
        size = dataset.batch_size(_BATCH)
        steps, step = _EPOCHS * -(-len(dataset) // size), 0
        for _ in track(range(_EPOCHS), "Learning slots from the encoder", _EPOCHS):
            for tokens, bounds in dataset.batches(size, random):
                kept = numbers[tokens]
                kept[random.random(kept.shape) < _FEATURE_DROPOUT] = len(self.index.keys)
                scores, back = self.run(kept, states[tokens], bounds, noise)
                following = np.exp(self.transitions + self.labels.barriers)
                by_scores, by_transitions = gradients(
                    scores, dataset.gold[tokens], bounds, following, _BEAM
                )
                step += 1
                rate = _RATE * min(step / (0.05 * steps), 1.01 - step / steps)
                for name, slopes in (back(by_scores) | {"transitions": by_transitions}).items():
                    rows = np.unique(kept) if name == "vectors" else np.arange(len(slopes))
                    _adam(self.weights[name], rows.astype(np.int64), slopes, moments[name], rate)
                self.weights["vectors"][-1] = 0

    def state(self) -> dict[str, Any]:
        return {"keys": self.index.keys, "weights": self.weights, "standard": self.standard}

    @classmethod
    def restore(cls, state: dict[str, Any], labels: LabelSet) -> Network:
        return cls(labels, FeatureIndex(state["keys"]), state["weights"], state["standard"])


def first_weights(
    states: Array, features: int, labels: LabelSet, random: np.random.Generator
) -> Weights:
    def spread(rows: int, columns: int, scale: float = 1.0) -> Array:
        return random.normal(0, scale / rows**0.5, (rows, columns))

    weights = {
        "projection": spread(states.shape[1], _WIDTH),
        "vectors": np.zeros((features + 1, _WIDTH)),
        "output": spread(2 * _MEMORY, len(labels.units), 0.3),
        "output bias": np.zeros((1, len(labels.units))),
        "transitions": np.zeros_like(labels.barriers),
    }
    for side in _SIDES:
        weights[f"{side} input"] = spread(_WIDTH, 4 * _MEMORY)
        weights[f"{side} recurrent"] = spread(_MEMORY, 4 * _MEMORY, 0.5)
        weights[f"{side} bias"] = np.zeros((1, 4 * _MEMORY))
    return {name: array.astype(np.float32) for name, array in weights.items()}


def _recur(
    w: Weights, side: str, inputs: Array, bounds: Array
) -> tuple[Array, Callable[[Array, Weights], Array]]:
    """One side's outputs, and a function that notes its gradients and gives that by `inputs`."""
    order, opens = np.arange(len(inputs)), np.zeros(len(inputs), bool)
    if side == "forward":
        opens[bounds[:-1]] = True
    else:
        order = order[::-1].copy()
        opens[len(inputs) - bounds[1:]] = True
    gates = inputs @ w[f"{side} input"] + w[f"{side} bias"]
    outputs, cells = lstm.forward(gates, w[f"{side} recurrent"], order, opens)

    def back(by_outputs: Array, by: Weights) -> Array:
        by_gates = lstm.backward(by_outputs, gates, cells, w[f"{side} recurrent"], order, opens)
        past, steps = np.zeros_like(outputs), np.flatnonzero(~opens)
        past[order[steps]] = outputs[order[steps - 1]]
        by[f"{side} recurrent"] = past.T @ by_gates
        by[f"{side} input"] = inputs.T @ by_gates
        by[f"{side} bias"] = by_gates.sum(axis=0, keepdims=True)
        return by_gates @ w[f"{side} input"].T

    return outputs, back


def _silence(shape: tuple[int, ...]) -> Array:
    return np.ones(1, np.float32)


def _dropout(random: np.random.Generator) -> Noise:
    # Cutting masks from one long draw is far cheaper than drawing each.
    pool = ((random.random(2**18) >= _DROPOUT) / (1 - _DROPOUT)).astype(np.float32)

    def noise(shape: tuple[int, ...]) -> Array:
        size, start = shape[0] * shape[1], random.integers(len(pool) // 2)
        cut = pool[start : start + size]
        return cut.reshape(shape) if len(cut) == size else np.resize(cut, shape)

    return noise


@compiled
def _gather(slopes: Array, indexes: Array, sums: Array) -> None:
    for t in range(len(indexes)):
        for index in indexes[t]:
            for j in range(slopes.shape[1]):
                sums[index, j] += slopes[t, j]


@compiled
def _adam(weights: Array, rows: Array, slopes: Array, moments: Array, rate: float) -> None:
    f = np.float32
    for k in range(len(rows)):
        weight, mean, square = weights[rows[k]], moments[0, rows[k]], moments[1, rows[k]]
        slope = slopes[k]
        for j in range(len(slope)):
            # The tiny terms keep idle moments out of the slow, subnormal range.
            mean[j] = f(0.9) * mean[j] + f(0.1) * slope[j] + f(1e-20)
            square[j] = f(0.99) * square[j] + f(0.01) * slope[j] * slope[j] + f(1e-20)
            weight[j] -= f(rate) * mean[j] / (np.sqrt(square[j]) + f(1e-4))
