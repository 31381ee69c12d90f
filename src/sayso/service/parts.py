"""What every route can reach."""

from typing import Any, NamedTuple

import orjson
from starlette.requests import Request
from starlette.responses import Response

from sayso.bot import Bot
from sayso.service.guard import AccessTokens
from sayso.service.line import Line


class Parts(NamedTuple):
    bot: Bot
    line: Line
    tokens: AccessTokens


def parts_of(request: Request) -> Parts:
    return request.app.state.parts


def as_json(content: Any, status: int = 200) -> Response:
    """For replies that are already plain data, which FastAPI would walk through once more."""
    return Response(orjson.dumps(content), status, media_type="application/json")
