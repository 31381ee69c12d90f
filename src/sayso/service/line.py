"""Answers turns in batches, off the event loop. The API, the page and the phone all go here."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from sayso.bot import Answer, Bot, BotTurn, LiveVersion, PendingTurn
from sayso.errors import StoreError, UnavailableError
from sayso.service.batcher import Batcher
from sayso.threads import cores
from sayso.utterance import Utterance

MOST_WAITING = 2000
_CONVERSING = 64  # threads, most of which wait for a post


class Line:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.parsed: Counter[tuple[str, bool]] = Counter()
        """Turns by decision, and by whether they were kept."""
        self._batcher = Batcher(self._prepare, bot.traffic.keep, cores())
        self._conversing = ThreadPoolExecutor(_CONVERSING)

    def current(self) -> LiveVersion:
        if (live := self.bot.live) is None:
            raise UnavailableError("the bot has no model yet. Label a few turns on its page.")
        return live

    async def parse(
        self, rows: Sequence[Utterance], audio: bytes | None = None, answers: bool | None = None
    ) -> Sequence[Answer]:
        """Returns once the turns are on disk, or says that they are not.

        `answers` is whether the client reports callers' answers, where that is known.
        """
        self._check_room()
        pending, kept = await self._batcher.parse_and_keep([(row, audio, answers) for row in rows])
        found = self.bot.traffic.give_up(pending, kept) if isinstance(kept, StoreError) else kept
        for answer in found:
            self.parsed[answer.decision, answer.stored] += not answer.retry
        return found

    async def converse(
        self, dialogue: str, row: Utterance, key: str | None = None, bookmark: str | None = None
    ) -> BotTurn:
        """`Bot.converse`. A turn that has begun is carried through, even if its client leaves."""
        self._check_room()
        serve = partial(self.bot.converse, dialogue, row, key=key, bookmark=bookmark)
        turn = await asyncio.get_running_loop().run_in_executor(self._conversing, serve)
        if turn.decision:
            self.parsed[turn.decision, turn.stored] += 1
        return turn

    def close(self) -> None:
        self._conversing.shutdown(cancel_futures=True)
        self._batcher.close()

    def _check_room(self) -> None:
        self.current()
        if self._batcher.waiting > MOST_WAITING:
            raise UnavailableError(f"over {MOST_WAITING:,} requests are waiting. Try again.")

    def _prepare(
        self, heard: Sequence[tuple[Utterance, bytes | None, bool | None]]
    ) -> list[PendingTurn]:
        return self.bot.traffic.prepare(*zip(*heard, strict=True))
