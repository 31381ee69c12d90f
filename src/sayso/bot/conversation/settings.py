"""The `[conversation]` section of a bot's settings."""

from functools import partial
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from sayso.formats.fulfilments import LONGEST_SPEECH

ROUTING_PROMPTS = (
    "ask",
    "again",
    "confirm",
    "second",
    "keys",
    "transfer",
    "person",
    "hold",
    "closed",
)
"""All that a bot needs if it only transfers calls."""


def _speech(given: str) -> str:
    given = " ".join(given.split())
    if not 0 < len(given) <= LONGEST_SPEECH or not given.isprintable():
        raise ValueError(f"give 1 to {LONGEST_SPEECH:,} characters of plain text")
    return given


def _naming(placeholder: str, what: str, given: str) -> str:
    if placeholder not in given:
        raise ValueError(f"put {placeholder} where {what} to be named")
    return given


Spoken = Annotated[str, AfterValidator(_speech)]
_About = Annotated[Spoken, AfterValidator(partial(_naming, "{about}", "the request is"))]
_Values = Annotated[Spoken, AfterValidator(partial(_naming, "{values}", "the values are"))]


class Prompts(BaseModel):
    """What is left out has the default of the bot's language. `DefaultPrompts` explains each."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    ask: Spoken | None = None
    again: Spoken | None = None
    confirm: _About | None = None
    second: _About | None = None
    keys: Spoken | None = None
    transfer: _About | None = None
    person: Spoken | None = None
    hold: Spoken | None = None
    closed: Spoken | None = None
    sorry: Spoken | None = None
    read_back: _Values | None = None
    change: Spoken | None = None
    which: _Values | None = None
    refused: Spoken | None = None
    offer: _Values | None = None
    failed: Spoken | None = None
    more: Spoken | None = None
    go_on: Spoken | None = None
    resume: _About | None = None
    wait: Spoken | None = None
    goodbye: Spoken | None = None


class Conversing(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    prompts: Prompts = Prompts()
    post_seconds: Annotated[float, Field(gt=0, le=60)] = 5
    """The time limit of a post, from its start to the end of its reply."""
