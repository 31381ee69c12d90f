"""Slots as Rasa's entities. Those that stand in for Duckling's have the shape that it gives."""

from collections.abc import Iterator, Sequence
from typing import Any

from sayso.features import tokenize
from sayso.formats import duckling_fields, is_dimension
from sayso.model import Model
from sayso.utterance import Slot
from sayso.values import find_spoken, one_per_span


def entities(slots: Sequence[Slot], text: str, model: Model) -> list[dict[str, Any]]:
    concepts = {slot: c.name for c in model.concepts for slot in c.slots}
    dimensions = {c.name: str(c.type) for c in model.concepts if is_dimension(c)}
    found = [_entity(slot, concepts.get(slot.name)) for slot in slots]
    if not dimensions:
        return found
    for slot, entity in zip(slots, found, strict=True):
        if entity["entity"] in dimensions:
            entity |= _from_duckling(entity["entity"], slot, text)
    others = [slot for slot in slots if slot.name not in dimensions]
    for slot in _within(others, text, dimensions, model.language):
        found.append(_entity(slot, None) | _from_duckling(slot.name, slot, text))
    return found


def _entity(slot: Slot, concept: str | None) -> dict[str, Any]:
    """A slot read from a Rasa role is named `entity.role`, and goes back in two parts."""
    entity = {
        "entity": slot.name,
        "start": slot.start,
        "end": slot.end,
        "value": slot.value,
        "confidence_entity": slot.confidence,
        "extractor": "Sayso",
    }
    if concept and slot.name.startswith(f"{concept}."):
        entity |= {"entity": concept, "role": slot.name[len(concept) + 1 :]}
    if slot.negated:
        entity["negated"] = True
    return {key: value for key, value in entity.items() if value is not None or key == "value"}


def _from_duckling(dimension: str, slot: Slot, text: str) -> dict[str, Any]:
    """Nothing for words that were not read, such as "all of it" marked as an amount."""
    fields = None if slot.as_said else duckling_fields(dimension, slot.value)
    if fields is None:
        return {}
    return fields | {
        "text": text[slot.start : slot.end],
        "confidence": slot.confidence,
        "extractor": "DucklingEntityExtractor",
    }


def _within(
    slots: Sequence[Slot], text: str, dimensions: dict[str, str], language: str
) -> Iterator[Slot]:
    """Duckling also reads the words of other entities, and forms take its number for an id."""
    tokens = tokenize(text, language) if slots else []
    matches = (
        match._replace(concept=name)
        for name, type in dimensions.items()
        for match in find_spoken(type, text, tokens, language)
    )
    for match in one_per_span(matches):
        start, end = tokens[match.first].start, tokens[match.last - 1].end
        for slot in slots:
            if slot.start is not None and slot.start < end and start < (slot.end or 0):
                yield Slot(match.concept, match.value, start, end, slot.negated, slot.confidence)
                break
