"""Every failure as a status and a sentence."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from sayso.errors import ConflictError, DataError, MissingError, OptionError, SaysoError

RASA_VERSION = "3.6.0"
"""The release of Rasa whose HTTP API is spoken here."""

_STATUSES = {DataError: 422, OptionError: 422, MissingError: 404, ConflictError: 409}
_RASA_PATHS = ("/model/parse", "/status")
_RASA_REASONS = {400: "BadRequest", 401: "NotAuthenticated", 403: "NotAuthorized", 409: "Conflict"}


class Refusal(Exception):
    def __init__(self, status: int, cause: str) -> None:
        self.status, self.cause = status, cause


def failure(request: Request, status: int, cause: str) -> Response:
    cause = cause.encode(errors="replace").decode()
    content: dict[str, Any] = {"error": cause}
    if request.scope["path"] in _RASA_PATHS:
        status = 400 if status == 422 else status
        reason = _RASA_REASONS.get(status, HTTPStatus(status).phrase)
        content |= {"version": RASA_VERSION, "status": "failure", "message": cause}
        content |= {"reason": reason, "details": {}, "help": None, "code": status}
    elif request.scope["path"].startswith("/v1/"):  # as OpenAI's clients expect it
        status = 400 if status == 422 else status
        kind = "invalid_request_error" if status < 500 else "server_error"
        content = {"error": {"message": cause, "type": kind, "param": None, "code": None}}
    headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
    return JSONResponse(content, status, headers.get(status))


def handle_faults(app: FastAPI) -> None:
    @app.exception_handler(SaysoError)
    async def foreseen(request: Request, error: SaysoError) -> Response:
        return failure(request, _STATUSES.get(type(error), 503), str(error))

    @app.exception_handler(Refusal)
    async def refused(request: Request, error: Refusal) -> Response:
        return failure(request, error.status, error.cause)

    @app.exception_handler(HTTPException)
    async def plain(request: Request, error: HTTPException) -> Response:
        causes = {
            400: "the body is not JSON in UTF-8, or is nested too deeply.",
            404: "there is no such path. /openapi.json lists them.",
            405: f"this path does not take {request.method}.",
        }
        response = failure(request, error.status_code, causes.get(error.status_code, error.detail))
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        return failure(request, 422, " ".join(map(_cause, error.errors()[:3])))


def _cause(fault: Any) -> str:
    if fault["type"] == "json_invalid":
        return f"the body is not JSON: {fault['ctx']['error']}, at character {fault['loc'][-1]}."
    key = ".".join(str(part)[:60] for part in fault["loc"][1:])
    if fault["type"] == "extra_forbidden":
        return f"`{key}` is not a key that this request takes."
    if fault["type"] == "string_pattern_mismatch":
        return f"`{key}` must not be blank or hold control characters."
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{f'`{key}`' if key else 'the body'}: {message}."
