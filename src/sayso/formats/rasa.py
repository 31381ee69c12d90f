"""Reading Rasa's NLU YAML."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from sayso.corpus import Concept
from sayso.errors import DataError
from sayso.formats import checks, markup
from sayso.formats.descriptions import DESCRIPTION, from_documents, is_intents_file
from sayso.formats.draft import Draft
from sayso.formats.rows import to_utterance
from sayso.formats.yamltree import Scalar, documents
from sayso.utterance import Utterance

_KINDS = ("intent", "synonym", "regex", "lookup")
_DIALOGUE_KEYS = ("responses", "stories", "rules", "flows")
_RASA_KEYS = frozenset({"nlu", "version", "intents", *_DIALOGUE_KEYS})


def read_yaml(text: str, file: str, draft: Draft, alone: bool) -> Iterator[Utterance]:
    """A file that was named `alone` must hold NLU data; one met in a folder need not."""
    every = documents(text, file)
    found = [document for document in every if isinstance(document, dict)]
    if is_intents_file(file) and not any(map(_is_rasa, found)):
        for entry in from_documents(every, file):
            draft.add_description(entry)
        return
    if alone and not any("nlu" in document for document in found):
        raise DataError("there is no top-level `nlu` key, so this is not Rasa NLU data.", file)
    for document in found:
        if document.get("language") and ("nlu" in document or "pipeline" in document):
            draft.declare(document["language"], file)
        if any(key in document for key in _DIALOGUE_KEYS):
            draft.notes.add("left out responses, stories and rules", file)
        with checks.at(file):
            for item in checks.listed(_typed(document.get("nlu"), deep=False) or None, "nlu"):
                yield from _item(checks.mapping(item, "an item of nlu"), file, draft)


def _is_rasa(document: Mapping[str, Any]) -> bool:
    """Rasa's files may be called intents.yml too, and an intent may be called `rules`."""
    entries = (document[key] for key in _RASA_KEYS & document.keys())
    return any(
        entry and not (isinstance(entry, dict) and DESCRIPTION in entry) for entry in entries
    )


def _item(item: Mapping[str, Any], file: str, draft: Draft) -> Iterator[Utterance]:
    place = f"{file}:{getattr(next(iter(item), None), 'line', 1)}"
    kind = next((kind for kind in _KINDS if kind in item), None)
    if kind is None:
        draft.notes.add("left out an item that is no intent, synonym, regex or lookup", place)
        return
    with checks.at(place):
        name = checks.name(item[kind], kind)
        examples = list(_examples(item.get("examples"), file, draft))
    about = item.get("metadata")
    if kind == "intent" and isinstance(about, dict) and isinstance(about.get(DESCRIPTION), str):
        about = dict(about)
        draft.describe(name, about.pop(DESCRIPTION), place)
    elif not examples:
        draft.notes.add(f"left out an item with no examples ({kind})", place)
    if kind == "intent":
        for marked, here, metadata in examples:
            with checks.at(here):
                row = markup.join(_pieces(marked, draft))
            row["intent"] = draft.intent(name, here)
            notes = {"metadata": metadata, "intent_metadata": about}
            row |= {key: _typed(value) for key, value in notes.items() if value}
            yield draft.mark(to_utterance(row, here))
    elif examples:
        words = [marked for marked, _, _ in examples]
        if kind == "synonym":
            draft.synonyms.setdefault(name, {}).update(dict.fromkeys(words))
        elif kind == "lookup":
            draft.concepts.append(Concept(name, dict.fromkeys(words, ())))
        else:
            draft.regexes.append((Concept(name, patterns=draft.patterns(words, place)), place))


def _examples(examples: object, file: str, draft: Draft) -> Iterator[tuple[str, str, Any]]:
    """The text, place and metadata of each example."""
    if isinstance(examples, Scalar):
        if examples.style == ">":
            raise DataError("`examples: >` runs the examples together. Write `examples: |`.")
        for number, line in enumerate(examples.split("\n"), examples.line):
            line = line.strip()
            if line.startswith("-") and line[1:].strip():
                yield line[1:].strip(), f"{file}:{number}", None
            elif line.strip("-") and not line.startswith("#"):
                draft.notes.add("left out a line that has no leading dash", f"{file}:{number}")
        return
    for example in checks.listed(examples, "examples"):
        entry = example if isinstance(example, dict) else {"text": example}
        text = entry.get("text")
        if not isinstance(text, Scalar):
            raise DataError("an example has no `text`. Is the `|` missing after `examples:`?")
        yield text.strip(), f"{file}:{text.line}", entry.get("metadata")


def _pieces(marked: str, draft: Draft) -> Iterator[markup.Piece]:
    for words, entities in markup.rasa_spans(marked):
        yield words, [_slot(words, entity, draft) for entity in entities]


def _slot(words: str, entity: Any, draft: Draft) -> dict[str, Any]:
    slot = markup.rasa_slot(entity)
    concept = checks.name(entity["entity"], "entity")
    if slot["name"] != concept:
        draft.concepts.append(Concept(concept, slots=(slot["name"],)))
    if isinstance(slot["value"], str) and slot["value"].strip():
        value = checks.text(slot["value"], "value")
        draft.synonyms.setdefault(value, {})[words.strip()] = None
    return slot


def _typed(node: Any, deep: bool = True) -> Any:
    """Plain data, with bare numbers, booleans and nulls read as such."""
    if isinstance(node, Scalar):
        if not node.style:
            with suppress(ValueError):
                return json.loads(node, parse_constant=str)
        return str(node)
    if deep and isinstance(node, dict):
        return {str(key): _typed(value) for key, value in node.items()}
    if deep and isinstance(node, list):
        return [_typed(value) for value in node]
    return node
