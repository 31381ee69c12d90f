"""The last step of a parse: whether the bot may act on a prediction, must confirm it, or reject."""

from typing import Final

import numpy as np

from sayso.compiled import Array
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
    thresholds = accept_from.take(predictions.ranking[:, 0], mode="clip")
    accepted = trusted & (predictions.chances[:, 0] >= thresholds)
    return np.where(predictions.rejected, _REJECT, accepted)
