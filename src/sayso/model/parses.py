"""The answers to many utterances, kept as arrays until one of them is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, overload

import numpy as np

from sayso.compiled import Array
from sayso.formats.rows import slot_to_row
from sayso.intents.calibrator import Predictions
from sayso.parse import Candidate, Decision, Parse
from sayso.utterance import Slot

DECIMALS = 4
_candidate = partial(tuple.__new__, Candidate)  # without the named tuple's Python constructor


@dataclass(frozen=True, repr=False, eq=False)
class Parses(Sequence[Parse]):
    """A sequence of `Parse`. `intents`, `confidences` and `decisions` build no object per row."""

    names: Sequence[str]
    predictions: Predictions
    accepted: Array
    slots: Sequence[tuple[Slot, ...]] | None = None

    @cached_property
    def intents(self) -> list[str | None]:
        """Each row's intent, or None for a reject."""
        chosen = np.where(self.predictions.rejected, -1, self.predictions.ranking[:, 0])
        return np.array([*self.names, None], object)[chosen].tolist()

    @cached_property
    def confidences(self) -> Array:
        return np.maximum(self.predictions.chances[:, 0], self.predictions.reject)

    @cached_property
    def decisions(self) -> list[Decision]:
        kinds = np.where(self.predictions.rejected, 2, self.accepted)
        return np.array(["confirm", "accept", "reject"], object)[kinds].tolist()

    def __len__(self) -> int:
        return len(self.accepted)

    @overload
    def __getitem__(self, index: int) -> Parse: ...
    @overload
    def __getitem__(self, index: slice) -> Parses: ...
    def __getitem__(self, index: int | slice) -> Parse | Parses:
        if isinstance(index, slice):
            return replace(
                self,
                predictions=self.predictions.take(index),
                accepted=self.accepted[index],
                slots=self.slots and self.slots[index],
            )
        places, chances, reject = [array[index].tolist() for array in self.predictions]
        names = [self.names[place] for place in places if place >= 0]
        ranking = tuple(map(_candidate, zip(names, chances, strict=False)))
        slots = self.slots[index] if self.slots else ()
        if reject > chances[0]:
            return Parse(None, reject, "reject", ranking, slots)
        decision: Decision = "accept" if self.accepted[index] else "confirm"
        return Parse(*ranking[0], decision, ranking, slots)

    def __repr__(self) -> str:
        return f"<Parses of {len(self):,} rows>"


def parse_to_row(parse: Parse) -> dict[str, Any]:
    """A parse as the JSON that the command prints."""
    return {
        "intent": parse.intent,
        "confidence": round(parse.confidence, DECIMALS),
        "decision": parse.decision,
        "ranking": [
            {"intent": intent, "confidence": round(chance, DECIMALS)}
            for intent, chance in parse.ranking
        ],
        "slots": slots_to_rows(parse.slots),
    }


def slots_to_rows(slots: Sequence[Slot]) -> list[dict[str, Any]]:
    """The slots that a model found. Those that a user wrote keep every decimal."""
    rows = list(map(slot_to_row, slots))
    for row in rows:
        if "confidence" in row:
            row["confidence"] = round(row["confidence"], DECIMALS)
    return rows
