"""A bot's heavy work: which is due, and doing it while no other replica does.

`python -m sayso.bot.work BOT JOB` is the process that the service starts for each job.
"""

from __future__ import annotations

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias, cast

from sayso.bot.folder import Bot
from sayso.bot.store import counters, queue, tallies, turns, versions
from sayso.errors import ConflictError, SaysoError
from sayso.features.vector_cache import kept_in
from sayso.progress import quietly

Job: TypeAlias = Literal["sweep", "retrain", "survey"]

NOTHING_DONE = 3
"""The exit status of a job that was no longer due."""

_QUIET = 600  # seconds after which any new evidence or traffic is worth the work
_GROWTH, _MOST_AFTER = 0.1, 50
_LOW_QUEUE, _BETWEEN_SURVEYS = 30, 10


def due(bot: Bot) -> list[Job]:
    with bot.store.reading() as connection:
        now, newest = counters.read(connection), turns.newest(connection)
        last = next((version.time for version in versions.newest(connection, 1)), 0)
        waiting, first = queue.waiting(connection), tallies.first_time(connection) or time.time()
    jobs: list[Job] = ["sweep"] if now.swept < now.erasures else []
    if now.requested > 0 or _enough_evidence(bot, now, time.time() - last):
        jobs.append("retrain")
    since = time.time() - (now.surveyed_at or first + tallies.PERIOD)
    low = waiting < min(_LOW_QUEUE, now.queued) and time.time() > now.surveyed_at + _BETWEEN_SURVEYS
    if newest and (low or (since > _QUIET and (newest > now.surveyed or last > now.surveyed_at))):
        jobs.append("survey")
    return jobs


def evidence_needed(bot: Bot, now: counters.Counters) -> int:
    """The more a bot knows, the less a hundred answers add."""
    after = bot.settings.retraining.after
    return min(max(after, int(_GROWTH * now.learnt)), _MOST_AFTER * after)


def _enough_evidence(bot: Bot, now: counters.Counters, age: float) -> bool:
    settings, new = bot.settings.retraining, now.evidence - now.learnt
    needed = evidence_needed(bot, now)
    rested = age > _QUIET * needed / settings.after
    return settings.automatic and new > 0 and (new >= needed or rested)


@contextmanager
def working(bot: Bot, patience: float) -> Iterator[None]:
    with bot.store.working(patience) as held:
        if not held:
            raise ConflictError(f"{bot.name} is being retrained by another process. Try later.")
        with bot.store.reading() as connection:
            bot.drop_scratch(counters.read(connection).erasures)
        with kept_in(bot.scratch):
            yield


def do(bot: Bot, job: Job) -> None:
    from sayso.bot.retraining import retrain
    from sayso.bot.surveying import survey
    from sayso.bot.sweeping import sweep

    log = logging.getLogger("sayso")
    # Training's notes quote rows, and a log cannot be erased.
    with quietly():
        version = {"sweep": sweep, "retrain": retrain, "survey": survey}[job](bot)
    if version is not None:
        log.info(describe(version))


def describe(version: versions.Version) -> str:
    fate = {"failed": "failed", "waiting": "waits for `sayso promote`"}
    return (
        f"Version {version.number} {fate.get(version.status, f'is {version.status}')}. "
        f"{version.reason}"
    )


def main(folder: str, job: Job) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("sayso").setLevel(logging.INFO)
    try:
        bot = Bot(folder)
        with working(bot, patience=2):
            if job not in due(bot):
                sys.exit(NOTHING_DONE)
            do(bot, job)
    except ConflictError:  # another replica was first
        sys.exit(NOTHING_DONE)
    except SaysoError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main(sys.argv[1], cast(Job, sys.argv[2]))
