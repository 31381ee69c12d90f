"""Slots from the values that a row gives for its caller alone."""

from collections.abc import Sequence
from dataclasses import replace

from sayso.features.tokens import tokenize
from sayso.model.inputs import Checked, as_rows
from sayso.slots.sentence import requested
from sayso.utterance import Slot, Utterance
from sayso.values import Span, negations
from sayso.values.choices import find_choices

_EXACT, _NEAR = 0.95, 0.6
"""No rows calibrate these. They only tell a sure value from one that is worth reading back."""


def has_caller_values(items: Checked) -> bool:
    return (
        bool(items)
        and not isinstance(items[0], str)
        and any(r.caller_values for r in as_rows(items))
    )


def with_caller_values(
    items: Checked, slots: list[tuple[Slot, ...]], language: str
) -> list[tuple[Slot, ...]]:
    """They replace whatever slots the model read from the same words."""
    if not has_caller_values(items):
        return slots
    pairs = zip(as_rows(items), slots, strict=True)
    return [_merged(row, found, language) if row.caller_values else found for row, found in pairs]


def _merged(row: Utterance, found: Sequence[Slot], language: str) -> tuple[Slot, ...]:
    tokens = tokenize(row.text, language)
    asked = requested(row.state)
    choices = find_choices(row.text, tokens, row.caller_values, asked, language, row.time)
    spans = [Span(choice.slot, choice.first, choice.last) for choice in choices]
    chosen = []
    for choice, negated in zip(choices, negations(row.text, tokens, spans, language), strict=True):
        start, end = tokens[choice.first].start, tokens[choice.last - 1].end
        confidence, how = (_EXACT, "one") if choice.exact else (_NEAR, "near one")
        why = f"{how if choice.value is not None else 'no single one'} of the caller's own values"
        slot = Slot(choice.slot, choice.value, start, end, negated, confidence, why=why)
        if choice.value is None:
            slot = replace(slot, value=row.text[start:end], confidence=None, as_said=True)
        chosen.append(slot)
    covered = {at for slot in chosen for at in range(slot.start or 0, slot.end or 0)}
    kept = []
    for slot in found:
        shared = covered.intersection(range(slot.start or 0, slot.end or 0))
        if not shared:
            kept.append(slot)
        elif slot.negated:  # The model may have seen it corrected by a value that was not offered.
            chosen = [
                replace(one, negated=True)
                if one.start in shared or (one.end or 0) - 1 in shared
                else one
                for one in chosen
            ]
    return tuple(sorted(kept + chosen, key=lambda slot: (slot.start is None, slot.start)))
