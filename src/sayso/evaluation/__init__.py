"""Measures and reports, from rows and the parses that a model gave them."""

from sayso.evaluation.figures import Figure, Score
from sayso.evaluation.measures import measure
from sayso.evaluation.result import Evaluation

__all__ = ["Evaluation", "Figure", "Score", "measure"]
