"""What each row probably means, given the labels, the answers and the rows around it."""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import eye_array
from scipy.special import expit

from sayso.compiled import Array
from sayso.intents.kernel import RIDGE, Nystrom, fit_kernel_ridge, kernel
from sayso.intents.quantised import QuantisedVectors
from sayso.progress import track
from sayso.training import scope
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
    plausibility: Array
    """For each of those answers, its proposal's chance of being right before it was given."""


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
    first_odds: Array,
    answers: AnswerTable,
    seed: int,
) -> Posterior:
    """Expectation-maximisation in which each row is predicted from all the others.

    Whether a row is in scope, and which intent it has if so, are predicted apart: a reject is no
    cluster like the others, and its share may be anything from none to most.
    """

    def without(channels: Array) -> Posterior:
        others = answers.take(~channels[answers.channels])
        return infer(neighbours, labels, from_labels, first_odds, others, seed)

    chances = scope.with_rejects(from_labels.copy(), expit(first_odds))
    plausibility, rates = chances[answers.rows, answers.proposed], Rates.usual()
    if not len(answers):
        return Posterior(chances, answers, rates, plausibility)
    if (defiant := answers.defy(plausibility)).any():
        return without(defiant)
    ridge = _LeaveOneOut(neighbours.smoothed, labels, answers, seed)
    labels_say = (len(labels.rows) / (len(labels.rows) + len(answers))) ** 2
    in_scope = scope.with_rejects(chances, np.zeros(len(chances)))
    ceilings = scope.ceilings(answers, neighbours)

    def updated(prior: Array, signals: Array, rates: Rates) -> tuple[Array, Array]:
        """The posterior, written over the `prior` of the intents; and the prior of the reject."""
        prior[answers.rows, answers.proposed] += _PROPOSAL_SAY
        # From even odds, what the answers make of the reject is their likelihood ratio.
        chances = answers.weigh(scope.with_rejects(prior, np.full(len(prior), 0.5)), rates)
        evidence = np.zeros(len(chances))
        answered = chances[answers.rows]
        evidence[answers.rows] = np.log(answered[:, -1] / answered[:, :-1].sum(axis=1) + 1e-12)
        odds = scope.fit_odds(signals, evidence)
        chances = scope.with_rejects(chances, np.minimum(expit(odds + evidence), ceilings))
        chances[labels.rows] = from_labels[labels.rows]
        return chances, expit(odds)

    sample = answers.take(np.random.default_rng(seed).permutation(len(answers))[:_MOST_HELD])
    chances, rejects = updated(in_scope.copy(), scope.first_signals(first_odds), rates)
    for _ in track(range(_ROUNDS), "Weighing answers", _ROUNDS):
        scores = ridge.scores(chances)
        signals = scope.signals(first_odds, scores, chances[:, -1], neighbours)
        prior = _prior(_logits(scores, labels), chances, rejects, neighbours, sample, rates)
        prior += labels_say * (in_scope - prior)
        plausibility = prior[answers.rows, answers.proposed] * (1 - rejects[answers.rows])
        rates = answers.estimate_rates(plausibility)
        chances, rejects = updated(prior, signals, rates)
    if rates.worthless[answers.channels].any():
        return without(rates.worthless)
    return Posterior(chances, answers, rates, plausibility)


def _prior(
    logits: Array,
    chances: Array,
    rejects: Array,
    neighbours: NeighbourGraph,
    answers: AnswerTable,
    rates: Rates,
) -> Array:
    """The intents' chances for a row that is in scope, before its own answers.

    They come from its neighbours and `logits`, which are used up. Large intents may swallow small
    ones, or rare ones catch what belongs to the common. The answers decide which way to lean, and
    how sharp the scores are.
    """
    sizes = chances.sum(axis=0)
    offsets = -np.log(sizes + sizes[:-1].mean() / 3 + 1e-6)
    logits[:, -1] = -np.inf
    asked, in_scope = logits[answers.rows], 1 - rejects[answers.rows]

    def misfit(setting: tuple[float, float]) -> float:
        tried = _softmax(setting[0] * asked + setting[1] * offsets)
        return answers.misfit(in_scope * tried[np.arange(len(asked)), answers.proposed], rates)

    scale, balance = min(product(_SCALES, _BALANCES), key=misfit)
    logits *= scale
    logits += balance * offsets
    prior = _move(_softmax(logits), neighbours.graph @ chances, _NEIGHBOURS_SAY)
    return scope.with_rejects(prior, np.zeros(len(prior)))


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
