"""Where to accept rather than confirm, and where words settle the matter."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from sayso.compiled import Array
from sayso.intents.judge import Verdicts

_LOWEST_ACCEPT = 0.5
_PRIOR_ROWS = 50
_NEVER = 2.0
# What skipping the encoder may cost: errors among all valid turns, and missed rejects.
_MOST_ADDED_ERROR, _MOST_MISSED_REJECTS = 0.0005, 0.005
_FEWEST_TO_SETTLE = 300


def answers(verdicts: Verdicts, reject: int) -> Array:
    return np.where(verdicts.rejected, reject, verdicts.ranking[:, 0])


def fit_settled(quick: Verdicts, full: Verdicts, classes: Array, reject: int) -> float:
    """The lowest confidence on words from which the encoder changes next to nothing."""
    valid = classes != reject
    if valid.sum() < _FEWEST_TO_SETTLE:
        return _NEVER
    order = np.argsort(-quick.chances[:, 0], kind="stable")
    first, second = answers(quick, reject), answers(full, reject)
    harm = (first != classes) & (second == classes)
    changed = (quick.ranking[:, 0] != classes) & (full.ranking[:, 0] == classes)
    safe = np.cumsum((changed & valid)[order]) <= _MOST_ADDED_ERROR * valid.sum()
    safe &= np.cumsum((harm & ~valid)[order]) <= _MOST_MISSED_REJECTS * (~valid).sum()
    if not safe.any():
        return _NEVER
    return max(float(quick.chances[order[safe][-1], 0]), 0.9)


def fit_accept(
    verdicts: Verdicts,
    classes: Array,
    intents: Sequence[str],
    budget: float,
    own_budgets: Mapping[str, float],
) -> Array:
    """The threshold of each intent, and last, that of any other."""
    answered = ~verdicts.rejected
    first, confidence = verdicts.ranking[answered, 0], verdicts.chances[answered, 0]
    wrong = first != classes[answered]
    thresholds = np.full(len(intents) + 1, _lowest_within(budget, confidence, wrong))
    for intent, own in own_budgets.items():
        place = intents.index(intent)
        thresholds[place] = _lowest_within(own, confidence[first == place], wrong[first == place])
    return thresholds


def _lowest_within(budget: float, confidence: Array, wrong: Array) -> float:
    """With few rows the model's own estimate of its errors counts for more than those seen."""
    order = np.argsort(-confidence, kind="stable")
    count = np.arange(1, len(order) + 1)
    expected = np.cumsum(1 - confidence[order]) / count
    error = (np.cumsum(wrong[order]) + _PRIOR_ROWS * expected) / (count + _PRIOR_ROWS)
    # A margin of half a standard error, since the threshold is itself picked on these rows.
    within = error + 0.5 * np.sqrt(error * (1 - error) / (count + _PRIOR_ROWS)) <= budget
    if not within.any():
        return 1 - budget
    return max(float(confidence[order][within][-1]), _LOWEST_ACCEPT)
