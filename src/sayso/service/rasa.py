"""Rasa's NLU routes, so that its clients, and Rasa's own dialogue side, can call this instead."""

import re
from importlib.metadata import version
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from sayso.bot import LONGEST_NAME, Bot, LiveVersion
from sayso.errors import ConflictError
from sayso.features import tokenize
from sayso.formats import plain, to_utterance
from sayso.parse import Parse
from sayso.service.bodies import Text
from sayso.service.faults import RASA_VERSION
from sayso.service.parts import as_json, parts_of
from sayso.service.rasa_entities import entities

router = APIRouter(tags=["rasa"])

_FALLBACK = {"name": "nlu_fallback", "confidence": 0.3}  # Rasa reports its threshold here
_NO_SENDER = "default"
_PAYLOAD = re.compile(
    r"/(?P<name>[^{@\s]+)(@(?P<confidence>[01](\.\d+)?))?\s*(?P<slots>\{.*\})?", re.S
)


class Message(BaseModel):
    text: Text | Annotated[list[Text], Field(min_length=1)]
    message_id: Any = Field(None, description="Rasa sends the sender's id: it names the dialogue.")
    token: Any = None


@router.post("/model/parse")
async def parse(request: Request, message: Message) -> Response:
    """`id` is added, for feedback."""
    bot, line, _ = parts_of(request)
    live = _live(bot)
    text = message.text if isinstance(message.text, str) else message.text[0]
    tokens = [[token.start, token.end] for token in tokenize(text, live.model.language)]
    if payload := _PAYLOAD.fullmatch(text.strip()):
        return as_json({"text": text, **_from_payload(payload)})
    sender = message.message_id
    usable = isinstance(sender, str) and sender.isprintable() and len(sender) <= LONGEST_NAME
    row = {"text": text, "dialogue": sender if usable and sender != _NO_SENDER else None}
    (answer,) = await line.parse([to_utterance(row)], answers=False)
    told = {"id": answer.id, "stored": answer.stored}
    return as_json({"text": text, **_from_parse(answer, text, live), "text_tokens": tokens} | told)


@router.get("/status")
def status(request: Request) -> dict[str, Any]:
    bot = parts_of(request).bot
    live = _live(bot)
    return {
        "model_file": f"{bot.name}-{live.number}",
        "model_id": live.digest[:32],
        "num_active_training_jobs": int(bot.supervisor.job == "retrain"),
    }


@router.get("/version")
def rasa_version() -> dict[str, str]:
    """`version` is that of the Rasa API that is spoken, which is what its clients check."""
    return {
        "version": RASA_VERSION,
        "minimum_compatible_version": "3.0.0",
        "sayso": version("sayso"),
    }


def _live(bot: Bot) -> LiveVersion:
    if (live := bot.live) is None:
        raise ConflictError("no model is loaded.")
    return live


def _from_payload(payload: re.Match[str]) -> dict[str, Any]:
    """A button's `/intent{"slot": "value"}`, which Rasa leaves to the outside server to read."""
    try:
        slots = plain(orjson.loads(payload["slots"] or "{}"), "text")
    except orjson.JSONDecodeError:
        slots = {}
    intent = {"name": payload["name"], "confidence": min(float(payload["confidence"] or 1), 1)}
    start, end = payload.span("slots")
    given = [
        {"entity": name, "value": value, "start": start, "end": end}
        for name, values in slots.items()
        for value in (values if isinstance(values, list) else [values])
    ]
    return {"intent": intent, "intent_ranking": [intent], "entities": given}


def _from_parse(parse: Parse, text: str, live: LiveVersion) -> dict[str, Any]:
    """To Rasa, `faq/hours` is the intent `faq` with a response chosen under it."""
    sums: dict[str, float] = {}
    for intent, chance in parse.ranking:
        if intent in parse.declined:  # or Rasa's fallback would offer it
            continue
        base = intent.partition("/")[0]
        sums[base] = min(sums.get(base, 0) + chance, 1)
    ranking = [{"name": name, "confidence": chance} for name, chance in sums.items()]
    ranking[1:] = sorted(ranking[1:], key=lambda entry: -sums[str(entry["name"])])
    if parse.intent is None:
        ranking.insert(0, _FALLBACK)
    found: dict[str, Any] = {
        "intent": ranking[0],
        "intent_ranking": ranking,
        "entities": entities(parse.slots, text, live.model),
    }
    also = [
        {
            "name": request.intent,
            "confidence": request.confidence,
            "entities": entities(request.slots, text, live.model),
        }
        for request in parse.also
    ]
    further = {"also": also, "declined": list(parse.declined), "act": parse.act}
    found |= {key: value for key, value in further.items() if value}
    if parse.intent and "/" in parse.intent:
        found["response_selector"] = _selector(parse, live)
    return found


def _selector(parse: Parse, live: LiveVersion) -> dict[str, Any]:
    base = (parse.intent or "").partition("/")[0]
    ranking = [
        {"intent_response_key": intent, "confidence": chance}
        for intent, chance in parse.ranking
        if intent.startswith(f"{base}/")
    ]
    response = ranking[0] | {"utter_action": f"utter_{parse.intent}", "responses": None}
    every = sorted({intent.partition("/")[0] for intent in live.intents if "/" in intent})
    return {"all_retrieval_intents": every, base: {"response": response, "ranking": ranking}}
