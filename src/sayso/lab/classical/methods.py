"""Ordinary models from labels alone, from self-training or from co-training."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

import numpy as np

from sayso.compiled import Array
from sayso.errors import OptionError
from sayso.features.descriptions import described_rows
from sayso.formats.language import settle_language
from sayso.lab.classical.guessing import PARTS, PRECISION, GuessedPart, Guessers, Stop
from sayso.lab.classical.learners import partner_of
from sayso.lab.classical.pool import NO_CLASS, LabelPool
from sayso.model import Model, pipeline_of, with_parts
from sayso.options import check_name
from sayso.settings import Settings
from sayso.training import train
from sayso.training.cascade import encoded
from sayso.training.evidence import Data, as_corpus
from sayso.training.resources import Resources
from sayso.training.traffic_sample import read_sample, with_measured_thresholds
from sayso.training.training_set import TrainingSet
from sayso.utterance import Utterance

GUESSING: Final = ("self-training", "co-training")
METHODS: Final = ("default", "supervised", *GUESSING)


@dataclass(frozen=True)
class Trained:
    """A model, how many guesses it learnt from, why guessing stopped, and each part's record."""

    model: Model
    guesses: int
    stop: Stop
    history: tuple[GuessedPart, ...]


def train_by(method: str, data: Data, **options: Any) -> Model:
    """Train by one of `METHODS`."""
    check_name("method", method, METHODS)
    if method == "default":
        return train(data, **options)
    if method == "supervised":
        return supervised(data, **options)
    trained = (self_train if method == "self-training" else co_train)(data, **options)
    logging.getLogger("sayso").info(
        f"{method.capitalize()} kept {trained.guesses:,} guesses, and stopped as {trained.stop}."
    )
    return trained.model


def supervised(data: Data, **options: Any) -> Model:
    """Learn from the rows that have an intent or slots, and from no other."""
    corpus = as_corpus(data, Settings.of(options).language)
    if corpus and not (options.get("language") or corpus.language):
        # The labelled rows alone may be too few to tell.
        options["language"] = settle_language(None, corpus).tag
    rows = tuple(replace(row, feedback=()) for row in corpus)
    # With no label and no rules, `train` gets all the rows, to say what they lack.
    known = tuple(row for row in rows if row.labelled or row.slots)
    if known or corpus.descriptions or options.get("rules"):
        rows = known
    return train(replace(corpus, rows=rows), **options)


def self_train(
    data: Data, *, precision: float = PRECISION, parts: int = PARTS, **options: Any
) -> Trained:
    """The classifier learns, part by part, from its own guesses that are right that often."""
    return _train(data, "self-training", None, precision, parts, options)


def co_train(
    data: Data,
    *,
    partner: str | None = None,
    precision: float = PRECISION,
    parts: int = PARTS,
    **options: Any,
) -> Trained:
    """The classifier and its `partner` each learn from the other's confident guesses."""
    return _train(data, "co-training", partner, precision, parts, options)


def _train(
    data: Data,
    method: str,
    partner: str | None,
    precision: float,
    parts: int,
    options: dict[str, Any],
) -> Trained:
    settings = Settings.of(options)
    kinds = guessers_of(method, settings.classifier, partner)
    corpus, sample = read_sample(as_corpus(data, settings.language), settings)
    model = supervised(corpus, **options | {"traffic_sample": None})
    rows = [*corpus, *described_rows(corpus.descriptions, model.language)]
    trained = with_guesses(model, rows, kinds, settings.seed, precision, parts)
    if not sample:
        return trained
    return replace(trained, model=with_measured_thresholds(trained.model, sample, settings))


def guessers_of(method: str, kind: str, partner: str | None = None) -> tuple[str, ...]:
    if kind == "none":
        raise OptionError(f"{method} needs a classifier, so it cannot go with --classifier none.")
    if partner == kind:
        raise OptionError(f"co-training needs two different classifiers, and both are {kind}.")
    return (kind,) if method == "self-training" else (kind, partner or partner_of(kind))


def with_guesses(
    model: Model,
    rows: Sequence[Utterance],
    kinds: Sequence[str],
    seed: int,
    precision: float = PRECISION,
    parts: int = PARTS,
) -> Trained:
    """Improve `model`, which was trained on the labelled among `rows`, with the others."""
    pool = LabelPool(rows, Resources.of_model(model))
    guessers = Guessers(pool, kinds, precision, parts, seed)
    stop = guessers.run()
    classes = guessers.classes(0)
    guesses = int((classes != pool.labels).sum())
    return Trained(retaught(model, pool, classes, seed), guesses, stop, tuple(guessers.history))


def retaught(model: Model, pool: LabelPool, classes: Array, seed: int) -> Model:
    """`model` with classifiers that learnt from `classes`, guesses among them.

    Its calibration and the examples that it shows stay those of the labels. Guesses are the easy
    rows, and measuring on them would make every confidence too high.
    """
    cascade, encoder = pipeline_of(model).cascade, pipeline_of(model).encoder
    if cascade is None or np.array_equal(classes, pool.labels):
        return model
    positions = np.flatnonzero(classes != NO_CLASS)
    rows = [
        replace(pool.rows[position], intent=pool.names[classes[position]]) for position in positions
    ]
    before = cascade.ensemble
    intents = list(model.intents[: len(before.parts) - 1])  # the rest are known to rules alone
    training_set = TrainingSet.of(rows, pool.batch.take(positions), np.ones(len(rows)), intents)
    training_set = replace(training_set, batch=encoded(training_set.batch, encoder))
    taught = training_set.fit_ensemble(before.kind, seed)
    ensemble = replace(before, words=taught.words, vector_classifier=taught.vector_classifier)
    return with_parts(model, cascade=replace(cascade, ensemble=ensemble))
