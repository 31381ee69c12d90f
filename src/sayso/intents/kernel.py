"""Kernel ridge regression on unit vectors, in time linear in the rows."""

from typing import TYPE_CHECKING

import numpy as np

from sayso.compiled import Array
from sayso.intents.quantised import QuantisedVectors

if TYPE_CHECKING:
    from scipy.sparse import csr_array

RIDGE = 0.1
_SHARPNESS = 1.5
_FEWEST_LANDMARKS, _MOST_LANDMARKS, _LANDMARKS_PER_COLUMN = 2000, 4000, 30
_HARD_SHARE = 0.7
_ROWS_AT_ONCE = 4096


def kernel(rows: QuantisedVectors, landmarks: QuantisedVectors) -> Array:
    values = rows.cosines(landmarks)
    values -= 1
    values *= _SHARPNESS
    return np.exp(values, out=values)


class Nystrom:
    """Features whose products are the kernel's, as far as the landmarks can tell."""

    def __init__(self, landmarks: QuantisedVectors) -> None:
        from scipy.linalg import cholesky

        among = kernel(landmarks, landmarks) + 1e-3 * np.eye(len(landmarks.codes))
        self._landmarks = landmarks
        self._root = cholesky(among, lower=True).astype(np.float32)

    def features(self, vectors: Array) -> Array:
        return self._solve(kernel(QuantisedVectors.of(vectors), self._landmarks).T, "N").T

    def on_landmarks(self, weights: Array) -> Array:
        """The weights on kernel values that score as `weights` do on features."""
        return self._solve(weights, "T")

    def _solve(self, values: Array, transpose: str) -> Array:
        from scipy.linalg import solve_triangular

        return solve_triangular(self._root, values, transpose, lower=True, check_finite=False)


def fit_kernel_ridge(
    vectors: Array, goals: Array | csr_array, weights: Array, seed: int
) -> tuple[QuantisedVectors, Array]:
    """Landmarks, and the weights that turn a row's kernel values into its scores."""
    from scipy.linalg import cho_factor, cho_solve
    from scipy.sparse import csr_array

    sparse = csr_array(goals)
    wanted = min(_LANDMARKS_PER_COLUMN * goals.shape[1], int(weights.sum() / 3))
    size = min(max(wanted, _FEWEST_LANDMARKS), _MOST_LANDMARKS)
    if len(vectors) <= size:
        landmarks = QuantisedVectors.of(vectors)
        among = kernel(landmarks, landmarks) + np.diag(RIDGE / weights.astype(np.float64))
        return landmarks, cho_solve(cho_factor(among), sparse.toarray()).astype(np.float32)
    landmarks = QuantisedVectors.of(
        vectors[_choose_landmarks(vectors, sparse, weights, size, seed)]
    )
    nystrom = Nystrom(landmarks)
    gram, moments = RIDGE * np.eye(size), np.zeros((size, goals.shape[1]))
    for first in range(0, len(vectors), _ROWS_AT_ONCE):
        part = slice(first, first + _ROWS_AT_ONCE)
        scale = np.sqrt(weights[part, None])
        features = nystrom.features(vectors[part]) * scale
        gram += features.T @ features
        moments += features.T @ (sparse[part] * scale)
    return landmarks, nystrom.on_landmarks(cho_solve(cho_factor(gram), moments).astype(np.float32))


def _choose_landmarks(
    vectors: Array, goals: csr_array, weights: Array, size: int, seed: int
) -> Array:
    """Mostly the rows that a linear model fits worst, where the boundary needs to bend."""
    weighted = vectors.T * weights
    linear = np.linalg.solve(weighted @ vectors + np.eye(vectors.shape[1]), weighted @ goals)
    linear, misses = linear.astype(np.float32), np.empty(len(vectors), np.float32)
    for first in range(0, len(vectors), _ROWS_AT_ONCE):
        part = slice(first, first + _ROWS_AT_ONCE)
        misses[part] = ((vectors[part] @ linear - goals[part].toarray()) ** 2).sum(axis=1)
    order = np.argsort(-misses * np.minimum(weights, 1), kind="stable")
    np.random.default_rng(seed).shuffle(order[int(_HARD_SHARE * size) :])
    return order[:size]
