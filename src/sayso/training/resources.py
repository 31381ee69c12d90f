"""What a model is given rather than learns: its language, dictionary, rules and encoder."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sayso.corpus import Corpus
from sayso.errors import OptionError
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder, default_encoder, load_encoder
from sayso.formats.language import settle_language
from sayso.intents.classifier import classifier_named
from sayso.model import Model, pipeline_of
from sayso.model.inputs import batch_of
from sayso.model.normalisation import Normalised, normalise
from sayso.model.pipeline import apply_rules
from sayso.rules import Reading, Rules, gather_concepts, rule_source
from sayso.settings import Settings
from sayso.utterance import Utterance
from sayso.values import Dictionary

_LANGUAGE_SOURCES = {"option": "as asked", "data": "as the files declare", "detected": "detected"}


@dataclass(frozen=True)
class Resources:
    language: str
    dictionary: Dictionary
    rules: Rules | None
    encoder: Encoder | None

    @classmethod
    def of(cls, corpus: Corpus, settings: Settings) -> Resources:
        source = rule_source(settings.rules)
        of_rules = source.language if source else None
        has_words = bool(corpus or corpus.descriptions)
        if not (settings.language or corpus.language or of_rules or has_words):
            raise OptionError("the rules do not say what language they are in. Give --language.")
        language = settle_language(settings.language, corpus, of_rules)
        concepts = gather_concepts(corpus.concepts, source, settings.values)
        dictionary = Dictionary(concepts, language.tag)
        rules = Rules(source, dictionary) if source else None
        encoder = choose_encoder(settings, language.code) if has_words else None
        logging.getLogger("sayso").info(
            "Language: %s (%s). Encoder: %s.",
            language.tag,
            _LANGUAGE_SOURCES[language.source],
            encoder.name if encoder else "none",
        )
        return cls(language.code, dictionary, rules, encoder)

    @classmethod
    def of_model(cls, model: Model) -> Resources:
        pipeline = pipeline_of(model)
        return cls(pipeline.language, pipeline.dictionary, pipeline.rules, pipeline.encoder)

    @cached_property
    def remembering_rules(self) -> Rules | None:
        """Training reads its rows several times. A model must not keep that memory."""
        return self.rules and self.rules.remembering()

    @cached_property
    def _normalised(self) -> Normalised:
        return normalise((), self.language)

    def normalised(self, rows: Sequence[Utterance]) -> Normalised:
        """One table for all stages, so that no text is spelled out twice. `rows` join it."""
        self._normalised.add(rows)
        return self._normalised

    def read(self, rows: Sequence[Utterance]) -> list[Reading]:
        """What the rules make of these rows, as they will in a parse."""
        rules = self.remembering_rules
        return apply_rules(rules, rows, self.normalised(rows), self.dictionary) if rules else []

    def view(self, rows: Sequence[Utterance]) -> Batch:
        """What the classifiers see of these rows, as they will in a parse."""
        return batch_of(rows, self.normalised(rows), self.read(rows))


def choose_encoder(settings: Settings, language: str) -> Encoder | None:
    if settings.encoder is not None:
        name = str(settings.encoder)
        return None if name.lower() == "none" else load_encoder(name)
    if settings.classifier == "none" or classifier_named(settings.classifier).baseline:
        return None
    return load_encoder(default_encoder(language))
