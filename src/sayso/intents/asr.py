"""What the recogniser's own confidence does to ours."""

from dataclasses import dataclass

import numpy as np

from sayso.compiled import Array
from sayso.intents.calibrator import Predictions

_CLEAR, _NOISE = 0.8, 0.1
"""The confidences under which a turn may be misheard, and may be no speech at all."""
_MOST_LOST_TO_ACCEPT = 0.1


@dataclass(frozen=True)
class AsrCalibrator:
    """The defaults suit a model that learnt from written rows. A missing confidence is NaN."""

    misheard: float = 0.4
    """The chance that the words have lost the meaning, as the confidence nears 0."""
    off_topic: float = 0.1
    """The share of misheard turns that were rejects."""
    noise: float = 0.95
    """The chance that a turn with a confidence of 0 is no speech."""
    shift: float = 0.0
    slope: float = 0.0
    """With `shift`, a line in the confidence that adds to the log odds of the first intent."""

    def _losses(self, confidences: Array) -> tuple[Array, Array]:
        noise = self.noise * np.fmax(1 - confidences / _NOISE, 0)
        return self.misheard * np.fmax(1 - confidences / _CLEAR, 0) * (1 - noise), noise

    def trusts(self, confidences: Array) -> Array:
        """Whether each turn may be accepted. A low threshold was never meant for such doubts."""
        return np.add(*self._losses(confidences)) <= _MOST_LOST_TO_ACCEPT + 1e-9

    def weigh(self, predictions: Predictions, confidences: Array) -> Predictions:
        misheard, noise = self._losses(confidences)
        kept = 1 - misheard - noise
        chances = self._tilted(predictions, confidences) * kept[:, None]
        reject = predictions.reject * kept + self.off_topic * misheard + noise
        # With no word or no intent to offer, there is nothing to be in doubt about.
        reject = np.where(predictions.chances[:, 0] > 0, reject, predictions.reject)
        return Predictions(predictions.ranking, chances, reject)

    def _tilted(self, predictions: Predictions, confidences: Array) -> Array:
        if not (self.shift or self.slope):
            return predictions.chances
        factor = np.exp(np.nan_to_num(self.shift + self.slope * (confidences - _CLEAR)))
        first, valid = predictions.chances[:, 0], 1 - predictions.reject
        total = valid + (factor - 1) * first
        scale = np.divide(valid, total, out=np.ones(len(total)), where=total > 0)
        chances = predictions.chances * scale[:, None]
        chances[:, 0] *= factor
        return np.minimum(chances, chances[:, :1])
