"""The words, examples and rule behind an answer, and what spoke for its slots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder
from sayso.features.tokens import tokenize
from sayso.intents.cascade import Cascade
from sayso.intents.examples import Examples
from sayso.masking import Masker, listed_numbers
from sayso.model.inputs import Checked, batch_of
from sayso.model.pipeline import Pipeline
from sayso.parse import Parse
from sayso.rules import Reading
from sayso.utterance import Slot

_SHOWN = 5
_MOST_WORDS = 200
_COMPARED = 500  # characters; the time to compare two texts grows with the square of their length
_NEGLIGIBLE = 0.02


class Word(NamedTuple):
    """`weight` is how much of the first intent's score on words goes when the word is left out."""

    word: str
    weight: float


class Neighbour(NamedTuple):
    text: str
    intent: str
    similarity: float


@dataclass(frozen=True)
class Explanation:
    parse: Parse
    words: tuple[Word, ...] = ()
    unknown_words: tuple[str, ...] = ()
    examples: tuple[Neighbour, ...] = ()
    reading: Reading | None = None

    def lines(self) -> list[str]:
        lines = self.reading.explain() if self.reading else []
        if self.words:
            weighed = ", ".join(f"{word} {weight:+.2f}" for word, weight in self.words)
            lines.append(f"words for {self.parse.ranking[0].intent}: {weighed}")
        if self.unknown_words:
            lines.append(f"words in no example: {', '.join(self.unknown_words)}")
        if self.examples:
            lines.append("nearest examples:")
            lines += [f"  {near:.2f}  {intent}  {text!r}" for text, intent, near in self.examples]
        return lines + [_why(slot) for slot in self.parse.all_slots]

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {
            "words": [word._asdict() for word in self.words],
            "unknown_words": list(self.unknown_words),
            "examples": [example._asdict() for example in self.examples],
        }
        if self.reading:
            rule = self.reading.rule
            found["concepts"] = [str(concept) for concept in self.reading.concepts]
            found["rule"] = rule and {"file": rule.file, "line": rule.line, "text": rule.text}
        return found


def _why(slot: Slot) -> str:
    chance = "" if slot.confidence is None else f" ({slot.confidence:.0%})"
    return f"slot {slot.name} = {slot.value!r}{chance}: {slot.why}"


def explain(pipeline: Pipeline, one: Checked) -> Explanation:
    """`one` holds a single text or row."""
    normalised = pipeline.normalise(one)
    readings = pipeline.read(one, normalised)
    explanation = Explanation(pipeline.parse(one)[0], reading=readings[0] if readings else None)
    if pipeline.cascade is None:
        return explanation
    batch = batch_of(one, normalised)
    return _with_evidence(explanation, batch, pipeline.cascade, pipeline.intents, pipeline.encoder)


def _with_evidence(
    explanation: Explanation,
    batch: Batch,
    cascade: Cascade,
    intents: Sequence[str],
    encoder: Encoder | None,
) -> Explanation:
    """Add what the classifiers saw in the one row of `batch`."""
    text, examples = batch.texts[0], cascade.ensemble.examples
    tokens = tokenize(text, batch.language)[:_MOST_WORDS]
    if not tokens:
        return explanation
    said = [text[token.start : token.end] for token in tokens]
    unknown = examples.unknown_share(Batch(batch.language, said)) == 1
    first = explanation.parse.ranking[0].intent
    words: list[Word] = []
    if first in intents[: len(cascade.ensemble.parts) - 1]:  # the rest are known to rules only
        without = [text[: token.start] + " " + text[token.end :] for token in tokens]
        scores = cascade.ensemble.words.scores(Batch(batch.language, [text, *without]))
        losses = (scores[0] - scores[1:])[:, intents.index(first)]
        strongest = np.argsort(-np.abs(losses), kind="stable")[:_SHOWN]
        words = [Word(said[at], round(float(losses[at]), 3)) for at in strongest]
    if encoder and examples.vectors:
        similarity = examples.cosines(batch.with_vectors(encoder.embed([text], batch.language)))[0]
    else:
        from rapidfuzz import fuzz, process, utils

        starts = [whole[:_COMPARED] for whole in (text, *examples.texts)]
        scorer, processor = fuzz.token_sort_ratio, utils.default_process
        similarity = process.cdist(starts[:1], starts[1:], scorer=scorer, processor=processor)[0]
        similarity /= 100
    return replace(
        explanation,
        words=tuple(word for word in words if abs(word.weight) >= _NEGLIGIBLE),
        unknown_words=tuple(dict.fromkeys(said[at] for at in np.flatnonzero(unknown))),
        examples=_nearest(examples, similarity, intents, text, batch.language),
    )


def _nearest(
    examples: Examples, similarity: Array, intents: Sequence[str], text: str, language: str
) -> tuple[Neighbour, ...]:
    """Masked again, for models that were trained unmasked. The text's own numbers show."""
    masker = Masker(language, frozenset(listed_numbers([text], language)))
    nearest: dict[tuple[str, str], float] = {}
    for at in np.argsort(-similarity, kind="stable"):
        shown = masker.text(examples.texts[at]), intents[examples.classes[at]]
        nearest.setdefault(shown, round(float(similarity[at]), 3))
        if len(nearest) == _SHOWN:
            break
    return tuple(Neighbour(*shown, near) for shown, near in nearest.items())
