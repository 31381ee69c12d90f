"""What a model makes of an utterance."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from sayso.utterance import Slot

Decision: TypeAlias = Literal["accept", "confirm", "reject"]


class Candidate(NamedTuple):
    intent: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Parse:
    """`confidence` is the chance that `intent` is right; on a reject, that rejecting is."""

    intent: str | None
    confidence: float
    decision: Decision
    ranking: tuple[Candidate, ...]
    """Real intents, best first, even on a reject."""
    slots: tuple[Slot, ...] = ()
