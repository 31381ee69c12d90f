"""Where a conversation stands between two turns, and what it answers to each."""

from dataclasses import dataclass, field
from typing import Any, Literal

type Step = Literal[
    "start", "request", "more", "confirm", "slot", "read_back", "change", "which", "post", "over"
]


@dataclass(frozen=True)
class FilledRequest:
    """An intent, with the value of each slot."""

    intent: str
    slots: dict[str, Any]


@dataclass(frozen=True)
class HeldValue:
    value: Any
    masked: Any = None
    """The value as the store may have it."""
    turn: str | None = None
    """The id of the stored turn that gave it, at `start:end`."""
    start: int | None = None
    end: int | None = None


@dataclass
class OpenRequest:
    """A request that the caller has made, and that is yet to be served."""

    intent: str
    check: Literal["confirm", "second", "resume"] | None = None
    """The prompt that has to get a yes before anything else is asked."""
    turns: list[str] = field(default_factory=list)
    """The ids of the stored turn that made it, and of those that were asked for its values."""
    values: dict[str, HeldValue] = field(default_factory=dict)
    offers: dict[str, list[Any]] = field(default_factory=dict)
    """By slot, the values that the bot's URL has offered."""
    day_part: str | None = None
    """The middle of the last one that the caller named, as a time."""
    agreed: bool = False
    """The caller has said yes to the values as they now are."""
    setbacks: int = 0
    """Read-backs and posts that were refused."""
    urgent: bool = False
    """It waits for no other request."""
    doubted: dict[str, HeldValue] = field(default_factory=dict)
    """The values in the turn that seemed to change the subject, in case it did not."""

    @property
    def is_guess(self) -> bool:
        return self.check in ("confirm", "second")

    def slots(self) -> dict[str, Any]:
        return {name: held.value for name, held in self.values.items()}


@dataclass
class DialogueState:
    step: Step = "start"
    """What the next turn answers. At `post`, it is the bot's URL that has to answer."""
    requests: list[OpenRequest] = field(default_factory=list)
    """The first is being served."""
    served: list[OpenRequest] = field(default_factory=list)
    slot: str | None = None
    """The one last asked for."""
    choices: dict[str, HeldValue] = field(default_factory=dict)
    """At `which`, the ways to take a correction."""
    question: str = ""
    said: str = ""
    """All that the bot last said, the question included."""
    tries: int = 0
    """Of the present question."""
    patience: int = 0
    """Silences that will not count, since the caller asked for a moment."""
    leaving: bool = False
    """The caller said goodbye with their yes."""
    transfer: str | None = None
    briefing: str = ""

    # These four are of the search for one request, and start afresh once it is served.
    attempts: int = 0
    asked_again: bool = False
    refused: list[str] = field(default_factory=list)
    second: OpenRequest | None = None
    """What to offer after a no."""

    @property
    def expects(self) -> str | None:
        if self.step in ("confirm", "read_back"):
            return "yes_no"
        if self.step in ("slot", "change", "which"):
            return self.slot
        return None if self.step == "over" else "request"
