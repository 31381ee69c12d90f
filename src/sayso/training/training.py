"""Evidence in, model out."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from sayso.corpus import Corpus
from sayso.errors import DataError, OptionError
from sayso.features.encoder import Encoder, default_encoder, load_encoder
from sayso.formats.dictionary import read_dictionary
from sayso.formats.language import settle_language
from sayso.intents.limits import check_size
from sayso.model import Model
from sayso.model.spelling import spelled_rows
from sayso.rules import Rules, RuleSource, read_rules
from sayso.slots import SlotFiller
from sayso.training.evidence import Data, as_corpus, review_labels
from sayso.training.intents import with_intents
from sayso.training.settings import Options, Settings
from sayso.training.training_set import intents_of
from sayso.utterance import Utterance
from sayso.values import Dictionary

log = logging.getLogger("sayso")

_LANGUAGE_SOURCES = {"option": "as asked", "data": "as the files declare", "detected": "detected"}


def train(data: Data = (), **options: Unpack[Options]) -> Model:
    """Learn intents and slots from whatever the rows and rules say. See `Options`."""
    settings = Settings(**options)
    corpus = as_corpus(data, settings.language)
    _check_evidence(corpus, settings)
    model = untrained(corpus, settings)
    labelled = [row for row in corpus if row.labelled]
    review_labels(labelled, model.language)
    if settings.classifier == "boosting":  # now, or a smaller fold would first run to its end
        check_size("boosting", len(labelled), len(intents_of(labelled)))
    return with_slots(with_intents(model, corpus, settings), corpus.rows, settings)


def with_slots(model: Model, rows: Sequence[Utterance], settings: Settings) -> Model:
    if not model.dictionary.concepts and not any(row.slots for row in rows):
        return model
    filler = SlotFiller.fit(
        spelled_rows(rows, model.dictionary),
        model.dictionary,
        encoder=model.encoder,
        tagger=settings.tagger,
        markers=settings.markers,
        history=settings.history,
        lexical_classes=settings.lexical_classes,
        seed=settings.seed,
    )
    return replace(model, filler=filler, spelled_slots=True)


def _check_evidence(corpus: Corpus, settings: Settings) -> None:
    if settings.rules is not None or any(row.slots for row in corpus):
        return
    if settings.classifier == "none":
        raise OptionError("--classifier none leaves nothing to find intents with. Give --rules.")
    if not corpus:
        raise DataError("there are no rows to learn from. Give a data file, or --rules.")
    if not any(row.intent if row.labelled else row.yeses for row in corpus):
        raise DataError(
            f"none of the {len(corpus):,} rows has an intent, so there is nothing to learn. "
            "Label some (`sayso select` picks the most useful), or give --rules."
        )


def untrained(corpus: Corpus, settings: Settings) -> Model:
    """The language, dictionary, rules and encoder: all that is given rather than learnt."""
    source = settings.rules
    if source is not None and not isinstance(source, RuleSource):
        source = read_rules(source)
    of_rules = source.language if source else None
    if not (settings.language or corpus.language or of_rules or corpus):
        raise OptionError("the rules do not say what language they are in. Give --language.")
    settled = settle_language(settings.language, corpus, of_rules)
    language = settled.code
    own = read_dictionary(settings.values) if settings.values else ()
    concepts = [*corpus.concepts, *(source.concepts if source else ()), *own]
    dictionary = Dictionary(concepts, settled.tag)
    rules = Rules(source, dictionary) if source else None
    encoder = choose_encoder(settings, language) if corpus else None
    log.info(
        "Language: %s (%s). Encoder: %s.",
        settled.tag,
        _LANGUAGE_SOURCES[settled.source],
        encoder.name if encoder else "none",
    )
    return Model(language, (), np.ones(1), dictionary, encoder, rules=rules)


def choose_encoder(settings: Settings, language: str) -> Encoder | None:
    """The classical classifiers work on words, so they get an encoder only when one is named."""
    if settings.encoder is None:
        return load_encoder(default_encoder(language)) if settings.classifier == "default" else None
    return None if str(settings.encoder).lower() == "none" else load_encoder(str(settings.encoder))
