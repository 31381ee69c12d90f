"""Training: evidence in, model out."""

from typing import TYPE_CHECKING

from sayso.lazy import on_first_use
from sayso.training.evidence import as_corpus
from sayso.training.folds import wordings
from sayso.training.pool import superseded
from sayso.training.training import train
from sayso.training.validation import cross_validate, evaluate

if TYPE_CHECKING:
    from sayso.training.adaptation import (
        Pair,
        build_pair,
        check_held_out,
        compare,
        options_like,
        with_concepts_of,
    )

# Imported on first use, so that work on text pays nothing for speech.
_HOMES = {
    "adaptation": (
        "Pair",
        "build_pair",
        "check_held_out",
        "compare",
        "options_like",
        "with_concepts_of",
    )
}

__all__ = [
    "Pair",
    "as_corpus",
    "build_pair",
    "check_held_out",
    "compare",
    "cross_validate",
    "evaluate",
    "options_like",
    "superseded",
    "train",
    "with_concepts_of",
    "wordings",
]

if not TYPE_CHECKING:
    __getattr__ = on_first_use(__name__, _HOMES)
