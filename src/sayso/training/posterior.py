"""What each row probably means, given the labels, the answers and the rows around it."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import eye_array

from sayso.compiled import Array
from sayso.intents.kernel import RIDGE, Nystrom, fit_kernel_ridge, kernel
from sayso.intents.quantised import QuantisedVectors
from sayso.progress import track
from sayso.training.answers import AnswerTable, Rates
from sayso.training.calibration import fit_mix
from sayso.training.graph import NeighbourGraph

_SHARPNESS, _FLOOR, _PARTS = 3.0, 0.05, 1.5
_SPREADING, _SPREADING_STEPS = 0.9, 6
_FIRMING = 0.4
_MIX = {"rows": 0.35, "clusters": 0.65}
_MOST_HELD, _FOLDS = 1500, 6
_LEAST_CHANCE = 1e-3
_LANDMARKS = 1200
_ROWS_AT_ONCE = 4096
_ROUNDS = 10
_SCALES, _BALANCES = (0.25, 0.45, 0.7, 1.0), (-0.6, 0.0, 0.6, 1.2)
_NEIGHBOURS_SAY = 0.5
_PROPOSAL_SAY = 0.1
"""A proposal is itself a model's opinion, so it is never as unlikely as the scores may make it."""
_LABEL, _ANSWER, _SILENCE = 2.0, 1.0, 0.1
_WEAK_SUPPORT = 0.2
_REFUSING_NEIGHBOURS = 0.9


class SeedLabels(NamedTuple):
    """The rows of the traffic whose class is known, and the columns that each class speaks for."""

    rows: Array
    classes: Array
    weights: Array
    parts: Array


class Posterior(NamedTuple):
    chances: Array
    """Of shape (rows, classes), the reject last."""
    answers: AnswerTable
    """The answers that were worth listening to."""
    rates: Rates


def spread_labels(
    neighbours: NeighbourGraph, labels: SeedLabels, predicted: Array, held: Array, seed: int
) -> tuple[Array, Array]:
    """Chances from the labels alone, and the scores on smoothed vectors behind them.

    `predicted` comes from classifiers that had not seen the rows `held`. Those rows decide how
    far to follow the clusters instead, since intents do not always keep to clusters.
    """
    known = eye_array(len(labels.parts), dtype=np.float32, format="csr")[labels.classes]

    def scores(taught: Array, rows: Array | slice) -> Array:
        vectors = neighbours.smoothed[labels.rows[taught]]
        landmarks, weights = fit_kernel_ridge(vectors, known[taught], labels.weights[taught], seed)
        asked = neighbours.smoothed[rows]
        parts = np.array_split(asked, len(asked) // _ROWS_AT_ONCE + 1)
        return np.concatenate(
            [kernel(QuantisedVectors.of(part), landmarks) @ weights for part in parts]
        )

    def with_labels(chances: Array) -> Array:
        chances[labels.rows] = 0
        chances[labels.rows, labels.classes] = 1
        return chances

    every = np.arange(len(labels.rows))
    support = scores(every, slice(None))
    held = np.random.default_rng(seed).permutation(held)[:_MOST_HELD]
    folds = np.array_split(held, _FOLDS if len(every) < _MOST_HELD else 1)
    unseen = np.concatenate([scores(np.setdiff1d(every, fold), fold) for fold in folds])
    views = {"rows": np.log(predicted[held] + _LEAST_CHANCE), "clusters": _logits(unseen, labels)}
    mix = fit_mix(views, labels.classes[held], _MIX)
    trust = mix["clusters"] / (mix["clusters"] + mix["rows"])
    # With thousands of intents each of these tables is large, so they are worked on in place.
    start = _logits(support, labels)
    start *= mix["clusters"]
    start += mix["rows"] * np.log(predicted + _LEAST_CHANCE)
    chances = start = with_labels(_softmax(start))
    for _ in range(_SPREADING_STEPS):
        chances = _move(start, neighbours.graph @ chances, _SPREADING * trust)
        chances = with_labels(chances)
    # Averaging over neighbours leaves the chances flatter than they should be.
    chances += 1e-12
    np.log(chances, out=chances)
    chances *= 1 + _FIRMING * trust
    return _softmax(chances), support


def infer(
    neighbours: NeighbourGraph,
    labels: SeedLabels,
    from_labels: Array,
    support: Array,
    answers: AnswerTable,
    seed: int,
) -> Posterior:
    """Expectation-maximisation in which each row is predicted from all the others."""

    def without(channels: Array) -> Posterior:
        others = answers.take(~channels[answers.channels])
        return infer(neighbours, labels, from_labels, support, others, seed)

    if not len(answers):
        return Posterior(from_labels, answers, Rates.usual())
    if (defiant := answers.defy(from_labels)).any():
        return without(defiant)
    ridge = _LeaveOneOut(neighbours.smoothed, labels, answers, seed)
    refused = _refused(neighbours, answers, support)
    labels_say = (len(labels.rows) / (len(labels.rows) + len(answers))) ** 2

    def updated(prior: Array, rates: Rates) -> Array:
        """Written over `prior`."""
        prior[answers.rows, answers.proposed] += _PROPOSAL_SAY
        chances = answers.weigh(prior, rates)
        chances[refused] = 0
        chances[refused, -1] = 1
        chances[labels.rows] = from_labels[labels.rows]
        return chances

    rates = Rates.usual()
    sample = answers.take(np.random.default_rng(seed).permutation(len(answers))[:_MOST_HELD])
    chances = updated(from_labels.copy(), rates)
    for _ in track(range(_ROUNDS), "Weighing answers", _ROUNDS):
        prior = _prior(_logits(ridge.scores(chances), labels), chances, neighbours, sample, rates)
        prior += labels_say * (from_labels - prior)
        rates = answers.estimate_rates(prior)
        chances = updated(prior, rates)
    if rates.worthless[answers.channels].any():
        return without(rates.worthless)
    return Posterior(chances, answers, rates)


def _prior(
    logits: Array, chances: Array, neighbours: NeighbourGraph, answers: AnswerTable, rates: Rates
) -> Array:
    """Chances before a row's own answers, from its neighbours and `logits`, which are used up.

    Large intents may swallow small ones, or rare ones catch what belongs to the common. The
    answers decide which way to lean, and how sharp the scores are.
    """
    sizes = chances.sum(axis=0)
    offsets = -np.log(sizes + sizes.mean() / 3)
    asked = logits[answers.rows]

    def misfit(setting: tuple[float, float]) -> float:
        tried = _softmax(setting[0] * asked + setting[1] * offsets)
        return answers.misfit(tried[np.arange(len(asked)), answers.proposed], rates)

    scale, balance = min(product(_SCALES, _BALANCES), key=misfit)
    logits *= scale
    logits += balance * offsets
    return _move(_softmax(logits), neighbours.graph @ chances, _NEIGHBOURS_SAY)


def _logits(scores: Array, labels: SeedLabels) -> Array:
    logits = np.maximum(scores, 0)
    logits += _FLOOR
    np.log(logits, out=logits)
    logits *= _SHARPNESS
    if labels.parts.size:
        logits += _PARTS * (2 * (scores @ labels.parts) - 1) @ labels.parts.T
    return logits


def _softmax(logits: Array) -> Array:
    """Of each row, in place."""
    logits -= logits.max(axis=1, keepdims=True)
    np.exp(logits, out=logits)
    logits /= logits.sum(axis=1, keepdims=True)
    return logits


def _move(start: Array, end: Array, share: float) -> Array:
    """That share of the way from `start` to `end`, written over `end`."""
    end -= start
    end *= share
    end += start
    return end


def _refused(neighbours: NeighbourGraph, answers: AnswerTable, support: Array) -> Array:
    """Rows that refused two intents, or one amid refusals, and that no other intent explains."""
    rows = len(support)
    noes, yeses = answers.count(rows, yes=False), answers.count(rows, yes=True)
    around_no, around_yes = neighbours.graph @ (noes > 0), neighbours.graph @ (yeses > 0)
    amid = (around_no > 0.5) & (around_no > _REFUSING_NEIGHBOURS * (around_no + around_yes))
    left = support[:, :-1].copy()
    left[answers.rows, answers.proposed] = 0
    best = left.max(axis=1)
    twice = (noes > 1) & (best < _WEAK_SUPPORT)
    return (yeses == 0) & (twice | (noes > 0) & amid & (best < _WEAK_SUPPORT / 2))


class _LeaveOneOut:
    """Kernel ridge regression, factorised once, that scores each row as if it were held out."""

    def __init__(self, vectors: Array, labels: SeedLabels, answers: AnswerTable, seed: int) -> None:
        weights = np.full(len(vectors), _SILENCE, np.float32)
        weights[answers.rows] = _ANSWER
        weights[labels.rows] = _LABEL * labels.weights
        # Labelled rows and noes, where the model errs, are the likeliest landmarks.
        urgency = np.random.default_rng(seed).random(len(vectors))
        urgency[answers.rows[~answers.yes]] *= 1.3
        urgency[labels.rows] *= 3
        landmarks = QuantisedVectors.of(vectors[np.argsort(-urgency)[:_LANDMARKS]])
        self._root = np.sqrt(weights)[:, None]
        features = Nystrom(landmarks).features(vectors) * self._root
        gram = features.T @ features + RIDGE * np.eye(features.shape[1])
        factor = cholesky(gram, lower=True).astype(np.float32)
        self._basis = solve_triangular(factor, features.T, lower=True, check_finite=False).T
        self._leverage = np.minimum(np.einsum("ij,ij->i", self._basis, self._basis), 0.99)[:, None]

    def scores(self, goals: Array) -> Array:
        fitted = self._basis @ (self._basis.T @ (goals * self._root))
        fitted /= self._root
        fitted -= self._leverage * goals
        fitted /= 1 - self._leverage
        return fitted
