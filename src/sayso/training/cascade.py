"""Trains the intent classifiers, and measures them on held-out rows to calibrate them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from sayso.features.batch import Batch
from sayso.features.encoder import Encoder
from sayso.intents.calibrator import Calibrator, Predictions
from sayso.intents.cascade import NEVER, Cascade
from sayso.intents.combiner import REJECTS
from sayso.intents.ensemble import Ensemble, Scores
from sayso.model.inputs import as_batch
from sayso.progress import track
from sayso.threads import spread
from sayso.training.calibration import fit_asr_calibrator, fit_calibrator
from sayso.training.off_topic import off_topic_texts
from sayso.training.out_of_fold import (
    HeldOut,
    Origin,
    OutOfFold,
    plan_folds,
    run_fold,
    try_off_topic,
)
from sayso.training.thresholds import fit_settled
from sayso.training.training_set import TrainingSet


class FittedCascade(NamedTuple):
    cascade: Cascade
    training_set: TrainingSet
    held_out: HeldOut

    @property
    def intents(self) -> list[str]:
        """Its classes, besides the reject."""
        return self.training_set.intents


def fit_cascade(
    training_set: TrainingSet, kind: str, encoder: Encoder | None, seed: int
) -> FittedCascade:
    language = training_set.batch.language
    off_topic = _with_bags(as_batch(off_topic_texts(language), language), encoder)
    training_set = replace(training_set, batch=_with_bags(training_set.batch, encoder))
    jobs: list[Callable[[], Ensemble | OutOfFold]] = [
        partial(training_set.fit_ensemble, kind, seed)
    ]
    jobs += [
        partial(run_fold, training_set, fold, off_topic, kind, seed)
        for fold in plan_folds(training_set, kind, seed)
    ]
    # One thread per job: no crowding, and the same sums whatever the number of cores.
    with threadpool_limits(1):
        ensemble, *folds = track(spread(lambda job: job(), jobs), "Training", len(jobs))
        assert isinstance(ensemble, Ensemble)
        held = [fold for fold in folds if isinstance(fold, OutOfFold)]
        return _calibrate(
            training_set, ensemble, OutOfFold.joined(held or [try_off_topic(ensemble, off_topic)])
        )


def encoded(batch: Batch, encoder: Encoder | None) -> Batch:
    if encoder is None:
        return batch
    return batch.with_vectors(encoder.embed_cached(batch.texts, batch.language))


def _with_bags(batch: Batch, encoder: Encoder | None) -> Batch:
    if encoder is None:
        return batch
    return replace(encoded(batch, encoder), bags=encoder.bags(batch.texts, batch.language))


def _fit_stages(
    training_set: TrainingSet, ensemble: Ensemble, out_of_fold: OutOfFold
) -> tuple[Cascade, Predictions]:
    """Each stage's calibrator and level, and the out-of-fold predictions of all together."""

    def calibrated(scores: Scores) -> tuple[Calibrator, Predictions]:
        calibrator = fit_calibrator(out_of_fold, scores, training_set)
        return calibrator, calibrator.predict(scores)

    on_words, predictions = calibrated(out_of_fold.on_words)
    if ensemble.vector_classifier is None:
        return Cascade(ensemble, on_words, None, 0.0), predictions
    on_sketch, sketched = calibrated(out_of_fold.on_sketch)
    in_full, full = calibrated(out_of_fold.in_full)
    levels, rest = [], np.arange(len(out_of_fold.classes))
    for following in sketched, full:
        levels.append(
            fit_settled(predictions, full, rest, out_of_fold.classes, training_set.reject)
        )
        rest = rest[predictions.chances[rest, 0] < levels[-1]]
        predictions.revise(rest, following.take(rest))
    if levels[1] == NEVER:
        return Cascade(replace(ensemble, sketcher=None), on_words, in_full, levels[0]), predictions
    return Cascade(ensemble, on_words, in_full, levels[0], None, on_sketch, levels[1]), predictions


def _calibrate(
    training_set: TrainingSet, ensemble: Ensemble, out_of_fold: OutOfFold
) -> FittedCascade:
    cascade, predictions = _fit_stages(training_set, ensemble, out_of_fold)
    labelled = np.flatnonzero(out_of_fold.origins == Origin.HELD)
    predictions, positions = predictions.take(labelled), out_of_fold.positions[labelled]
    if (confidences := training_set.batch.take(positions).asr_confidences()) is not None:
        # A guessed class follows the words, and so says nothing of how well they were heard.
        known = np.flatnonzero(training_set.vouched[positions] & ~np.isnan(confidences))
        classes = training_set.classes[positions[known]]
        asr_calibrator = fit_asr_calibrator(
            predictions.take(known), confidences[known], classes, training_set.reject
        )
        cascade = replace(cascade, asr_calibrator=asr_calibrator)
        predictions = asr_calibrator.weigh(predictions, confidences)
    truth = training_set.classes[positions]
    truth[truth == training_set.reject] = REJECTS
    return FittedCascade(cascade, training_set, HeldOut(predictions, positions, truth))
