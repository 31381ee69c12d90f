"""What the routes for labelling and administration answer."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from sayso.bot import Budget, Job, Status
from sayso.service.replies import CandidateReply, SlotReply

Counts = dict[str, int]
_COUNTED = (
    "By name: accept, confirm, reject, label, audit right, audit wrong, explicit yes, "
    "explicit no, implicit yes and implicit no. A name that is left out counts 0."
)


class Labelled(BaseModel):
    id: str
    intent: str | None = Field(description="Under today's name.")
    recorded: bool = Field(description="False if the turn already had this very label.")


class Recorded(BaseModel):
    recorded: int


class Unlabelled(BaseModel):
    removed: bool


class Removed(BaseModel):
    removed: int


class TurnReply(BaseModel):
    id: str
    text: str
    state: str | None
    also_heard: list[str] = Field(description="The recogniser's other guesses.")


class QueuedTurnReply(TurnReply):
    weight: float = Field(description="How many like turns it stands for.")
    audit: bool = Field(description="Drawn at random. Labellers should not be told.")
    suggestions: list[CandidateReply]
    slots: list[SlotReply] = Field(description="The live model's guess, and no label.")


class Claimed(BaseModel):
    rows: list[QueuedTurnReply]
    waiting: int = Field(description="All open rows, whoever holds them.")


class ClusterReply(BaseModel):
    id: int
    phrases: list[str]
    nearest_intent: str | None
    size: int
    examples: list[str]


class ClustersReply(BaseModel):
    clusters: list[ClusterReply]


class Member(TurnReply):
    rejected: bool = Field(description="Somebody has labelled it as a reject.")


class Members(BaseModel):
    rows: list[Member]


class Intent(BaseModel):
    intent: str
    examples: int
    labels: int
    sample: str | None
    live: bool = Field(description="Whether the live model can answer with it.")


class FormerIntent(BaseModel):
    intent: str
    now: str | None = Field(description="null if it was retired.")


class IntentsReply(BaseModel):
    intents: list[Intent]
    former: list[FormerIntent]
    slots: list[str]


class RateReply(BaseModel):
    events: int
    total: int


class TrendReply(BaseModel):
    rising: bool
    recent: RateReply
    earlier: RateReply


class EvidenceReply(BaseModel):
    new: int = Field(description="Since the last retraining. A label counts as several answers.")
    needed: int


class Period(BaseModel):
    time: int = Field(description="Its start, in seconds since 1970.")
    counts: Counts = Field(description=_COUNTED)


class OverviewReply(BaseModel):
    bot: str
    language: str
    version: int | None
    caution: Literal["none", "wary", "held"] = Field(
        description="`held` after a person's rollback, and `wary` after the bot's own."
    )
    promotion: Literal["automatic", "manual"]
    automatic: bool
    speech: bool
    working: Job | None
    trouble: str | None
    evidence: EvidenceReply
    queue: int
    clusters: int
    drift: dict[str, TrendReply]
    budget: Budget | None = Field(description="Null until the bot has a model.")
    totals: Counts = Field(description=_COUNTED)
    step: int = Field(description="The length of a period, in seconds.")
    series: list[Period] = Field(description="Periods in which nothing happened are left out.")


class Report(BaseModel):
    """Empty for a training that failed."""

    model_config = ConfigDict(extra="allow")

    model: str | None = None
    data: Counts | None = Field(None, description="What it was trained on.")
    compared_with: int | None = Field(None, description="The version that was live meanwhile.")
    comparison: dict[str, object] | None = Field(None, description="With that version.")
    changed: Counts | None = Field(None, description="Of the newest `turns`, those `changed`.")
    tests: dict[str, object] | None = Field(None, description="The bot's tests, and its failures.")
    overruled: bool | None = Field(None, description="Somebody promoted it all the same.")
    seconds: float | None = None


class VersionReply(BaseModel):
    number: int
    time: float
    status: Status
    reason: str
    replaced: int | None
    watched: bool = Field(description="It is rolled back if noes rise.")
    report: Report
    kept: bool = Field(description="Whether its model is still there, to be made live.")
    counts: Counts = Field(description=_COUNTED)


class VersionsReply(BaseModel):
    versions: list[VersionReply]


class Change(BaseModel):
    id: str
    text: str
    before: str | None
    after: str | None


class NamedTurnReply(BaseModel):
    id: str | None = Field(description="null for one of the bot's examples.")
    text: str
    after: str | None = Field(description="This version's answer.")


class HarmedIntentReply(BaseModel):
    intent: str
    reason: str
    turns: list[NamedTurnReply] = Field(description="Up to 100 that the intent lost.")


class VersionWithChanges(VersionReply):
    changes: list[Change]
    harmed: list[HarmedIntentReply] = Field(description="The intents that it was blocked for.")


class LiveReply(BaseModel):
    version: int


class Requested(BaseModel):
    requested: bool


class Erased(BaseModel):
    erased: int
    swept: bool = Field(description="False while models are still being cleared.")
