"""Slots from the values that a row gives for its caller alone."""

from collections.abc import Sequence
from dataclasses import replace

from sayso.features.tokens import tokenize
from sayso.model.inputs import Checked, as_rows
from sayso.model.offsets import characters_of
from sayso.slots.sentence import requested
from sayso.utterance import Slot, Utterance
from sayso.values import Dictionary, Span, negations
from sayso.values.choices import Picking, find_choices

_EXACT, _NEAR = 0.95, 0.6
"""No rows calibrate these. They only tell a sure value from one that is worth reading back."""


def has_caller_values(items: Checked) -> bool:
    return (
        bool(items)
        and not isinstance(items[0], str)
        and any(r.caller_values for r in as_rows(items))
    )


def with_caller_values(
    items: Checked, slots: list[tuple[Slot, ...]], dictionary: Dictionary
) -> list[tuple[Slot, ...]]:
    """They replace whatever slots the model read from the same words."""
    if not has_caller_values(items):
        return slots
    pairs = zip(as_rows(items), slots, strict=True)
    return [_merged(row, own, dictionary) if row.caller_values else own for row, own in pairs]


def _merged(row: Utterance, found: Sequence[Slot], dictionary: Dictionary) -> tuple[Slot, ...]:
    language = dictionary.language
    tokens = tokenize(row.text, language)
    turn = Picking(row.text, tokens, language, row.time)
    choices = find_choices(turn, row.caller_values, requested(row.state))
    spans = [Span(choice.slot, choice.first, choice.last) for choice in choices]
    chosen = []
    for choice, negated in zip(choices, negations(row.text, tokens, spans, language), strict=True):
        start, end = tokens[choice.first].start, tokens[choice.last - 1].end
        confidence, how = (_EXACT, "one") if choice.exact else (_NEAR, "near one")
        why = f"{how} of the caller's own values"
        slot = Slot(choice.slot, choice.value, start, end, negated, confidence, why=why)
        chosen.append(_as_said(slot, row) if choice.value is None else slot)
    pointers = {tokens[at].start: tokens[at].end for at in turn.pointers}
    covering = {at: index for index, slot in enumerate(chosen) for at in characters_of(slot)}
    kept = []
    for slot in found:
        if not (sharing := list({covering[at] for at in characters_of(slot) if at in covering})):
            kept.append(slot if _stands(slot, row, pointers, dictionary) else _as_said(slot, row))
        elif slot.negated and len(sharing) == 1:
            # The model may have seen it corrected by a value that was not offered.
            chosen[sharing[0]] = replace(chosen[sharing[0]], negated=True)
    return tuple(sorted(kept + chosen, key=lambda slot: (slot.start is None, slot.start)))


def _stands(slot: Slot, row: Utterance, pointers: dict[int, int], dictionary: Dictionary) -> bool:
    """Only a concept vouches for a value that was not offered, and "that one" is no hour."""
    if not (offered := row.caller_values.get(slot.name)) or slot.start is None:
        return True
    if slot.value in list(offered):
        return pointers.get(slot.start) != slot.end
    return bool(dictionary.concept_of(slot.name)) and pointers.keys().isdisjoint(
        characters_of(slot)
    )


def _as_said(slot: Slot, row: Utterance) -> Slot:
    said = row.text[slot.start : slot.end]
    why = "no single one of the caller's own values"
    return Slot(slot.name, said, slot.start, slot.end, slot.negated, as_said=True, why=why)
