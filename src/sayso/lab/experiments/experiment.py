"""What an experiment has to say for the runner to run it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Row
from sayso.lab.experiments.study import Study

type Job = Callable[[], Iterable[Row]]
"""A `partial` of a top-level function, which draws all its randomness from a seed it is given."""


@dataclass(frozen=True)
class Experiment(ABC):
    """A subclass's docstring is its help, and its fields, made by `setting`, are its options."""

    title: ClassVar[str]
    runs: ClassVar[int] = 5
    ignores: ClassVar[tuple[str, ...]] = ("error_budget", "intent_budgets", "traffic_sample")
    """The options of `train` that it sets itself, or that change nothing it measures."""

    @abstractmethod
    def jobs(self, study: Study) -> Iterable[Job]:
        """The work, best with the longest first. Raises `DataError` if the rows do not suit."""

    @abstractmethod
    def charts(self) -> Sequence[Chart]:
        """Every plot that it can draw. One whose measure is in no row is left out."""

    @abstractmethod
    def findings(self, rows: Sequence[Row]) -> Iterable[str]:
        """A few sentences, computed from the rows."""


def setting(default: Any, parse: Callable[[str], Any], example: str, help: str) -> Any:
    """A field whose value `parse` reads from text such as `example`, or raises `ValueError`."""
    return field(default=default, metadata={"parse": parse, "example": example, "help": help})


def whole_numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(",")))
