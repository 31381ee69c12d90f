"""Which turns are accepted, confirmed and rejected, as the answers so far have it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sayso.bot.budget.curve import PIVOT
from sayso.compiled import Array
from sayso.intents.cascade import NEVER
from sayso.parse import Decision

_LARGEST_ODDS = 8.0
_CURVE_WORTH = 5
"""Against the callers who said the very same sentence, the curve counts for this many."""
_LEAST_PROBED = 0.2


class SentenceVotes(NamedTuple):
    """Of the callers who were asked about one sentence."""

    votes: float
    wrong: float

    def error[Chance: (float, Array)](self, by_curve: Chance) -> Chance:
        return (self.wrong + _CURVE_WORTH * by_curve) / (self.votes + _CURVE_WORTH)


class Verdict(NamedTuple):
    decision: Decision
    chance: float
    """That the first intent is right."""
    reject: float
    probability: float
    """That the bot asks: an accept or a reject is sometimes confirmed instead, at random."""


class Threshold(NamedTuple):
    level: float = NEVER
    audited: float = 1.0
    """The share of would-be accepts that are confirmed."""


def log_odds(chance: float) -> float:
    least = 1 / (1 + math.exp(_LARGEST_ODDS))
    chance = min(max(chance, least), 1 - least)
    return math.log(chance / (1 - chance))


@dataclass(frozen=True)
class Policy:
    """The defaults are a new bot's, which accepts nothing."""

    height: float = 0.0
    slope: float = 0.0
    heights: Mapping[str, float] = field(default_factory=dict)
    threshold: Threshold = field(default_factory=Threshold)
    thresholds: Mapping[str, Threshold] = field(default_factory=dict)
    """For the intents that have budgets of their own."""
    probed: float = 0.0
    """The share of unsure would-be rejects that are confirmed."""
    sentences: Mapping[tuple[str, str], SentenceVotes] = field(default_factory=dict, repr=False)
    """By intent and sentence, for those that several callers have said."""
    proven: frozenset[tuple[str, str]] = field(default=frozenset(), repr=False)
    """Those whose own answers keep the budget, whatever the threshold."""

    def chance(self, intent: str, sentence: str, by_model: float) -> float:
        odds = log_odds(by_model)
        odds += self.height + self.slope * (odds - PIVOT) + self.heights.get(intent, 0)
        error = 1 / (1 + math.exp(odds))
        said = self.sentences.get((intent, sentence))
        return 1 - (said.error(error) if said else error)

    def threshold_of(self, intent: str) -> Threshold:
        return self.thresholds.get(intent, self.threshold)

    def judge(
        self, intent: str, sentence: str, chance: float, reject: float, trusted: bool
    ) -> Verdict:
        """From the model's chances for its first intent and for a reject.

        A turn that is not `trusted` is never accepted, and stays a reject if it is one.
        """
        rejected = reject > chance and not trusted
        calibrated = self.chance(intent, sentence, chance)
        # A no does not say why, so the other explanations keep their proportions.
        reject = min(reject / max(1 - chance, 1e-9), 1) * (1 - calibrated)
        if rejected or reject > calibrated:
            probed = self.probed if trusted and calibrated >= _LEAST_PROBED else 0.0
            return Verdict("reject", calibrated, reject, probed)
        level, audited = self.threshold_of(intent)
        if trusted and (calibrated >= level or (intent, sentence) in self.proven):
            return Verdict("accept", calibrated, reject, audited)
        return Verdict("confirm", calibrated, reject, 1.0)
