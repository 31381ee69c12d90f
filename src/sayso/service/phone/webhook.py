"""Takes Twilio's requests. Whatever goes wrong with a signed one, the caller gets a person."""

import asyncio
import difflib
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import APIRouter, Request, Response
from starlette.datastructures import QueryParams

from sayso import speech
from sayso.bot import PHONE_PATH, LiveVersion, Phone
from sayso.errors import SaysoError
from sayso.service.faults import Refusal
from sayso.service.line import Line
from sayso.service.phone.call import CallEvent, CallFlow, CallState, Move
from sayso.service.phone.caller_id import Parties
from sayso.service.phone.signatures import SignatureCheck
from sayso.service.phone.twiml import TwimlWriter

_PATIENCE = 12  # seconds; Twilio gives up after 15

log = logging.getLogger("sayso")


class Webhook:
    def __init__(self, line: Line, phone: Phone, signatures: SignatureCheck) -> None:
        self._line, self._phone = line, phone
        self._signatures = signatures
        self._twiml = TwimlWriter(phone, line.bot.settings.language)
        self._has_refused = False
        self.router = APIRouter(lifespan=self._lifespan)
        self.router.add_api_route(PHONE_PATH, self._take, methods=["POST"], include_in_schema=False)

    @asynccontextmanager
    async def _lifespan(self, _: object) -> AsyncIterator[None]:
        if live := self._line.bot.live:
            _report_strays(self._phone, live)
        try:
            self._twiml.request_hints = await asyncio.to_thread(self._hints)
        except SaysoError as error:
            log.warning("Calls are taken without hints: %s", error)
        log.info("Twilio's voice webhook is %s (HTTP POST).", self._phone.url)
        yield

    def _hints(self) -> list[str]:
        """From the bot's files alone: what one caller said is not sent out with another's call."""
        bot, live = self._line.bot, self._line.bot.live
        concepts = live.model.concepts if live else ()
        return speech.phrase_hints(
            bot.examples(), concepts=concepts, language=bot.language, service="twilio"
        )

    async def _take(self, request: Request) -> Response:
        form = QueryParams((await request.body()).decode(errors="replace"))
        self._check(request, form)
        if "briefing" in request.query_params:
            words = await self._briefing(request.query_params, form)
            return Response(self._twiml.briefing(words), media_type="text/xml")
        move = await self._move(request.query_params, form)
        parties = Parties(form.get("From", ""), form.get("To", ""))
        return Response(self._twiml.write(move, parties), media_type="text/xml")

    def _check(self, request: Request, form: QueryParams) -> None:
        """Twilio signed the public address, which a tunnel or proxy hides from us."""
        query = request.scope["query_string"].decode(errors="replace")
        url = self._phone.url + (query and f"?{query}")
        if self._signatures.passes(url, form, request.headers):
            return
        if not self._has_refused:
            log.warning(
                "A request to %s had no valid signature. If it came from Twilio, check that the "
                "webhook there is exactly %s, and that TWILIO_AUTH_TOKEN is that account's, or "
                "TWILIO_SHARED_KEY the secret of the shared key that it signs with.",
                PHONE_PATH,
                self._phone.url,
            )
        self._has_refused = True
        raise Refusal(403, "this needs Twilio's signature, as `X-Twilio-Signature`.")

    async def _briefing(self, query: QueryParams, form: QueryParams) -> str:
        """The desk's side of a transfer is a call of its own."""
        event = _event(form)._replace(call=form.get("ParentCallSid", ""))
        with suppress(SaysoError, ValueError):
            state = CallState.model_validate(dict(query))
            return await CallFlow(self._line, self._phone, event).briefing(state)
        return ""

    async def _move(self, query: QueryParams, form: QueryParams) -> Move:
        event = _event(form)
        call = CallFlow(self._line, self._phone, event)
        try:
            async with asyncio.timeout(_PATIENCE):
                return await call.move(CallState.model_validate(dict(query)))
        except Exception as error:
            cause = error if isinstance(error, SaysoError) else type(error).__name__
            unforeseen = not isinstance(error, SaysoError | TimeoutError)
            log.warning("A call could not be routed: %s", cause, exc_info=unforeseen)
            return Move() if event.hung_up or event.put_through else call.to_person()


def _report_strays(phone: Phone, live: LiveVersion) -> None:
    """A warning only: the intent may be about to get its first labels."""
    for name in phone.routes:
        if live.follow(name) not in live.intents:
            close = difflib.get_close_matches(name, live.intents, 1)
            hint = f" Did you mean {close[0]!r}?" if close else ""
            log.warning("[phone.routes]: the bot has no intent named %r.%s", name, hint)


def _event(form: QueryParams) -> CallEvent:
    confidence = 0.0
    with suppress(ValueError):
        confidence = float(form.get("Confidence", ""))
    return CallEvent(
        call=form.get("CallSid", ""),
        speech=form.get("SpeechResult", "").strip(),
        # Recognisers give 0 where they have no figure.
        confidence=confidence if 0 < confidence <= 1 else None,
        key=form.get("Digits", ""),
        hung_up=form.get("CallStatus") == "completed",
        put_through=form.get("DialCallStatus") in ("completed", "answered"),
    )
