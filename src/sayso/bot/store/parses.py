"""A parse as the store keeps it, in the column `parse`. Keys that would be empty are absent."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sayso.formats.rows import slot_to_row, to_utterance
from sayso.masking import Masker
from sayso.model.parses import parse_to_row
from sayso.parse import Candidate, Decision, Parse, Request
from sayso.utterance import Slot

_FURTHER = ("start", "end", "also", "declined", "act")


def to_values(parse: Parse, masked: str, masker: Masker) -> dict[str, Any]:
    """`masked` is the turn's text as it is stored."""
    values = {
        "confidence": round(parse.confidence, 4),
        "ranking": [(intent, round(chance, 4)) for intent, chance in parse.ranking],
        "slots": list(map(slot_to_row, masker.values(parse.slots, masked))),
    }
    if parse.also or parse.declined or parse.act or parse.start is not None:
        also = tuple(replace(r, slots=masker.values(r.slots, masked)) for r in parse.also)
        row = parse_to_row(replace(parse, also=also))
        values |= {key: row[key] for key in _FURTHER if key in row}
    return values


def from_values(
    values: Mapping[str, Any], text: str, intent: str | None, decision: Decision
) -> Parse:
    def slots(rows: Sequence[Any]) -> tuple[Slot, ...]:
        return to_utterance({"text": text, "slots": rows}).slots or ()

    return Parse(
        intent,
        values["confidence"],
        decision,
        tuple(Candidate(*pair) for pair in values["ranking"]),
        slots(values["slots"]),
        tuple(Request(**row | {"slots": slots(row["slots"])}) for row in values.get("also", ())),
        tuple(values.get("declined", ())),
        values.get("act"),
        values.get("start"),
        values.get("end"),
    )


def span_of(parse: Parse, proposed: str) -> tuple[int | None, int | None]:
    """The words that an answer to `proposed` is about. Both are None for the whole turn.

    A second guess is at the first request's words. If the caller did want what was taken for
    declined, then the turn was no refusal, and means that as a whole.
    """
    if proposed in parse.declined:
        return None, None
    further = (request for request in parse.also if request.intent == proposed != parse.intent)
    request = next(further, parse)
    return request.start, request.end
