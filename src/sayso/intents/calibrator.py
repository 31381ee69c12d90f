"""From the classifiers' scores to a ranking and to calibrated chances."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array, compiled
from sayso.intents.ensemble import Scores

RANKED = 10
SIGNALS = (
    "one",
    "odds",
    "log top",
    "reject odds",
    "reject lead",
    "words",
    "unknown",
    "nearest",
    "all unknown",
)
_LARGEST_ODDS, _LARGEST_SCORE = 9.0, 2.0
_LANES = 128


class Predictions(NamedTuple):
    """Per row: the best intents, the chance that each is right, and the chance of a reject."""

    ranking: Array
    chances: Array
    reject: Array

    @property
    def rejected(self) -> Array:
        return self.reject > self.chances[:, 0]

    @classmethod
    def rejecting(cls, rows: int) -> Predictions:
        return cls(np.full((rows, 1), -1), np.zeros((rows, 1)), np.ones(rows))

    @classmethod
    def joined(cls, parts: Sequence[Predictions]) -> Predictions:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, positions: Array | slice) -> Predictions:
        return Predictions(*(array[positions] for array in self))

    def revise(self, positions: Array, others: Predictions) -> None:
        for whole, part in zip(self, others, strict=True):
            whole[positions] = part

    def put_first(self, row: int, intent: int, chance: float) -> None:
        """The other intents and the reject share what is left, and none gets more than `chance`."""
        others = self.ranking[row] != intent
        scale = (1 - chance) / max(self.chances[row, others].sum() + self.reject[row], 1e-9)
        rest = np.minimum(self.chances[row, others] * scale, chance)
        width = self.ranking.shape[1]
        self.ranking[row] = [intent, *self.ranking[row, others]][:width]
        self.chances[row] = [chance, *rest][:width]
        self.reject[row] = min(self.reject[row] * scale, chance)


@dataclass(frozen=True)
class Calibrator:
    """`mix` weighs the views. `off_topic` and `right` are logistic models over `SIGNALS`: of the
    turn being a reject, and of the first intent being right if it is not."""

    mix: dict[str, float]
    knows_rejects: bool
    off_topic: Array
    right: Array

    def logits(self, scores: Scores) -> Array:
        first, *others = (scores.views[name] * weight for name, weight in self.mix.items())
        return sum(others, first)

    def signals(self, scores: Scores) -> tuple[Array, Array, Array]:
        """The best intents, their softmax shares, and the signals of each row."""
        logits = self.logits(scores)
        ranking, gaps = _rank(logits, min(RANKED, logits.shape[1] - 1))
        shares, signals = np.empty(ranking.shape), np.zeros((len(logits), len(SIGNALS)))
        _fill_signals(
            logits,
            ranking,
            np.exp(gaps, out=gaps),
            self.knows_rejects,
            np.ascontiguousarray(scores.views["words"]),
            scores.unknown_share,
            np.asarray(scores.nearest, np.float64),
            shares,
            signals,
        )
        return ranking, shares, signals

    def predict(self, scores: Scores) -> Predictions:
        ranking, shares, signals = self.signals(scores)
        predictions = Predictions(ranking, np.empty(shares.shape), np.empty(len(shares)))
        _fill_chances(shares, signals, self.off_topic, self.right, *predictions[1:])
        return predictions


def _rank(logits: Array, count: int) -> tuple[Array, Array]:
    """The `count` best intents of each row, and how far each intent lies below the best."""
    ranking = np.empty((len(logits), count), np.int32)
    gaps = np.empty((len(logits), logits.shape[1] - 1), np.float32)
    scratch = (np.empty((count + 1, _LANES), kind) for kind in (np.float32, np.int32))
    _fill_ranking(logits, ranking, gaps, *scratch)
    return ranking, gaps


@compiled
def _fill_ranking(logits: Array, ranking: Array, gaps: Array, best: Array, which: Array) -> None:
    count, intents = ranking.shape[1], gaps.shape[1]
    logit, intent = best[count], which[count]
    # An insertion sort of many rows side by side, which has no branch and fills the vector units.
    for first in range(0, len(logits), _LANES):
        lanes = min(_LANES, len(logits) - first)
        for position in range(count):
            for lane in range(lanes):
                best[position, lane], which[position, lane] = -np.inf, position
        for column in range(intents):
            for lane in range(lanes):
                logit[lane], intent[lane] = logits[np.uint64(first + lane), column], column
            for position in range(count):
                for lane in range(lanes):
                    old, new = best[position, lane], logit[lane]
                    held, other = which[position, lane], intent[lane]
                    swap = (held ^ other) * (new > old)
                    best[position, lane], logit[lane] = max(old, new), min(old, new)
                    which[position, lane], intent[lane] = held ^ swap, other ^ swap
        for lane in range(lanes):
            row, top = np.uint64(first + lane), best[0, lane]
            for position in range(count):
                ranking[row, position] = which[position, lane]
            for column in range(intents):
                gaps[row, column] = logits[row, column] - top


@compiled
def _fill_signals(
    logits: Array,
    ranking: Array,
    powers: Array,
    knows_rejects: bool,
    words: Array,
    unknown_share: Array,
    nearest: Array,
    shares: Array,
    signals: Array,
) -> None:
    """The softmax shares of the ranked intents, and the signals."""
    for row in range(len(logits)):
        total = 0.0
        for intent in range(powers.shape[1]):
            total += powers[row, intent]
        for position in range(ranking.shape[1]):
            shares[row, position] = powers[row, ranking[row, position]] / total
        top, log_top = ranking[row, 0], -np.log(total)
        signals[row, 0] = 1
        signals[row, 1] = min(-np.log(max(total - 1, 1e-9)), _LARGEST_ODDS)
        signals[row, 2] = log_top
        if knows_rejects:
            odds = logits[row, -1] - logits[row, top] + log_top
            signals[row, 3] = max(odds + _LARGEST_ODDS, 0)
            signals[row, 4] = np.logaddexp(0, odds)
        signals[row, 5] = min(max(words[row, top], -_LARGEST_SCORE), _LARGEST_SCORE)
        signals[row, 6] = unknown_share[row]
        signals[row, 7] = nearest[row]
        signals[row, 8] = unknown_share[row] == 1


@compiled
def _fill_chances(
    shares: Array, signals: Array, off_topic: Array, right: Array, chances: Array, reject: Array
) -> None:
    for row in range(len(shares)):
        off_odds = right_odds = 0.0
        for signal in range(len(SIGNALS)):
            off_odds += off_topic[signal] * signals[row, signal]
            right_odds += right[signal] * signals[row, signal]
        reject[row] = 1 / (1 + np.exp(-off_odds))
        valid = 1 - reject[row]
        first = valid / (1 + np.exp(-right_odds)) if shares.shape[1] > 1 else valid
        # The other intents share what is left as the softmax would have them do.
        rest = (valid - first) / max(1 - shares[row, 0], 1e-4)
        chances[row, 0] = first
        for position in range(1, shares.shape[1]):
            chances[row, position] = min(shares[row, position] * rest, first)
