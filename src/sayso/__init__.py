"""Sayso tells a voice bot what the caller meant."""

import os
from typing import TYPE_CHECKING

from sayso.corpus import Concept, Corpus
from sayso.errors import (
    ConflictError,
    DataError,
    EncoderError,
    MissingError,
    ModelError,
    OptionError,
    SaysoError,
    StoreError,
    UnavailableError,
)
from sayso.lazy import on_first_use
from sayso.parse import Parse
from sayso.utterance import UNKNOWN, Slot, Utterance

if TYPE_CHECKING:
    from sayso.bot import Bot, Label
    from sayso.bulk import parse_stream
    from sayso.cluster import on_cluster
    from sayso.dispatch import select, train
    from sayso.estimator import IntentClassifier
    from sayso.formats import read, write
    from sayso.model import Model, load
    from sayso.selection.discovery import discover
    from sayso.training import cross_validate, evaluate

# These libraries report to their makers unless told otherwise, and look as they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# Imported on first use, so that the command's help does not wait for NumPy and Numba.
_HOMES = {
    "bot": ("Bot", "Label"),
    "bulk": ("parse_stream",),
    "cluster": ("on_cluster",),
    "dispatch": ("select", "train"),
    "estimator": ("IntentClassifier",),
    "formats": ("read", "write"),
    "training": ("cross_validate", "evaluate"),
    "selection.discovery": ("discover",),
    "model": ("Model", "load"),
}

__all__ = [
    "UNKNOWN",
    "Bot",
    "Concept",
    "ConflictError",
    "Corpus",
    "DataError",
    "EncoderError",
    "IntentClassifier",
    "Label",
    "MissingError",
    "Model",
    "ModelError",
    "OptionError",
    "Parse",
    "SaysoError",
    "Slot",
    "StoreError",
    "UnavailableError",
    "Utterance",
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
