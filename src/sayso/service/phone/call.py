"""The course of a call: from where it stands and what the caller did, to the next move."""

from __future__ import annotations

import asyncio
import logging
import time
from dataclasses import dataclass
from typing import Any, NamedTuple

from sayso.bot import Phone, Route, new_id
from sayso.dialogue import Reply, read_reply, reads_replies
from sayso.errors import SaysoError
from sayso.formats import to_utterance
from sayso.service.line import Line
from sayso.service.phone.routes import route_of, spoken_name
from sayso.service.phone.state import CallState

_KEYS = {"1": Reply("yes"), "2": Reply("no")}
_PERSON_KEY = "0"
_MOST_TURNS, _MOST_GUESSES, _MOST_RINGS = 4, 2, 3
_STORE_PATIENCE = 2  # seconds
_AT_ONCE = 10  # seconds from the start of the announcement; later, it is the wait that was refused

log = logging.getLogger("sayso")


class CallEvent(NamedTuple):
    """What one request tells."""

    call: str | None
    speech: str
    confidence: float | None
    key: str
    hung_up: bool
    put_through: bool


class Move(NamedTuple):
    """Say these prompts. Then dial `to`, or else listen, or with no `state` hang up."""

    prompts: tuple[str, ...] = ()
    state: CallState | None = None
    about: str = ""
    to: str | None = None


def to_person(phone: Phone, tries: int = 0) -> Move:
    if tries >= _MOST_RINGS:
        return Move(("closed",))
    state = CallState(step="person", tries=tries + 1)
    return Move(("hold" if tries else "person",), state, to=phone.person)


@dataclass(frozen=True)
class CallFlow:
    line: Line
    phone: Phone
    event: CallEvent

    async def move(self, state: CallState) -> Move:
        event = self.event
        if event.hung_up or event.put_through:
            await self._record_ending(state)
            return Move()
        if state.step == "person":
            return to_person(self.phone, state.tries)
        if state.step == "route" or event.key == _PERSON_KEY or self.line.bot.live is None:
            return to_person(self.phone)
        if state.step == "start":
            return _question(state, "ask")
        if state.step == "confirm":
            return await self._answer(state)
        return await self._request(state, event.speech) if event.speech else self._again(state)

    async def _request(self, state: CallState, text: str) -> Move:
        if state.turns >= _MOST_TURNS:
            return to_person(self.phone)
        row = {"id": state.id, "dialogue": self.event.call, "turn": state.turns, "text": text}
        turn = to_utterance(row | {"asr_confidence": self.event.confidence})
        (parse,) = await self.line.parse([turn], answers=True)
        state = state.but(turns=state.turns + 1)
        refused = set(map(self.line.current().follow, state.refused))
        left = [intent for intent, _ in parse.ranking if intent not in refused]
        if parse.intent is None or parse.intent in refused:
            return self._second_guess(state) if state.second else self._again(state)
        second = next((intent for intent in left if intent != parse.intent), None)
        state = state.but(
            kept=parse.id if parse.stored else None, proposed=parse.intent, second=second
        )
        if parse.decision == "accept":
            return self._transfer(state, announced=time.time())
        return self._offer(state.but(tries=0), "confirm")

    async def _answer(self, state: CallState) -> Move:
        reply = _KEYS.get(self.event.key) or self._spoken_reply()
        if reply.answer == "unclear":
            if await self._is_another_request(state):
                return await self._request(state, self.event.speech)
            if state.tries:
                return to_person(self.phone)
            return self._offer(state.but(tries=1), "confirm", "keys")
        if state.kept:
            await self._record(state, answer=reply.answer)
        if reply.answer == "yes":
            return self._transfer(state)
        state = state.but(refused=(*state.refused, state.proposed))
        if reply.correction:
            return await self._request(state, reply.correction)
        return self._second_guess(state)

    def _spoken_reply(self) -> Reply:
        language = self.line.bot.language
        if not reads_replies(language):
            return Reply("unclear")  # The keys remain.
        return read_reply(self.event.speech, language)

    async def _is_another_request(self, state: CallState) -> bool:
        """The caller passed over the question and asked, clearly, for something else."""
        if not self.event.speech:
            return False
        (parse,) = await self.line.understand([to_utterance(self.event.speech)])
        ruled_out = map(self.line.current().follow, (state.proposed, *state.refused))
        return parse.decision == "accept" and parse.intent not in ruled_out

    def _second_guess(self, state: CallState) -> Move:
        if state.second is None or len(state.refused) >= _MOST_GUESSES:
            return to_person(self.phone)
        return self._offer(state.but(proposed=state.second, second=None, tries=0), "second")

    def _again(self, state: CallState) -> Move:
        if state.asked_again:
            return to_person(self.phone)
        return _question(state.but(asked_again=True), "again")

    def _offer(self, state: CallState, *prompts: str) -> Move:
        if (found := self._route(state)) is None:
            return to_person(self.phone)
        return Move(prompts, state.but(step="confirm", id=new_id()), found[1])

    def _transfer(self, state: CallState, announced: float | None = None) -> Move:
        if (found := self._route(state)) is None:
            return to_person(self.phone)
        state = CallState(
            step="route", kept=state.kept, proposed=state.proposed, announced=announced
        )
        return Move(("transfer",), state, found[1], found[0].to)

    def _route(self, state: CallState) -> tuple[Route, str] | None:
        """The proposed intent's route, and what to call it."""
        follow = self.line.current().follow
        intent = follow(state.proposed)
        route = route_of(intent, self.phone.routes, follow) if intent else None
        return (route, spoken_name(intent, route)) if intent and route else None

    async def _record_ending(self, state: CallState) -> None:
        """Only one ending says anything: told where they were going, the caller left at once.

        A wrong desk picks up as readily as the right one, so an answered transfer is no yes.
        """
        prompt = state.announced and time.time() - state.announced < _AT_ONCE
        if prompt and state.kept and not self.event.put_through:
            await self._record(state, outcome="hung_up")

    async def _record(self, state: CallState, **said: Any) -> None:
        """The call goes on whether or not the answer is kept."""
        try:
            async with asyncio.timeout(_STORE_PATIENCE):
                feedback = self.line.bot.feedback
                await asyncio.to_thread(feedback, state.kept or "", proposed=state.proposed, **said)
        except (SaysoError, TimeoutError) as error:
            cause = str(error) or "the store is too slow."
            log.warning("A caller's answer was not kept: %s", cause)


def _question(state: CallState, prompt: str) -> Move:
    return Move((prompt,), state.but(step="ask", id=new_id()))
