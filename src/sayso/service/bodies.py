"""What requests may hold."""

from typing import Annotated, Any, Literal, Self

from fastapi import Path
from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints, model_validator

from sayso.bot import LONGEST_NAME
from sayso.formats import to_utterance
from sayso.utterance import MAX_ALLOWED, MAX_NBEST, MAX_TEXT, Utterance

MAX_BATCH = 1000

NAME_PATTERN = r"^[^\x00-\x1f]*[^\x00-\x20][^\x00-\x1f]*$"
Name = Annotated[str, StringConstraints(max_length=LONGEST_NAME, pattern=NAME_PATTERN)]
Id = Name | Annotated[int, Field(gt=-(2**63), lt=2**63)]
NameInPath = Annotated[str, Path(max_length=LONGEST_NAME, pattern=NAME_PATTERN)]
Number = Annotated[int, Field(ge=0, lt=10**9)]
NumberInPath = Annotated[int, Path(ge=1, lt=10**9)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class HypothesisBody(Body):
    model_config = ConfigDict(extra="ignore")

    text: Text
    score: float | None = None
    confidence: float | None = Field(None, description="Another name for `score`.")


class TurnBody(Body):
    """What was observed of one turn: `text`, `nbest` or `asr`, and its place in the dialogue."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "I want to pay my bill"}]})

    text: Text | None = None
    nbest: Annotated[list[HypothesisBody | Text], Field(max_length=MAX_NBEST)] | None = None
    asr: JsonValue = Field(None, description="A recogniser's own JSON.")
    asr_confidence: Annotated[float, Field(ge=0, le=1)] | None = None
    state: Name | None = None
    dialogue: Id | None = None
    turn: Number | None = None
    time: Annotated[str, StringConstraints(max_length=64)] | None = None
    id: Id | None = Field(None, description="Give one, and a retry is not counted twice.")
    allowed_intents: Annotated[list[Name], Field(max_length=MAX_ALLOWED)] | None = Field(
        None, description="The only intents that this turn may have, besides those with priority."
    )
    caller_values: dict[str, list[str | int | float] | dict[str, list[str]]] | None = Field(
        None, description="By slot, this caller's values in the order offered. They are not kept."
    )

    def row(self, place: str | None = None) -> Utterance:
        return to_utterance(self.model_dump(exclude_none=True), place)


class DialogueTurnBody(TurnBody):
    """What the caller said, or the keys that they pressed. With neither, it is silence.

    The conversation sets `state` and `dialogue` itself.
    """

    key: Annotated[str, StringConstraints(max_length=64)] | None = None
    turn: Number | None = Field(None, description="Other words under one number supersede it.")

    def row(self, place: str | None = None) -> Utterance:
        given = self.model_dump(exclude_none=True, exclude={"key"})
        heard = any(key in given for key in ("nbest", "asr"))
        return to_utterance(given if heard else {"text": ""} | given, place)


class AudioQuery(BaseModel):
    """Where a recording stands in its dialogue, given in the query."""

    model_config = ConfigDict(extra="forbid")

    state: Name | None = None
    dialogue: Name | None = None
    turn: Number | None = None
    id: Name | None = None

    def row(self) -> Utterance:
        return to_utterance({"text": "", **self.model_dump()})


class BatchBody(Body):
    rows: Annotated[list[TurnBody | Text], Field(max_length=MAX_BATCH)]


class FeedbackBody(Body):
    """One of `answer`, `text` (the caller's spoken reply) and `outcome`."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"answer": "yes"}]})

    answer: Literal["yes", "no"] | None = None
    text: Text | None = None
    outcome: Literal["completed", "hung_up", "went_back", "repeated"] | None = None
    proposed: Name | None = Field(None, description="The intent that was put to the caller.")

    @model_validator(mode="after")
    def _one(self) -> Self:
        if [self.answer, self.text, self.outcome].count(None) != 2:
            raise ValueError("give just one of `answer`, `text` and `outcome`")
        return self


class Ending(Body):
    outcome: Literal["completed", "hung_up"]


class LabelBody(Body):
    intent: Name | None = Field(description="null is a reject. A new name makes a new intent.")
    slots: Annotated[list[dict[str, Any]], Field(max_length=200)] | None = Field(
        None, description="As in a row. Left out, they are unknown; [] means none."
    )
    labeller: Name | None = None


class TurnLabelBody(LabelBody):
    id: Id


class LabelsBody(Body):
    labels: Annotated[list[TurnLabelBody], Field(max_length=MAX_BATCH)]


class DialogueLabelBody(LabelBody):
    turn: Number | None = Field(None, description="By default, the one that fits the intent best.")


class Claimant(Body):
    claimant: Name = Field(description="Any name that differs from one labeller's page to another.")


class Claim(Claimant):
    count: Annotated[int, Field(ge=1, le=100)] = 20


class Skip(Body):
    id: Id
    skipped: bool = True


class FormerIntentBody(Body):
    intent: Name


class Rename(FormerIntentBody):
    to: Name | None = Field(description="A new name, an intent to merge into, or null to retire.")


class Rollback(Body):
    to: Annotated[int, Field(ge=1, lt=10**9)] | None = None
