"""Trains the detector of priority intents, and sets how easily it is alarmed."""

import logging
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.parts import name_as_words
from sayso.intents.classifier import SparseTargets
from sayso.intents.priority import PriorityDetector, Scorer, scores_of
from sayso.intents.vectors import VectorClassifier
from sayso.intents.words import WordClassifier
from sayso.labels import intents_in
from sayso.lang import language_of
from sayso.lang.emergencies import Emergencies
from sayso.model.inputs import as_batch
from sayso.training.cascade import encoded
from sayso.training.off_topic import off_topic_texts
from sayso.training.resources import Resources
from sayso.training.supervision import Supervision

_MOST_ORDINARY = 1500
_FOLDS = 5
_OF_A_KIND = 0.35
"""The mean score from which an intent's examples are taken for one kind of emergency."""
_FALSE_ALARMS = 0.08
"""The share of held-out ordinary sentences that may raise an intent."""
_LEVELS = 0.1, 0.3


def fit_priority(
    intents: Sequence[str], supervision: Supervision, resources: Resources, seed: int
) -> PriorityDetector | None:
    """It learns from labels and callers' yeses, and never from a guess about the traffic."""
    if not (intents := list(dict.fromkeys(intents))):
        return None
    known = [(row.text, row.intent) for row in supervision.rows]
    known += [(row.text, row.yeses[-1]) for row in supervision.traffic.rows if row.yeses]
    urgent = [
        [
            name_as_words(intent),
            *(text for text, label in known if label and intent in intents_in(label)),
        ]
        for intent in intents
    ]
    taken = {text for texts in urgent for text in texts}
    others = list(dict.fromkeys(text for text, _ in known if text not in taken))
    order = np.random.default_rng(seed).permutation(len(others))[:_MOST_ORDINARY]
    usual = language_of(resources.language).get(Emergencies) or Emergencies()
    ordinary = [*(others[at] for at in order), *usual.routine]
    background = [*ordinary, *off_topic_texts(resources.language)]
    with threadpool_limits(1):
        if usual.kinds:
            _add_usual(intents, urgent, usual, background, resources, seed)
        batch, goals = _rows(urgent, background, resources)
        scores = _out_of_fold(batch, goals, seed)[: len(ordinary)]
        levels = np.clip(np.quantile(scores, 1 - _FALSE_ALARMS, axis=0), *_LEVELS)
        return PriorityDetector(tuple(intents), _fit(batch, goals, seed), levels)


def _add_usual(
    intents: Sequence[str],
    urgent: list[list[str]],
    usual: Emergencies,
    background: list[str],
    resources: Resources,
    seed: int,
) -> None:
    """Each kind of emergency joins the examples of the intent that is most like it, if any is."""
    scorer = _fit(*_rows(list(usual.kinds.values()), background, resources), seed)
    likeness = np.array(
        [scores_of(scorer, _view(texts, resources)).mean(axis=0) for texts in urgent]
    )
    for (kind, sentences), column in zip(usual.kinds.items(), likeness.T, strict=True):
        if column.max() >= _OF_A_KIND:
            urgent[column.argmax()] += sentences
            logging.getLogger("sayso").info(
                "`%s` also learns the usual %s emergencies.", intents[column.argmax()], kind
            )


def _view(texts: list[str], resources: Resources) -> Batch:
    return encoded(as_batch(texts, resources.language), resources.encoder)


def _rows(
    columns: Sequence[Sequence[str]], background: list[str], resources: Resources
) -> tuple[Batch, Array]:
    """The `background` and then each column's texts, with a row of goals for each."""
    texts = [*background, *(text for column in columns for text in column)]
    goals = np.eye(len(columns) + 1, dtype=np.float32)[:, 1:]
    return _view(texts, resources), goals.repeat([len(background), *map(len, columns)], axis=0)


def _fit(batch: Batch, goals: Array, seed: int) -> Scorer:
    kind = WordClassifier if batch.vectors is None else VectorClassifier
    return kind.fit(batch, SparseTargets(csr_array(goals), np.ones(len(batch), np.float32)), seed)


def _out_of_fold(batch: Batch, goals: Array, seed: int) -> Array:
    """Only the ordinary rows are held out, as the priority intents have none to spare."""
    folds = np.where(goals.any(axis=1), -1, np.arange(len(batch)) % _FOLDS)
    scores = np.zeros(goals.shape)
    for fold in range(_FOLDS):
        held, rest = np.flatnonzero(folds == fold), np.flatnonzero(folds != fold)
        scores[held] = scores_of(_fit(batch.take(rest), goals[rest], seed), batch.take(held))
    return scores
