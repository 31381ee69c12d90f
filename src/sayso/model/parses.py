"""The answers to many utterances, kept as arrays until one of them is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate, chain
from typing import Any, NamedTuple, overload

import numpy as np

from sayso.compiled import Array
from sayso.formats.rows import slot_to_row
from sayso.intents.calibrator import Predictions
from sayso.model.decision import DECISIONS, decide
from sayso.parse import Act, Candidate, Decision, Parse, Request
from sayso.utterance import Slot

DECIMALS = 4
_candidate = partial(tuple.__new__, Candidate)  # without the named tuple's Python constructor


class Extras(NamedTuple):
    """The last fields of a `Parse`, which most turns leave empty."""

    also: tuple[Request, ...] = ()
    declined: tuple[str, ...] = ()
    act: Act | None = None
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True, repr=False, eq=False)
class Parses(Sequence[Parse]):
    """A sequence of `Parse`. `intents`, `confidences` and `decisions` build no object per row.

    Decisions follow from the fields. So to apply another calibration or other thresholds,
    `dataclasses.replace` the `predictions` or `accept_from`.
    """

    names: Sequence[str]
    """The intents that the predictions number."""
    predictions: Predictions
    accept_from: Array
    trusted: Array
    slots: list[tuple[Slot, ...]] | None = None
    extras: dict[int, Extras] = field(default_factory=dict)
    """By row. In a row that has further requests, the other fields are about the first."""
    _decisions: Array = field(init=False)

    def __post_init__(self) -> None:
        decisions = decide(self.predictions, self.accept_from, self.trusted)
        object.__setattr__(self, "_decisions", decisions)

    @classmethod
    def joined(cls, parts: Sequence[Parses], intents: Sequence[str]) -> Parses:
        """The parts' rows in order. They are of one model, which has these `intents`."""
        indexes = {intent: index for index, intent in enumerate(intents)}
        for part in parts:
            if len(part.names) > len(intents):  # rules composed intents, numbered part by part
                renumbered = [indexes.setdefault(name, len(indexes)) for name in part.names]
                part.predictions.ranking[:] = np.array([*renumbered, -1])[part.predictions.ranking]
        offsets = zip(accumulate(map(len, parts), initial=0), parts, strict=False)
        return cls(
            list(indexes),
            Predictions.joined([part.predictions for part in parts]),
            parts[0].accept_from,
            np.concatenate([part.trusted for part in parts]),
            parts[0].slots and list(chain.from_iterable(part.slots or () for part in parts)),
            {first + row: extras for first, part in offsets for row, extras in part.extras.items()},
        )

    @cached_property
    def intents(self) -> list[str | None]:
        """Each row's intent, or None for a reject."""
        return first_intents(self.names, self.predictions)

    @cached_property
    def confidences(self) -> Array:
        return np.maximum(self.predictions.chances[:, 0], self.predictions.reject)

    @cached_property
    def decisions(self) -> list[Decision]:
        return np.array(DECISIONS, object)[self._decisions].tolist()

    def __len__(self) -> int:
        return len(self._decisions)

    @overload
    def __getitem__(self, index: int) -> Parse: ...
    @overload
    def __getitem__(self, index: slice) -> Parses: ...
    def __getitem__(self, index: int | slice) -> Parse | Parses:
        if isinstance(index, slice):
            rows = range(len(self))[index]
            return replace(
                self,
                predictions=self.predictions.take(index),
                trusted=self.trusted[index],
                slots=self.slots and self.slots[index],
                extras={rows.index(row): one for row, one in self.extras.items() if row in rows},
            )
        indexes, chances, reject = [array[index].tolist() for array in self.predictions]
        names = [self.names[intent] for intent in indexes if intent >= 0]
        ranking = tuple(map(_candidate, zip(names, chances, strict=False)))
        slots = self.slots[index] if self.slots else ()
        decision = DECISIONS[self._decisions[index]]
        intent, confidence = (None, reject) if decision == "reject" else ranking[0]
        extras = self.extras.get(index % len(self), ()) if self.extras else ()
        return Parse(intent, confidence, decision, ranking, slots, *extras)

    def __repr__(self) -> str:
        return f"<Parses of {len(self):,} rows>"


def first_intents(names: Sequence[str], predictions: Predictions) -> list[str | None]:
    """Each row's likeliest intent, or None where a reject is likelier."""
    chosen = np.where(predictions.rejected, -1, predictions.ranking[:, 0])
    return np.array([*names, None], object)[chosen].tolist()


def parse_to_row(parse: Parse, explain: bool = False) -> dict[str, Any]:
    """A parse as the JSON that the command prints. The keys after `slots` are absent if empty.

    With `explain`, each slot says `why` it was chosen.
    """
    row: dict[str, Any] = {
        "intent": parse.intent,
        "confidence": round(parse.confidence, DECIMALS),
        "decision": parse.decision,
        "ranking": [
            {"intent": intent, "confidence": round(chance, DECIMALS)}
            for intent, chance in parse.ranking
        ],
        "slots": slots_to_rows(parse.slots, explain),
    }
    if parse.start is not None:
        row |= {"start": parse.start, "end": parse.end}
    if parse.also:
        row["also"] = [_request_to_row(request, explain) for request in parse.also]
    if parse.declined:
        row["declined"] = list(parse.declined)
    if parse.act:
        row["act"] = parse.act
    return row


def _request_to_row(request: Request, explain: bool) -> dict[str, Any]:
    return {
        "intent": request.intent,
        "confidence": round(request.confidence, DECIMALS),
        "decision": request.decision,
        "start": request.start,
        "end": request.end,
        "slots": slots_to_rows(request.slots, explain),
    }


def slots_to_rows(slots: Sequence[Slot], explain: bool = False) -> list[dict[str, Any]]:
    """The slots that a model found. Those that a user wrote keep every decimal."""
    rows = list(map(slot_to_row, slots))
    for row, slot in zip(rows, slots, strict=True):
        if "confidence" in row:
            row["confidence"] = round(row["confidence"], DECIMALS)
        if explain:
            row["why"] = slot.why
    return rows
