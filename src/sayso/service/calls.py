"""The routes that a voice bot calls."""

import asyncio
from dataclasses import asdict, replace
from typing import Annotated, Any

from fastapi import APIRouter, Header, Request, Response

from sayso.bot import LONGEST_NAME, Answer, BotTurn
from sayso.formats import to_utterance
from sayso.model import parse_to_row
from sayso.service import bodies, replies
from sayso.service.parts import as_json, parts_of
from sayso.utterance import as_given

router = APIRouter(tags=["calls"])

_Key = Annotated[
    str | None,
    Header(
        max_length=LONGEST_NAME - 10,
        pattern=bodies.NAME_PATTERN,
        description="Names the turn, as `id` does.",
    ),
]


def answer_to_row(answer: Answer, explain: bool = False) -> dict[str, Any]:
    told = {"version": answer.version, "stored": answer.stored}
    return {"id": as_given(answer.id), **parse_to_row(answer, explain), **told}


@router.post("/parse", response_model=replies.AnswerReply)
async def parse(
    request: Request, turn: bodies.TurnBody, idempotency_key: _Key = None, explain: bool = False
) -> Response:
    """Say what a turn means, and keep it. With `explain`, each slot says why it was chosen."""
    row = turn.row()
    if idempotency_key and not row.id:
        row = replace(row, id=idempotency_key.strip())
    (answer,) = await parts_of(request).line.parse([row])
    return as_json(answer_to_row(answer, explain))


@router.post("/parse/batch", response_model=replies.AnswersReply)
async def parse_batch(
    request: Request, batch: bodies.BatchBody, idempotency_key: _Key = None
) -> Response:
    """The same for many turns or texts, in order."""
    rows = []
    for index, item in enumerate(batch.rows):
        where = f"rows.{index}"
        row = to_utterance(item, where) if isinstance(item, str) else item.row(where)
        keyed = idempotency_key and row.id is None
        rows.append(replace(row, id=f"{idempotency_key}:{index}") if keyed else row)
    answers = await parts_of(request).line.parse(rows) if rows else []
    return as_json({"answers": list(map(answer_to_row, answers))})


@router.post("/turns/{id:path}/feedback", response_model=replies.ReceiptReply)
async def give_feedback(
    request: Request, id: bodies.NameInPath, body: bodies.FeedbackBody
) -> Response:
    """Record the caller's answer to a proposal. After a no, the reply names what to offer next."""
    bot, line, _ = parts_of(request)
    line.current()
    receipt = await asyncio.to_thread(bot.feedback, id, **body.model_dump())
    following = receipt.next and receipt.next._replace(confidence=round(receipt.next.confidence, 4))
    return as_json(
        {
            "answer": receipt.answer,
            "proposed": receipt.proposed,
            "recorded": receipt.recorded,
            "next": following and following._asdict(),
            "correction": receipt.correction and parse_to_row(receipt.correction),
        }
    )


def bot_turn_to_row(turn: BotTurn) -> dict[str, Any]:
    done, collected = (list(map(asdict, requests)) for requests in (turn.done, turn.collected))
    row = {"say": turn.say, "expects": turn.expects, "done": done, "transfer": turn.transfer}
    return row | {key: v for key, v in (("collected", collected), ("hints", turn.hints)) if v}


@router.post("/dialogues/{id:path}/turns", response_model=replies.BotTurnReply)
async def converse(
    request: Request,
    id: bodies.NameInPath,
    body: bodies.DialogueTurnBody,
    idempotency_key: _Key = None,
) -> Response:
    """Take the caller's next turn, and say what the bot says to it."""
    row = body.row()
    if idempotency_key and not row.id:
        row = replace(row, id=idempotency_key.strip())
    return as_json(bot_turn_to_row(await parts_of(request).line.converse(id, row, key=body.key)))


@router.post("/dialogues/{id:path}/outcome")
def end_dialogue(request: Request, id: bodies.NameInPath, body: bodies.Ending) -> dict[str, int]:
    """Say how a dialogue ended. Its turns get the implicit answers that this implies."""
    return {"recorded": parts_of(request).bot.end_dialogue(id, body.outcome)}


@router.get("/health", response_model=replies.Health, responses={503: {"model": replies.Health}})
async def health(request: Request) -> Response:
    """200 whenever turns can be parsed, even with the store down."""
    bot = parts_of(request).bot
    supervisor = bot.supervisor
    live, up = bot.live, not supervisor.store_is_down
    status = "no model" if live is None else "ok" if up and not supervisor.trouble else "degraded"
    content = {"status": status, "version": live and live.number, "store": "up" if up else "down"}
    return as_json(content, 200 if live else 503)
