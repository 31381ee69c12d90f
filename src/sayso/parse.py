"""What a model makes of an utterance."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sayso.utterance import Slot

type Decision = Literal["accept", "confirm", "reject"]
type Act = Literal["yes", "no", "answer", "agent", "repeat", "wait", "start_over", "goodbye"]


class Candidate(NamedTuple):
    intent: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Request:
    """A further request of a turn, made with the words `text[start:end]`."""

    intent: str
    confidence: float
    decision: Decision
    start: int
    end: int
    slots: tuple[Slot, ...] = ()


@dataclass(frozen=True, slots=True)
class Parse:
    """`confidence` is the chance that `intent` is right; on a reject, that rejecting is."""

    intent: str | None
    confidence: float
    decision: Decision
    ranking: tuple[Candidate, ...]
    """Real intents, best first, even on a reject."""
    slots: tuple[Slot, ...] = ()
    also: tuple[Request, ...] = ()
    """The turn's further requests, in the order said."""
    declined: tuple[str, ...] = ()
    """Intents that the caller ruled out or took back."""
    act: Act | None = None
    """What callers say to any bot, whatever its intents."""
    start: int | None = None
    end: int | None = None
    """`intent` was read from `text[start:end]`. Both are None if it was read from the whole."""

    @property
    def all_slots(self) -> tuple[Slot, ...]:
        """Those of every request in the turn."""
        return (*self.slots, *(slot for request in self.also for slot in request.slots))
