"""Weighs the rule that fired against the classifiers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.intents.calibrator import Predictions
from sayso.rules import Reading

REJECTS, SILENT = -1, -2
_LEAST = 1e-3


class Votes(NamedTuple):
    """Per row: the intent that a rule gave (or `REJECTS`, or `SILENT`), and which rule it was."""

    intents: Array
    rules: Array
    certain: Array

    @classmethod
    def of(cls, readings: Sequence[Reading], index: dict[str, int]) -> Votes:
        """An intent that `index` lacks is added to it, as rules can compose new ones."""
        votes = [
            (
                index.setdefault(reading.intent, len(index)) if reading.intent else REJECTS,
                reading.rule.index,
                reading.rule.certain,
            )
            if reading.rule
            else (SILENT, 0, False)
            for reading in readings
        ]
        intents, rules, certain = np.array(votes, np.int64).reshape(-1, 3).T
        return cls(intents, rules, certain.astype(bool))

    def take(self, positions: Array) -> Votes:
        return Votes(self.intents[positions], self.rules[positions], self.certain[positions])


def support(predictions: Predictions, votes: Votes) -> Array:
    """The chance that the classifiers give to each vote."""
    ranked = (predictions.chances * (predictions.ranking == votes.intents[:, None])).sum(axis=1)
    return np.where(votes.intents == REJECTS, predictions.reject, ranked)


def signals(precision: Array, support: Array) -> Array:
    chances = np.clip(np.column_stack([precision, support]), _LEAST, 1 - _LEAST)
    return np.column_stack([np.ones(len(chances)), np.log(chances / (1 - chances))])


@dataclass(frozen=True)
class RuleCombiner:
    """`precision` is per rule; `weights` make a logistic model of a vote being right."""

    precision: Array
    weights: Array
    silence: float = 1.0
    """What the odds of a reject are multiplied by when no rule fires."""

    def overrule(self, predictions: Predictions, votes: Votes) -> Predictions:
        return self.given(self.precision[votes.rules], predictions, votes)

    def given(self, precision: Array, predictions: Predictions, votes: Votes) -> Predictions:
        """Give each vote its chance of being right, and scale the other answers to the rest."""
        before = support(predictions, votes)
        odds = (signals(precision, before) * self.weights).sum(axis=1)
        after = np.where(votes.certain, 1, 1 / (1 + np.exp(-odds)))
        silent = votes.intents == SILENT
        after[silent] = 0
        scale = (1 - after) / np.maximum(1 - before, 1e-12)
        scale[silent] = 1 / (1 + (self.silence - 1) * predictions.reject[silent])
        reject = predictions.reject * scale * np.where(silent, self.silence, 1)
        # The vote joins the ranking, or takes its own old position; the last entry then drops out.
        ranking = np.column_stack([votes.intents, predictions.ranking])
        chances = np.column_stack([after, predictions.chances * scale[:, None]])
        void = np.column_stack([votes.intents < 0, predictions.ranking == votes.intents[:, None]])
        order = np.lexsort((-chances, void))[:, :-1]
        return Predictions(
            np.take_along_axis(ranking, order, axis=1),
            np.take_along_axis(np.where(void, 0, chances), order, axis=1),
            np.where(votes.intents == REJECTS, after, reject),
        )

    def alone(self, votes: Votes) -> Predictions:
        """With no classifier, a turn that no rule covers is rejected; rules rank one intent."""
        precision = np.where(votes.certain, 1, self.precision[votes.rules])
        precision[votes.intents == SILENT] = self.precision[-1]
        named = votes.intents >= 0
        return Predictions(
            np.maximum(votes.intents, REJECTS)[:, None],
            np.where(named, precision, 0)[:, None],
            np.where(named, 0, precision),
        )
