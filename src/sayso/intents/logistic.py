"""Logistic regression, with LIBLINEAR's objective, on the words, state, turn number and cues."""

from typing import Any, ClassVar, Self

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.intents.classifier import AnyTargets, column_blocks
from sayso.intents.stumps import BinaryFeatures, Stumps
from sayso.progress import track

COST = 5.0
_TOLERANCE = 1e-5


class Logistic(Stumps):
    """One two-way model per column. Scores are log odds."""

    scale: ClassVar[float] = 1 / 6
    to_log_odds: ClassVar[float] = 1.0
    calibration_rows: ClassVar[int] = 2000

    @classmethod
    def fit(cls, batch: Batch, targets: AnyTargets, seed: int = 0) -> Self:
        """The solver draws nothing at random, so `seed` changes nothing."""
        from scipy.sparse import csr_array

        features = BinaryFeatures.of(batch, order=1, lengths=False)
        bounds, columns, values = features.rows
        # One more row, which is empty.
        bounds = np.append(bounds, bounds[-1])
        rows = csr_array(
            (values, columns, bounds), (len(batch) + 1, len(features.keys)), np.float64
        )
        blocks = map(targets.columns, column_blocks(targets))
        sides = (
            side for block in blocks for side in zip(block.towards.T, block.against.T, strict=True)
        )
        votes = np.zeros((len(features.keys), targets.towards.shape[1]))
        for column, side in enumerate(track(sides, "Fitting regressions", votes.shape[1])):
            votes[:, column] = _fit_column(rows, *side)
        return cls.over(features, np.arange(len(features.keys)), votes)


def _fit_column(rows: Any, towards: Array, against: Array) -> Array:
    from sklearn.linear_model import LogisticRegression

    # The solver wants a row on either side. The empty last one can serve on both, as it has not
    # even the constant feature and so moves no weight.
    weights = np.concatenate([against, [1], towards, [1]])
    used = np.flatnonzero(weights)
    sides, positions = np.divmod(used, rows.shape[0])
    solver = LogisticRegression(
        alpha=1 / COST, tol=_TOLERANCE, solver="newton-cg", fit_intercept=False
    )
    return solver.fit(rows[positions], sides, weights[used]).coef_[0]
