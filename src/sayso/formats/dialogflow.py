"""Dialogflow ES exports, zipped or unpacked."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sayso.corpus import Concept
from sayso.errors import DataError, OptionError
from sayso.formats import checks, markup
from sayso.formats.concepts import BUILT_IN_TYPES
from sayso.formats.draft import Draft
from sayso.formats.jsontext import documents
from sayso.formats.language import language_code
from sayso.formats.rows import to_utterance
from sayso.formats.snips import entries
from sayso.utterance import Utterance

_LOCALISED = re.compile(
    r"(intents/.+(?=_usersays_)|entities/.+(?=_entries_))_[a-z]+_([a-zA-Z]{2,3}(?:-\w+)?)\.json"
)
_REFERENCE = re.compile(r"(?<!\w)@[\w.-]+")

type _Uses = defaultdict[tuple[str, str], Counter[str]]
"""For a parameter's name and an intent, how often it has each entity."""


@dataclass(frozen=True)
class Export:
    """The files of an agent, named from its root with forward slashes."""

    place: str
    names: Collection[str]
    read_text: Callable[[str], str]

    def load(self, name: str) -> Any:
        for value, _ in documents(self.read_text(name), self.place_of(name)):
            return value
        raise DataError("the file is empty. Export the agent again.", self.place_of(name))

    def place_of(self, name: str) -> str:
        return f"{self.place}/{name}"


def read_export(export: Export, draft: Draft) -> Iterator[Utterance]:
    if any(name.startswith(("flows/", "entityTypes/")) for name in export.names):
        raise DataError(
            "this is a Dialogflow CX export, and only ES exports can be read. "
            "Put its training phrases in a table with the columns text and intent.",
            export.place,
        )
    localised = {name: m for name in export.names if (m := _LOCALISED.fullmatch(name))}
    language = _language(export, [match[2] for match in localised.values()], draft)
    parts: dict[str, list[str]] = {}
    for name, match in localised.items():
        if f"{match[1]}.json" not in export.names:
            raise DataError(f"{match[1]}.json is missing beside it.", export.place_of(name))
        if language_code(match[2]) == language:
            parts.setdefault(f"{match[1]}.json", []).append(name)
    uses: _Uses = defaultdict(Counter)
    for name in export.names:
        if name in localised or not re.fullmatch(r"(intents|entities)/[^/]+\.json", name):
            continue
        with checks.at(export.place_of(name)):
            head = checks.mapping(export.load(name), "the file")
            # The oldest exports keep the phrases and entries in the main file.
            items = {name: head.get("userSays") or head.get("entries")}
            items |= {part: export.load(part) for part in parts.get(name, ())}
            lists = {export.place_of(part): checks.listed(v, part) for part, v in items.items()}
            if name.startswith("intents/"):
                yield from _intent(head, lists, export.place_of(name), uses, draft)
            else:
                _entity(head, [e for v in lists.values() for e in v], export.place_of(name), draft)
    draft.concepts += list(_holders(uses, export.place, draft))


def _language(export: Export, tags: Sequence[str], draft: Draft) -> str | None:
    with checks.at(export.place_of("agent.json")):
        agent = checks.mapping(export.load("agent.json"), "the file")
        main_tag = checks.optional_name(agent.get("language"), "language") or ""
    main = language_code(main_tag)
    held = sorted({code for tag in tags if (code := language_code(tag))})
    chosen = next((code for code in (draft.language, main) if code in held), (*held, main)[0])
    if len(held) > 1 and draft.language not in (None, chosen):
        raise OptionError(f"{export.place} has {', '.join(held)}, but no {draft.language}.")
    if len(held) > 1:
        others = ", ".join(code for code in held if code != chosen)
        draft.notes.add(f"read {chosen} and left out {others}; --language chooses", export.place)
    # The regional variants of a language add phrases to it, and do not say where callers are.
    named = [main_tag] if main == chosen else [tag for tag in tags if language_code(tag) == chosen]
    if chosen:
        draft.declare(named[0] if len(set(named)) == 1 else chosen, export.place)
    return chosen


def _intent(
    head: Mapping[str, Any],
    lists: Mapping[str, Sequence[Any]],
    place: str,
    uses: _Uses,
    draft: Draft,
) -> Iterator[Utterance]:
    name = checks.name(head.get("name"), "name")
    if head.get("responses"):
        draft.notes.add("left out the responses, prompts and events of an intent", place)
    if checks.number(head.get("priority") or 0, "priority") < 0:
        draft.notes.add("left out an intent that is switched off", place)
        return
    if not any(lists.values()):
        draft.notes.add("left out an intent with no training phrases", place)
        return
    contexts = [checks.name(c, "contexts") for c in checks.listed(head.get("contexts"), "contexts")]
    if contexts:
        draft.notes.add("read an intent's input contexts as the `state` of its rows", place)
    if fallback := head.get("fallbackIntent"):
        draft.notes.add("read the phrases of a fallback intent as rejects", place)
    state = "+".join(sorted(contexts))
    for file, phrases in lists.items():
        for number, phrase in enumerate(phrases, 1):
            here = f"{file}, phrase {number}"
            with checks.at(here):
                chunks = list(_chunks(checks.mapping(phrase, "a phrase")))
                row = markup.join((words, [{"name": s}] if s else []) for words, s, _ in chunks)
            for _, slot, entity in chunks:
                if slot and entity:
                    uses[slot, name][entity] += 1
            if phrase.get("isTemplate") and _REFERENCE.search(row["text"]):
                draft.notes.add("left out a template phrase, which has no example words", here)
            else:
                row |= {"intent": None if fallback else draft.intent(name, here), "state": state}
                yield draft.mark(to_utterance(row, here))


def _chunks(phrase: Mapping[str, Any]) -> Iterator[tuple[str, str | None, str]]:
    """The words of each piece, with its parameter and entity."""
    for item in checks.listed(phrase.get("data"), "data"):
        chunk = checks.mapping(item, "an entry of data")
        words = checks.text(chunk.get("text", ""), "text")
        slot = checks.optional_name(chunk.get("alias"), "alias")
        entity = (checks.optional_name(chunk.get("meta"), "meta") or "").removeprefix("@")
        yield words, None if entity == "sys.ignore" else slot, entity


def _holders(uses: _Uses, place: str, draft: Draft) -> Iterator[Concept]:
    """Ties each parameter to its entity: by intent, if the intents disagree."""
    by_slot: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for (slot, intent), counts in uses.items():
        entity = counts.most_common(1)[0][0]
        if len(counts) > 1:
            draft.notes.add(f"`{slot}` has several entities in {intent}; took @{entity}", place)
        by_slot[slot].setdefault(entity, []).append(intent)
    listed = {concept.name for concept in draft.concepts}
    for slot, entities in by_slot.items():
        # A slot holds the concept of its own name unless that is limited to other intents.
        shared = entities | {slot: entities.get(slot, [])} if slot in listed else entities
        for entity, intents in shared.items():
            if entity.startswith("sys.") and entity not in BUILT_IN_TYPES:
                remark = f"@{entity} has no counterpart, so its slot keeps the words as said"
                draft.notes.add(remark, place)
            else:
                limits = {slot: tuple(intents)} if len(shared) > 1 else {}
                yield Concept(
                    entity, type=BUILT_IN_TYPES.get(entity), slots=(slot,), intents=limits
                )


def _entity(head: Mapping[str, Any], items: Sequence[Any], place: str, draft: Draft) -> None:
    name, values = checks.name(head.get("name"), "name"), entries(items)
    if head.get("isRegexp"):
        draft.concepts.append(Concept(name, patterns=draft.patterns(values, place)))
        return
    simple = {value: words for value, words in values.items() if not _REFERENCE.search(value)}
    if len(simple) < len(values):
        draft.notes.add("left out composite entries, which refer to other entities", place)
    closed = bool(simple) and len(simple) == len(values) and not head.get("automatedExpansion")
    draft.concepts.append(Concept(name, simple, closed))
