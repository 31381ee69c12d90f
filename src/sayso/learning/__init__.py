"""Training: evidence in, model out."""

from sayso.learning.settings import Options
from sayso.learning.training import train
from sayso.learning.validation import cross_validate, evaluate

__all__ = ["Options", "cross_validate", "evaluate", "train"]
