"""The `[phone]` section of a bot's settings."""

import re
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from sayso.bot.conversation.settings import Prompts, Spoken

PHONE_PATH = "/phone"


def is_number(address: str) -> bool:
    """A phone number with its country code, as E.164 writes it."""
    return re.fullmatch(r"\+[1-9][0-9]{6,14}", address) is not None


def _as_number(given: Any) -> str | None:
    # The 0 of "+44 (0)20 ..." is dialled only from within the country.
    number = re.sub(r"\(0\)|[\s().-]", "", given) if isinstance(given, str) else ""
    return number if is_number(number) else None


def _caller_id(given: Any) -> str:
    if number := _as_number(given):
        return number
    raise ValueError(
        'give, in quotes, one of your Twilio numbers with its country code, as in "+14155550100"'
    )


def to_destination(given: Any) -> str:
    is_sip = isinstance(given, str) and re.fullmatch(r"sip:\S{1,250}", given, re.IGNORECASE)
    if is_sip and given.isprintable():
        return given
    if number := _as_number(given):
        return number
    raise ValueError(
        'give, in quotes, a number with its country code, as in "+14155550100", or a SIP address, '
        'as in "sip:desk@example.com"'
    )


def _webhook(given: str) -> str:
    parts = urlsplit(given := given.strip())
    plain = re.fullmatch(r"[\w.:/~-]+", given, re.ASCII) and parts.port != 0
    if not (plain and parts.scheme in ("http", "https") and parts.hostname):
        raise ValueError(
            'give the address at which Twilio reaches this service, as in "https://bot.example.com"'
            ", with no password or query"
        )
    return parts._replace(
        path=parts.path.rstrip("/").removesuffix(PHONE_PATH) + PHONE_PATH
    ).geturl()


_Destination = Annotated[str, BeforeValidator(to_destination)]


class _PhoneSection(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Route(_PhoneSection):
    to: _Destination
    about: Spoken | None = None
    """What the caller hears it called. By default, the words of the intent's name."""


def _route(given: Any) -> Any:
    return given if isinstance(given, dict) else {"to": to_destination(given)}


class Phone(_PhoneSection):
    url: Annotated[str, AfterValidator(_webhook)]
    """Once read, the whole address of the webhook."""
    person: _Destination
    routes: dict[str, Annotated[Route, BeforeValidator(_route)]] = {}
    prompts: Prompts = Prompts()
    caller_id: Annotated[str, BeforeValidator(_caller_id)] | None = None
    """The number that every transfer shows, in place of the caller's."""
    voice: Spoken | None = None
    ring_seconds: Annotated[int, Field(ge=5, le=600)] = 30
