"""Training: evidence in, model out."""

from sayso.training.settings import Options
from sayso.training.training import train
from sayso.training.validation import cross_validate, evaluate

__all__ = ["Options", "cross_validate", "evaluate", "train"]
