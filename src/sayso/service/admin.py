"""The routes for running a bot: its figures, versions, export and erasure."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain, islice
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse

from sayso.service import admin_replies as replies
from sayso.service import bodies
from sayso.service.parts import parts_of

router = APIRouter(tags=["admin"])

_SWEEP_PATIENCE = 30  # seconds


@router.get("/admin/overview", response_model=replies.OverviewReply)
def overview(request: Request, days: Annotated[int, Query(ge=1, le=366)] = 30) -> dict[str, Any]:
    """The bot's state, and its counts over the last days."""
    bot = parts_of(request).bot
    now, history = bot.overview(), bot.history(days)
    return {
        "bot": bot.name,
        "language": bot.language,
        "version": now.version,
        "caution": now.caution,
        "promotion": bot.settings.retraining.promotion,
        "automatic": bot.settings.retraining.automatic,
        "speech": bot.settings.speech is not None,
        "working": bot.supervisor.job or next(iter(now.due), None),
        "trouble": bot.supervisor.trouble,
        "evidence": {"new": now.new_evidence, "needed": now.needed_evidence},
        "queue": now.queue,
        "clusters": now.clusters,
        "drift": {
            name: {"rising": trend.rising, "recent": trend.recent._asdict()}
            | {"earlier": trend.earlier._asdict()}
            for name, trend in now.drift.items()
        },
        "budget": bot.budget() if bot.live else None,
        "totals": history.totals,
        "step": history.step,
        "series": [{"time": start, "counts": counts} for start, counts in history.periods.items()],
    }


@router.get(
    "/admin/versions", response_model=replies.VersionsReply, response_model_exclude_unset=True
)
def list_versions(
    request: Request, before: Annotated[int | None, Query(ge=1, lt=10**9)] = None
) -> dict[str, Any]:
    """The newest fifty, each with its report and its counts while live."""
    return {"versions": list(map(vars, parts_of(request).bot.versions.newest(before=before)))}


@router.get(
    "/admin/versions/{number}",
    response_model=replies.VersionWithChanges,
    response_model_exclude_unset=True,
)
def show_version(request: Request, number: bodies.NumberInPath) -> dict[str, Any]:
    """One version, with the turns that it answers otherwise, and those it was blocked for."""
    versions = parts_of(request).bot.versions
    changes = [turn._asdict() for turn in versions.changes(number)]
    harmed = [
        harm._asdict() | {"turns": [turn._asdict() for turn in harm.turns]}
        for harm in versions.harmed(number)
    ]
    return vars(versions.find(number)) | {"changes": changes, "harmed": harmed}


@router.post("/admin/versions/{number}/promote", response_model=replies.LiveReply)
def promote(request: Request, number: bodies.NumberInPath) -> dict[str, int]:
    """Make a version live, whatever the gate said. This also lifts a rollback."""
    return {"version": parts_of(request).bot.promote(number).number}


@router.post("/admin/rollback", response_model=replies.LiveReply)
def rollback(request: Request, body: bodies.Rollback | None = None) -> dict[str, int]:
    """Go back one version, or `to` another. Later versions wait until somebody promotes one."""
    return {"version": parts_of(request).bot.rollback(body.to if body else None).number}


@router.post("/admin/retrain", status_code=202, response_model=replies.Requested)
def retrain(request: Request) -> dict[str, bool]:
    """Ask for a retraining. One replica takes it up."""
    parts_of(request).bot.request_retraining()
    return {"requested": True}


class _Lines(StreamingResponse):
    media_type = "application/x-ndjson"


@router.get("/admin/export", response_class=_Lines)
def export(request: Request) -> _Lines:
    """Every stored turn, as JSON Lines that `train` reads."""
    rows = parts_of(request).bot.export()

    def block() -> bytes:
        return b"".join(orjson.dumps(row) + b"\n" for row in islice(rows, 500))

    blocks: Iterator[bytes] = chain([block()], iter(block, b""))  # a store that is down fails here
    return _Lines(blocks, headers={"Content-Disposition": 'attachment; filename="turns.jsonl"'})


@router.delete("/turns", response_model=replies.Erased)
def erase_old(request: Request, before: datetime) -> dict[str, Any]:
    """Erase the turns older than a moment, which is in UTC unless it says otherwise."""
    return _erase(request, before=before)


@router.delete("/turns/{id:path}", response_model=replies.Erased)
def erase_turn(request: Request, id: bodies.NameInPath) -> dict[str, Any]:
    return _erase(request, turn=id)


@router.delete("/dialogues/{id:path}", response_model=replies.Erased)
def erase_dialogue(request: Request, id: bodies.NameInPath) -> dict[str, Any]:
    """`swept` is false if models are still being cleared; that goes on by itself."""
    return _erase(request, dialogue=id)


def _erase(request: Request, **which: Any) -> dict[str, Any]:
    bot = parts_of(request).bot
    count = bot.erase(**which, sweep=False)
    return {"erased": count, "swept": bot.supervisor.await_sweep(_SWEEP_PATIENCE)}
