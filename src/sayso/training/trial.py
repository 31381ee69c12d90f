"""Held-out opinions: what the classifiers make of rows and intents that they have not seen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.intents.panel import Opinions, Panel
from sayso.training.folds import assign_folds
from sayso.training.lesson import Lesson

_ENOUGH_ROWS = {"default": 6000, "logistic": 2000, "boosting": 1500}
_STRANGER_SHARE = 0.03
_FEWEST_INTENTS_TO_HIDE_ONE = 8
_ROWS_AT_ONCE = 1024


class Source(IntEnum):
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
class Trial:
    """`classes` holds the right answers; it is the reject for all but held-out rows."""

    on_words: Opinions
    on_sketch: Opinions
    in_full: Opinions
    classes: Array
    sources: Array
    places: Array
    """Where each row stands in the lesson; -1 for off-topic speech."""

    @classmethod
    def joined(cls, parts: list[Trial]) -> Trial:
        return cls(
            Opinions.joined([part.on_words for part in parts]),
            Opinions.joined([part.on_sketch for part in parts]),
            Opinions.joined([part.in_full for part in parts]),
            np.concatenate([part.classes for part in parts]),
            np.concatenate([part.sources for part in parts]),
            np.concatenate([part.places for part in parts]),
        )


def plan_folds(lesson: Lesson, kind: str, seed: int) -> Iterator[Fold]:
    """Folds until enough rows are held out. Small lessons lose fewer rows to each."""
    count = 10 if lesson.real.sum() < 1500 and kind == "default" else 5
    grouped = lesson.groups >= 0
    folds = np.full(len(grouped), -1)
    folds[grouped] = assign_folds(lesson.groups[grouped], lesson.classes[grouped], count, seed)
    random = np.random.default_rng(seed)
    hidden = _intents_to_hide(lesson, count, random)
    # Guessed classes are too rough a measure to be worth many folds.
    wanted = enough = _ENOUGH_ROWS[kind] // (1 if lesson.vouched[lesson.real].all() else 3)
    for fold in range(count):
        strange = np.isin(lesson.classes, hidden[fold])
        taught = (folds != fold) & ~strange
        # The only example of an intent says nothing about how well intents are told apart.
        learnable = np.isin(lesson.classes, [lesson.reject, *lesson.classes[taught & lesson.real]])
        held = random.permutation(np.flatnonzero((folds == fold) & lesson.real & learnable))
        strangers = random.permutation(np.flatnonzero(strange & lesson.real))
        if len(held):
            yield Fold(np.flatnonzero(taught), held[: 2 * enough], strangers[:400])
        if (wanted := wanted - len(held)) < 0.3 * enough:
            return


def _intents_to_hide(lesson: Lesson, folds: int, random: np.random.Generator) -> list[Array]:
    """A few small intents per fold, if there are enough for the rest to stay typical."""
    sizes = np.bincount(lesson.classes[lesson.real], minlength=lesson.reject)[: lesson.reject]
    small = random.permutation(np.flatnonzero(sizes <= sizes.sum() / _FEWEST_INTENTS_TO_HIDE_ONE))
    each = max(1, round(_STRANGER_SHARE * len(sizes)))
    each *= len(sizes) >= _FEWEST_INTENTS_TO_HIDE_ONE
    return [small[fold * each : (fold + 1) * each] for fold in range(folds)]


def run_fold(lesson: Lesson, fold: Fold, off_topic: Batch, kind: str, seed: int) -> Trial:
    panel = lesson.take(fold.taught).teach(kind, seed)
    parts = [try_off_topic(panel, off_topic)]
    for places, source in (fold.held, Source.HELD), (fold.strangers, Source.STRANGER):
        classes = np.where(source == Source.HELD, lesson.classes[places], lesson.reject)
        opinions = _opinions(panel, lesson.batch.take(places))
        parts.append(Trial(*opinions, classes, np.full(len(places), source), places))
    return Trial.joined(parts)


def try_off_topic(panel: Panel, batch: Batch) -> Trial:
    columns = (np.full(len(batch), value) for value in (len(panel.parts) - 1, Source.OFF_TOPIC, -1))
    return Trial(*_opinions(panel, batch), *columns)


def _opinions(panel: Panel, batch: Batch) -> tuple[Opinions, Opinions, Opinions]:
    on_words = panel.on_words(batch)
    if batch.bags is None:
        return on_words, on_words, on_words
    parts = np.array_split(np.arange(len(batch)), len(batch) // _ROWS_AT_ONCE + 1)
    on_sketch = [panel.with_sketch(batch.bags[part], on_words.take(part)) for part in parts]
    in_full = [panel.with_meaning(batch.take(part), on_words.take(part)) for part in parts]
    return on_words, Opinions.joined(on_sketch), Opinions.joined(in_full)
