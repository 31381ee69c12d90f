"""How a description speaks of the caller, so that it can be turned into what a caller says."""

from collections.abc import Mapping
from typing import NamedTuple


class DescriptionRules(NamedTuple):
    """Without this table, a description is learnt as it is written."""

    first_person: Mapping[str, str]
    """Patterns and their replacements, applied in order to whole words, whatever their case."""
