"""Turning other tools' entities, synonyms and built-in types into concepts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Final

from sayso.corpus import Concept
from sayso.errors import DataError
from sayso.utterance import Slot, Utterance

BUILT_IN_TYPES: Final = {
    "sys.number": "number",
    "sys.number-integer": "number",
    "sys.cardinal": "number",
    "sys.ordinal": "ordinal",
    "sys.number-sequence": "digits",
    "sys.phone-number": "digits",
    "sys.flight-number": "code",
    "sys.email": "email",
    "sys.person": "name",
    "sys.given-name": "name",
    "sys.last-name": "name",
    "sys.unit-currency": "amount",
    "sys.date": "date",
    "sys.time": "time",
    "sys.date-time": "datetime",
    "sys.date-period": "period",
    "sys.time-period": "period",
    "sys.duration": "duration",
    "snips/number": "number",
    "snips/ordinal": "ordinal",
    "snips/amountOfMoney": "amount",
    "snips/date": "date",
    "snips/time": "time",
    "snips/datetime": "datetime",
    "snips/datePeriod": "period",
    "snips/timePeriod": "period",
    "snips/duration": "duration",
}


def merge_concepts(concepts: Iterable[Concept]) -> tuple[Concept, ...]:
    """One concept a name, with all its values. It is closed if any of its parts is."""
    parts = defaultdict(list)
    for concept in concepts:
        parts[concept.name].append(concept)
    return tuple(_merged(name, same) for name, same in parts.items())


def _merged(name: str, parts: Sequence[Concept]) -> Concept:
    types = sorted({part.type for part in parts if part.type})
    if len(types) > 1:
        raise DataError(f"the concept `{name}` has the types {' and '.join(types)}. Keep one.")
    values: dict[str, list[str]] = defaultdict(list)
    for part in parts:
        for value, synonyms in part.values.items():
            values[value] += synonyms
    intents: dict[str, dict[str, None]] = defaultdict(dict)
    for part in parts:
        for slot, names in part.intents.items():
            intents[slot] |= dict.fromkeys(names)
    return Concept(
        name,
        {value: tuple(dict.fromkeys(synonyms)) for value, synonyms in values.items()},
        any(part.closed for part in parts),
        tuple(dict.fromkeys(pattern for part in parts for pattern in part.patterns)),
        types[0] if types else None,
        tuple(dict.fromkeys(slot for part in parts for slot in part.slots if slot != name)),
        {slot: tuple(names) for slot, names in intents.items()},
        hours=next((part.hours for part in parts if part.hours), None),
        direction=next((part.direction for part in parts if part.direction), None),
    )


def said(row: Utterance, slot: Slot) -> str:
    return row.text[slot.start : slot.end]


def synonym_concepts(
    synonyms: Mapping[str, Iterable[str]], concepts: Sequence[Concept], rows: Sequence[Utterance]
) -> tuple[tuple[Concept, ...], list[str]]:
    """Add each of Rasa's global synonyms to the concepts seen with one of its words.

    Also returns the values that fit no concept.
    """
    holder = {slot: concept.name for concept in concepts for slot in concept.slots}
    seen: dict[str, dict[str, None]] = defaultdict(dict)
    for concept in concepts:
        for value in concept.values:
            seen[value.lower()][concept.name] = None
    for row in rows:
        for slot in row.slots or ():
            seen[said(row, slot).lower()][holder.get(slot.name, slot.name)] = None
    everyone = {name for names in seen.values() for name in names}
    added, strays = [], []
    absorbed: dict[str, set[str]] = defaultdict(set)
    for value, words in synonyms.items():
        forms = [word.lower() for word in (value, *words)]
        owners = [name for form in forms for name in seen.get(form, ())]
        if not owners and len(everyone) != 1:
            strays.append(value)
        for name in dict.fromkeys(owners or (everyone if len(everyone) == 1 else ())):
            added.append(Concept(name, {value: tuple(word for word in words if word != value)}))
            absorbed[name].update(forms)
    # A lookup lists values and synonyms alike, and a synonym must not remain a value.
    kept = [
        replace(
            c, values={v: s for v, s in c.values.items() if s or v.lower() not in absorbed[c.name]}
        )
        for c in concepts
    ]
    return merge_concepts([*kept, *added]), strays


def with_values(
    rows: Sequence[Utterance], marked: set[int], concepts: Sequence[Concept]
) -> tuple[Utterance, ...]:
    """Give the slots of `marked` rows the listed value of their words, where they have none."""
    listed: dict[tuple[str, object], dict[str, str]] = defaultdict(dict)
    for concept in concepts:
        forms = {word.lower(): value for value, words in concept.values.items() for word in words}
        forms |= {value.lower(): value for value in concept.values}
        for name in (concept.name, *concept.slots):
            for intent in concept.intents.get(name, (None,)):
                listed[name, intent] |= forms

    def value_of(row: Utterance, slot: Slot) -> str | None:
        forms = listed.get((slot.name, row.intent), listed[slot.name, None])
        return forms.get(said(row, slot).lower())

    def valued(row: Utterance) -> Utterance:
        slots = tuple(
            replace(slot, value=value)
            if slot.value is None and (value := value_of(row, slot))
            else slot
            for slot in row.slots or ()
        )
        return row if slots == row.slots else replace(row, slots=slots)

    return tuple(valued(row) if id(row) in marked else row for row in rows)
