"""One linear scorer per class, all trained together by dual coordinate ascent.

The loss is the squared hinge of a support vector machine, with a weight on each side of it.
"""

from typing import TYPE_CHECKING

import numpy as np

from sayso.compiled import Array, compiled, inlined
from sayso.intents.classifier import Targets

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_TOLERANCE = 0.03  # of the first pass's movement; tighter changes no held-out figure
_MOST_PASSES = 30


def fit_linear(matrix: csr_array, targets: Targets, cost: float, seed: int) -> Array:
    """Weights of shape (features, classes). A higher `cost` fits the rows more closely.

    No row may list a feature twice.
    """
    towards = targets.towards
    rows = matrix.indptr.astype(np.int64), np.asarray(matrix.indices, np.int32), matrix.data
    weights = np.zeros((matrix.shape[1], towards.shape[1]), np.float32)
    duals = np.zeros(towards.shape, np.float32)
    # SciPy's own `power` would first sort every row.
    squares = type(matrix)((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    lengths = squares @ np.ones(matrix.shape[1], np.float32)
    random = np.random.default_rng(seed)
    scratch = [np.zeros(towards.shape[1], kind) for kind in (np.float32, np.float32, np.uint64)]
    first = 0.0
    for _ in range(_MOST_PASSES):
        order = random.permutation(len(lengths))
        moved = _improve(*rows, lengths, order, *targets, 2 * cost, duals, weights, *scratch)
        first = first or moved
        if moved <= _TOLERANCE * first:
            break
    return weights


def multiply(bounds: Array, columns: Array, values: Array, weights: Array) -> Array:
    scores = np.zeros((len(bounds) - 1, weights.shape[1]), np.float32)
    _add_products(bounds, columns, values, weights, scores)
    return scores


@compiled
def _add_products(
    bounds: Array, columns: Array, values: Array, weights: Array, scores: Array
) -> None:
    for row in range(len(scores)):
        _accumulate(columns, values, bounds[row], bounds[row + 1], weights, scores[row])


@inlined
def _accumulate(
    columns: Array, values: Array, first: int, last: int, weights: Array, scores: Array
) -> None:
    # Four features at a time, so that the scores are loaded and stored a quarter as often.
    while first + 4 <= last:
        a, b = np.uint64(columns[first]), np.uint64(columns[first + 1])
        c, d = np.uint64(columns[first + 2]), np.uint64(columns[first + 3])
        p, q, r, s = values[first], values[first + 1], values[first + 2], values[first + 3]
        for k in range(len(scores)):
            scores[k] += (
                p * weights[a, k] + q * weights[b, k] + r * weights[c, k] + s * weights[d, k]
            )
        first += 4
    for at in range(first, last):
        a, p = np.uint64(columns[at]), values[at]
        for k in range(len(scores)):
            scores[k] += p * weights[a, k]


@compiled
def _improve(
    bounds: Array,
    columns: Array,
    values: Array,
    lengths: Array,
    order: Array,
    towards: Array,
    against: Array,
    stiffness: float,
    duals: Array,
    weights: Array,
    scores: Array,
    steps: Array,
    changed: Array,
) -> float:
    """One pass: give each row's duals their best values while all others stay put."""
    classes = weights.shape[1]
    zero, one, two = np.float32(0), np.float32(1), np.float32(2)
    scale = np.float32(stiffness)
    moved = 0.0
    for row in order:
        first, last, length = bounds[row], bounds[row + 1], lengths[row]
        for k in range(classes):
            scores[k] = -length * duals[row, k]
        _accumulate(columns, values, first, last, weights, scores)
        for k in range(classes):
            up, down, score = scale * towards[row, k], scale * against[row, k], scores[k]
            # A side whose margin is already met drops out of the loss.
            pull = up if score < one + two * length * down else zero
            push = down if score > -one - two * length * up else zero
            dual = (pull * (one - score) - push * (one + score)) / (one + length * (pull + push))
            steps[k] = dual - duals[row, k]
            duals[row, k] = dual
        count = 0
        for k in range(classes):
            changed[count] = k
            count += steps[k] != 0
            moved += abs(steps[k])
        if count * 6 > classes:
            for at in range(first, last):
                column, value = np.uint64(columns[at]), values[at]
                for k in range(classes):
                    weights[column, k] += value * steps[k]
        else:
            for position in range(count):
                target = changed[position]
                step = steps[target]
                for at in range(first, last):
                    weights[np.uint64(columns[at]), target] += values[at] * step
    return moved
