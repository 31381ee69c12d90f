"""The role that every intent classifier fills."""

from __future__ import annotations

from typing import Any, NamedTuple, Protocol, Self

from sayso.compiled import Array
from sayso.features.batch import Batch


class Targets(NamedTuple):
    """How much each row speaks for and against each column; float32, of shape (rows, columns).

    A column is an intent, the reject, or a part of an intent's name, so a row may speak for
    several. A label is 1 towards its own columns and 1 against the others. A caller's "no" is 1
    against one column and says nothing of the rest. A column may have no row on one side.
    """

    towards: Array
    against: Array


class Classifier(Protocol):
    """One two-way scorer per column. Calibration and the reject are built on top."""

    @classmethod
    def fit(cls, batch: Batch, targets: Targets, seed: int = 0) -> Self: ...

    def scores(self, batch: Batch) -> Array:
        """Float32, of shape (rows, columns); a row's scores never depend on the other rows."""
        ...

    def state(self) -> dict[str, Any]: ...

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Self: ...
