"""Revises the parses of turns that refuse, correct or join requests."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from sayso.features.batch import Batch
from sayso.features.tokens import tokenize
from sayso.intents.calibrator import Predictions
from sayso.intents.cascade import NEVER, Cascade
from sayso.labels import is_joined
from sayso.model.inputs import Checked, as_row, batch_of
from sayso.model.normalisation import Numerals, normalise
from sayso.model.parses import Extras, Parses
from sayso.parse import Request
from sayso.phrasing import Guess, Part, Phraser, Phrasing
from sayso.utterance import Slot, Utterance
from sayso.values import find_spoken

if TYPE_CHECKING:
    from sayso.model.pipeline import Pipeline

_OFTEN_JOINED = 0.25


def phraser_of(
    cascade: Cascade | None, intents: Sequence[str], language: str, numerals: Numerals
) -> Phraser | None:
    """None where labels often join intents, since the classifiers then learn all of that."""
    if sum(map(is_joined, intents)) > _OFTEN_JOINED * len(intents):
        return None
    if cascade is None:
        return Phraser([], np.zeros(0, int), intents, language)

    def glance(texts: list[str]) -> list[Guess]:
        predictions = cascade.predict(batch_of(texts, normalise(texts, language, numerals)), None)
        return [_guess(predictions, row, intents) for row in range(len(texts))]

    # A small bot's words are never trusted to settle a turn, and so not to rule out a cut.
    examples, trusted = cascade.ensemble.examples, cascade.settled < NEVER
    return Phraser(examples.texts, examples.classes, intents, language, glance if trusted else None)


def with_requests(pipeline: Pipeline, items: Checked, batch: Batch, parses: Parses) -> Parses:
    """`parses` are of the turns read whole. Their arrays are changed in place."""
    if (phraser := pipeline.phraser) is None:
        return parses
    indexes: dict[str, int] = {}
    for index in phraser.worth_reading(batch.tokens, parses.predictions.chances):
        row = as_row(items[index])
        turn = as_part(pipeline, row, _guess_in(parses, index))
        blank = partial(_without_values, slots=parses.slots[index] if parses.slots else ())
        spelled = [token.word for token in tokenize(batch.texts[index], batch.language)]
        if phrasing := phraser.read(turn, blank, spelled):
            indexes = indexes or {name: at for at, name in enumerate(parses.names)}
            _revise(pipeline, parses, index, row, turn, phrasing, indexes)
    return replace(parses, names=list(indexes)) if indexes else parses


def as_part(pipeline: Pipeline, row: Utterance, whole: Guess | None = None) -> Part:
    """`whole` spares reading the whole turn again."""

    @cache
    def classify(text: str) -> Guess:
        if whole and text == turn.said:
            return whole
        return _guess_in(pipeline.classify([replace(row, text=text, nbest=())]).parses, 0)

    turn = Part(row.text, pipeline.language, classify)
    return turn


def _guess(predictions: Predictions, row: int, names: Sequence[str]) -> Guess:
    ranking, chances, reject = (array[row].tolist() for array in predictions)
    ranked = zip(ranking, chances, strict=True)
    return Guess({names[intent]: chance for intent, chance in ranked if intent >= 0}, reject)


def _guess_in(parses: Parses, row: int) -> Guess:
    return _guess(parses.predictions, row, parses.names)._replace(trusted=bool(parses.trusted[row]))


def _without_values(part: Part, slots: tuple[Slot, ...]) -> Part:
    """Dates and numbers count as values even in a model without slots."""
    spans = [(slot.start or 0, slot.end or 0) for slot in slots]
    for type in "date", "time", "number":
        for match in find_spoken(type, part.text, part.tokens, part.language):
            spans.append((part.tokens[match.first].start, part.tokens[match.last - 1].end))
    return part.without(spans)


def _revise(
    pipeline: Pipeline,
    parses: Parses,
    index: int,
    row: Utterance,
    turn: Part,
    phrasing: Phrasing,
    indexes: dict[str, int],
) -> None:
    """Rules may compose an intent for a part, which is then added to `indexes`."""
    parts, guesses = zip(*phrasing.requests, strict=True)
    predictions = _predictions(guesses, indexes, parses.predictions.ranking.shape[1])
    trusted = np.array([guess.trusted and phrasing.sure for guess in guesses])
    own = Parses(list(indexes), predictions, parses.accept_from, trusted & parses.trusted[index])
    slots = [()] * len(parts) if parses.slots is None else _slots(pipeline, row, parts, own.intents)
    also = tuple(
        Request(guess.best, guess.chance, decision, part.span[0], part.span[1], found)
        for part, guess, decision, found in zip(parts, guesses, own.decisions, slots, strict=True)
    )[1:]
    parses.predictions.revise(np.array([index]), predictions.take(slice(1)))
    parses.trusted[index] = own.trusted[0] and all(other.decision == "accept" for other in also)
    if parses.slots:
        parses.slots[index] = slots[0]
    start, end = parts[0].span if guesses[0].intent and parts[0].span != turn.span else (None, None)
    extras = parses.extras.get(index, Extras())
    parses.extras[index] = extras._replace(
        also=also, declined=phrasing.declined, start=start, end=end
    )


def _predictions(guesses: tuple[Guess, ...], indexes: dict[str, int], width: int) -> Predictions:
    ranking, chances = np.full((len(guesses), width), -1), np.zeros((len(guesses), width))
    for row, guess in enumerate(guesses):
        count = len(guess.chances)
        ranking[row, :count] = [indexes.setdefault(name, len(indexes)) for name in guess.chances]
        chances[row, :count] = list(guess.chances.values())
    return Predictions(ranking, chances, np.array([guess.reject for guess in guesses]))


def _slots(
    pipeline: Pipeline, row: Utterance, parts: tuple[Part, ...], intents: list[str | None]
) -> list[tuple[Slot, ...]]:
    """A lone request keeps the values that were given before it, unless it gives new ones."""
    if len(parts) > 1:
        return pipeline.slots([replace(row, text=part.text, nbest=()) for part in parts], intents)
    (whole,) = pipeline.slots([row], intents)
    if not (intents[0] and parts[0].text != row.text):
        return [whole]
    (own,) = pipeline.slots([replace(row, text=parts[0].text, nbest=())], intents)
    given = {slot.name for slot in own}
    outside = (slot for slot in whole if not parts[0].text[slot.start : slot.end].strip())
    kept = [slot for slot in outside if slot.negated or slot.name not in given]
    return [tuple(sorted([*kept, *own], key=lambda slot: (slot.start is None, slot.start)))]
