"""Writing Rasa's NLU YAML."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sayso.corpus import Concept, Corpus
from sayso.errors import DataError
from sayso.formats import markup
from sayso.formats.concepts import said
from sayso.formats.descriptions import DESCRIPTION
from sayso.formats.jsontext import dumps
from sayso.formats.names import means_reject
from sayso.formats.notes import Notes
from sayso.formats.overlaps import disjoint
from sayso.formats.rows import to_row
from sayso.utterance import Slot, Utterance

_HELD = frozenset({"text", "intent", "slots", "metadata"})
_UNPRINTABLE = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_BARE = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)\Z)[A-Za-z_][\w./+-]*", re.ASCII)
_ROUND = str.maketrans("[]", "()")


def rasa_text(corpus: Corpus, notes: Notes) -> str:
    """The whole file. What it cannot hold goes to `notes`."""
    roles = {slot: c.name for c in corpus.concepts for slot in c.slots if _is_role(slot, c)}
    some_slots = any(row.slots for row in corpus)
    intents: dict[str, list[tuple[str, object]]] = defaultdict(list)
    lost: dict[str, None] = {}
    for row in corpus:
        if not row.labelled or not row.text.strip():
            notes.add("left out a row with no intent or no text, as Rasa needs both", row.place)
            continue
        lost |= dict.fromkeys(key for key in to_row(row) if key not in _HELD)
        if some_slots and row.slots is None:
            notes.add("a row whose slots are unknown now says that it has none", row.place)
        example = _example(row, roles, notes), row.extra.get("metadata")
        intents[_intent(row, notes)].append(example)
    if lost:
        notes.add(f"Rasa YAML cannot hold these keys, which are left out: {', '.join(lost)}")
    if corpus.language:
        notes.add(f"Rasa keeps the language in config.yml: put `language: {corpus.language}` there")
    items: list[str] = []
    for name in dict.fromkeys([*intents, *corpus.descriptions]):
        items += (
            _intent_item(name, intents[name]) if intents[name] else [f"- intent: {_name(name)}"]
        )
        if name in corpus.descriptions:
            items.append(f"  metadata: {_flow({DESCRIPTION: corpus.descriptions[name]})}")
    items += _concept_items(corpus.concepts, notes)
    return "\n".join(['version: "3.1"', "nlu:", *items, ""])


def _is_role(slot: str, concept: Concept) -> bool:
    return slot.startswith(f"{concept.name}.") and len(slot) > len(concept.name) + 1


def _intent(row: Utterance, notes: Notes) -> str:
    if not isinstance(row.intent, str):
        return "out_of_scope"
    if means_reject(row.intent):
        notes.add(f"the intent `{row.intent}` will be read back as reject", row.place)
    return row.intent


def _example(row: Utterance, roles: Mapping[str, str], notes: Notes) -> str:
    """The text with its markup. That has no escapes, so it is read back to make sure."""
    slots, spans = disjoint(row.slots or ()), sum(s.start is not None for s in row.slots or ())
    if spans < len(row.slots or ()):
        notes.add("left out a slot that has no offsets", row.place)
    if len(slots) < spans:
        notes.add("left out a slot that overlaps another", row.place)
    if any(slot.negated for slot in slots):
        notes.add("wrote `negated` in the markup, which Sayso reads and Rasa ignores", row.place)
    if any(
        isinstance(s.value, Mapping)
        or s.confidence is not None
        or s.as_said
        or s.extra.keys() - {"group"}
        for s in slots
    ):
        notes.add("left out a slot's structured value, confidence or extra keys", row.place)
    marked = _marked(row, slots, roles)
    if not _reads_back(marked, row, slots):
        notes.add("made square brackets round, as Rasa would take them for markup", row.place)
        marked = _marked(replace(row, text=row.text.translate(_ROUND)), slots, roles)
    return marked.strip()


def _marked(row: Utterance, slots: Sequence[Slot], roles: Mapping[str, str]) -> str:
    parts, done = [], 0
    for slot in slots:
        parts += [row.text[done : slot.start], f"[{said(row, slot)}]", _annotation(slot, roles)]
        done = slot.end or 0
    return "".join(parts) + row.text[done:]


def _annotation(slot: Slot, roles: Mapping[str, str]) -> str:
    entity = roles.get(slot.name, slot.name)
    keys = {
        "entity": entity,
        "role": slot.name[len(entity) + 1 :] or None,
        "group": str(slot.extra["group"]) if "group" in slot.extra else None,
        "value": None if isinstance(slot.value, Mapping) else slot.value,
        "negated": slot.negated or None,
    }
    keys = {key: value for key, value in keys.items() if value is not None}
    if len(keys) == 1 and re.fullmatch(r"[\w .-]+", entity):
        return f"({entity})"
    return "{" + re.sub(r"[{}\[\]]", _escape, dumps(keys)[1:-1]) + "}"


def _reads_back(marked: str, row: Utterance, slots: Sequence[Slot]) -> bool:
    if "[" not in row.text and "]" not in row.text:
        return True
    # Rasa starts a span at the first bracket that it meets, even if another follows.
    if re.search(r"\[[^\]]*\[[^\]]*\][({\[]|\]\[", marked):
        return False
    try:
        spans = list(markup.rasa_spans(marked))
    except DataError:
        return False
    found = [words for words, entities in spans if entities]
    return "".join(w for w, _ in spans) == row.text and found == [said(row, s) for s in slots]


def _escape(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def _flow(value: object) -> str:
    """YAML reads JSON, once the characters that it forbids or folds are escaped."""
    return _UNPRINTABLE.sub(_escape, dumps(value))


def _name(name: str) -> str:
    return name if _BARE.fullmatch(name) else _flow(name)


def _block(kind: str, name: str, examples: Sequence[str]) -> Iterator[str]:
    yield f"- {kind}: {_name(name)}"
    yield "  examples: |"
    yield from (f"    - {example}" for example in examples)


def _intent_item(name: str, examples: Sequence[tuple[str, object]]) -> Iterator[str]:
    if not any(metadata or _UNPRINTABLE.search(text) for text, metadata in examples):
        yield from _block("intent", name, [text for text, _ in examples])
        return
    yield f"- intent: {_name(name)}"
    yield "  examples:"
    for text, metadata in examples:
        yield f"  - text: {_flow(text)}"
        if metadata:
            yield f"    metadata: {_flow(metadata)}"


def _concept_items(concepts: Sequence[Concept], notes: Notes) -> Iterator[str]:
    def block(kind: str, name: str, entries: Sequence[str]) -> Iterator[str]:
        usable = [e for e in entries if e and e == e.strip() and not _UNPRINTABLE.search(e)]
        if len(usable) < len(entries):
            notes.add("left out entries with line breaks or outer spaces", f"{kind} `{name}`")
        return _block(kind, name, usable) if usable else iter(())

    for concept in concepts:
        place = f"concept `{concept.name}`"
        if concept.closed:
            notes.add("Rasa has no closed lists, so this one becomes open", place)
        if concept.type:
            notes.add("left out a spoken-value type, which Rasa's data cannot hold", place)
        forms = [form for value, words in concept.values.items() for form in (value, *words)]
        # Rasa ties a list to an entity by name alone.
        entities = [concept.name if _is_role(slot, concept) else slot for slot in concept.slots]
        for entity in dict.fromkeys(entities or [concept.name]):
            yield from block("lookup", entity, forms)
            yield from block("regex", entity, concept.patterns)
        for value, words in concept.values.items():
            yield from block("synonym", value, words)
