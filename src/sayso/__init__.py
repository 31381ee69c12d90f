"""Sayso tells a voice bot what the caller meant."""

import os
from typing import TYPE_CHECKING

from sayso.corpus import Concept, Corpus, Fulfilment
from sayso.errors import (
    ConflictError,
    DataError,
    EncoderError,
    MissingError,
    ModelError,
    OptionError,
    SaysoError,
    ShortfallError,
    StoreError,
    UnavailableError,
)
from sayso.lazy import on_first_use
from sayso.parse import Candidate, Parse, Request
from sayso.utterance import (
    UNKNOWN,
    Feedback,
    Hypothesis,
    Marker,
    Slot,
    SlotFeedback,
    Unknown,
    Utterance,
)

if TYPE_CHECKING:
    from sayso.bot import (
        Answer,
        Bot,
        BotTurn,
        Budget,
        ChangedTurn,
        Cluster,
        ClusteredTurn,
        HarmedIntent,
        History,
        IntentSummary,
        Label,
        LabelReceipt,
        LiveVersion,
        MeasuredError,
        NamedTurn,
        Overview,
        PendingTurn,
        QueuedTurn,
        Receipt,
        Version,
    )
    from sayso.bulk import parse_stream
    from sayso.cluster import on_cluster
    from sayso.dialogue import FilledRequest, Script
    from sayso.dispatch import select, train
    from sayso.estimator import IntentClassifier
    from sayso.evaluation import Evaluation, Figure, NamedFigure
    from sayso.formats import read, write
    from sayso.model import Explanation, Model, Parses, load
    from sayso.selection import Choice, Group, discover
    from sayso.speech import Recogniser
    from sayso.training import cross_validate, evaluate

# These libraries report to their makers unless told otherwise, and look as they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# A wait of over 24 days, set to mean "for ever", overflows the timer of the hub client's transport.
if len(os.environ.get("HF_HUB_ETAG_TIMEOUT", "")) > 6:
    os.environ["HF_HUB_ETAG_TIMEOUT"] = "999999"

# Imported on first use, so that the command's help does not wait for NumPy and Numba.
_HOMES = {
    "bot": (
        "Answer",
        "Bot",
        "BotTurn",
        "Budget",
        "MeasuredError",
        "ChangedTurn",
        "HarmedIntent",
        "NamedTurn",
        "Cluster",
        "ClusteredTurn",
        "History",
        "IntentSummary",
        "Label",
        "LabelReceipt",
        "LiveVersion",
        "Overview",
        "PendingTurn",
        "QueuedTurn",
        "Receipt",
        "Version",
    ),
    "bulk": ("parse_stream",),
    "cluster": ("on_cluster",),
    "dialogue": ("FilledRequest", "Script"),
    "dispatch": ("select", "train"),
    "estimator": ("IntentClassifier",),
    "evaluation": ("Evaluation", "Figure", "NamedFigure"),
    "formats": ("read", "write"),
    "model": ("Explanation", "Model", "Parses", "load"),
    "selection": ("Choice", "Group", "discover"),
    "speech": ("Recogniser",),
    "training": ("cross_validate", "evaluate"),
}

__all__ = [
    "UNKNOWN",
    "Answer",
    "Bot",
    "BotTurn",
    "Budget",
    "Candidate",
    "ChangedTurn",
    "Choice",
    "Cluster",
    "ClusteredTurn",
    "Concept",
    "ConflictError",
    "Corpus",
    "DataError",
    "EncoderError",
    "Evaluation",
    "Explanation",
    "Feedback",
    "Figure",
    "FilledRequest",
    "Fulfilment",
    "Group",
    "HarmedIntent",
    "History",
    "Hypothesis",
    "IntentClassifier",
    "IntentSummary",
    "Label",
    "LabelReceipt",
    "LiveVersion",
    "Marker",
    "MeasuredError",
    "MissingError",
    "Model",
    "ModelError",
    "NamedFigure",
    "NamedTurn",
    "OptionError",
    "Overview",
    "Parse",
    "Parses",
    "PendingTurn",
    "QueuedTurn",
    "Receipt",
    "Recogniser",
    "Request",
    "SaysoError",
    "Script",
    "ShortfallError",
    "Slot",
    "SlotFeedback",
    "StoreError",
    "UnavailableError",
    "Unknown",
    "Utterance",
    "Version",
    "cross_validate",
    "discover",
    "evaluate",
    "load",
    "on_cluster",
    "parse_stream",
    "read",
    "select",
    "train",
    "write",
]

if not TYPE_CHECKING:  # or type checkers would accept any name, even a misspelt one
    __getattr__ = on_first_use(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
