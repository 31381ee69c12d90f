"""What a recogniser needs to be told of a language, in its hints and its language model."""

from collections.abc import Mapping
from typing import NamedTuple

from sayso.lang.phrases import NO_MATCH


class SpeechForms(NamedTuple):
    spoken_types: Mapping[str, str] = {}
    """For a spoken type, enough ways to say it for its words to be heard, joined by `|`.

    {n}, {hour}, {minute}, {day}, {month} and {weekday} are drawn at random, and digits are then
    spelled out. Numbers, years, digits and codes need no entry.
    """
    clitics: str = NO_MATCH
    """A pattern for what to take off a written word before asking how common it is: "l'", "'s"."""
    contracted_endings: Mapping[str, str] = {}
    """Endings as typed without an apostrophe, and as a pronouncing dictionary has them."""
    sphinx_model: str | None = None
    """The model for this language that comes with PocketSphinx."""
