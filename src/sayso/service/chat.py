"""The conversation in OpenAI's chat protocol, which is how voice frameworks take a custom model.

A client sends the whole history each time. The number of replies in it is the turn's number, so a
retry is known, and words that follow an abandoned request supersede it.
"""

import asyncio
import hashlib
import re
import time
from itertools import takewhile
from typing import Annotated, Any
from weakref import WeakValueDictionary

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from sayso.bot import BotTurn
from sayso.errors import DataError
from sayso.formats import dumps, to_utterance
from sayso.service import bodies
from sayso.service.calls import bot_turn_to_row
from sayso.service.parts import as_json, parts_of
from sayso.service.replies import FAULTS


class ChatFault(BaseModel):
    error: dict[str, str | None] = Field(description="`message` says what is wrong.")


router = APIRouter(
    prefix="/v1",
    tags=["chat"],
    responses={status: fault | {"model": ChatFault} for status, fault in FAULTS.items()},
)

_MODEL = "sayso"
_KEYS = re.compile(r"DTMF: ([0-9*#]+)")  # as Pipecat writes key presses
_CLIENT_LEFT = 499
_in_line = WeakValueDictionary[str, asyncio.Lock]()


class ContentPart(BaseModel):
    text: str | None = None


class ChatMessage(BaseModel):
    role: str
    content: str | list[ContentPart] | None = None

    @property
    def words(self) -> str:
        if isinstance(self.content, list):
            return " ".join(part.text for part in self.content if part.text)
        return self.content or ""


class Function(BaseModel):
    name: str


class Tool(BaseModel):
    function: Function | None = None


class Call(BaseModel):
    id: bodies.Name | None = None


class ChatBody(BaseModel):
    """Other keys, such as `temperature`, and all instructions are ignored."""

    messages: list[ChatMessage]
    model: Annotated[str, Field(max_length=200)] = _MODEL
    user: bodies.Name | None = Field(None, description="Names the call. Give each call its own.")
    call: Call | None = Field(None, description="Its `id` names the call, in place of `user`.")
    stream: bool | None = False
    tools: list[Tool] | None = None


@router.post("/chat/completions", responses={200: {"content": {"text/event-stream": {}}}})
async def complete(request: Request, body: ChatBody) -> Response:
    """Take the caller's next turn. A transfer or a hang-up is a tool call."""
    if not (dialogue := (body.call and body.call.id) or body.user):
        raise DataError(
            "give the call's own id as `user`. The history cannot tell one caller's retry from "
            "another caller who says the same."
        )
    said = [m for m in body.messages if m.role in ("user", "assistant", "tool")]
    number = sum(message.role == "assistant" for message in said)
    name = hashlib.sha256(dumps([dialogue, number]).encode()).hexdigest()[:24]
    if said and said[-1].role == "tool":  # the call has been passed on, so there is no more to say
        return _completion(body, name, None)
    unanswered = list(takewhile(lambda message: message.role == "user", reversed(said)))
    text = " ".join(message.words.strip() for message in reversed(unanswered)).strip()
    keys = None if _KEYS.sub("", text).strip() else "".join(_KEYS.findall(text)) or None
    row = to_utterance({"text": "" if keys else text, "turn": number})
    # In order of arrival, or a request that was abandoned could supersede the one after it.
    async with _in_line.setdefault(dialogue, asyncio.Lock()):
        if await request.is_disconnected():
            return Response(status_code=_CLIENT_LEFT)
        turn = await parts_of(request).line.converse(dialogue, row, key=keys)
    return _completion(body, name, turn)


@router.get("/models")
def models() -> dict[str, Any]:
    """Clients ask for this to check the address. Any model's name is answered alike."""
    model = {"id": _MODEL, "object": "model", "created": 0, "owned_by": _MODEL}
    return {"object": "list", "data": [model]}


def _completion(body: ChatBody, name: str, turn: BotTurn | None) -> Response:
    message: dict[str, Any] = {"role": "assistant", "content": turn.say if turn else ""}
    told = {"sayso": bot_turn_to_row(turn)} if turn else {}
    calls = []
    if turn and turn.expects is None:
        calls = [{"id": f"call_{name}", "type": "function", "function": _ending(body, turn)}]
    head = {"id": f"chatcmpl-{name}", "created": int(time.time()), "model": body.model}
    end = {"index": 0, "finish_reason": "tool_calls" if calls else "stop"}
    usage = {"usage": dict.fromkeys(("prompt_tokens", "completion_tokens", "total_tokens"), 0)}
    if not body.stream:
        choice = end | {"message": message | ({"tool_calls": calls} if calls else {})}
        return as_json(head | {"object": "chat.completion", "choices": [choice]} | usage | told)
    # Clients read either words or a tool call from one chunk, so each has its own.
    deltas = [message, *({"tool_calls": [call | {"index": 0}]} for call in calls)]
    chunks: list[dict[str, Any]] = [
        {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas
    ]
    chunks.append({"choices": [end | {"delta": {}}], **usage, **told})
    events = [dumps(head | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks]
    stream = "".join(f"data: {event}\n\n" for event in (*events, "[DONE]"))
    return Response(stream, media_type="text/event-stream")


def _ending(body: ChatBody, turn: BotTurn) -> dict[str, str]:
    """Under the client's own spelling of the tool, such as `endCall`, if it declares one."""
    name = "transfer_call" if turn.transfer else "end_call"
    declared = (tool.function.name for tool in body.tools or () if tool.function)
    alike = (own for own in declared if own.lower().replace("_", "") == name.replace("_", ""))
    arguments = {"destination": turn.transfer} if turn.transfer else {}
    if turn.transfer and turn.collected:
        arguments["collected"] = dumps(bot_turn_to_row(turn)["collected"])
    return {"name": next(alike, name), "arguments": dumps(arguments)}
