"""The figures of an evaluation and the detail behind them, apart from how they are shown."""

from dataclasses import dataclass
from typing import NamedTuple

from sayso.evaluation.figures import Figures, Score
from sayso.evaluation.intents import CalibrationBin, CoveragePoint
from sayso.evaluation.mistakes import Conflict, Confusion, ParsedRow
from sayso.evaluation.slots import SlotError


class RowCounts(NamedTuple):
    """`with_slots` counts the rows behind the slot figures."""

    rows: int
    in_scope: int
    out_of_scope: int
    unlabelled: int
    with_slots: int

    def __str__(self) -> str:
        kinds = {
            "in scope": self.in_scope,
            "out of scope": self.out_of_scope,
            "without an intent label": self.unlabelled,
        }
        parts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items() if count)
        return f"{self.rows:,} {'row' if self.rows == 1 else 'rows'}: {parts}"


@dataclass(frozen=True, kw_only=True, repr=False)
class Measurements(Figures):
    title: str
    language: str | None = None
    notes: tuple[str, ...]
    counts: RowCounts
    never_ranked: tuple[str, ...]
    """Intents of the rows that are in no parse's ranking."""
    intents: tuple[Score, ...] = ()
    reliability: tuple[CalibrationBin, ...] = ()
    coverage: tuple[CoveragePoint, ...] = ()
    confusions: tuple[Confusion, ...] = ()
    doubtful_labels: tuple[ParsedRow, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    slot_spans: tuple[Score, ...] = ()
    slot_values: tuple[Score, ...] = ()
    slot_errors: tuple[SlotError, ...] = ()
