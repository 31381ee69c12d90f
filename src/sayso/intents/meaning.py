"""The classifier on the encoder's vectors: kernel ridge regression over landmark rows."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.intents.classifier import Targets
from sayso.intents.kernel import fit_kernel_ridge, kernel
from sayso.intents.points import Points


@dataclass(frozen=True)
class Meaning:
    """A score is near 1 among a column's rows and near 0 elsewhere."""

    landmarks: Points
    weights: Array

    @classmethod
    def fit(cls, batch: Batch, targets: Targets, seed: int = 0) -> Self:
        assert batch.vectors is not None
        return cls(*fit_kernel_ridge(*_merge_duplicates(batch, batch.vectors, targets), seed))

    @cached_property
    def _wide_weights(self) -> Array:
        # Summed in float64, the order of the sum is lost in the rounding to float32.
        return self.weights.astype(np.float64)

    def scores(self, batch: Batch) -> Array:
        assert batch.vectors is not None
        values = kernel(Points.of(batch.vectors), self.landmarks)
        return (values @ self._wide_weights).astype(np.float32)

    def state(self) -> dict[str, Any]:
        return {"landmarks": self.landmarks.codes, "weights": self.weights}

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Self:
        return cls(Points(state["landmarks"]), state["weights"])


def _merge_duplicates(batch: Batch, vectors: Array, targets: Targets) -> tuple[Array, Array, Array]:
    """Each distinct text's vector, mean target and total weight."""
    seen: dict[str, int] = {}
    merged = np.array([seen.setdefault(text, len(seen)) for text in batch.texts])
    weights = np.bincount(merged, (targets.towards + targets.against).mean(axis=1))
    weights = np.maximum(weights, 1e-6).astype(np.float32)
    goals = np.zeros((len(seen), targets.towards.shape[1]), np.float32)
    np.add.at(goals, merged, targets.towards)
    return vectors[np.unique(merged, return_index=True)[1]], goals / weights[:, None], weights
