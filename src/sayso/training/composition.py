"""Trains the composer, and measures it on held-out rows, whether or not their labels recur."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from sayso.compiled import Array
from sayso.features.encoder import Encoder
from sayso.intents.calibrator import Predictions
from sayso.intents.classifier import SparseTargets, classifier_named
from sayso.intents.combiner import REJECTS
from sayso.intents.composer import Combinations, Composer, Detections, Detectors, Weighing
from sayso.intents.examples import Examples
from sayso.intents.spotter import Spotter, word_features
from sayso.intents.vectors import VectorClassifier
from sayso.intents.words import WordClassifier
from sayso.labels import is_joined
from sayso.model.inputs import as_batch
from sayso.progress import track
from sayso.settings import Settings
from sayso.threads import spread
from sayso.training.calibration import fit_logistic
from sayso.training.cascade import FittedCascade, encoded
from sayso.training.folds import assign_folds
from sayso.training.off_topic import off_topic_texts
from sayso.training.out_of_fold import HeldOut
from sayso.training.training_set import TrainingSet

_FOLDS, _MOST_ROWS, _ENOUGH_HELD = 5, 20_000, 3000
_RAREST_NEW, _UNSEEN_ROWS = 0.01, 10
_OFF_TOPIC_SHARE, _FEW_REJECTS = 0.2, 50
_NO_LABEL = 2**30
"""In a ranking, a combination that no row has."""
# Priors and their spreads: for the views and then the bonus, and for the signals of a reject.
_MIX = np.array([[0.0, 0.1, 1.8, 4.0, 0.5, 0.5], [2.0, 0.3, 1.0, 2.0, 0.3, 0.3]])
_MIX_OF_WORDS = np.array([[0.0, 0.1, 5.0, 0.5], [2.0, 0.3, 2.0, 0.3]])
_REJECT = np.array([[1.0, -0.5, 1.5, -6.0], [3.0, 0.5, 2.0, 3.0]])
_REJECT_ON_WORDS = np.array([[-3.0, -0.5, 3.5, 0.0], [3.0, 0.5, 2.0, 3.0]])


class _Fold(NamedTuple):
    held: Array
    detections: Detections
    off_topic: Detections
    counts: Array
    """How many of the rows that it learnt from had each label."""


def fit_composer(
    fitted: FittedCascade, encoder: Encoder | None, settings: Settings
) -> tuple[Composer | None, HeldOut]:
    """With the held-out predictions of cascade and composer together."""
    whole, seed = fitted.training_set, settings.seed
    if classifier_named(settings.classifier).baseline or not _meets_new_combinations(whole):
        return None, fitted.held_out
    positions = _vouched_rows(whole, seed)
    rows, combinations = whole.take(positions), Combinations(fitted.intents)
    language = rows.batch.language
    off_topic = encoded(as_batch(off_topic_texts(language), language), encoder)
    features, off_topic_features = (
        word_features(batch, encoder) if encoder else [] for batch in (rows.batch, off_topic)
    )

    def of(chosen: Array) -> list[Array]:
        return [features[at] for at in chosen] if features else []

    def run(held: Array) -> tuple[Detectors, _Fold]:
        taught = np.flatnonzero(~np.isin(rows.groups, rows.groups[held]))
        known = rows.take(taught)
        detectors, counts = _fit_detectors(known, of(taught), combinations, seed), _counts(known)
        valid = np.flatnonzero(known.real & (known.classes != known.reject))
        examples = Examples.fit(known.batch.take(valid), known.classes[valid], seed)
        detections = unrelated = detectors.detect(off_topic, off_topic_features, examples)
        if len(held):
            detections = detectors.detect(rows.batch.take(held), of(held), examples)
        return detectors, _Fold(held, detections, unrelated, counts)

    jobs = [np.zeros(0, np.int64), *_held_out_rows(rows, seed)]
    if len(jobs) < 3:
        return None, fitted.held_out
    with threadpool_limits(1):
        (detectors, last), *others = track(spread(run, jobs), "Learning combinations", len(jobs))
        folds = [fold for _, fold in others]
        weighing = _fit_scores(combinations, folds, rows)
        weighing = replace(weighing, off_topic=_fit_reject(weighing, folds, rows))
        cascade = _by_position(fitted.held_out, len(whole.classes)).take(positions)
        weighing = _with_cascade_share(weighing, combinations, folds, rows, cascade)
        held_out = _held_out(weighing, combinations, folds, rows, cascade)
    composer = Composer(combinations, last.counts, detectors, weighing)
    return composer, held_out._replace(positions=positions[held_out.positions])


def _meets_new_combinations(rows: TrainingSet) -> bool:
    """After Good and Turing, as many turns will have a new label as rows had one of their own."""
    joined, counts = np.array(list(map(is_joined, rows.intents))), _counts(rows)
    lone = (counts[joined] == 1).sum()
    return bool(joined.any() and lone + _UNSEEN_ROWS >= _RAREST_NEW * counts.sum())


def _counts(rows: TrainingSet) -> Array:
    return np.bincount(rows.classes[rows.vouched], minlength=rows.reject + 1)[:-1].astype(float)


def _vouched_rows(rows: TrainingSet, seed: int) -> Array:
    """With the rows that were made from them, and from the intents' names."""
    groups = np.random.default_rng(seed).permutation(rows.groups[rows.vouched])[:_MOST_ROWS]
    return np.flatnonzero((rows.vouched | ~rows.real) & np.isin(rows.groups, [-1, *groups]))


def _held_out_rows(rows: TrainingSet, seed: int) -> list[Array]:
    (real,) = (rows.real & (rows.groups >= 0)).nonzero()
    fold_of = assign_folds(rows.groups[real], rows.classes[real], _FOLDS, seed)
    folds = [real[fold_of == fold] for fold in np.unique(fold_of)]
    return folds[: max(2, _ENOUGH_HELD * _FOLDS // max(len(real), 1))]


def _fit_detectors(
    rows: TrainingSet, features: Sequence[Array], combinations: Combinations, seed: int
) -> Detectors:
    has = np.pad(combinations.members, ((0, 1), (0, 0))).astype(np.float32)[rows.classes]
    targets = SparseTargets(csr_array(has * rows.weights[:, None]), rows.weights)
    words = WordClassifier.fit(rows.batch, targets, seed)
    sizes = np.log1p(has.sum(axis=0, dtype=float))
    rarities = sizes.mean() - sizes
    if not features:
        return Detectors(words, None, None, rarities)
    vectors = VectorClassifier.fit(rows.batch, targets, seed)
    return Detectors(words, vectors, Spotter.fit(features, has, rows.weights, seed), rarities)


def _fit_scores(combinations: Combinations, folds: list[_Fold], rows: TrainingSet) -> Weighing:
    """The mix and the bonus under which the held-out labels are likeliest."""
    prior, reach = _MIX if rows.batch.vectors is not None else _MIX_OF_WORDS
    valid = [np.flatnonzero(rows.classes[fold.held] != rows.reject) for fold in folds]

    def weighing(stray: Array) -> Weighing:
        *mix, bonus = prior + reach * stray
        return Weighing(np.array(mix), float(bonus), np.zeros(0), 0.0)

    def loss(stray: Array) -> float:
        tried, misfit = weighing(stray), stray @ stray / 2
        for fold, kept in zip(folds, valid, strict=True):
            odds = fold.detections.take(kept).odds(tried.mix)
            shares, _ = combinations.shares(odds, tried.bonuses(fold.counts))
            misfit -= np.log(
                shares[np.arange(len(kept)), rows.classes[fold.held[kept]]] + 1e-9
            ).sum()
        return misfit

    bounds = [
        (None, None),
        *((-mean / by, None) for mean, by in zip(prior[1:], reach[1:], strict=True)),
    ]
    return weighing(minimize(loss, np.zeros(len(prior)), bounds=bounds, options={"ftol": 1e-4}).x)


def _fit_reject(weighing: Weighing, folds: list[_Fold], rows: TrainingSet) -> Array:
    """Off-topic sentences stand in for rejects, until the rows hold enough of their own."""
    seen = [fold.detections for fold in folds] + [fold.off_topic for fold in folds]
    signals = np.concatenate([one.reject_signals(one.odds(weighing.mix)) for one in seen])
    rejects = np.concatenate([rows.classes[fold.held] == rows.reject for fold in folds])
    made = len(signals) - len(rejects)
    assumed = _OFF_TOPIC_SHARE * (~rejects).sum() * _FEW_REJECTS / (_FEW_REJECTS + rejects.sum())
    weights = np.append(np.ones(len(rejects)), np.full(made, assumed / made))
    prior = _REJECT if rows.batch.vectors is not None else _REJECT_ON_WORDS
    return fit_logistic(signals, np.append(rejects, np.ones(made)), weights, *prior)


def _by_position(held_out: HeldOut, size: int) -> Predictions:
    """The cascade's, with zeros for the rows that it was not tried on."""
    blank = (np.zeros((size, *part.shape[1:]), part.dtype) for part in held_out.predictions)
    predictions = Predictions(*blank)
    predictions.revise(held_out.positions, held_out.predictions)
    return predictions


def _with_cascade_share(
    weighing: Weighing,
    combinations: Combinations,
    folds: list[_Fold],
    rows: TrainingSet,
    cascade: Predictions,
) -> Weighing:
    """The chance of each true label is a line in the share, so its two ends are enough."""
    ends = []
    for share in 0.0, 1.0:
        tried = replace(weighing, cascade_share=share)
        (ranking, chances, reject), _, truth = _held_out(tried, combinations, folds, rows, cascade)
        ranked = (chances * (ranking == truth[:, None])).sum(axis=1)
        ends.append(np.where(truth == REJECTS, reject, ranked) + 1e-3)

    def loss(share: float) -> float:
        return -np.log((1 - share) * ends[0] + share * ends[1]).sum() - np.log(share * (1 - share))

    return replace(weighing, cascade_share=float(minimize_scalar(loss, bounds=(0, 1)).x))


def _held_out(
    weighing: Weighing,
    combinations: Combinations,
    folds: list[_Fold],
    rows: TrainingSet,
    cascade: Predictions,
) -> HeldOut:
    indexes = {label: index for index, label in enumerate(combinations.labels)}
    predictions = Predictions.joined(
        [
            weighing.predict(combinations, counts, detections, cascade.take(held), indexes)
            for held, detections, _, counts in folds
        ]
    )
    predictions.ranking[predictions.ranking >= rows.reject] = _NO_LABEL
    held = np.concatenate([fold.held for fold in folds])
    return HeldOut(
        predictions, held, np.where((truth := rows.classes[held]) == rows.reject, REJECTS, truth)
    )
