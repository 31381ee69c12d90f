"""What the calls answer, for the OpenAPI description."""

from typing import Any, Literal

from pydantic import BaseModel, Field, JsonValue

from sayso.parse import Act, Decision


class CandidateReply(BaseModel):
    intent: str
    confidence: float


class SlotReply(BaseModel):
    name: str
    value: JsonValue
    start: int | None = None
    end: int | None = None
    negated: bool
    confidence: float | None = None
    as_said: bool = False
    assumed: list[str] = []
    why: str | None = Field(None, description="What spoke for it. Only with `explain`.")


class RequestReply(BaseModel):
    intent: str
    confidence: float
    decision: Decision
    start: int
    end: int
    slots: list[SlotReply]


class ParseReply(BaseModel):
    intent: str | None
    confidence: float
    decision: Decision
    ranking: list[CandidateReply]
    slots: list[SlotReply]
    start: int | None = Field(
        None, description="With `end`, the words that `intent` was read from."
    )
    end: int | None = None
    also: list[RequestReply] = Field([], description="Further requests, in the order said.")
    declined: list[str] = Field([], description="Intents that the caller ruled out or took back.")
    act: Act | None = Field(None, description="What callers say to any bot.")


class AnswerReply(ParseReply):
    id: str | int
    version: int
    stored: bool = Field(description="False if the store is down or full: the turn was not kept.")


class AnswersReply(BaseModel):
    answers: list[AnswerReply]


class ReceiptReply(BaseModel):
    answer: Literal["yes", "no", "unclear"]
    proposed: str | None
    recorded: bool = Field(description="False for a retry, or an unclear reply.")
    next: CandidateReply | None = Field(description="After a no, the intent to offer next.")
    correction: ParseReply | None = Field(description="What followed a spoken no, parsed.")


class FilledRequestReply(BaseModel):
    intent: str
    slots: dict[str, JsonValue]


class BotTurnReply(BaseModel):
    say: str
    expects: str | None = Field(description="request, yes_no, a slot, or null once it is over.")
    done: list[FilledRequestReply] = Field(description="The requests that this turn completed.")
    transfer: str | None = Field(description='An address, or "person".')
    collected: list[FilledRequestReply] = Field([], description="What goes with the transfer.")
    hints: list[str] = Field([], description="Phrases for the recogniser to expect next.")


class Health(BaseModel):
    status: Literal["ok", "degraded", "no model"]
    version: int | None
    store: Literal["up", "down"]


class Fault(BaseModel):
    error: str


FAULTS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Fault, "description": "The request is at fault; `error` says how."},
    503: {"model": Fault, "description": "The store is down, or there is no model or no room."},
}
