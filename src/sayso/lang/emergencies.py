"""The usual emergencies, of which a bot's few examples can name only some."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from sayso.lang.phrases import NO_MATCH


class Emergencies(NamedTuple):
    """Model-written sentences. Without them, a priority intent has only its own examples."""

    kinds: Mapping[str, Sequence[str]] = MappingProxyType({})
    """A priority intent whose examples are of one of these kinds learns all of that kind."""
    routine: Sequence[str] = ()
    """Sentences on the same subjects that are no emergency."""
    breaks: str = NO_MATCH
    """What parts two statements, as in `NegationCues`. Each is looked at for an emergency."""


def sentences(listed: str) -> list[str]:
    """Those that a `|` or a line break parts."""
    return [sentence.strip() for sentence in listed.strip().replace("\n", "|").split("|")]
