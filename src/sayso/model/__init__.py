"""A trained model: normalisation, rules, intent, slots and the decision."""

from sayso.model.explanation import Explanation
from sayso.model.model import Model, load, pipeline_of, with_parts
from sayso.model.parses import Parses

__all__ = ["Explanation", "Model", "Parses", "load", "pipeline_of", "with_parts"]
