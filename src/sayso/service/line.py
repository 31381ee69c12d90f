"""Answers turns and remembers them. The API, the page and the phone all go through here."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection

from sayso.bot import feedback
from sayso.bot.feedback import Receipt, YesOrNo
from sayso.bot.folder import Bot
from sayso.bot.store import turns
from sayso.bot.store.turns import Stored, Turn
from sayso.errors import ConflictError, SaysoError, StoreError
from sayso.parse import Parse
from sayso.service.batcher import Batcher
from sayso.service.live import Live
from sayso.threads import cores
from sayso.utterance import Utterance

_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")

MOST_WAITING = 2000

log = logging.getLogger("sayso")


class UnavailableError(SaysoError):
    """The service cannot answer yet, or is overloaded."""


class Answered(NamedTuple):
    id: str
    parse: Parse
    version: int
    stored: bool


class Line:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.live: Live | None = None
        self.storing = True
        """Whether the last attempt to keep turns went well."""
        self.parsed: Counter[tuple[str, bool]] = Counter()
        """Turns by decision, and by whether they were kept."""
        self._batcher = Batcher(self._parse, self._keep, cores())

    def current(self) -> Live:
        if self.live is None:
            raise UnavailableError("the bot has no model yet. Label a few turns on its page.")
        return self.live

    async def understand(self, rows: Sequence[Utterance]) -> list[Parse]:
        """Nothing is kept."""
        self._check_room()
        parsed = await self._batcher.parse([(row, None) for row in rows])
        return [answered.parse for answered, _ in parsed]

    async def parse(self, rows: Sequence[Utterance], audio: bytes | None = None) -> list[Answered]:
        """Returns once the turns are on disk, or says that they are not."""
        self._check_room()
        parsed, outcome = await self._batcher.parse_and_keep([(row, audio) for row in rows])
        kept = self._noted(outcome)
        answers = []
        for place, (answered, _) in enumerate(parsed):
            earlier = kept[place] if kept else None
            # Feedback will be about the stored proposal, so a retry gets that one.
            if (
                earlier
                and earlier.version != answered.version
                and (first := turns.parse_of(earlier))
            ):
                names = self.current().names.at(earlier.time)
                parse = names.parse(replace(first, slots=answered.parse.slots))
                answered = answered._replace(parse=parse, version=earlier.version)
            self.parsed[answered.parse.decision, kept is not None] += earlier is None
            answers.append(answered if kept else answered._replace(stored=False))
        return answers

    async def answer(
        self, turn: str, said: YesOrNo, proposed: str | None = None, correction: Parse | None = None
    ) -> Receipt:
        intents = self.current().intents
        return await self.write(feedback.answer, turn, said, intents, proposed, correction)

    async def write(
        self,
        change: Callable[Concatenate[Connection, _Given], _Result],
        *given: _Given.args,
        **named: _Given.kwargs,
    ) -> _Result:
        """Run `change` in a transaction, off the event loop."""

        def run() -> _Result:
            with self.bot.store.writing() as connection:
                return change(connection, *given, **named)

        return await asyncio.to_thread(run)

    def close(self) -> None:
        self._batcher.close()

    def _check_room(self) -> None:
        self.current()
        if self._batcher.waiting > MOST_WAITING:
            raise UnavailableError(f"over {MOST_WAITING:,} requests are waiting. Try again.")

    def _parse(
        self, heard: Sequence[tuple[Utterance, bytes | None]]
    ) -> list[tuple[Answered, Turn]]:
        live, now = self.current(), time.time()
        parses = map(live.names.parse, live.model.parse_many([row for row, _ in heard]))
        found = []
        for (row, audio), parse in zip(heard, parses, strict=True):
            turn = Turn.of(row, live.masker, now, parse, live.number, audio)
            # A turn with a dialogue and a number names itself, so its retry is known without an id.
            numbered = row.dialogue is not None and row.turn is not None
            name = row.id or (turn.derived_id() if numbered else turns.new_id())
            found.append((Answered(name, parse, live.number, True), turn.named(name)))
        return found

    def _keep(self, parsed: Sequence[tuple[Answered, Turn]]) -> list[Stored | None]:
        with self.bot.store.writing() as connection:
            kept = turns.keep(connection, [turn for _, turn in parsed])
            for earlier in kept:
                if isinstance(earlier, ConflictError):
                    raise earlier  # a batch is kept whole or not at all
            return [own for own in kept if not isinstance(own, ConflictError)]

    def _noted(self, kept: Sequence[Stored | None] | StoreError) -> Sequence[Stored | None] | None:
        """None if nothing was kept. The log says when that begins and ends."""
        if isinstance(kept, StoreError):
            if self.storing:
                log.warning("Turns are not being kept: %s", kept)
            self.storing = False
            return None
        if not self.storing:
            log.info("Turns are being kept again.")
        self.storing = True
        return kept
