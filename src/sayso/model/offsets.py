"""Moves slots between a text as it was written and the same text with its numbers in words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sayso.features.numerals import Spelled
from sayso.slots.sentence import Found
from sayso.utterance import Slot, Utterance
from sayso.values import Dictionary, Resolved


class _Tagged(NamedTuple):
    """The spelled words of a slot. They are not `whole` if they leave out some of a number."""

    text: str
    whole: bool


def to_spelled(slot: Slot, text: str, spelled: Spelled) -> Slot:
    """A slot of the written `text`, with its span in the spelled one."""
    if slot.start is not None and slot.end is not None:
        start, end = spelled.forward(slot.start, slot.end)
        return replace(slot, start=start, end=end)
    # A value in digits could no longer be found among the words.
    value = str(slot.value)
    said = re.search(r"\d", value) and re.search(rf"(?<!\w){re.escape(value)}(?!\w)", text)
    if said and spelled.edits:
        return to_spelled(replace(slot, start=said.start(), end=said.end()), text, spelled)
    return slot


def found_in_spelled(text: str, spelled: Spelled, found: Found) -> Found:
    """The matches of the written `text` in the spelled one, but for mere pieces of a number."""
    moved = {}
    for (concept, start, end), match in found.items():
        span = spelled.forward(start, end)
        first, last = spelled.back(*span)
        if not any(map(str.isdigit, text[first:start] + text[end:last])):
            moved[concept, *span] = match
    return moved


def to_written(
    slots: Sequence[Slot],
    row: Utterance,
    spelled: Spelled,
    found: Found,
    dictionary: Dictionary,
    intent: str | None = None,
) -> tuple[Slot, ...]:
    """The slots of the spelled text, with their spans and values in the row's."""
    if not spelled.edits:
        return tuple(slots)
    moved = _moved_back(slots, spelled)
    uses = Counter(at for slot, _ in moved for at in characters_of(slot))
    written, taken = [], set[int]()
    for slot, words in moved:
        span, said = characters_of(slot), row.text[slot.start : slot.end]
        if not taken.isdisjoint(span):  # It is a part of another slot's number, as minutes are.
            slot = replace(slot, start=None, end=None)
        elif span and not words.whole and all(uses[at] == 1 for at in span):
            # What a piece of a number says is not its value.
            if not (resolved := _resolved(slot, row, dictionary, intent)):
                continue
            slot = replace(slot, **resolved._asdict())
            slot = _revalued(slot, said, row, found, dictionary, intent)
        elif span and words.text != said:
            slot = _revalued(slot, words.text, row, found, dictionary, intent)
        taken.update(span)
        written.append(slot)
    return tuple(written)


def characters_of(slot: Slot) -> range:
    return range(slot.start or 0, slot.end or 0)


def _moved_back(slots: Sequence[Slot], spelled: Spelled) -> list[tuple[Slot, _Tagged]]:
    """With spans in the written text. The pieces of one number under one name make one slot."""
    moved: list[tuple[Slot, _Tagged]] = []
    for slot in slots:
        if slot.start is None or slot.end is None:
            moved.append((slot, _Tagged("", True)))
            continue
        start, end = spelled.back(slot.start, slot.end)
        before = moved[-1][0] if moved else None
        if before and before.name == slot.name and before.end and start <= before.end:
            first = min(start, before.start or 0)
            joined = replace(before, start=first, end=max(end, before.end))
            moved[-1] = joined, moved[-1][1]._replace(whole=False)
        else:
            first, last = spelled.forward(start, end)
            whole = slot.start <= first and last <= slot.end
            words = _Tagged(spelled.text[slot.start : slot.end], whole)
            moved.append((replace(slot, start=start, end=end), words))
    return moved


def _resolved(
    slot: Slot, row: Utterance, dictionary: Dictionary, intent: str | None
) -> Resolved | None:
    around = row.text[: slot.start], row.text[slot.end :]
    return dictionary.resolve(
        slot.name, row.text[slot.start : slot.end], row.time, around=around, intent=intent
    )


def _revalued(
    slot: Slot, words: str, row: Utterance, found: Found, dictionary: Dictionary, intent: str | None
) -> Slot:
    """The digits are the better witness: "1200" is a PIN of four digits, whatever its words."""
    said, concept = row.text[slot.start : slot.end], dictionary.concept_of(slot.name, intent)
    if concept and concept.type:
        if match := found.get((concept.name, slot.start or 0, slot.end or 0)):
            return replace(slot, value=match.value, as_said=False, assumed=match.assumed)
        if (resolved := _resolved(slot, row, dictionary, intent)) and not resolved.as_said:
            return replace(slot, **resolved._asdict())
    return replace(slot, value=said) if slot.value == words else slot
