"""A trained model: normalisation, rules, intent, slots and the decision."""

from sayso.intents.calibrator import Predictions
from sayso.model.explanation import Explanation, Neighbour, Word
from sayso.model.file import is_model_file
from sayso.model.model import Model, load, pipeline_of, with_parts
from sayso.model.parses import Extras, Parses, parse_to_row, slots_to_rows

__all__ = [
    "Explanation",
    "Extras",
    "Model",
    "Neighbour",
    "Parses",
    "Predictions",
    "Word",
    "is_model_file",
    "load",
    "parse_to_row",
    "pipeline_of",
    "slots_to_rows",
    "with_parts",
]
