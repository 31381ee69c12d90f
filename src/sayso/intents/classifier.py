"""The role that every intent classifier fills."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.options import check_name
from sayso.settings import CLASSIFIERS

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Targets(NamedTuple):
    """How much each row speaks for and against each column; float32, of shape (rows, columns).

    A column is an intent, the reject, or a part of an intent's name, so a row may speak for
    several. A label is 1 towards its own columns and 1 against the others. A caller's "no" is 1
    against one column and says nothing of the rest. A column may have no row on one side.
    """

    towards: Array
    against: Array

    @property
    def weights(self) -> Array:
        """How much each row counts, on average over the columns."""
        return (self.towards + self.against).mean(axis=1)

    def columns(self, part: slice = slice(None)) -> Targets:
        return Targets(*(np.ascontiguousarray(side[:, part]) for side in self))


class SparseTargets(NamedTuple):
    """Rows that speak for a few columns, and with what is left of their weight, against each.

    Many rows by many intents would not fit in memory, so `columns` spells out some at a time.
    """

    towards: csr_array
    weights: Array

    def columns(self, part: slice = slice(None)) -> Targets:
        towards = self.towards[:, part].toarray()
        return Targets(towards, np.maximum(self.weights[:, None] - towards, 0))


type AnyTargets = Targets | SparseTargets
_COLUMNS_AT_ONCE = 256


def column_blocks(targets: AnyTargets) -> list[slice]:
    """Columns are learnt apart, and the weights of so many stay in the processor's cache."""
    starts = range(0, targets.towards.shape[1], _COLUMNS_AT_ONCE)
    return [slice(first, first + _COLUMNS_AT_ONCE) for first in starts]


class ExpectedArray(NamedTuple):
    """An array of a loaded classifier, with the type and shape that it must have."""

    name: str
    array: Array
    dtype: str
    shape: tuple[int, ...]


class Classifier(Protocol):
    """One two-way scorer per column. Calibration and the reject are built on top."""

    scale: ClassVar[float]
    """Brings the scores to about -1 to 1, the range that calibration's priors are made for."""
    to_log_odds: ClassVar[float]
    """Brings them to rough log odds, where no rows can be held out to calibrate on."""
    calibration_rows: ClassVar[int]
    """How many rows are worth holding out, at the price of a fit for each fold."""
    baseline: ClassVar[bool]
    """A baseline stays as published: it gets no encoder unasked, and no unanswered traffic."""

    @classmethod
    def check_size(cls, rows: int, columns: int) -> None:
        """Raises a `DataError` if so much cannot be fitted."""

    @classmethod
    def fit(cls, batch: Batch, targets: AnyTargets, seed: int = 0) -> Self: ...

    def scores(self, batch: Batch) -> Array:
        """Float32, of shape (rows, columns); a row's scores never depend on the other rows."""
        ...

    def expected(self, columns: int) -> Iterator[ExpectedArray]:
        """Every array that `scores` reads, so that a damaged file is refused."""
        ...

    def state(self) -> dict[str, Any]: ...

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Self: ...


def classifier_named(name: str) -> type[Classifier]:
    check_name("classifier", name, CLASSIFIERS)
    return resolve_name(CLASSIFIERS[name])
