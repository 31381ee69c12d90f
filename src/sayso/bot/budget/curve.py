"""The calibration curve: from the model's confidence to how often callers say that it is right.

It is a Bayesian logistic regression on the model's log odds, fitted by Laplace's method. Its
height and slope drift from epoch to epoch, and each intent has a height of its own. With no
votes, it leaves the model's confidence as it is.
"""

from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse
from scipy.special import expit

from sayso.compiled import Array

PIVOT = 2.0
"""The log odds about which the slope turns, near where thresholds fall."""
_DRAWS, _STEPS = 200, 30
# Standard deviations of the height and the slope: at first, between versions, and over time.
_FIRST, _PER_VERSION, _DRIFT = (1.5, 0.4), (0.25, 0.05), (0.6, 0.1)
_PER_INTENT = 0.8
_EARLY_VOTES, _LONGEST_MEMORY = 50, 1000
_FALSE_YES = 0.05
"""The share of wrong proposals to which callers are taken to agree."""


class VoteArrays(NamedTuple):
    """One entry for each turn that was judged, oldest first."""

    odds: Array
    """The model's log odds that its first intent was right."""
    intent: Array
    """A number from 0, or -1 for an intent that gets no height of its own."""
    version: Array
    right: Array
    labelled: Array
    """A label is taken to be true, where a caller may err."""
    weight: Array


class Curve(NamedTuple):
    """Coefficients are corrections: to the height, to the slope, then to each intent's height."""

    mode: Array
    draws: Array
    fitted: Array
    """For each vote, the chance of a no that the curve of its own epoch gives."""


def corrected(coefficients: Array, odds: Array, intent: Array) -> Array:
    """The log odds after the curve, for one vector of coefficients or a row for each of many."""
    heights = np.where(intent >= 0, coefficients[..., 2 + intent], 0)
    return odds + coefficients[..., :1] + coefficients[..., 1:2] * (odds - PIVOT) + heights


def fit(votes: VoteArrays, intents: int, live: int, false_no: float) -> Curve:
    """The curve of the version `live`, as of now. Callers refuse `false_no` of right proposals."""
    epoch, covariance = _epochs(votes, live)
    epochs = len(covariance[0])
    precision = linalg.block_diag(*map(linalg.inv, covariance), np.eye(intents) / _PER_INTENT**2)
    design = _design(votes, epoch, epochs, intents)
    mode, factor, no = _laplace(design, votes, precision, false_no)
    noise = np.random.default_rng(0).standard_normal((len(precision), _DRAWS // 2))
    spread = linalg.solve_triangular(factor, np.hstack([noise, -noise])).T
    now = np.r_[epochs - 1, 2 * epochs - 1, 2 * epochs : len(precision)]
    return Curve(mode[now], (mode + spread)[:, now], no)


def _epochs(votes: VoteArrays, live: int) -> tuple[Array, list[Array]]:
    """Each vote's epoch, and the epochs' prior covariance for the height and for the slope.

    An epoch is a run of one version, cut shorter the newer it is, so that a sudden change in the
    traffic shows soon. The last one is the present.
    """
    versions = np.r_[votes.version, live]
    age = np.arange(len(versions))[::-1]
    blocks = np.log2(1 + age / 100).astype(int)
    starts = np.r_[True, (np.diff(versions) != 0) | (np.diff(blocks) != 0)]
    starts[np.flatnonzero(starts)[1:-40]] = False
    # A young bot changes more with each hundred answers than an old one.
    clock = np.cumsum(1 / np.minimum(_EARLY_VOTES + np.arange(len(versions)), _LONGEST_MEMORY))
    moments, version = clock[starts], versions[starts]
    shared, same = np.minimum.outer(moments, moments), np.equal.outer(version, version)
    return np.cumsum(starts)[:-1] - 1, [
        first**2 + drift**2 * shared + per_version**2 * same
        for first, per_version, drift in zip(_FIRST, _PER_VERSION, _DRIFT, strict=True)
    ]


def _design(votes: VoteArrays, epoch: Array, epochs: int, intents: int) -> sparse.csr_array:
    count = len(epoch)
    values = np.c_[np.ones(count), votes.odds - PIVOT, votes.intent >= 0]
    columns = np.c_[epoch, epochs + epoch, 2 * epochs + votes.intent]
    shape = count, 2 * epochs + intents
    return sparse.csr_array((values.ravel(), columns.ravel(), 3 * np.arange(count + 1)), shape)


def _laplace(
    design: sparse.csr_array, votes: VoteArrays, precision: Array, false_no: float
) -> tuple[Array, Array, Array]:
    """The mode, the upper Cholesky factor of the precision there, and each vote's chance of a no.

    This is Fisher scoring, with the step halved until it gains.
    """
    floor = np.where(votes.labelled, 0, false_no)
    span = np.where(votes.labelled, 1, 1 - false_no - _FALSE_YES)

    def judged(mode: Array) -> tuple[float, Array, Array]:
        wrong = expit(-votes.odds - design @ mode)
        no = np.clip(floor + span * wrong, 1e-9, 1 - 1e-9)
        likelihood = votes.weight @ np.log(np.where(votes.right, 1 - no, no))
        return likelihood - mode @ precision @ mode / 2, no, span * wrong * (1 - wrong)

    mode = np.zeros(len(precision))
    score, no, slope = judged(mode)
    for _ in range(_STEPS):
        pull = votes.weight * slope / (no * (1 - no))
        information = (design.T @ (design * (pull * slope)[:, None])).toarray()
        factor = linalg.cholesky(precision + information)
        gradient = design.T @ (pull * (no - ~votes.right)) - precision @ mode
        step = linalg.cho_solve((factor, False), gradient)
        if step @ gradient < 1e-2:
            break
        while (tried := judged(mode + step))[0] < score and step @ gradient > 1e-9:
            step /= 2
        mode, (score, no, slope) = mode + step, tried
    return mode, factor, no
