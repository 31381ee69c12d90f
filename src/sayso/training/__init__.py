"""Training: evidence in, model out."""

from sayso.training.training import train
from sayso.training.validation import cross_validate, evaluate

__all__ = ["cross_validate", "evaluate", "train"]
