"""Trains the intent classifiers, and measures them on held-out rows to calibrate them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder
from sayso.intents.cascade import NEVER, Cascade
from sayso.intents.judge import Judge, Verdicts
from sayso.intents.panel import Opinions, Panel
from sayso.progress import track
from sayso.threads import spread
from sayso.training.calibration import fit_hearing, fit_judge, imagine_traffic
from sayso.training.lesson import Lesson
from sayso.training.off_topic import off_topic_texts
from sayso.training.thresholds import fit_settled
from sayso.training.trial import Source, Trial, plan_folds, run_fold, try_off_topic


class HeldOut(NamedTuple):
    """The cascade's verdicts on rows of the lesson that it had not seen, and their places."""

    verdicts: Verdicts
    places: Array


def learn_cascade(
    lesson: Lesson, kind: str, encoder: Encoder | None, seed: int
) -> tuple[Cascade, HeldOut]:
    language = lesson.batch.language
    off_topic = _with_bags(Batch(language, off_topic_texts(language)).spelled(), encoder)
    # The rows are spelled already, but not their transcripts nor the intents' names.
    lesson = replace(lesson, batch=_with_bags(lesson.batch.spelled(), encoder))
    jobs: list[Callable[[], Panel | Trial]] = [partial(lesson.teach, kind, seed)]
    jobs += [
        partial(run_fold, lesson, fold, off_topic, kind, seed)
        for fold in plan_folds(lesson, kind, seed)
    ]
    # One thread per job: no crowding, and the same sums whatever the number of cores.
    with threadpool_limits(1):
        panel, *trials = track(spread(lambda job: job(), jobs), "Training", len(jobs))
        assert isinstance(panel, Panel)
        held = [trial for trial in trials if isinstance(trial, Trial)]
        return _calibrate(lesson, panel, Trial.joined(held or [try_off_topic(panel, off_topic)]))


def encoded(batch: Batch, encoder: Encoder | None) -> Batch:
    if encoder is None:
        return batch
    return batch.with_vectors(encoder.embed_cached(batch.texts, batch.language))


def _with_bags(batch: Batch, encoder: Encoder | None) -> Batch:
    if encoder is None:
        return batch
    return replace(encoded(batch, encoder), bags=encoder.bags(batch.texts, batch.language))


def _fit_stages(lesson: Lesson, panel: Panel, trial: Trial) -> tuple[Cascade, Verdicts]:
    """Each stage's judge and level, and the verdicts that together they give on the trial."""
    knows_rejects = bool((lesson.classes == lesson.reject).any())
    traffic = imagine_traffic(trial, lesson)

    def judged(opinions: Opinions) -> tuple[Judge, Verdicts]:
        judge = fit_judge(trial, opinions, traffic, knows_rejects)
        return judge, judge.verdicts(opinions)

    on_words, verdicts = judged(trial.on_words)
    if panel.meaning is None:
        return Cascade(panel, on_words, None, 0.0), verdicts
    (on_sketch, sketched), (in_full, full) = judged(trial.on_sketch), judged(trial.in_full)
    levels, rest = [], np.arange(len(trial.classes))
    for following in sketched, full:
        levels.append(fit_settled(verdicts, full, rest, trial.classes, lesson.reject))
        rest = rest[verdicts.chances[rest, 0] < levels[-1]]
        verdicts.revise(rest, following.take(rest))
    if levels[1] == NEVER:
        return Cascade(replace(panel, sketcher=None), on_words, in_full, levels[0]), verdicts
    return Cascade(panel, on_words, in_full, levels[0], None, on_sketch, levels[1]), verdicts


def _calibrate(lesson: Lesson, panel: Panel, trial: Trial) -> tuple[Cascade, HeldOut]:
    cascade, verdicts = _fit_stages(lesson, panel, trial)
    labelled = np.flatnonzero(trial.sources == Source.HELD)
    verdicts, places = verdicts.take(labelled), trial.places[labelled]
    if (confidences := lesson.batch.take(places).asr_confidences()) is not None:
        # A guessed class follows the words, and so says nothing of how well they were heard.
        known = np.flatnonzero(lesson.vouched[places] & ~np.isnan(confidences))
        classes = lesson.classes[places[known]]
        hearing = fit_hearing(verdicts.take(known), confidences[known], classes, lesson.reject)
        cascade, verdicts = replace(cascade, hearing=hearing), hearing.weigh(verdicts, confidences)
    return cascade, HeldOut(verdicts, places)
