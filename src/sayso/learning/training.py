"""Evidence in, model out."""

from __future__ import annotations

import logging
import re
from dataclasses import replace
from typing import Unpack

import numpy as np

from sayso.corpus import Corpus
from sayso.errors import DataError, OptionError
from sayso.features.encoder import Encoder, default_encoder, load_encoder
from sayso.formats.dictionary import read_dictionary
from sayso.formats.language import choose_language
from sayso.intents.arbiter import REJECTS, Votes
from sayso.intents.judge import Verdicts
from sayso.learning import ruling
from sayso.learning.evidence import Data, as_corpus, review_labels
from sayso.learning.intents import learn_intents
from sayso.learning.lesson import Lesson
from sayso.learning.settings import Options, Settings, check_name
from sayso.learning.thresholds import fit_accept
from sayso.model import Model
from sayso.model.inputs import as_batch
from sayso.rules import Rules, RuleSource, read_rules
from sayso.slots import SlotFiller
from sayso.utterance import Utterance
from sayso.values import Dictionary

log = logging.getLogger("sayso")

_LANGUAGE_SOURCES = {"option": "as asked", "data": "as the files declare", "detected": "detected"}


def train(data: Data = (), **options: Unpack[Options]) -> Model:
    """Learn intents and slots from whatever the rows and rules say. See `Options`."""
    settings = Settings(**options)
    corpus = as_corpus(data, settings.language)
    model = _untrained(corpus, settings)
    model = _with_intents(model, corpus, settings)
    if model.dictionary.concepts or any(row.slots for row in corpus):
        filler = SlotFiller.fit(
            corpus.rows,
            model.dictionary,
            encoder=model.encoder,
            tagger=settings.tagger,
            markers=settings.markers,
            history=settings.history,
            lexical_classes=settings.lexical_classes,
            seed=settings.seed,
        )
        model = replace(model, filler=filler)
    return model


def _untrained(corpus: Corpus, settings: Settings) -> Model:
    """The language, dictionary, rules and encoder: all that is given rather than learnt."""
    source = settings.rules
    if source is not None and not isinstance(source, RuleSource):
        source = read_rules(source)
    if source is None and not any(row.intent or row.slots for row in corpus):
        raise DataError(
            f"none of the {len(corpus):,} rows has an intent, so there is nothing to learn. "
            "Label some rows, or give --rules."
            if corpus
            else "there are no rows to learn from. Give a data file, or --rules."
        )
    if source is None and settings.classifier == "none" and not any(row.slots for row in corpus):
        raise OptionError("--classifier none leaves nothing to find intents with. Give --rules.")
    declared = replace(corpus, language=corpus.language or (source and source.language))
    if not (settings.language or declared.language or corpus):
        raise OptionError("the rules do not say what language they are in. Give --language.")
    language, origin = choose_language(settings.language, declared)
    own = read_dictionary(settings.values) if settings.values else ()
    concepts = [*corpus.concepts, *(source.concepts if source else ()), *own]
    # The region decides the order of dates and which dollar is meant.
    regional = re.fullmatch("[A-Za-z]{2,3}[-_]([A-Za-z]{2})", settings.language or "")
    dictionary = Dictionary(concepts, f"{language}-{regional[1].upper()}" if regional else language)
    rules = source and Rules(source, dictionary)
    encoder = _encoder(settings, language) if corpus else None
    log.info(
        "Language: %s (%s). Encoder: %s.",
        language,
        _LANGUAGE_SOURCES[origin],
        encoder.name if encoder else "none",
    )
    return Model(language, (), np.ones(1), dictionary, encoder, rules=rules)


def _encoder(settings: Settings, language: str) -> Encoder | None:
    """The classical classifiers work on words, so they get an encoder only when one is named."""
    if settings.encoder is None:
        return load_encoder(default_encoder(language)) if settings.classifier == "default" else None
    return None if str(settings.encoder).lower() == "none" else load_encoder(str(settings.encoder))


def _with_intents(model: Model, corpus: Corpus, settings: Settings) -> Model:
    labelled = [row for row in corpus if row.labelled]
    review_labels(labelled, model.language)
    rules, rows, weights = model.rules, labelled, np.ones(len(labelled))
    readings = [rules.read_row(row) for row in labelled] if rules else []
    if rules:
        index: dict[str, int] = {}
        votes, truth = Votes.of(readings, index), _classes(labelled, index)
        precision, left_out = ruling.measure_rules(rules, votes, truth)
        model = replace(model, arbiter=ruling.untested_arbiter(precision))
        if settings.classifier != "none":
            unlabelled = [row for row in corpus if not row.labelled]
            taught, trust = ruling.taught_rows(rules, unlabelled, precision)
            rows, weights = labelled + taught, np.append(weights, trust)
    learnt = sorted({row.intent for row in rows if row.intent})
    intents = list(dict.fromkeys([*learnt, *(rules.intents if rules else ())]))
    for intent in settings.intent_budgets:
        check_name("intent", intent, intents)
    index = {intent: place for place, intent in enumerate(intents)}
    votes, truth = Votes.of(readings, index), _classes(labelled, index)
    if settings.classifier != "none" and learnt:
        all_readings = (
            readings + [rules.read_row(row) for row in rows[len(labelled) :]] if rules else []
        )
        lesson = Lesson.of(rows, as_batch(rows, model.language, all_readings), weights)
        cascade, (verdicts, places) = learn_intents(
            lesson, settings.classifier, model.encoder, settings.seed
        )
        model = replace(model, cascade=cascade)
        kept = np.flatnonzero(places < len(labelled))
        verdicts, places = verdicts.take(kept), places[kept]
        truth = truth[places]
        if rules:
            votes, left_out = votes.take(places), left_out[places]
            arbiter = ruling.fit_arbiter(precision, left_out, verdicts, votes, truth)
            model, verdicts = (
                replace(model, arbiter=arbiter),
                arbiter.given(left_out, verdicts, votes),
            )
    elif model.arbiter:
        verdicts = model.arbiter.alone(votes)
    else:
        verdicts, truth = Verdicts.rejecting(0), truth[:0]
    accept_from = fit_accept(
        verdicts, truth, intents, settings.error_budget, settings.intent_budgets
    )
    return replace(model, intents=tuple(intents), accept_from=accept_from)


def _classes(rows: list[Utterance], index: dict[str, int]) -> np.ndarray:
    places = [index.setdefault(row.intent, len(index)) if row.intent else REJECTS for row in rows]
    return np.array(places, np.int64)
