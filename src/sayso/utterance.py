"""An utterance, with whatever is known of its meaning."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import Enum
from typing import Any, Final, Literal

MAX_TEXT: Final = 20_000
"""Characters in one utterance: about seven pages."""
MAX_NBEST: Final = 100
MAX_ALLOWED: Final = 10_000
"""Names in a turn's `allowed_intents`."""
DAY: Final = 86_400
"""In seconds, as `Utterance.seconds` is."""

type Value = str | int | float | bool | Mapping[str, Any]
type CallerValues = Mapping[str, Mapping[str | float, tuple[str, ...]]]
"""By slot: each value, in the order offered, with its synonyms."""


class Unknown(Enum):
    """Nobody has labelled the row. `None` cannot say that, because it means reject."""

    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return "UNKNOWN"

    def __bool__(self) -> bool:
        return False


UNKNOWN: Final = Unknown.UNKNOWN


class Numeral(str):
    """An id that was given as a number. It equals the same id in a sheet's cell or a URL."""

    __slots__ = ()


def as_given(name: str | None) -> str | float | None:
    """An id for JSON, with the type that it came with."""
    return json.loads(name) if isinstance(name, Numeral) else name


@dataclass(frozen=True, slots=True)
class Slot:
    """A value that the caller gave. `text[start:end]` is its span, where that is known."""

    name: str
    value: Value | None = None
    start: int | None = None
    end: int | None = None
    negated: bool = False
    confidence: float | None = None
    as_said: bool = False
    """The value should have been normalised and could not be, so it is the caller's words."""
    assumed: tuple[str, ...] = field(default=(), kw_only=True)
    """What the caller left unsaid and the value takes as likely, such as `half_of_day`."""
    why: str = field(default="", kw_only=True, compare=False, repr=False)
    """What spoke for it, if a model found it."""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Marker:
    """Words that announce the slot `name` without being part of it, as "from" does."""

    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One entry of the recogniser's N-best list."""

    text: str
    score: float | None = None


@dataclass(frozen=True, slots=True)
class Feedback:
    """The caller's answer to a proposed intent. `probability` is the proposal's chance."""

    proposed: str
    answer: Literal["yes", "no"]
    channel: Literal["explicit", "implicit"] = "explicit"
    probability: float | None = None
    start: int | None = None
    end: int | None = None
    """The proposal was read from `text[start:end]`, so the answer teaches those words alone."""


@dataclass(frozen=True, slots=True)
class SlotFeedback:
    """What the caller said of some values of the request that a turn was part of.

    `yes` and `no` answer a read-back of all the `slots`, so a no means that at least one is wrong.
    `given` values came in a later turn, as an answer or a correction. A slot has offsets only if
    it was read from this turn.
    """

    slots: tuple[Slot, ...]
    answer: Literal["yes", "no", "given"]


@dataclass(frozen=True, slots=True)
class Utterance:
    """One row. `intent=None` means reject; `slots=None` means unknown and `()` means none."""

    text: str
    intent: str | Unknown | None = UNKNOWN
    slots: tuple[Slot, ...] | None = None
    markers: tuple[Marker, ...] = ()
    feedback: tuple[Feedback, ...] = ()
    transcript: str | None = None
    nbest: tuple[Hypothesis, ...] = ()
    state: str | None = None
    dialogue: str | None = None
    turn: int | None = None
    time: datetime | None = None
    id: str | None = None
    audio: str | None = None
    asr_confidence: float | None = field(default=None, kw_only=True)
    """The recogniser's chance that `text` is right."""
    slot_feedback: tuple[SlotFeedback, ...] = field(default=(), kw_only=True)
    allowed_intents: tuple[str, ...] | None = field(default=None, kw_only=True)
    """The only intents that this turn may have, besides those with priority."""
    caller_values: CallerValues = field(default_factory=dict, kw_only=True, hash=False)
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Keys that Sayso does not know, passed through untouched."""
    place: str | None = field(default=None, compare=False)
    """Where the row was read, as in `calls.csv:14`, for messages."""

    @property
    def labelled(self) -> bool:
        return self.intent is not UNKNOWN

    @property
    def known(self) -> bool:
        """Somebody has said what it means: its intent, its slots, or both."""
        return self.labelled or self.slots is not None

    @property
    def yeses(self) -> list[str]:
        """The intents that the caller said yes to, in order, even if a no came too."""
        return [reply.proposed for reply in self.feedback if reply.answer == "yes"]

    @property
    def feedback_slots(self) -> list[Slot]:
        """Every slot that `slot_feedback` speaks of, whatever the answer."""
        return [slot for reply in self.slot_feedback for slot in reply.slots]

    def with_feedback_slots(self, change: Callable[[Slot], Slot]) -> Utterance:
        """The row with each of its `feedback_slots` changed."""
        if not self.slot_feedback:
            return self
        replies = (replace(r, slots=tuple(map(change, r.slots))) for r in self.slot_feedback)
        return replace(self, slot_feedback=tuple(replies))

    @property
    def seconds(self) -> float | None:
        """`time` since 1970. One with no zone counts as UTC, wherever this runs."""
        return self.time.replace(tzinfo=self.time.tzinfo or UTC).timestamp() if self.time else None

    def observed(self) -> Utterance:
        """What a live system keeps of this row: no label, feedback or values of its caller."""
        return Utterance(
            self.text,
            nbest=self.nbest,
            state=self.state,
            dialogue=self.dialogue,
            turn=self.turn,
            time=self.time,
            id=self.id,
            audio=self.audio,
            asr_confidence=self.asr_confidence,
            place=self.place,
        )
