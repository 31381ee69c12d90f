"""Snips NLU datasets."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from sayso.corpus import Concept
from sayso.formats import checks, markup
from sayso.formats.concepts import BUILT_IN_TYPES
from sayso.formats.draft import Draft
from sayso.formats.rows import to_utterance
from sayso.utterance import Utterance


def read_dataset(dataset: Mapping[str, Any], place: str, draft: Draft) -> Iterator[Utterance]:
    file = place.removesuffix(":1")
    if "language" in dataset:
        draft.declare(dataset["language"], file)
    with checks.at(file):
        intents = checks.mapping(dataset["intents"], "intents")
        entities = checks.mapping(dataset["entities"], "entities")
    uses: dict[tuple[str, str], dict[str, None]] = {}
    for name, intent in intents.items():
        with checks.at(f"{file}, intent {name}"):
            examples = checks.listed(checks.mapping(intent, name).get("utterances"), "utterances")
        if not examples:
            draft.notes.add("left out an intent with no examples", f"{file}, intent {name}")
        for number, example in enumerate(examples, 1):
            here = f"{file}, intent {name}, utterance {number}"
            with checks.at(here):
                row = markup.join(_pieces(example, uses))
            yield draft.mark(to_utterance(row | {"intent": draft.intent(name, here)}, here))
    concepts = {}
    for name, entity in entities.items():
        with checks.at(f"{file}, entity {name}"):
            concepts[name] = _concept(checks.name(name, "an entity"), entity, file, draft)
    for (name, slot), words in uses.items():
        concept = concepts.get(name) or _concept(name, {}, file, draft)
        concepts[name] = _used(concept, slot, list(words))
    draft.concepts += [c for c in concepts.values() if c.values or c.type]


def _pieces(
    example: object, uses: dict[tuple[str, str], dict[str, None]]
) -> Iterator[markup.Piece]:
    for item in checks.listed(checks.mapping(example, "an utterance").get("data"), "data"):
        chunk = checks.mapping(item, "an entry of data")
        words = checks.text(chunk.get("text"), "text")
        if "entity" not in chunk and "slot_name" not in chunk:
            yield words, []
            continue
        entity = checks.name(chunk.get("entity"), "entity")
        slot = checks.name(chunk.get("slot_name"), "slot_name")
        uses.setdefault((entity, slot), {})[words.strip()] = None
        yield words, [{"name": slot}]


def _concept(name: str, entity: object, file: str, draft: Draft) -> Concept:
    if name.startswith("snips/"):
        if name not in BUILT_IN_TYPES:
            draft.notes.add(f"{name} has no counterpart, so its slots keep the words as said", file)
        return Concept(name, type=BUILT_IN_TYPES.get(name))
    get = checks.mapping(entity, name).get
    values = entries(get("data"))
    if get("use_synonyms") is False and any(values.values()):
        draft.notes.add(f"left out the synonyms of `{name}`, as `use_synonyms` is off", file)
        values = dict.fromkeys(values, ())
    return Concept(name, values, closed=get("automatically_extensible") is False)


def entries(data: object) -> dict[str, tuple[str, ...]]:
    """Values with their synonyms, which Snips and Dialogflow write alike."""
    values: dict[str, tuple[str, ...]] = {}
    for item in checks.listed(data, "the entries"):
        entry = checks.mapping(item, "an entry")
        listed = checks.listed(entry.get("synonyms"), "synonyms")
        if value := checks.optional_name(entry.get("value"), "value"):
            synonyms = (checks.optional_name(synonym, "synonyms") for synonym in listed)
            values[value] = (*values.get(value, ()), *(s for s in synonyms if s and s != value))
    return values


def _used(concept: Concept, slot: str, words: list[str]) -> Concept:
    """Snips counts the words marked in the examples among the values of a closed list."""
    values = dict(concept.values)
    if concept.closed:
        known = {form.lower() for value, rest in values.items() for form in (value, *rest)}
        values |= {word: () for word in words if word and word.lower() not in known}
    return replace(concept, values=values, slots=(*concept.slots, slot))
