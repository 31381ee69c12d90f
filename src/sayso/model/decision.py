"""The last step of a parse: whether the bot may act on a prediction, must confirm it, or reject."""

from typing import Final

import numpy as np

from sayso.compiled import Array, compiled
from sayso.intents.calibrator import Predictions
from sayso.parse import Decision

DECISIONS: Final[tuple[Decision, ...]] = ("confirm", "accept", "reject")
"""In this order, so that whether a row is accepted serves as the index."""
_REJECT = DECISIONS.index("reject")


def decide(predictions: Predictions, accept_from: Array, trusted: Array) -> Array:
    """Each row's decision, as an index in `DECISIONS`.

    `accept_from` has the confidence at which each intent is accepted, and last, that for any other.
    A row that is not `trusted`, as when the recogniser doubted it, is never accepted.
    """
    decisions = np.empty(len(trusted), np.int8)
    ranking, chances, reject = predictions
    # One type for each argument, so that no turn waits for another compilation.
    ranking, thresholds = np.asarray(ranking, np.int32), np.array(accept_from, np.float64)
    _fill_decisions(ranking, chances, reject, thresholds, trusted, decisions)
    return decisions


@compiled
def _fill_decisions(
    ranking: Array, chances: Array, reject: Array, accept_from: Array, trusted: Array, out: Array
) -> None:
    for row in range(len(out)):
        threshold = accept_from[min(max(ranking[row, 0], 0), len(accept_from) - 1)]
        accepted = trusted[row] and chances[row, 0] >= threshold
        out[row] = _REJECT if reject[row] > chances[row, 0] else accepted
