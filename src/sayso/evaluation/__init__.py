"""Measures and reports, from rows and the parses that a model gave them."""

from sayso.evaluation.bounds import check_bounds
from sayso.evaluation.figures import Figure, NamedFigure, Score
from sayso.evaluation.intents import CalibrationBin, CoveragePoint
from sayso.evaluation.measurements import RowCounts
from sayso.evaluation.measures import measure
from sayso.evaluation.mistakes import Conflict, Confusion, ParsedRow
from sayso.evaluation.result import Evaluation
from sayso.evaluation.slots import SlotError

__all__ = [
    "CalibrationBin",
    "Conflict",
    "Confusion",
    "CoveragePoint",
    "Evaluation",
    "Figure",
    "NamedFigure",
    "ParsedRow",
    "RowCounts",
    "Score",
    "SlotError",
    "check_bounds",
    "measure",
]
