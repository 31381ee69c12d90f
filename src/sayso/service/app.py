"""Puts the service together, and runs it."""

import gc
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

import uvicorn
from fastapi import FastAPI
from threadpoolctl import threadpool_limits

from sayso.bot import Bot
from sayso.errors import OptionError
from sayso.service import admin, calls, chat, labelling, metrics, page, rasa
from sayso.service.audio import audio_router
from sayso.service.faults import handle_faults
from sayso.service.guard import AccessTokens, Guard, is_loopback, level_of
from sayso.service.line import Line
from sayso.service.parts import Parts
from sayso.service.phone import phone_router
from sayso.service.replies import FAULTS

_SWITCH = 0.0005  # seconds; a thread back from the encoder should not wait long for its turn
# A load balancer must be the one to close an idle connection, or it may send a request into one
# that is closing. Most wait 60 seconds, and Google's waits 600.
_KEEP_ALIVE = 620


def create_app(bot: Bot) -> FastAPI:
    """Loads the live version, and trains the first if there is none."""
    tokens = AccessTokens(bot.access.admin_token, bot.access.parsing_token)
    if tokens.admin == tokens.parsing:
        raise OptionError("SAYSO_TOKEN is the same as the admin token. Give each its own.")
    line, supervisor = Line(bot), bot.supervisor

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        supervisor.start()
        yield
        line.close()
        bot.close()

    app = FastAPI(
        title="Sayso",
        version=version("sayso"),
        lifespan=lifespan,
        responses=FAULTS,
        docs_url=None,  # those pages load their scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        # It would follow OTEL variables, and export paths that hold callers' numbers.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.parts = Parts(bot, line, tokens)
    app.state.registry = metrics.new_registry(line)
    for module in calls, chat, rasa, metrics, labelling, admin, page:
        app.include_router(module.router)
    app.include_router(audio_router(line))
    if bot.settings.phone:
        app.include_router(phone_router(line, bot.settings.phone))
    handle_faults(app)
    app.add_middleware(Guard, tokens)
    app.add_middleware(metrics.Timing, app.state.registry)
    _describe_tokens(app)
    try:
        supervisor.prepare()
    except BaseException:
        supervisor.stop()
        raise
    return app


def _describe_tokens(app: FastAPI) -> None:
    plain = app.openapi

    def openapi() -> dict[str, Any]:
        schema = plain()
        bearer = {"type": "http", "scheme": "bearer"}
        schema["components"]["securitySchemes"] = {"admin": bearer, "parsing": bearer}
        needs: dict[str, list[dict[str, list[str]]]] = {
            "admin": [{"admin": []}],
            "calls": [{"parsing": []}, {"admin": []}, {}],
        }
        for path, operations in schema["paths"].items():
            for method, operation in operations.items():
                operation["security"] = needs.get(level_of(method.upper(), path), [])
        return schema

    app.openapi = openapi  # type: ignore[method-assign]


def serve(bot: Bot, host: str, port: int, ready: Callable[[str, str], None]) -> None:
    """`ready` is given the service's address, and a link that signs in to its page."""
    if not is_loopback(host) and bot.access.parsing_token is None:
        raise OptionError(
            f"--host {host} would let other machines in. "
            "First set SAYSO_TOKEN to a long secret, for your voice bot to send."
        )
    with _bound(host, port) as listener:
        app = create_app(bot)
        name = f"[{host}]" if ":" in host else host
        name = "localhost" if host in ("0.0.0.0", "::") else name
        address = f"http://{name}:{listener.getsockname()[1]}"
        sys.setswitchinterval(_SWITCH)
        threadpool_limits(1)  # the cores are for other requests, and idle BLAS threads spin
        gc.freeze()  # or each full collection would walk through every library
        config = server_config(app)
        listener.listen(config.backlog)
        bot.access.served_at(address)
        ready(address, bot.access.link(address))
        uvicorn.Server(config).run([listener])


def server_config(app: FastAPI) -> uvicorn.Config:
    # No access log: a path may hold a caller's number, and Rasa puts its token in the query.
    return uvicorn.Config(
        app,
        access_log=False,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=_KEEP_ALIVE,
        timeout_graceful_shutdown=10,
    )


def _bound(host: str, port: int) -> socket.socket:
    """Before any training, so that a port in use is known at once."""
    listener = socket.socket(
        socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP
    )
    try:
        if sys.platform != "win32":  # there it would let two programs share a port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise OptionError(
            f"cannot listen on {host}:{port}: {error.strerror}. Give another --port or --host."
        ) from None
    return listener
