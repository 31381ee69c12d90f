"""A trained model: rules, then intent, then slots, then the decision."""

from sayso.model.explanation import Explanation
from sayso.model.model import Model, load
from sayso.model.parses import Parses

__all__ = ["Explanation", "Model", "Parses", "load"]
