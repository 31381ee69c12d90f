"""Confidence intervals, by a bootstrap that keeps the turns of a dialogue together."""

from collections.abc import Sequence
from math import sqrt
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from sayso.compiled import Array
from sayso.evaluation.figures import Figure
from sayso.utterance import Utterance

_RESAMPLES: Final = 1000
_BLOCKS: Final = 2000
_TAILS: Final = (2.5, 97.5)
_Z: Final = 1.959964


class Bootstrap:
    """Every figure is a function of sums over rows, so only those sums are resampled."""

    def __init__(self, rows: Sequence[Utterance]) -> None:
        numbers: dict[str | int, int] = {}
        keys = (at if row.dialogue is None else row.dialogue for at, row in enumerate(rows))
        self._dialogues = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        # Dialogues dealt at random into equal blocks give the same spread, at a bounded cost.
        blocks = min(len(numbers), _BLOCKS)
        random = np.random.default_rng(0)
        self._blocks = (random.permutation(len(numbers)) % blocks)[self._dialogues]
        draws = random.multinomial(blocks, np.full(blocks, 1 / blocks), _RESAMPLES)
        self._weights = np.vstack([np.ones(blocks), draws])

    def sums(self, values: ArrayLike) -> Array:
        """The sum of one value per row: first as observed, then in each resample."""
        return self._weights @ np.bincount(self._blocks, np.asarray(values, float))

    def sums_by(self, groups: Array, width: int, values: Array) -> Array:
        """Like `sums`, with a column for each of `width` groups."""
        from scipy.sparse import csr_array

        shape = (self._weights.shape[1], width)
        return self._weights @ csr_array((values.astype(float), (self._blocks, groups)), shape)

    def rate(self, counts: ArrayLike, among: ArrayLike) -> Figure | None:
        """The sum of `counts` over the sum of `among`, or `None` if that is zero."""
        top, bottom = self.sums(counts), self.sums(among)
        if not bottom[0]:
            return None
        rates = top[bottom > 0] / bottom[bottom > 0]
        low, high = np.percentile(rates[1:], _TAILS)
        return self._widened(rates[0], low, high, np.asarray(among))

    def average(self, values: Array, among: Array) -> Figure:
        """A mean over intents, given as observed and then for each resample."""
        # Resamples lose rare intents, which shifts them all: keep their spread, not their centre.
        low, high = np.percentile(values[1:], _TAILS) - np.median(values[1:]) + values[0]
        return self._widened(values[0], max(low, 0), min(high, 1), among)

    def _widened(self, value: float, low: float, high: float, among: Array) -> Figure:
        """Resampling cannot show errors that the sample lacks, but Wilson's interval does."""
        # With no spread to tell how alike a dialogue's turns are, it counts as a single trial.
        dialogues = np.count_nonzero(np.bincount(self._dialogues[among > 0]))
        trials = among.sum() if high > low else dialogues
        least, most = wilson(min(value, 1), float(trials))
        return _percent(value, min(low, least, value), max(high, most * max(value, 1), value))


def total_gap(gaps: Array, trials: float) -> Figure:
    """The sum of absolute gaps, given a column per gap, as observed and then for each resample.

    Noise only ever adds to such a sum, so percentiles would never reach a true zero. The sum
    cannot be further from the truth than the gaps together are, and that distance is resampled.
    """
    value = np.abs(gaps[0]).sum()
    reach = np.percentile(np.abs(gaps[1:] - gaps[0]).sum(axis=1), 95)
    reach = max(reach, wilson(0, trials)[1])  # A sample without errors does not vary.
    return _percent(value, max(value - reach, 0), min(value + reach, 1))


def _percent(value: float, low: float, high: float) -> Figure:
    return Figure(100 * float(value), 100 * float(low), 100 * float(high))


def wilson(share: float, trials: float) -> tuple[float, float]:
    """The 95% interval of a share."""
    centre = share + _Z**2 / (2 * trials)
    reach = _Z * sqrt(share * (1 - share) / trials + _Z**2 / (4 * trials**2))
    scale = 1 + _Z**2 / trials
    return max((centre - reach) / scale, 0), min((centre + reach) / scale, 1)
