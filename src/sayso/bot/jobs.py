"""A bot's heavy work: which is due, and doing it while no other replica does."""

import logging
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from math import inf
from typing import Literal, get_args

from sayso.bot.folder import BotFolder
from sayso.bot.store import counters, labels, queue, tallies, turns, versions
from sayso.bot.versions import Versions
from sayso.errors import ConflictError
from sayso.features.vector_cache import kept_in
from sayso.lazy import importing
from sayso.progress import quietly

type Job = Literal["sweep", "retrain", "survey"]

NOTHING_DONE = 3
"""The exit status of a job that was no longer due."""

_QUIET = 600  # seconds after which any new evidence or traffic is worth the work
_GROWTH, _MOST_AFTER = 0.1, 50
_LOW_QUEUE, _BETWEEN_SURVEYS = 30, 10
_PATIENCE = 3600  # seconds to wait for work that is under way

log = logging.getLogger("sayso")


def due(bot: BotFolder) -> list[Job]:
    with bot.store.reading() as connection:
        now, newest = counters.read(connection), turns.newest(connection)
        last = next((version.time for version in versions.newest(connection, 1)), 0)
        waiting, first = queue.waiting(connection), tallies.first_time(connection) or time.time()
        has_model = versions.live_number(connection) is not None
    jobs: list[Job] = ["sweep"] if now.swept < now.erasures else []
    if now.requested > 0 or _enough_evidence(bot, now, time.time() - last if has_model else inf):
        jobs.append("retrain")
    since = time.time() - (now.surveyed_at or first + tallies.PERIOD)
    low = waiting < min(_LOW_QUEUE, now.queued) and time.time() > now.surveyed_at + _BETWEEN_SURVEYS
    if newest and (low or (since > _QUIET and (newest > now.surveyed or last > now.surveyed_at))):
        jobs.append("survey")
    return jobs


def evidence_needed(bot: BotFolder, now: counters.Counters) -> int:
    """The more a bot knows, the less a hundred answers add.

    A tiny one retrains whenever what it knows has doubled.
    """
    outline = bot.outline()
    size = now.learnt + labels.WORTH * (len(outline.rows) + len(outline.described))
    after = bot.settings.retraining.after
    usual = min(max(after, int(_GROWTH * now.learnt)), _MOST_AFTER * after)
    return min(usual, max(size, labels.WORTH))


def _enough_evidence(bot: BotFolder, now: counters.Counters, age: float) -> bool:
    settings, new = bot.settings.retraining, now.evidence - now.learnt
    needed = evidence_needed(bot, now)
    rested = age > _QUIET * needed / settings.after
    return settings.automatic and new > 0 and (new >= needed or rested)


@contextmanager
def working(bot: BotFolder, patience: float) -> Iterator[None]:
    with bot.store.working(patience) as held:
        if not held:
            raise ConflictError(f"{bot.name} is being retrained by another process. Try later.")
        with bot.store.reading() as connection:
            bot.drop_scratch(counters.read(connection).erasures)
        with kept_in(bot.scratch):
            yield


def do(bot: BotFolder, job: Job) -> None:
    """For the holder of `working`."""
    # Training's notes quote rows, and a log cannot be erased.
    with quietly():
        number = _run(bot, job)
    if number is not None:
        log.info("%s", Versions(bot).find(number))


def do_due(bot: BotFolder) -> list[Job]:
    if not due(bot):
        return []
    done: list[Job] = []
    with _in_turn(bot):
        for job in get_args(Job.__value__):  # each may make the next one due
            if job in due(bot):
                do(bot, job)
                done.append(job)
    return done


def do_now(bot: BotFolder, job: Job) -> int | None:
    """For somebody who waits for it. After a retraining, the new version's number."""
    with _in_turn(bot):
        return _run(bot, job)


def _in_turn(bot: BotFolder) -> AbstractContextManager[None]:
    if bot.store.is_busy():
        log.info("Waiting for the work that is under way.")
    return working(bot, _PATIENCE)


def _run(bot: BotFolder, job: Job) -> int | None:
    with importing:  # only now, since answering needs none of training
        from sayso.bot.retraining import retrain
        from sayso.bot.survey import survey
        from sayso.bot.sweep import sweep

    version = {"sweep": sweep, "retrain": retrain, "survey": survey}[job](bot)
    return None if version is None else version.number
