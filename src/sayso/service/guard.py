"""Who may call what, and how much they may send. A path not listed needs the admin token."""

import hmac
import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal
from urllib.parse import urlsplit

import orjson
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso.service.faults import Refusal, failure

MAX_BODY = 2 << 20
MAX_AUDIO = 25 << 20

_OPEN = re.compile(
    r"/|/admin|/health|/version|/openapi\.json|/admin/(sign-in|static/(base\.css|icon\.svg))"
)
_SIGNED = re.compile(r"/phone(/[\w/-]*)?")  # the webhook checks its sender's signature itself
_RASA = re.compile(r"/model/parse|/status")
_CALLS = re.compile(
    r"/parse(/batch|/audio)?|/metrics|/turns/.+/feedback|/dialogues/.+/(outcome|turns)"
    r"|/v1/(chat/completions|models)"
)
_PROXIED = ("forwarded", "x-forwarded-for", "x-real-ip")

Level = Literal["open", "signed", "calls", "admin"]


@dataclass(frozen=True)
class AccessTokens:
    admin: str
    parsing: str | None = None

    @cached_property
    def cookie(self) -> tuple[str, str]:
        """Its name differs from bot to bot, since a browser shares cookies among ports."""
        digest = hmac.new(self.admin.encode(), b"page", "sha256").hexdigest()
        return f"sayso-{digest[:8]}", digest[8:]

    def signed_in(self, request: Request) -> bool:
        return same(request.cookies.get(self.cookie[0]), self.cookie[1])


def same(given: object, token: str | None) -> bool:
    if not (isinstance(given, str) and token):
        return False
    return hmac.compare_digest(given.encode(errors="replace"), token.encode())


@lru_cache(64)
def is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    return False


def level_of(method: str, path: str) -> Level:
    if method in ("GET", "HEAD", "POST"):
        if _CALLS.fullmatch(path) or _RASA.fullmatch(path):
            return "calls"
        if _OPEN.fullmatch(path):
            return "open"
        if _SIGNED.fullmatch(path):
            return "signed"
    return "admin"


class Guard:
    def __init__(self, app: ASGIApp, tokens: AccessTokens) -> None:
        self._app, self._tokens = app, tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, path = Request(scope, receive), scope["path"]
        level = level_of(scope["method"], path)
        try:
            _check_site(request, level)
            if path != "/model/parse":
                self._check_token(request, level, b"")
            body = await _body(request, MAX_AUDIO if path == "/parse/audio" else MAX_BODY)
            if path == "/model/parse":  # Rasa's token may be in the body
                self._check_token(request, level, body)
        except Refusal as refusal:
            if (refusal.status, scope["method"], path) == (401, "GET", "/admin/"):
                await self._app({**scope, "path": "/admin/sign-in"}, receive, send)
                return
            await failure(request, refusal.status, refusal.cause)(scope, receive, send)
            return
        except ClientDisconnect:
            return
        if body and level != "signed" and path != "/parse/audio":
            # `curl -d` calls JSON a form. Other sites are already shut out, so the name is moot.
            others = [pair for pair in scope["headers"] if pair[0] != b"content-type"]
            scope["headers"] = [*others, (b"content-type", b"application/json")]
        messages: list[Message] = [{"type": "http.request", "body": body}]

        async def again() -> Message:
            return messages.pop() if messages else await receive()

        await self._app(scope, again, send)

    def _check_token(self, request: Request, level: Level, body: bytes) -> None:
        tokens = self._tokens
        if level in ("open", "signed"):
            return
        if level == "calls" and tokens.parsing is None and _is_local(request):
            return
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        given: list[object] = [bearer.strip()] if scheme.lower() == "bearer" else []
        if level == "calls" and _RASA.fullmatch(request.scope["path"]):
            given.append(request.query_params.get("token"))
            with suppress(ValueError, AttributeError):
                given.append(orjson.loads(body).get("token"))
        allowed = [tokens.admin, tokens.parsing] if level == "calls" else [tokens.admin]
        if any(same(offered, token) for offered in given for token in allowed):
            return
        if tokens.signed_in(request):
            return
        header = "`Authorization: Bearer TOKEN`"
        if level == "admin":
            where = "It is in the bot's .sayso/admin-token, unless SAYSO_ADMIN_TOKEN is set"
            raise Refusal(401, f"this needs the admin token, as {header}. {where}.")
        if tokens.parsing:
            raise Refusal(401, f"this needs the parsing token, as {header}.")
        raise Refusal(401, "only this machine may call, as localhost, until SAYSO_TOKEN is set.")


def _is_local(request: Request) -> bool:
    """The name counts too: a stranger's page can have its own name point to this machine."""
    if any(name in request.headers for name in _PROXIED):
        return False
    client = request.scope.get("client")
    host = request.headers.get("host", "localhost")
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return client is not None and is_loopback(client[0]) and is_loopback(name.lower())


def _check_site(request: Request, level: Level) -> None:
    """A browser says which site sent it. Another site may link to the page, and no more."""
    headers = request.headers
    site, origin = headers.get("sec-fetch-site"), headers.get("origin")
    if site in ("same-origin", "none") or (site is None and origin is None):
        return
    with suppress(ValueError):
        if site is None and urlsplit(origin or "").netloc == headers.get("host"):
            return
    linked = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    if not (linked and (level == "open" or request.scope["path"] == "/admin/")):
        raise Refusal(403, "requests from other sites are refused.")


async def _body(request: Request, most: int) -> bytes:
    declared, body = request.headers.get("content-length", "0"), bytearray()
    if not declared.isdecimal() or int(declared[:20]) <= most:
        async for part in request.stream():
            body += part
            if len(body) > most:
                break
        else:
            return bytes(body)
    raise Refusal(413, f"the body is over {most >> 20} MB, which is the limit.")
