"""Where to accept rather than confirm, and where the encoder can be spared."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from sayso.compiled import Array
from sayso.intents.calibrator import Predictions
from sayso.intents.cascade import NEVER, Cascade
from sayso.settings import Settings
from sayso.training.out_of_fold import HeldOut

LOWEST_ACCEPT = 0.5
_PRIOR_ROWS = 50
# What each stage before the encoder may cost: errors among all valid turns, and missed rejects.
_MOST_ADDED_ERROR, _MOST_MISSED_REJECTS = 0.001, 0.005
_FEWEST_TO_SETTLE = 300
_LOWEST_SETTLED, _FAIRLY_SURE = 0.9, 0.7
_USUALLY_MENDED, _LEAST_MENDED, _PRIOR_ERRORS = 0.3, 0.05, 3


def fit_settled(
    quick: Predictions, full: Predictions, rest: Array, classes: Array, reject: int
) -> float:
    """The lowest quick confidence from which the encoder changes next to nothing.

    `rest` holds the positions of the rows that no earlier stage has settled.
    """
    valid = classes != reject
    if valid.sum() < _FEWEST_TO_SETTLE:
        return NEVER
    order = rest[np.argsort(-quick.chances[rest, 0], kind="stable")]
    confidence = quick.chances[:, 0]
    # The budget is for a row or two, so counting such rows would make the level a matter of luck.
    # Instead, the encoder is taken to mend a fixed share of the errors that confidence foretells.
    foretold = (1 - confidence) * valid
    mended = (full.ranking[:, 0] == classes) * 1 - (quick.ranking[:, 0] == classes)
    sure = rest[valid[rest] & (confidence[rest] >= _FAIRLY_SURE)]
    share = mended[sure].sum() + _USUALLY_MENDED * _PRIOR_ERRORS
    share = max(share / (foretold[sure].sum() + _PRIOR_ERRORS), _LEAST_MENDED)
    safe = share * np.cumsum(foretold[order]) <= _MOST_ADDED_ERROR * valid.sum()
    missed = ~valid & ~quick.rejected & full.rejected
    safe &= np.cumsum(missed[order]) <= _MOST_MISSED_REJECTS * (~valid).sum()
    return max(float(confidence[order[safe][-1]]), _LOWEST_SETTLED) if safe.any() else NEVER


def fit_accept(
    held_out: HeldOut, intents: Sequence[str], settings: Settings, untaught: Collection[str] = ()
) -> Array:
    """Nothing shows how often the `untaught` intents are wrong, so they are never accepted."""
    predictions, _, truth = held_out
    answered = ~predictions.rejected
    first, confidence = predictions.ranking[answered, 0], predictions.chances[answered, 0]
    turns = first, confidence, first != truth[answered]
    thresholds = by_intent(_lowest_within, turns, intents, settings)
    thresholds[[at for at, intent in enumerate(intents) if intent in untaught]] = NEVER
    return thresholds


def by_intent(
    lowest: Callable[[float, Array, Array], float],
    turns: tuple[Array, Array, Array],
    intents: Sequence[str],
    settings: Settings,
) -> Array:
    """The threshold of each intent, and last, that of any other.

    `turns` holds each turn's first intent, its confidence, and whether it is wrong.
    """
    first, confidence, wrong = turns
    thresholds = np.full(len(intents) + 1, lowest(settings.error_budget, confidence, wrong))
    for intent, budget in settings.intent_budgets.items():
        position = intents.index(intent)
        taken_for = first == position
        thresholds[position] = lowest(budget, confidence[taken_for], wrong[taken_for])
    return thresholds


def settle_above_accept(cascade: Cascade, held_out: HeldOut) -> Cascade:
    """A turn that would be sent to confirm is worth the encoder.

    The default budget is used, so that the user's changes decisions and nothing else.
    """
    (threshold,) = fit_accept(held_out, (), Settings())
    return cascade.settling_from(float(threshold))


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
    return max(float(confidence[order][within][-1]), LOWEST_ACCEPT)
