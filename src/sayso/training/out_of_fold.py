"""Out-of-fold scores: what the classifiers make of rows and intents that they have not seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.intents.calibrator import Predictions
from sayso.intents.classifier import classifier_named
from sayso.intents.ensemble import Ensemble, Scores
from sayso.training.folds import assign_folds
from sayso.training.training_set import TrainingSet

_STRANGER_SHARE = 0.03
_FEWEST_INTENTS_TO_HIDE_ONE = 8
_ROWS_AT_ONCE = 1024


class Origin(IntEnum):
    HELD = 0
    STRANGER = 1
    """A row of an intent that the fold never saw, standing in for a request out of scope."""
    OFF_TOPIC = 2


@dataclass(frozen=True)
class Fold:
    taught: Array
    held: Array
    strangers: Array


@dataclass(frozen=True)
class OutOfFold:
    """`classes` holds the right answers; it is the reject for all but held-out rows."""

    on_words: Scores
    on_sketch: Scores
    in_full: Scores
    classes: Array
    origins: Array
    positions: Array
    """Where each row stands in the training set; -1 for off-topic speech."""

    @classmethod
    def joined(cls, parts: list[OutOfFold]) -> OutOfFold:
        return cls(
            Scores.joined([part.on_words for part in parts]),
            Scores.joined([part.on_sketch for part in parts]),
            Scores.joined([part.in_full for part in parts]),
            np.concatenate([part.classes for part in parts]),
            np.concatenate([part.origins for part in parts]),
            np.concatenate([part.positions for part in parts]),
        )


class HeldOut(NamedTuple):
    """Predictions on real rows that were not learnt from, on which thresholds are set."""

    predictions: Predictions
    positions: Array
    """Where each row stands in the training set, which begins with the labelled rows."""
    truth: Array
    """Each row's intent, or `REJECTS`."""

    @classmethod
    def empty(cls) -> HeldOut:
        return cls(Predictions.rejecting(0), np.zeros(0, np.int64), np.zeros(0, np.int64))


def plan_folds(training_set: TrainingSet, kind: str, seed: int) -> Iterator[Fold]:
    """Folds until enough rows are held out. Small training sets lose fewer rows to each."""
    classifier = classifier_named(kind)
    count = 10 if training_set.real.sum() < 1500 and not classifier.baseline else 5
    grouped = training_set.groups >= 0
    folds = np.full(len(grouped), -1)
    folds[grouped] = assign_folds(
        training_set.groups[grouped], training_set.classes[grouped], count, seed
    )
    random = np.random.default_rng(seed)
    hidden = _intents_to_hide(training_set, count, random)
    # Guessed classes are too rough a measure to be worth many folds.
    wanted = enough = classifier.calibration_rows // (
        1 if training_set.vouched[training_set.real].all() else 3
    )
    for fold in range(count):
        strange = np.isin(training_set.classes, hidden[fold])
        taught = (folds != fold) & ~strange
        # The only example of an intent says nothing about how well intents are told apart.
        learnable = np.isin(
            training_set.classes,
            [training_set.reject, *training_set.classes[taught & training_set.real]],
        )
        held = random.permutation(np.flatnonzero((folds == fold) & training_set.real & learnable))
        strangers = random.permutation(np.flatnonzero(strange & training_set.real))
        if len(held):
            yield Fold(np.flatnonzero(taught), held[: 2 * enough], strangers[:400])
        if (wanted := wanted - len(held)) < 0.3 * enough:
            return


def _intents_to_hide(
    training_set: TrainingSet, folds: int, random: np.random.Generator
) -> list[Array]:
    """A few small intents per fold, if there are enough for the rest to stay typical."""
    sizes = np.bincount(training_set.classes[training_set.real], minlength=training_set.reject)[
        : training_set.reject
    ]
    small = random.permutation(np.flatnonzero(sizes <= sizes.sum() / _FEWEST_INTENTS_TO_HIDE_ONE))
    each = max(1, round(_STRANGER_SHARE * len(sizes)))
    each *= len(sizes) >= _FEWEST_INTENTS_TO_HIDE_ONE
    return [small[fold * each : (fold + 1) * each] for fold in range(folds)]


def run_fold(
    training_set: TrainingSet, fold: Fold, off_topic: Batch, kind: str, seed: int
) -> OutOfFold:
    ensemble = training_set.take(fold.taught).fit_ensemble(kind, seed)
    parts = [try_off_topic(ensemble, off_topic)]
    for positions, origin in (fold.held, Origin.HELD), (fold.strangers, Origin.STRANGER):
        classes = np.where(
            origin == Origin.HELD, training_set.classes[positions], training_set.reject
        )
        scores = _stage_scores(ensemble, training_set.batch.take(positions))
        parts.append(OutOfFold(*scores, classes, np.full(len(positions), origin), positions))
    return OutOfFold.joined(parts)


def try_off_topic(ensemble: Ensemble, batch: Batch) -> OutOfFold:
    columns = (
        np.full(len(batch), value) for value in (len(ensemble.parts) - 1, Origin.OFF_TOPIC, -1)
    )
    return OutOfFold(*_stage_scores(ensemble, batch), *columns)


def _stage_scores(ensemble: Ensemble, batch: Batch) -> tuple[Scores, Scores, Scores]:
    on_words = ensemble.on_words(batch)
    if batch.bags is None:
        return on_words, on_words, on_words
    parts = np.array_split(np.arange(len(batch)), len(batch) // _ROWS_AT_ONCE + 1)
    on_sketch = [ensemble.with_sketch(batch.bags[part], on_words.take(part)) for part in parts]
    in_full = [ensemble.with_encoder(batch.take(part), on_words.take(part)) for part in parts]
    return on_words, Scores.joined(on_sketch), Scores.joined(in_full)
