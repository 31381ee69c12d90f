"""The routes for running a bot: its figures, versions, export and erasure."""

import time
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain, islice
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse

from sayso.bot import watching
from sayso.bot.store import clusters, counters, erasure, evidence, queue, renames, tallies, versions
from sayso.bot.store.versions import Caution
from sayso.bot.work import due, evidence_needed
from sayso.service import admin_replies as replies
from sayso.service import bodies
from sayso.service.parts import Parts, parts_of
from sayso.utterance import DAY

router = APIRouter(tags=["admin"])

_STEPS = (tallies.PERIOD, 3600, 6 * 3600, DAY, 7 * DAY)
_MOST_POINTS = 100
_LISTED = 50
_SWEEP_PATIENCE = 30  # seconds


@router.get("/admin/overview", response_model=replies.Overview)
def overview(request: Request, days: Annotated[int, Query(ge=1, le=366)] = 30) -> dict[str, Any]:
    """The bot's state, and its counts over the last days."""
    bot, _, supervisor, _ = parts_of(request)
    now = time.time()
    with bot.store.reading() as connection:
        state, live = counters.read(connection), versions.live_number(connection)
        since = max(now - days * DAY, tallies.first_time(connection) or now)
        step = next(step for step in _STEPS if (now - since) / step <= _MOST_POINTS)
        series = tallies.over_time(connection, since, step)
        trends, found = watching.drift(connection), clusters.listed(connection)
        waiting = queue.waiting(connection)
    return {
        "bot": bot.name,
        "language": bot.language,
        "version": live,
        "caution": Caution(state.caution).name.lower(),
        "promotion": bot.settings.retraining.promotion,
        "automatic": bot.settings.retraining.automatic,
        "speech": bot.settings.speech is not None,
        "working": supervisor.job or next(iter(due(bot)), None),
        "trouble": supervisor.trouble,
        "evidence": {"new": state.evidence - state.learnt, "needed": evidence_needed(bot, state)},
        "queue": waiting,
        "clusters": len(found),
        "drift": {
            name: {"rising": trend.rising, "recent": trend.recent._asdict()}
            | {"earlier": trend.earlier._asdict()}
            for name, trend in trends.items()
        },
        "totals": sum(series.values(), Counter()),
        "step": step,
        "series": [{"time": start, "counts": counts} for start, counts in series.items()],
    }


@router.get("/admin/versions", response_model=replies.Versions, response_model_exclude_unset=True)
def list_versions(
    request: Request, before: Annotated[int | None, Query(ge=1, lt=10**9)] = None
) -> dict[str, Any]:
    """The newest fifty, each with its report and its counts while live."""
    with parts_of(request).bot.store.reading() as connection:
        found = versions.newest(connection, _LISTED, before)
        counts = tallies.by_version(connection, [version.number for version in found])
    return {"versions": [_shown(version, counts[version.number]) for version in found]}


@router.get(
    "/admin/versions/{number}",
    response_model=replies.VersionWithChanges,
    response_model_exclude_unset=True,
)
def show_version(request: Request, number: bodies.NumberInPath) -> dict[str, Any]:
    """One version, with turns that it answers otherwise than the version it was compared with."""
    with parts_of(request).bot.store.reading() as connection:
        version = versions.find(connection, number)
        follow = renames.read(connection).at(version.named).follow
        counts = tallies.by_version(connection, [number])[number]
        changes = [
            {"id": own.id, "text": own.text, "before": follow(own.before)}
            | {"after": follow(own.after)}
            for own in versions.changes_of(connection, number)
        ]
    return _shown(version, counts) | {"changes": changes}


def _shown(version: versions.Version, counts: Counter[str]) -> dict[str, Any]:
    names = "number", "time", "status", "reason", "replaced", "watched", "report"
    shown = {name: getattr(version, name) for name in names}
    return shown | {"kept": bool(version.files), "counts": counts}


@router.post("/admin/versions/{number}/promote", response_model=replies.Live)
def promote(request: Request, number: bodies.NumberInPath) -> dict[str, int]:
    """Make a version live, whatever the gate said. This also lifts a rollback."""
    parts = parts_of(request)
    with parts.bot.store.writing() as connection:
        versions.promote(connection, number)
    parts.supervisor.follow()
    return {"version": number}


@router.post("/admin/rollback", response_model=replies.Live)
def rollback(request: Request, body: bodies.Rollback | None = None) -> dict[str, int]:
    """Go back one version, or `to` another. Later versions wait until somebody promotes one."""
    parts = parts_of(request)
    with parts.bot.store.writing() as connection:
        version = versions.roll_back(connection, to=body.to if body else None)
    parts.supervisor.follow()
    return {"version": version.number}


@router.post("/admin/retrain", status_code=202, response_model=replies.Requested)
def retrain(request: Request) -> dict[str, bool]:
    """Ask for a retraining. One replica takes it up."""
    with parts_of(request).bot.store.writing() as connection:
        counters.add(connection, "requested")
    return {"requested": True}


class _Lines(StreamingResponse):
    media_type = "application/x-ndjson"


@router.get("/admin/export", response_class=_Lines)
def export(request: Request) -> _Lines:
    """Every stored turn, as JSON Lines that `train` reads."""
    rows = evidence.export(parts_of(request).bot.store)

    def block() -> bytes:
        return b"".join(orjson.dumps(row) + b"\n" for row in islice(rows, 500))

    blocks: Iterator[bytes] = chain([block()], iter(block, b""))  # a store that is down fails here
    return _Lines(blocks, headers={"Content-Disposition": 'attachment; filename="turns.jsonl"'})


@router.delete("/turns", response_model=replies.Erased)
def erase_old(request: Request, before: datetime) -> dict[str, Any]:
    """Erase the turns older than a moment, which is in UTC unless it says otherwise."""
    parts, moment = parts_of(request), before.replace(tzinfo=before.tzinfo or UTC).timestamp()
    return _erased(parts, erasure.erase_before(parts.bot.store, moment))


@router.delete("/turns/{id:path}", response_model=replies.Erased)
def erase_turn(request: Request, id: bodies.NameInPath) -> dict[str, Any]:
    parts = parts_of(request)
    return _erased(parts, erasure.erase_turn(parts.bot.store, id))


@router.delete("/dialogues/{id:path}", response_model=replies.Erased)
def erase_dialogue(request: Request, id: bodies.NameInPath) -> dict[str, Any]:
    """`swept` is false if models are still being cleared; that goes on by itself."""
    parts = parts_of(request)
    return _erased(parts, erasure.erase_dialogue(parts.bot.store, id))


def _erased(parts: Parts, count: int) -> dict[str, Any]:
    wanted, deadline = parts.supervisor.follow().erasures, time.monotonic() + _SWEEP_PATIENCE
    while parts.supervisor.follow().swept < wanted and time.monotonic() < deadline:
        time.sleep(0.1)
    return {"erased": count, "swept": parts.supervisor.follow().swept >= wanted}
