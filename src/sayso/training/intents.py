"""Learns intents from labels, rules, answers and plain traffic, and where to accept them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.intents.calibrator import Predictions
from sayso.intents.combiner import REJECTS
from sayso.model import Model
from sayso.training.cascade import HeldOut, learn_cascade
from sayso.training.pool import Pool
from sayso.training.propagation import Propagation
from sayso.training.pseudo_labels import pseudo_label
from sayso.training.recency import recency_weights
from sayso.training.rule_precision import RulePrecision
from sayso.training.settings import Settings, check_name
from sayso.training.thresholds import fit_accept
from sayso.training.training_set import TrainingSet, intents_of
from sayso.utterance import Utterance

_FEWEST_UNLABELLED = 30


class Learnt(NamedTuple):
    """A model with a cascade, the training set behind it, and its predictions on held-out rows."""

    model: Model
    training_set: TrainingSet
    held_out: HeldOut


def with_intents(model: Model, rows: Sequence[Utterance], settings: Settings) -> Model:
    given = model.rules
    model = replace(model, rules=given and given.remembering())
    labelled = [row for row in rows if row.labelled]
    pool = Pool.of(rows, model.language, settings.seed)
    record = RulePrecision.of(model.rules, model.dictionary, labelled) if model.rules else None
    weights = recency_weights(labelled, model.view(labelled), settings.seed)
    known = labelled
    if record and settings.classifier != "none":
        taught, trust, pool = record.label(pool)
        known, weights = labelled + taught, np.append(weights, trust)
    if not intents_of(known):
        known, weights, pool = _from_yeses(known, weights, pool)
    intents = sorted({*intents_of(known), *(yes for row in pool.rows for yes in row.yeses)})
    named = list(dict.fromkeys([*intents, *(model.rules.intents if model.rules else ())]))
    for intent in settings.intent_budgets:
        check_name("intent", intent, named)
    predictions, positions, truth = (
        Predictions.rejecting(0),
        np.zeros(0, np.int64),
        np.zeros(0, np.int64),
    )
    if settings.classifier != "none" and intents:
        learnt = learn_known(replace(model, intents=intents), known, weights, settings)
        if _worth_guessing(pool, settings):
            learnt = _learn_guessed(learnt, known, weights, pool, settings)
        model, (predictions, positions) = learnt.model, learnt.held_out
        truth = learnt.training_set.classes[positions]
        truth[truth == learnt.training_set.reject] = REJECTS
    if record:
        combiner, predictions, truth = record.fit_combiner(
            predictions if model.cascade else None, positions, named
        )
        model = replace(model, combiner=combiner)
    accept = fit_accept(predictions, truth, named, settings.error_budget, settings.intent_budgets)
    if model.cascade:
        # A turn that would be sent to confirm is worth the encoder. The usual budget is used,
        # so that the user's own changes decisions and nothing else.
        usual = fit_accept(predictions, truth, named, Settings.error_budget, {})
        model = replace(model, cascade=model.cascade.settling_from(float(usual[0])))
    return replace(model, intents=tuple(named), accept_from=accept, rules=given)


def learn_known(
    model: Model, rows: Sequence[Utterance], weights: Array, settings: Settings
) -> Learnt:
    """From rows whose class is taken as given. `model.intents` lists the classes."""
    return _learn(
        model, TrainingSet.of(rows, model.view(rows), weights, list(model.intents)), settings
    )


def _learn(model: Model, training_set: TrainingSet, settings: Settings) -> Learnt:
    cascade, held_out = learn_cascade(
        training_set, settings.classifier, model.encoder, settings.seed
    )
    return Learnt(replace(model, cascade=cascade), training_set, held_out)


def _worth_guessing(pool: Pool, settings: Settings) -> bool:
    """The classical classifiers stay the plain baselines that they are, unless callers answered."""
    enough = settings.classifier == "default" and len(pool.rows) >= _FEWEST_UNLABELLED
    return enough or any(row.feedback for row in pool.rows)


def _learn_guessed(
    first: Learnt, known: list[Utterance], weights: Array, pool: Pool, settings: Settings
) -> Learnt:
    model, intents = first.model, first.training_set.intents
    propagation = Propagation.of(model, first.held_out, known, weights, pool.rows, settings.seed)
    kept, pseudo_labels, trust = pseudo_label(propagation, pool, intents, settings.seed)
    if not len(kept):
        return first
    rows = known + [pool.rows[position] for position in kept]
    training_set = TrainingSet.of(
        rows, model.view(rows), np.append(weights, trust), intents, pseudo_labels
    )
    return _learn(model, training_set, settings)


def _from_yeses(
    rejects: list[Utterance], weights: Array, pool: Pool
) -> tuple[list[Utterance], Array, Pool]:
    """With no labelled intent at all, the yeses have to stand in for labels."""
    rows = [replace(row, intent=row.yeses[-1]) for row in pool.rows if row.yeses]
    rest = pool.take(np.flatnonzero([not row.yeses for row in pool.rows]))
    return rejects + rows, np.append(weights, np.ones(len(rows))), rest
