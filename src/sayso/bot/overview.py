"""How a bot stands, and its counts over time."""

import time
from collections import Counter
from dataclasses import dataclass

from sayso.bot import jobs, monitor
from sayso.bot.folder import BotFolder
from sayso.bot.store import clusters, counters, queue, tallies, versions
from sayso.utterance import DAY

_STEPS = (tallies.PERIOD, 3600, 6 * 3600, DAY, 7 * DAY)
_MOST_PERIODS = 100


@dataclass(frozen=True)
class Overview:
    version: int | None
    stuck: bool
    """The newest version is not live."""
    caution: str
    """`held` after a person's rollback, `wary` after the bot's own, and otherwise `none`."""
    due: list[jobs.Job]
    new_evidence: int
    """Since the last retraining. A label counts as several answers."""
    needed_evidence: int
    queue: int
    clusters: int
    clustered_turns: int
    drift: dict[str, monitor.Trend]
    """The rates of `rejects` and `noes`."""


@dataclass(frozen=True)
class History:
    step: int
    """The length of a period, in seconds."""
    periods: dict[int, Counter[str]]
    """Decisions, answers, labels and audits by each period's start. Empty ones are left out."""

    @property
    def totals(self) -> Counter[str]:
        return sum(self.periods.values(), Counter())


def overview_of(bot: BotFolder) -> Overview:
    with bot.store.reading() as connection:
        now, live = counters.read(connection), versions.live_number(connection)
        drift, found = monitor.drift(connection), clusters.listed(connection)
        waiting, newest = queue.waiting(connection), versions.newest(connection, 1)
    return Overview(
        version=live,
        stuck=any(version.status != "live" for version in newest),
        caution=versions.Caution(now.caution).name.lower(),
        due=jobs.due(bot),
        new_evidence=now.evidence - now.learnt,
        needed_evidence=jobs.evidence_needed(bot, now),
        queue=waiting,
        clusters=len(found),
        clustered_turns=sum(cluster.size for cluster in found),
        drift=drift,
    )


def history_of(bot: BotFolder, days: int) -> History:
    now = time.time()
    with bot.store.reading() as connection:
        since = max(now - days * DAY, tallies.first_time(connection) or now)
        step = next(step for step in _STEPS if (now - since) / step <= _MOST_PERIODS)
        return History(step, tallies.over_time(connection, since, step))
