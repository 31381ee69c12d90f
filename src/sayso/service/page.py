"""The page, and signing in to it."""

import asyncio
import html
from importlib.metadata import version
from pathlib import Path
from string import Template
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, PlainTextResponse, RedirectResponse

from sayso.errors import MissingError
from sayso.service.faults import Refusal
from sayso.service.guard import same
from sayso.service.parts import parts_of
from sayso.utterance import DAY

router = APIRouter(include_in_schema=False)

_STATIC = Path(__file__).parent / "static"
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "Referrer-Policy": "same-origin",  # with no-referrer, the form would be sent from origin "null"
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_SIGNED_IN_FOR = 30 * DAY
_STALE_LINK = "That link was used, has expired, or is another bot’s."


@router.get("/")
def root(request: Request) -> Response:
    if _is_browser(request):
        return RedirectResponse("admin/")
    return PlainTextResponse(f"Hello from Sayso: {version('sayso')}")


@router.get("/admin/sign-in")
def sign_in_page(request: Request, code: str = "") -> Response:
    """Only the button uses up a link, since chat programs and browsers fetch links unasked."""
    bot, _, tokens = parts_of(request)
    if tokens.signed_in(request):
        return RedirectResponse("./", 303, _HEADERS)
    if bot.access.is_current(code):
        return HTMLResponse(_filled("link.html", code=code), headers=_HEADERS)
    return _refusal(request, _STALE_LINK if code else "")


@router.post("/admin/sign-in")
async def sign_in(request: Request) -> Response:
    """Swaps a link's code, or the admin token, for a cookie."""
    parts = parts_of(request)
    fields = dict(parse_qsl((await request.body()).decode(errors="replace")))
    if "code" in fields:
        if not await asyncio.to_thread(parts.bot.access.redeem, fields["code"]):
            return _refusal(request, _STALE_LINK)
    elif not same(fields.get("token", "").strip(), parts.tokens.admin):
        return _refusal(request, "That is not this bot’s admin token.")
    response = RedirectResponse("./", 303, _HEADERS)
    secure = request.headers.get("x-forwarded-proto", request.url.scheme) == "https"
    response.set_cookie(
        *parts.tokens.cookie, _SIGNED_IN_FOR, httponly=True, secure=secure, samesite="lax"
    )
    return response


def _refusal(request: Request, fault: str) -> Response:
    if not _is_browser(request):
        raise Refusal(401, f"{fault} Open a link from `sayso link BOT` in a browser.".strip())
    headers = _HEADERS | {"WWW-Authenticate": "Bearer"}
    return HTMLResponse(_filled("sign-in.html", fault=fault), 401, headers)


def _filled(name: str, **fields: str) -> str:
    template = Template((_STATIC / name).read_text("utf-8"))
    return template.substitute({key: html.escape(text) for key, text in fields.items()})


def _is_browser(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


@router.get("/admin")
def page_without_slash() -> Response:
    return RedirectResponse("admin/")


@router.get("/admin/")
def page() -> Response:
    return static("index.html")


@router.get("/admin/static/{name}")
def static(name: str) -> Response:
    path = next((path for path in _STATIC.iterdir() if path.name == name), None)
    if path is None:
        raise MissingError("there is no such file.")
    return FileResponse(path, headers=_HEADERS, media_type=_TYPES.get(path.suffix))
