"""Masks card-like and other long digit strings. A masked text keeps its length, so spans hold."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sayso.masking.digits import has_number
from sayso.masking.sensitive import LONG, Span, announces, find
from sayso.utterance import Slot, Utterance

_MASK = re.compile(r"##|#(?![^\W_])")  # not the caller's own, as in "order #12"
_LARGEST_AMOUNT = 10**9
_RANDOM_ID = re.compile(
    r"(?<![0-9a-z])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"  # a UUID
    r"|(?:[a-z]{2}|(?=\d*[a-f]))[0-9a-f]{32,64}"  # Twilio's, a bare UUID, or a digest
    r"|[td][0-9a-f]{31})(?![0-9a-z])",  # our own
    re.IGNORECASE,
)
_NUMBER_IN_ID = re.compile(rf"\d(?:[\W_]{{0,3}}\d){{{LONG - 1}}}")


def mask_text(text: str, language: str, announced: bool = False) -> str:
    """`announced` says that the text answers a request for a PIN or the like."""
    if not has_number(text, language):
        return text
    return _masked(text, find([text], language, announced)[0])


def _masked(text: str, spans: Sequence[Span]) -> str:
    parts, done = [], 0
    for start, end in spans:
        stretch = text[max(start, done) : end]
        # The lengths of spoken digits would give them away, so their spaces go too.
        spoken = any(map(str.isalpha, stretch))
        parts += [text[done:start], *("#" if spoken or c.isnumeric() else c for c in stretch)]
        done = max(end, done)
    return "".join([*parts, text[done:]])


def mask_row(row: Utterance, language: str) -> Utterance:
    """The observed fields and the transcript."""
    if row.state and (state := mask_text(row.state, language)) != row.state:
        row = replace(row, state=state)
    versions = [row.text, row.transcript or "", *(entry.text for entry in row.nbest)]
    if not any(has_number(text, language) for text in versions):
        return row
    found = find(versions, language, announces(row.state or ""))
    if not any(found):
        return row
    text, transcript, *heard = map(_masked, versions, found)
    nbest = tuple(replace(entry, text=own) for entry, own in zip(row.nbest, heard, strict=True))
    return replace(row, text=text, transcript=row.transcript and transcript, nbest=nbest)


def mask_slots(slots: Sequence[Slot], masked: str, language: str) -> tuple[Slot, ...]:
    """`masked` is the masked text that the slots' spans point into."""
    return tuple(_mask_slot(slot, masked, language) for slot in slots)


def _mask_slot(slot: Slot, masked: str, language: str) -> Slot:
    said = masked[slot.start : slot.end]
    touched = _MASK.search(said) is not None
    # With no span, a short value may be a piece of whatever the text lost.
    announced = touched or announces(slot.name)
    value = _mask_value(slot.value, language, announced)
    if touched and slot.start is not None and value is not None:
        value = said
    return replace(slot, value=value, extra=_mask_value(slot.extra, language, announced))


def _mask_value(value: Any, language: str, announced: bool) -> Any:
    """What needs no mask keeps its type."""
    if isinstance(value, Mapping):
        amount = value.get("amount") if "currency" in value else None
        spared = isinstance(amount, int | float) and abs(amount) < _LARGEST_AMOUNT
        return {
            mask_text(str(key), language): own
            if spared and key == "amount" and not announced
            else _mask_value(own, language, announced)
            for key, own in value.items()
        }
    if isinstance(value, list | tuple):
        # A number may come as a list of its groups.
        whole = " ".join(str(own) for own in value if isinstance(own, str | int))
        if mask_text(whole, language, announced) != whole:
            return mask_text(" ".join(map(str, value)), language, True)
        return [_mask_value(own, language, announced) for own in value]
    if value is None or isinstance(value, bool):
        return value
    masked = mask_text(str(value), language, announced)
    return value if masked == str(value) else masked


def is_personal(name: str) -> bool:
    """Whether an id may be a caller's number."""
    return _NUMBER_IN_ID.search(_RANDOM_ID.sub("id", name)) is not None
