"""Fits the mix of classifiers and the chances of being right, on held-out scores.

Every fit leans on a prior taken from several corpora, which is all there is when each intent has
a single example, and which plenty of rows outweigh.
"""

from dataclasses import astuple, replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, logit

from sayso.compiled import Array
from sayso.intents.asr import AsrCalibrator
from sayso.intents.calibrator import SIGNALS, Calibrator, Predictions
from sayso.intents.ensemble import Scores
from sayso.training.out_of_fold import Origin, OutOfFold
from sayso.training.training_set import TrainingSet

PRIOR_MIX = {"words": 1.8, "word parts": 1.0, "meaning": 2.8, "meaning parts": 0.5}
_PRIOR_MIX_OF_WORDS = {"words": 7.0, "word parts": 1.5}
_MIX_PULL = 2.0
_MOST_CELLS = 2_000_000

# For each signal: how far its weight may stray from the prior, then the priors of the chance of
# being right, of being off topic, and of being off topic as judged on words alone.
_PRIORS = {
    "one": (2.0, 0.3, 1.6, -3.3),
    "odds": (0.3, 1.0, -0.2, -0.1),
    "log top": (0.7, 0.0, -0.5, -0.7),
    "reject odds": (0.3, 0.0, 0.0, 0.0),
    "reject lead": (0.5, 0.0, 1.0, 1.0),
    "words": (1.0, 0.0, 0.0, -1.5),
    "unknown": (1.5, 0.0, 1.5, 3.5),
    "nearest": (3.0, 0.0, -9.0, 0.0),
    "all unknown": (2.0, 0.0, 0.0, 4.0),
}
_SPREAD, _RIGHT, _OFF_TOPIC, _OFF_TOPIC_ON_WORDS = np.array([_PRIORS[name] for name in SIGNALS]).T

# Out-of-scope turns assumed per valid turn, until the rows hold enough rejects of their own.
_ASSUMED = {Origin.STRANGER: 0.07, Origin.OFF_TOPIC: 0.16}
_TELLING_COUNT = 50
_TELLING_SHARE = 0.03
# Some lines get no out-of-scope turns at all, so a chance that rests on assumed ones is pushed
# away from one half. That keeps the reject where it is and confidence fit for either kind of line.
_SHARPENING = 0.3
# How far each field of `AsrCalibrator` may stray from its default; for its chances, in log odds.
_ASR_SPREAD = np.array([1.5, 0.7, 1.5, 0.3, 1.0])


class TrafficWeights(NamedTuple):
    weights: Array
    """Under these the out-of-fold rows resemble live traffic; a valid row weighs 1."""
    assumed: float
    """How far the rejects in that traffic are assumed rather than seen, from 0 to 1."""


def weigh_as_traffic(out_of_fold: OutOfFold, training_set: TrainingSet) -> TrafficWeights:
    """Examples say nothing of how much traffic is out of scope, so they come with assumed rejects.

    Both fade as callers' answers show real ones.
    """
    held, positions = out_of_fold.origins == Origin.HELD, out_of_fold.positions
    valid = out_of_fold.classes != training_set.reject
    labelled = held & training_set.labelled[positions]
    rejects, refused = ~valid & labelled, ~valid & held & training_set.answered[positions]
    assumed = _TELLING_COUNT / (_TELLING_COUNT + rejects.sum() + refused.sum())
    weights = np.ones(len(valid))
    weights[labelled & valid] = assumed / (_TELLING_COUNT / (_TELLING_COUNT + rejects.sum()))
    # A small bot covers less of what callers say, so it meets more turns out of its scope.
    vouched = (valid & training_set.vouched[positions]).sum()
    total = vouched + min(3 * vouched, 100)
    if 0 < rejects.sum() < _TELLING_SHARE * (labelled & valid).sum():  # examples, not traffic
        weights[rejects] = (1 - assumed) * _ASSUMED[Origin.OFF_TOPIC] * total / rejects.sum()
    for origin, share in _ASSUMED.items():
        rows = out_of_fold.origins == origin
        weights[rows] = assumed * share * total / max(rows.sum(), 1)
    return TrafficWeights(weights, assumed)


def prior_mix(scores: Scores) -> dict[str, float]:
    usual = PRIOR_MIX if "meaning" in scores.views else _PRIOR_MIX_OF_WORDS
    return {name: usual[name] for name in scores.views}


def fit_calibrator(out_of_fold: OutOfFold, scores: Scores, training_set: TrainingSet) -> Calibrator:
    reject, traffic = training_set.reject, weigh_as_traffic(out_of_fold, training_set)
    knows_rejects = bool((training_set.classes == reject).any())
    held = np.flatnonzero(out_of_fold.origins == Origin.HELD)
    labelled = held[: _MOST_CELLS // (reject + 1)]
    views = {n: view[labelled, : reject + knows_rejects] for n, view in scores.views.items()}
    mix = fit_mix(views, out_of_fold.classes[labelled], prior_mix(scores))
    off_topic = _OFF_TOPIC if scores.nearest.any() else _OFF_TOPIC_ON_WORDS
    calibrator = Calibrator(mix, knows_rejects, off_topic, _RIGHT)
    ranking, _, signals = calibrator.signals(scores)
    # A row with no label counts by its chances, which are less noisy than its drawn class.
    valid, right = np.zeros((2, len(signals)))
    if len(held):
        chances, rows = training_set.chances[out_of_fold.positions[held]], np.arange(len(held))
        valid[held] = 1 - chances[rows, np.full(len(held), reject)]
        right[held] = chances[rows, ranking[held, 0]] / np.maximum(valid[held], 1e-6)
    off_topic = fit_logistic(signals, 1 - valid, traffic.weights, calibrator.off_topic, _SPREAD)
    return replace(
        calibrator,
        off_topic=off_topic * (1 + _SHARPENING * traffic.assumed),
        right=fit_logistic(signals, right, valid, calibrator.right, _SPREAD),
    )


def fit_asr_calibrator(
    predictions: Predictions, confidences: Array, classes: Array, reject: int
) -> AsrCalibrator:
    """The likeliest effect of the recogniser's confidence on these held-out predictions."""
    right, rejects = predictions.ranking[:, 0] == classes, classes == reject
    start = np.array(astuple(AsrCalibrator()))
    start[:3] = logit(start[:3])

    def asr_calibrator(stray: Array) -> AsrCalibrator:
        values = start + _ASR_SPREAD * stray
        return AsrCalibrator(*expit(values[:3]).tolist(), *values[3:].tolist())

    def loss(stray: Array) -> float:
        _, chances, off = asr_calibrator(stray).weigh(predictions, confidences)
        first = chances[:, 0]
        # Rows that hold no reject cannot tell a misheard request from one that was none.
        wrong = np.where(rejects, off, 1 - first - off) if rejects.any() else 1 - first
        return stray @ stray / 2 - np.log(np.maximum(np.where(right, first, wrong), 0) + 1e-4).sum()

    # A surer recogniser never makes the first intent less likely.
    bounds = [(-8, 8)] * (len(start) - 1) + [(0, 8)]
    return asr_calibrator(minimize(loss, np.zeros(len(start)), bounds=bounds).x)


def fit_mix(named: dict[str, Array], classes: Array, prior: dict[str, float]) -> dict[str, float]:
    """The weights of the views under which a softmax best predicts the held-out labels."""
    views = np.stack([named[name] for name in prior])
    start = np.array(list(prior.values()))
    truth = views[:, np.arange(len(classes)), classes].sum(axis=1, dtype=np.float64)

    def loss(mix: Array) -> tuple[float, Array]:
        logs = log_softmax(np.tensordot(mix.astype(np.float32), views, 1), axis=1)
        misfit = -logs[np.arange(len(classes)), classes].sum(dtype=np.float64)
        slope = np.tensordot(views, np.exp(logs), 2) - truth
        stray = np.log(mix / start)
        return misfit + _MIX_PULL * stray @ stray, slope + 2 * _MIX_PULL * stray / mix

    bounds = [(0.01, None)] * len(start)
    best = minimize(loss, start, jac=True, bounds=bounds, options={"ftol": 1e-6}).x
    return dict(zip(prior, best.tolist(), strict=True))


def fit_logistic(
    signals: Array, outcomes: Array, weights: Array, prior: Array, spread: Array
) -> Array:
    """The likeliest logistic weights, each with a normal prior of the given mean and spread."""
    scaled, offsets = signals * spread, signals @ prior

    def loss(stray: Array) -> tuple[float, Array]:
        odds = offsets + scaled @ stray
        misfit = weights @ (np.logaddexp(0, odds) - outcomes * odds)
        return misfit + stray @ stray / 2, (weights * (expit(odds) - outcomes)) @ scaled + stray

    return prior + spread * minimize(loss, np.zeros(len(prior)), jac=True).x
