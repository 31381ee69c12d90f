"""How Sayso's figure stands to a peer's."""

import math
from typing import Literal, NamedTuple

from benchmarks.comparison import Measure
from benchmarks.results import Result, Section

LEVEL_RATIO = 1.05
LEVEL_POINTS = 0.5


class Difference(NamedTuple):
    outcome: Literal["better", "level", "worse"]
    margin: str = ""

    def __str__(self) -> str:
        return f"{self.margin} {self.outcome}".strip()


def peers_of(result: Result, section: Section) -> list[Result]:
    """Those that this set-up of Sayso is compared with, and that have figures."""
    return [peer for peer in section.results if peer.figures and result.name in peer.against]


def difference_of(measure: Measure, result: Result, peer: Result) -> Difference | None:
    if not measure.better or measure.key not in result.figures or measure.key not in peer.figures:
        return None
    ours, theirs = result.figures[measure.key], peer.figures[measure.key]
    if ours is None or theirs is None:
        return None if ours is theirs else Difference("worse" if ours is None else "better")
    outcome = "better" if (ours > theirs) == (measure.better == "higher") else "worse"
    low, high = sorted((ours, theirs))
    if measure.unit == "%":
        level, margin = high - low < LEVEL_POINTS, f"{high - low:.1f} points"
    else:
        level, margin = high <= LEVEL_RATIO * low, f"{number(high / low, 2)}×" if low else ""
    return Difference("level") if level else Difference(outcome, margin)


def shown(value: float | None, measure: Measure) -> str:
    if value is None:
        return "not reached"
    if measure.unit == "%":
        return f"{value:.1f}%"
    return f"{value:,}" if not measure.unit else f"{number(value, 3)} {measure.unit}"


def number(value: float, digits: int) -> str:
    """To that many significant digits, with no exponent."""
    rounded = float(f"{value:.{digits}g}")
    decimals = digits - 1 - math.floor(math.log10(rounded)) if rounded else 0
    return f"{rounded:,.{max(decimals, 0)}f}"
