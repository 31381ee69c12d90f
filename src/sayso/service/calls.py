"""The routes that a voice bot calls."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Header, Request, Response
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from sayso.bot import feedback
from sayso.bot.store import turns
from sayso.dialogue import Reply, implicit_feedback, read_reply
from sayso.errors import SaysoError
from sayso.formats.rows import to_utterance
from sayso.model.parses import parse_to_row
from sayso.service import bodies, replies
from sayso.service.faults import failure_of
from sayso.service.guard import BODY
from sayso.service.line import Answered, Line
from sayso.service.parts import as_json, parts_of
from sayso.utterance import as_given

router = APIRouter(tags=["calls"])

_Key = Annotated[
    str | None,
    Header(
        max_length=turns.LONGEST_NAME - 10,
        pattern=bodies.NAME_PATTERN,
        description="Names the turn, as `id` does.",
    ),
]


def answer_to_row(answered: Answered) -> dict[str, Any]:
    told = {"version": answered.version, "stored": answered.stored}
    return {"id": as_given(answered.id), **parse_to_row(answered.parse), **told}


@router.post("/parse", response_model=replies.Answer)
async def parse(request: Request, turn: bodies.Turn, idempotency_key: _Key = None) -> Response:
    """Say what a turn means, and keep it."""
    return await _answer(parts_of(request).line, turn, idempotency_key)


async def _answer(line: Line, turn: bodies.Turn, key: str | None = None) -> Response:
    row = turn.row()
    (answered,) = await line.parse([replace(row, id=key.strip()) if key and not row.id else row])
    return as_json(answer_to_row(answered))


class Shortcut:
    """Takes a plain `POST /parse` past FastAPI's routing, which costs more than the parse.

    Anything unusual goes the long way round, and gets its error there.
    """

    def __init__(self, app: ASGIApp, line: Line) -> None:
        self._app, self._line = app, line

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (turn := _plain_turn(scope)) is None:
            await self._app(scope, receive, send)
            return
        scope["route"] = router.routes[0]
        try:
            response = await _answer(self._line, turn)
        except SaysoError as error:
            response = failure_of(Request(scope), error)
        await response(scope, receive, send)


def _plain_turn(scope: Scope) -> bodies.Turn | None:
    if (scope.get("method"), scope.get("path")) == ("POST", "/parse"):
        with suppress(ValidationError):
            keyed = any(name == b"idempotency-key" for name, _ in scope["headers"])
            return None if keyed else bodies.Turn.model_validate_json(scope[BODY])
    return None


@router.post("/parse/batch", response_model=replies.Answers)
async def parse_batch(
    request: Request, batch: bodies.BatchBody, idempotency_key: _Key = None
) -> Response:
    """The same for many turns or texts, in order."""
    rows = []
    for place, item in enumerate(batch.rows):
        where = f"rows.{place}"
        row = to_utterance(item, where) if isinstance(item, str) else item.row(where)
        keyed = idempotency_key and row.id is None
        rows.append(replace(row, id=f"{idempotency_key}:{place}") if keyed else row)
    answers = await parts_of(request).line.parse(rows) if rows else []
    return as_json({"answers": list(map(answer_to_row, answers))})


@router.post("/turns/{id:path}/feedback", response_model=replies.Receipt)
async def give_feedback(
    request: Request, id: bodies.NameInPath, body: bodies.FeedbackBody
) -> Response:
    """Record the caller's answer to a proposal. After a no, the reply names what to offer next."""
    bot, line, *_ = parts_of(request)
    correction = None
    if body.outcome:
        intents = line.current().intents
        receipt = await line.write(feedback.outcome, id, body.outcome, intents, body.proposed)
        reply = Reply(implicit_feedback("", body.outcome).answer)
    else:
        reply = Reply(body.answer) if body.answer else read_reply(body.text or "", bot.language)
        if reply.correction:
            (correction,) = await line.understand([to_utterance(reply.correction)])
        if reply.answer == "unclear":
            await line.write(turns.find, id)
            receipt = feedback.Receipt(body.proposed, False)
        else:
            receipt = await line.answer(id, reply.answer, body.proposed, correction)
    following = receipt.next and receipt.next._replace(confidence=round(receipt.next.confidence, 4))
    return as_json(
        {
            "answer": reply.answer,
            "proposed": receipt.proposed,
            "recorded": receipt.recorded,
            "next": following and following._asdict(),
            "correction": correction and parse_to_row(correction),
        }
    )


@router.post("/dialogues/{id:path}/outcome")
async def end_dialogue(
    request: Request, id: bodies.NameInPath, body: bodies.Ending
) -> dict[str, int]:
    """Say how a dialogue ended. Its turns get the implicit answers that this implies."""
    bot, line, *_ = parts_of(request)
    return {"recorded": await line.write(feedback.ending, id, body.outcome, bot.language)}


@router.get("/health", response_model=replies.Health, responses={503: {"model": replies.Health}})
async def health(request: Request) -> Response:
    """200 whenever turns can be parsed, even with the store down."""
    _, line, supervisor, _ = parts_of(request)
    live, up = line.live, not supervisor.store_is_down
    status = "no model" if live is None else "ok" if up and not supervisor.trouble else "degraded"
    content = {"status": status, "version": live and live.number, "store": "up" if up else "down"}
    return as_json(content, 200 if live else 503)
