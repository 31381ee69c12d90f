"""Posts a request to the bot's own URL, signed as Standard Webhooks lays down."""

import base64
import hmac
import json
import logging
import time
from collections.abc import Mapping
from functools import cache
from ssl import SSLContext
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

import httpx
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from sayso.bot.access import signing_key
from sayso.bot.conversation.deadline import within
from sayso.corpus import Fulfilment
from sayso.dialogue import PostReply
from sayso.formats.fulfilments import LONGEST_SPEECH

_LARGEST_REPLY = 64 << 10  # bytes
_MOST_OFFERS = 10
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")

_Words = Annotated[str, Field(min_length=1, max_length=LONGEST_SPEECH)]

log = logging.getLogger("sayso")


class _PostFailure(Exception):
    """Its message holds nothing of the reply, which may quote the caller."""


class _ReplyBody(BaseModel):
    """An unknown key is refused: it may be a misspelt refusal, or an error."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    say: _Words | None = None
    refuse: str | None = None
    offer: Annotated[
        list[_Words | int | float | dict[str, Any]], Field(max_length=_MOST_OFFERS)
    ] = []
    transfer: _Words | None = None

    @field_validator("say", "transfer")
    @classmethod
    def _plain(cls, words: str | None) -> str | None:
        return words and " ".join("".join(c if c.isprintable() else " " for c in words).split())

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.transfer if self.refuse is not None else self.offer:
            raise ValueError("`offer` goes with `refuse`, and `transfer` does not")
        return self


def post(
    fulfilment: Fulfilment, body: Mapping[str, Any], key: str, secret: str, seconds: float
) -> PostReply | None:
    """None if it is not known that the request was served or refused. The log then says why."""
    url, content = fulfilment.post or "", json.dumps(body).encode()
    headers = {"Content-Type": "application/json", "Idempotency-Key": key}
    headers |= _signed(content, key, secret)
    try:
        return _read(within(seconds, lambda: _send(url, content, headers, seconds)), fulfilment)
    except TimeoutError, httpx.TimeoutException:
        cause = f"it took over {seconds:g} s"
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        cause = type(error).__name__
    except _PostFailure as error:
        cause = str(error)
    log.warning(
        "The post %s for %s failed, so the caller goes to a person: %s.", key, body["intent"], cause
    )
    return None


def _signed(content: bytes, key: str, secret: str) -> dict[str, str]:
    now = str(int(time.time()))
    digest = hmac.digest(signing_key(secret), f"{key}.{now}.".encode() + content, "sha256")
    signature = f"v1,{base64.b64encode(digest).decode()}"
    return {"webhook-id": key, "webhook-timestamp": now, "webhook-signature": signature}


@cache
def _certificates() -> SSLContext:
    """Loading them takes longer than most posts."""
    return httpx.create_ssl_context()


def _send(url: str, content: bytes, headers: dict[str, str], seconds: float) -> bytes:
    deadline, body = time.monotonic() + seconds, bytearray()
    proxied = urlsplit(url).hostname not in _THIS_MACHINE
    with (
        httpx.Client(verify=_certificates(), timeout=seconds, trust_env=proxied) as client,
        client.stream("POST", url, content=content, headers=headers) as response,
    ):
        if not response.is_success:
            raise _PostFailure(f"its status is {response.status_code}")
        for part in response.iter_bytes():
            body += part
            if len(body) > _LARGEST_REPLY:
                raise _PostFailure(f"its reply is over {_LARGEST_REPLY >> 10} kB")
            if time.monotonic() > deadline:
                raise TimeoutError
    return bytes(body)


def _read(body: bytes, fulfilment: Fulfilment) -> PostReply:
    try:
        reply = _ReplyBody.model_validate_json(body.strip() or b"{}")
    except ValidationError as error:
        fault = error.errors()[0]
        where = f"`{str(fault['loc'][0])[:40]}` in its reply" if fault["loc"] else "its reply"
        raise _PostFailure(f"{where}: {fault['msg'].removeprefix('Value error, ')}") from None
    if reply.refuse is not None and reply.refuse not in fulfilment.collect:
        raise _PostFailure("`refuse` in its reply names no slot under `collect`")
    if not any((reply.say, reply.refuse, reply.transfer, fulfilment.say, fulfilment.transfer)):
        raise _PostFailure("neither its reply nor intents.yml has a `say`")
    return PostReply(reply.say, reply.refuse, reply.offer, reply.transfer)
