"""A Twilio call: the bot's conversation, and then the attempts to transfer it."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from sayso.bot import BotTurn, Phone, to_destination
from sayso.errors import SaysoError
from sayso.formats import to_utterance
from sayso.service.line import Line

_MOST_RINGS = 3
_AT_ONCE = 10  # seconds from the start of the announcement; later, it is the wait that was refused

log = logging.getLogger("sayso")


class CallEvent(NamedTuple):
    """What one request tells."""

    call: str
    speech: str
    confidence: float | None
    key: str
    hung_up: bool
    put_through: bool


class CallState(BaseModel):
    """It travels in the URL that Twilio signs, and logs. So it never holds the caller's words."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    turn: int = 0
    """The number of the turn that the next request brings. A retry comes with the same."""
    bookmark: str = ""
    rings: int | None = None
    """Once the call is being transferred, how often the person's line has been tried."""
    announced: float | None = None
    """When the caller was told of a transfer that they may not have been asked about."""
    briefing: bool = False
    """The request comes from the desk that has picked up, before the caller is put through."""


class Move(NamedTuple):
    """Say these words. Then dial `to`, or else listen, or with no `state` hang up."""

    say: str = ""
    state: CallState | None = None
    to: str | None = None
    hints: tuple[str, ...] | None = None
    """None where a request is expected."""
    number: bool = False
    """The caller may press several keys."""
    briefing: CallState | None = None
    """For the request that tells the desk what was collected."""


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
        if state.rings is not None:
            return self.to_person(state.rings, state.turn)
        said = {"text": "" if event.key else event.speech, "asr_confidence": event.confidence}
        row = to_utterance(said | {"turn": state.turn})
        turn = await self.line.converse(event.call, row, event.key, state.bookmark)
        if turn.transfer:
            return self._transfer(turn, turn.transfer)
        if turn.expects is None:
            return Move(turn.say)
        following = CallState(turn=state.turn + 1, bookmark=turn.bookmark)
        hints = None if turn.expects == "request" else turn.hints
        return Move(turn.say, following, None, hints, turn.expects not in ("request", "yes_no"))

    async def briefing(self, state: CallState) -> str:
        """A conversation that is over answers any further turn with its ending."""
        row = to_utterance({"text": "", "turn": state.turn})
        return (await self.line.converse(self.event.call, row, bookmark="")).briefing

    def to_person(self, rings: int = 0, turn: int = 0) -> Move:
        prompt = self.line.bot.script.prompt
        if rings >= _MOST_RINGS:
            return Move(prompt("closed"))
        words = prompt("hold" if rings else "person")
        state = CallState(turn=turn, rings=rings + 1)
        return Move(words, state, self.phone.person, briefing=_briefing(state))

    def _transfer(self, turn: BotTurn, to: str) -> Move:
        try:
            to = to_destination(to)
        except ValueError as error:
            log.warning("`transfer` in a post's reply cannot be dialled: %s.", error)
            to = self.phone.person
        is_person = to == self.phone.person
        unasked = not is_person and turn.done and not turn.done[-1].slots
        state = CallState(
            turn=turn.turn + 1 if turn.briefing and turn.stored else 0,
            rings=int(is_person),
            announced=time.time() if unasked else None,
        )
        return Move(turn.say, state, to, briefing=_briefing(state))

    async def _record_ending(self, state: CallState) -> None:
        """Only one ending says anything: told where they were going, the caller left at once.

        A wrong desk picks up as readily as the right one, so an answered transfer is no yes.
        """
        prompt = state.announced and time.time() - state.announced < _AT_ONCE
        if prompt and not self.event.put_through:
            with suppress(SaysoError):  # its turns may not have been kept
                await asyncio.to_thread(self.line.bot.end_dialogue, self.event.call, "hung_up")


def _briefing(transfer: CallState) -> CallState | None:
    """A transfer keeps its `turn` only if there is something to tell."""
    return CallState(turn=transfer.turn, briefing=True) if transfer.turn else None
