"""Adapts the recogniser's language model and the understanding together, from confirmed turns."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sayso.corpus import Corpus
from sayso.errors import DataError
from sayso.evaluation import Evaluation
from sayso.formats.files import PathLike
from sayso.model import Model, pipeline_of
from sayso.rules import RuleSource
from sayso.settings import Settings
from sayso.speech.language_model import LanguageModel, build_language_model
from sayso.speech.recogniser import hear_rows
from sayso.speech.sources import confirmed_intent
from sayso.speech.sphinx import Sphinx
from sayso.training.evidence import Data, as_corpus, scoring_corpus
from sayso.training.training import train
from sayso.training.validation import evaluate
from sayso.utterance import Utterance


@dataclass(frozen=True)
class Pair:
    """A recogniser and the model that reads its output. They are judged and kept together."""

    model: Model
    recogniser: Sphinx

    def evaluate(self, rows: Iterable[Utterance]) -> Evaluation:
        """Score it on what it hears in each row's audio, whatever text the row has."""
        self.recogniser.check_language(self.model.language)
        return evaluate(self.model, hear_rows(rows, self.recogniser))


@dataclass(frozen=True)
class PairComparison:
    """Both pairs on the same recordings."""

    current: Evaluation
    candidate: Evaluation

    @property
    def keep(self) -> bool:
        """By IER alone: the word error rate can rise while understanding improves."""
        before, after = self.current.ier, self.candidate.ier
        return before is not None and after is not None and after.value <= before.value

    def __str__(self) -> str:
        pairs = {"Current pair": self.current, "New pair": self.candidate}
        return "\n".join(
            f"{name}: IER {scored.ier}" + (f", WER {scored.wer}" if scored.wer else "")
            for name, scored in pairs.items()
        )


def scorable(rows: Iterable[Utterance]) -> list[Utterance]:
    """The rows that pairs can be compared on: with audio, and a label or a yes in its place."""
    return [
        replace(row, intent=confirmed_intent(row))
        for row in rows
        if row.audio is not None and (row.labelled or confirmed_intent(row))
    ]


def language_model_for(
    model: Model, rows: Iterable[Utterance], folder: Path | None, dictionary: Path | None
) -> LanguageModel:
    """From the model's values and rules, the examples, and the words of confirmed turns.

    `folder` and `dictionary` are those of `Sphinx`.
    """
    return build_language_model(
        rows,
        concepts=model.concepts,
        rules=_rules_of(model),
        language=model.language,
        model=folder,
        dictionary=dictionary,
    )


def pair_for(
    model: Model, rows: Iterable[Utterance], language_model: PathLike, like: Sphinx | None = None
) -> Pair:
    """Write `language_model_for` a trained model to the file `language_model`, and load it."""
    folder, dictionary = (like.model, like.dictionary) if like else (None, None)
    language_model_for(model, rows, folder, dictionary).save(language_model)
    return Pair(model, Sphinx(folder, Path(language_model), dictionary))


def options_like(model: Model, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options that `model` was trained with, but for those `given` as other than None."""
    changes = {name: value for name, value in given.items() if value is not None}
    options = {"rules": _rules_of(model), **model.settings, **changes}
    budgets = {**model.settings.get("intent_budgets", {}), **changes.get("intent_budgets", {})}
    if "error_budget" not in options:
        logging.getLogger("sayso").warning(
            "The model is from a release that saved no error budgets, so the default of "
            f"{Settings.error_budget:.0%} is used. Give any others again with --error-budget."
        )
    return options | {"intent_budgets": budgets}


def _rules_of(model: Model) -> RuleSource | None:
    rules = pipeline_of(model).rules
    return rules.source if rules else None


def with_concepts_of(model: Model, corpus: Corpus) -> Corpus:
    """The model's concepts come first, so that any which are given again replace them."""
    return replace(corpus, concepts=(*model.concepts, *corpus.concepts))


def build_pair(
    data: Data, language_model: PathLike, like: Sphinx | None = None, **options: Any
) -> Pair:
    """Train on all of `data`, the examples and the turns, and write the language model.

    Turns count as `like` heard them, in one pass. They are not heard again with the new language
    model: it has learnt their words, so it would repeat their mistakes and hide its own.
    """
    corpus = as_corpus(data, Settings.of(options).language, like)
    return pair_for(train(corpus, **options), corpus, language_model, like)


def compare(current: Pair, candidate: Pair, rows: Data) -> PairComparison:
    """Both hear the `scorable` rows, which neither may have learnt from."""
    held = check_held_out(scoring_corpus(rows, current.model.language, current.model.intents))
    return PairComparison(current.evaluate(held), candidate.evaluate(held))


def check_held_out(rows: Iterable[Utterance], learnt: Iterable[Utterance] = ()) -> list[Utterance]:
    """The `scorable` rows. It is an error if there is none, or if one is among `learnt`."""
    held = scorable(rows)
    if not any(row.intent for row in held):
        raise DataError(
            "no held-out row has both audio and an intent, so the pairs cannot be compared. "
            "Give recordings with a label or a caller's yes."
        )
    seen = {Path(row.audio).resolve() for row in learnt if row.audio}
    for row in held:
        if Path(row.audio or "").resolve() in seen:
            cause = "this recording is also learnt from, which would flatter the new pair."
            raise DataError(f"{cause} Keep it on one side.", row.place)
    return held
