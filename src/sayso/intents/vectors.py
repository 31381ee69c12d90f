"""The classifier on the encoder's vectors: kernel ridge regression over landmark rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.intents.classifier import AnyTargets
from sayso.intents.kernel import fit_kernel_ridge, kernel
from sayso.intents.quantised import QuantisedVectors

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class VectorClassifier:
    """A score is near 1 among a column's rows and near 0 elsewhere."""

    landmarks: QuantisedVectors
    weights: Array

    @classmethod
    def fit(cls, batch: Batch, targets: AnyTargets, seed: int = 0) -> Self:
        assert batch.vectors is not None
        return cls(*fit_kernel_ridge(*_merge_duplicates(batch, batch.vectors, targets), seed))

    @cached_property
    def _wide_weights(self) -> Array:
        # Summed in float64, the order of the sum is lost in the rounding to float32.
        return self.weights.astype(np.float64)

    def scores(self, batch: Batch) -> Array:
        assert batch.vectors is not None
        return self.scores_of(batch.vectors)

    def scores_of(self, vectors: Array) -> Array:
        values = kernel(QuantisedVectors.of(vectors), self.landmarks)
        return (values @ self._wide_weights).astype(np.float32)

    def state(self) -> dict[str, Any]:
        return {"landmarks": self.landmarks.codes, "weights": self.weights}

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Self:
        return cls(QuantisedVectors(state["landmarks"]), state["weights"])


def _merge_duplicates(
    batch: Batch, vectors: Array, targets: AnyTargets
) -> tuple[Array, csr_array, Array]:
    """Each distinct text's vector, mean target and total weight."""
    from scipy.sparse import csr_array

    seen: dict[str, int] = {}
    merged = np.array([seen.setdefault(text, len(seen)) for text in batch.texts])
    weights = np.maximum(np.bincount(merged, targets.weights), 1e-6).astype(np.float32)
    means = csr_array((1 / weights[merged], (merged, np.arange(len(merged)))))
    return vectors[np.unique(merged, return_index=True)[1]], means @ targets.towards, weights
