"""What a comparison is made of. Importing this needs only the standard library."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import distributions
from typing import Literal, NamedTuple

from benchmarks.job import Job

SAYSO = "Sayso"


class NotApplicable(Exception):
    """The corpus lacks what the comparison needs. The message completes "CORPUS has ..."."""


class Measure(NamedTuple):
    """A figure of `None` means "never reached", which is worse than any number."""

    key: str
    title: str
    unit: str
    better: Literal["higher", "lower"] | None
    """`None` for a figure that only explains the others."""
    plotted: bool = False


class Curve(NamedTuple):
    """Titles for the points that contenders give under `curve`."""

    x: str
    y: str


class Step:
    """A call of `function(job, *arguments)` in a fresh process. It returns figures, or nothing."""

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self.target = f"{function.__module__}:{function.__name__}"
        self.arguments = arguments


@dataclass(frozen=True)
class Contender:
    name: str
    setup: str
    steps: Sequence[Step]
    packages: Sequence[str] = ()
    """Those whose versions the page gives."""
    against: Sequence[str] = (SAYSO,)
    """The set-ups of Sayso that this peer is compared with; none for Sayso itself."""
    python: str | None = None
    absent: str | None = None
    """Why it cannot be run, if that is known beforehand."""

    @property
    def interpreter(self) -> str:
        return self.python or sys.executable

    def why_not(self) -> str | None:
        if self.absent or self.python:
            return self.absent
        missing = (name for name in self.packages if not any(distributions(name=name)))
        return next((f"{name} is not installed" for name in missing), None)


def ours(setup: str, *steps: Step, name: str = SAYSO) -> Contender:
    return Contender(name, setup, steps, against=())


@dataclass(frozen=True)
class PeerComparison:
    name: str
    title: str
    peers: str
    prepare: Callable[[Job], str]
    """Leaves the contenders their files and describes the method, or raises `NotApplicable`."""
    contenders: Callable[[Job], Sequence[Contender]]
    measures: Sequence[Measure]
    curve: Curve | None = None
    needs_corpus: bool = True


def duration(key: str, title: str, plotted: bool = False) -> tuple[Measure, Measure]:
    """The two figures of `Timed.figures`."""
    return (
        Measure(key, title, "s", "lower"),
        Measure(f"{key}_cpu", f"{title}, CPU time", "s", "lower", plotted),
    )


def rate(key: str, title: str) -> tuple[Measure, Measure]:
    """The two figures of `Timed.rates`."""
    return (
        Measure(key, title, "rows/s", "higher", plotted=True),
        Measure(f"{key}_cpu", f"{title}, per CPU second", "rows", "higher"),
    )


ACCURACY = Measure("accuracy", "Accuracy", "%", "higher", plotted=True)
MEMORY = Measure("memory", "Peak memory", "MB", "lower")
TRAINING = duration("training", "Training", plotted=True)
