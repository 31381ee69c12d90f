"""How far each rule is to be trusted, and rules as the teacher of unlabelled rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sayso.compiled import Array
from sayso.intents.combiner import REJECTS, SILENT, RuleCombiner, Votes, signals, support
from sayso.rules import Reading, Rules
from sayso.training.calibration import fit_logistic
from sayso.training.out_of_fold import HeldOut
from sayso.training.pool import Pool
from sayso.training.resources import Resources
from sayso.utterance import Utterance

_UNTESTED = 0.98
"""The precision of a rule that no label bears on: its author is taken at their word."""
_UNCOVERED = 0.5
_RULE_PRIOR_ROWS, _SHARED_PRIOR_ROWS = 3, 20
_WEIGHTS, _SPREAD = np.array([2.5, 0.9, 0.4]), np.array([0.7, 0.3, 0.2])
_WEIGHTS_AT_PLENTY = np.array([0.0, 0.25, 0.95])
_UNREAD_REJECTS, _LOUDEST_SILENCE = 0.8, 8
_TAUGHT_WEIGHT = 0.5
_TYPICAL_FROM = 20


@dataclass(frozen=True)
class RulePrecision:
    """How the rules did on the labelled rows. Reading nothing counts as voting to reject."""

    read: Callable[[Sequence[Utterance]], list[Reading]]
    """As a parse reads, or rules would be judged on other readings than they give."""
    rows: Sequence[Utterance]
    readings: list[Reading]
    right: Array
    precision: Array
    """Per rule, and last, that of reading nothing."""
    left_out: Array
    """Per row, the precision of its rule on the other rows."""

    @classmethod
    def of(cls, rules: Rules, resources: Resources, rows: Sequence[Utterance]) -> RulePrecision:
        readings = resources.read(rows)
        silence = max((rule.index for rule in rules.rules), default=-1) + 1
        which = np.array([r.rule.index if r.rule else silence for r in readings], np.int64)
        right = np.array(
            [r.intent == row.intent for r, row in zip(readings, rows, strict=True)], bool
        )
        fired = (which != silence) * _typicality(rows)
        shared = (fired @ right + _SHARED_PRIOR_ROWS * _UNTESTED) / (
            fired.sum() + _SHARED_PRIOR_ROWS
        )
        prior = np.append(np.full(silence, shared), _UNCOVERED)
        hits = np.bincount(which, right, silence + 1) + _RULE_PRIOR_ROWS * prior
        tries = np.bincount(which, minlength=silence + 1) + _RULE_PRIOR_ROWS
        left_out = (hits[which] - right) / (tries[which] - 1)
        return cls(resources.read, rows, readings, right, hits / tries, left_out)

    def label(self, pool: Pool) -> tuple[list[Utterance], Array, Pool]:
        """The rows that a rule reads, as it labels them; their weights; and the other rows.

        These labels live only inside training. Where callers answered, they are heard instead.
        """
        taught, weights, others = [], [], []
        spoken = [
            row if row.transcript is None else replace(row, text=row.transcript, nbest=())
            for row in pool.rows
        ]
        for position, (row, reading) in enumerate(zip(pool.rows, self.read(spoken), strict=True)):
            if reading.rule is None or row.feedback:
                others.append(position)
                continue
            taught.append(replace(row, intent=reading.intent))
            weights.append(1 if reading.rule.certain else self.precision[reading.rule.index])
        return taught, _TAUGHT_WEIGHT * np.array(weights), pool.take(np.array(others, np.int64))

    def fit_combiner(
        self, held_out: HeldOut | None, intents: Sequence[str]
    ) -> tuple[RuleCombiner, HeldOut]:
        """The combiner, and its predictions on labelled rows. `held_out` is the classifiers'."""
        index = {intent: position for position, intent in enumerate(intents)}
        votes = Votes.of(self.readings, index)
        truth = np.array(
            [
                index.setdefault(r.intent, len(index)) if isinstance(r.intent, str) else REJECTS
                for r in self.rows
            ],
            np.int64,
        )
        if held_out is None:
            combiner = RuleCombiner(self.precision, _WEIGHTS)
            return combiner, HeldOut(combiner.alone(votes), np.arange(len(truth)), truth)
        labelled = np.flatnonzero(held_out.positions < len(self.rows))
        predictions, positions = held_out.predictions.take(labelled), held_out.positions[labelled]
        votes, left_out = votes.take(positions), self.left_out[positions]
        counted = ((votes.intents != SILENT) & ~votes.certain) * _typicality(self.rows)[positions]
        seen = signals(left_out, support(predictions, votes))
        weights = fit_logistic(seen, self.right[positions], counted, _WEIGHTS, _SPREAD)
        # Rules are often written from these very rows, and then look better here than they are.
        # So the more the classifiers have to go on, the less a rule may add to their opinion.
        plenty = float(np.sqrt(_typicality(self.rows)).mean()) if self.rows else 0
        limits = _WEIGHTS + plenty * (_WEIGHTS_AT_PLENTY - _WEIGHTS)
        weights = np.append(np.minimum(weights, limits)[:2], max(weights[2], limits[2]))
        combiner = RuleCombiner(self.precision, weights, self._silence() ** (1 - plenty))
        combined = combiner.given(left_out, predictions, votes)
        return combiner, HeldOut(combined, positions, truth[positions])

    def _silence(self) -> float:
        """How much likelier a reject is than a valid turn to be read by no rule."""
        pairs = zip(self.readings, self.rows, strict=True)
        unread = [reading.rule is None for reading, row in pairs if row.intent]
        share = (sum(unread) + _UNREAD_REJECTS * 10) / (len(unread) + 10)
        return min(max(_UNREAD_REJECTS / share, 1), _LOUDEST_SILENCE)


def _typicality(rows: Sequence[Utterance]) -> Array:
    """A couple of examples per intent are no sample of traffic: they can fault one rule, but say
    little of the rules as a whole."""
    sizes = Counter(row.intent for row in rows)
    return np.minimum([sizes[row.intent] / _TYPICAL_FROM for row in rows], 1) ** 2
