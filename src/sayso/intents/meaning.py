"""The classifier on the encoder's vectors: kernel ridge regression over landmark rows."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.intents.classifier import Targets
from sayso.intents.points import Points

_SHARPNESS = 1.5
_RIDGE = 0.1
_LANDMARKS = 2000  # keeps time linear in the rows; more gained nothing on held-out rows
_HARD_SHARE = 0.7
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class Meaning:
    """A score is near 1 among a column's rows and near 0 elsewhere."""

    landmarks: Points
    weights: Array

    @classmethod
    def fit(cls, batch: Batch, targets: Targets, seed: int = 0) -> Self:
        from scipy.linalg import cho_factor, cho_solve, cholesky, solve_triangular

        assert batch.vectors is not None
        vectors, goals, weights = _merge_duplicates(batch, batch.vectors, targets)
        landmarks = Points.of(vectors[_choose_landmarks(vectors, goals, weights, seed)])
        among = _kernel(landmarks, landmarks).astype(np.float64)
        if len(among) == len(vectors):
            among[np.diag_indices_from(among)] += _RIDGE / weights
            return cls(landmarks, cho_solve(cho_factor(among), goals).astype(np.float32))
        # Nyström features, in which the problem is a well-conditioned linear ridge regression.
        identity = np.eye(len(among), dtype=np.float32)
        root = cholesky(among + 1e-3 * identity, lower=True).astype(np.float32)
        gram, moments = _RIDGE * identity, np.zeros((len(among), goals.shape[1]), np.float32)
        for first in range(0, len(vectors), _ROWS_AT_ONCE):
            part = slice(first, first + _ROWS_AT_ONCE)
            scale = np.sqrt(weights[part, None])
            kernel = _kernel(Points.of(vectors[part]), landmarks) * scale
            features = solve_triangular(root, kernel.T, lower=True, check_finite=False)
            gram += features @ features.T
            moments += features @ (goals[part] * scale)
        solved = cho_solve(cho_factor(gram.astype(np.float64)), moments).astype(np.float32)
        return cls(landmarks, solve_triangular(root, solved, lower=True, trans="T"))

    @cached_property
    def _wide_weights(self) -> Array:
        # Summed in float64, the order of the sum is lost in the rounding to float32.
        return self.weights.astype(np.float64)

    def scores(self, batch: Batch) -> Array:
        assert batch.vectors is not None
        kernel = _kernel(Points.of(batch.vectors), self.landmarks)
        return (kernel @ self._wide_weights).astype(np.float32)

    def state(self) -> dict[str, Any]:
        return {"landmarks": self.landmarks.codes, "weights": self.weights}

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Self:
        return cls(Points(state["landmarks"]), state["weights"])


def _kernel(rows: Points, landmarks: Points) -> Array:
    kernel = rows.cosines(landmarks)
    kernel -= 1
    kernel *= _SHARPNESS
    return np.exp(kernel, out=kernel)


def _merge_duplicates(batch: Batch, vectors: Array, targets: Targets) -> tuple[Array, Array, Array]:
    """Each distinct text's vector, mean target and total weight."""
    seen: dict[str, int] = {}
    merged = np.array([seen.setdefault(text, len(seen)) for text in batch.texts])
    weights = np.bincount(merged, (targets.towards + targets.against).mean(axis=1))
    weights = np.maximum(weights, 1e-6).astype(np.float32)
    goals = np.zeros((len(seen), targets.towards.shape[1]), np.float32)
    np.add.at(goals, merged, targets.towards)
    return vectors[np.unique(merged, return_index=True)[1]], goals / weights[:, None], weights


def _choose_landmarks(vectors: Array, goals: Array, weights: Array, seed: int) -> Array:
    """Mostly the rows that a linear model fits worst, where the boundary needs to bend."""
    if len(vectors) <= _LANDMARKS:
        return np.arange(len(vectors))
    weighted = vectors.T * weights
    linear = np.linalg.solve(weighted @ vectors + np.eye(vectors.shape[1]), weighted @ goals)
    misses = ((vectors @ linear.astype(np.float32) - goals) ** 2).sum(axis=1)
    order = np.argsort(-misses * np.minimum(weights, 1), kind="stable")
    np.random.default_rng(seed).shuffle(order[int(_HARD_SHARE * _LANDMARKS) :])
    return order[:_LANDMARKS]
