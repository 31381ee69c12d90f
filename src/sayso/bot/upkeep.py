"""The light work of a running bot: watching a promotion, noticing edits, erasing old turns."""

import logging
import time

from sayso.bot.folder import EXAMPLES, RULES, BotFolder
from sayso.bot.monitor import watch
from sayso.bot.store import counters, dialogues, erasure, versions
from sayso.bot.store.turns import LONGEST_SILENCE
from sayso.bot.versions import Versions
from sayso.utterance import DAY

_TIDYING = 600  # seconds

log = logging.getLogger("sayso")


class Upkeep:
    """It remembers what it has seen, so that it can be run twice a second."""

    def __init__(self, bot: BotFolder) -> None:
        self._bot = bot
        self._evidence = self._day = self._tidied = -1
        self._files: object = None

    def run(self, now: counters.Counters) -> None:
        if now.evidence != self._evidence and (version := watch(self._bot.store)):
            restored = Versions(self._bot).find(version.number)
            log.warning("Noes rose after the last promotion. %s", restored)
        self._evidence = now.evidence
        self._notice_files()
        self._erase_old()
        self._drop_ended_calls()

    def _notice_files(self) -> None:
        """Only a change here counts, so replicas with different files do not retrain in turn."""
        found = self._bot.stamps()
        if found == self._files or not self._bot.settings.retraining.automatic:
            return
        sources = self._bot.sources()
        with self._bot.store.writing() as connection:
            last = [version.sources for version in versions.newest(connection, 1)]
            if last != [sources] and has_sources(self._bot):
                counters.add(connection, "requested")
        self._files = found

    def _erase_old(self) -> None:
        """Once a day, since each erasure costs the cached vectors."""
        days, today = self._bot.settings.store.keep_days, int(time.time() // DAY)
        if days and today != self._day:
            erasure.erase_before(self._bot.store, (today - days) * DAY)
            self._day = today

    def _drop_ended_calls(self) -> None:
        if (period := int(time.time() // _TIDYING)) != self._tidied:
            with self._bot.store.writing() as connection:
                dialogues.drop_before(connection, time.time() - LONGEST_SILENCE)
            self._tidied = period


def has_sources(bot: BotFolder) -> bool:
    folders = {bot.folder / EXAMPLES, bot.folder / RULES}
    return any(folders & {p, *p.parents} and p.stat().st_size for p in bot.source_files())
