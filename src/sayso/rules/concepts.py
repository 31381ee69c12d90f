"""The one place where a dictionary's concepts are gathered, from data, rules and `values`."""

import os
from collections.abc import Iterable, Mapping

from sayso.corpus import Concept
from sayso.formats.dictionary import concepts_of_mapping, read_dictionary
from sayso.rules.source import RuleSource
from sayso.settings import Values


def gather_concepts(
    of_data: Iterable[Concept],
    rules: RuleSource | None,
    values: Values | None,
) -> list[Concept]:
    """Where a name recurs, the rules' list replaces the data's, and `values` replaces both."""
    if isinstance(values, str | os.PathLike):
        values = read_dictionary(values) if values else ()
    elif isinstance(values, Mapping):
        values = concepts_of_mapping(values) if values else ()
    every = (*of_data, *(rules.concepts if rules else ()), *(values or ()))
    return list({concept.name: concept for concept in every}.values())
