"""Running counts by period and version, so that no page has to read every turn.

They hold no words, and outlive the turns that they count.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, Insert, func, select

from sayso.bot.store.database import upsert
from sayso.bot.store.tables import tallies

PERIOD = 600  # seconds
DECISIONS = ("accept", "confirm", "reject")
MEASURED_ACCEPT = "measured accept"
"""Also counted for an accept that the measured thresholds made. It is for the watch alone."""
NOT_TRAFFIC = -1
"""In place of a version, marks the rows that `sign_ins` keeps."""
_TRAFFIC = tallies.c.version != NOT_TRAFFIC


class Tally(NamedTuple):
    """`name` is a decision, an `answer_name`, "label", "audit right" or "audit wrong"."""

    time: float
    version: int | None
    name: str
    amount: int = 1


def answer_name(channel: str, answer: str) -> str:
    return f"{channel} {answer}"


def add(connection: Connection, events: Iterable[Tally]) -> None:
    sums: Counter[tuple[int, int, str]] = Counter()
    for event in events:
        sums[int(event.time // PERIOD), event.version or 0, event.name] += event.amount
    if not sums:
        return
    connection.execute(
        _adding(connection.dialect.name),
        # In one order, so that replicas cannot deadlock.
        [
            {"period": period, "version": version, "name": name, "count": count}
            for (period, version, name), count in sorted(sums.items())
        ],
    )


@cache
def _adding(dialect: str) -> Insert:
    insert = upsert(dialect, tallies)
    more = tallies.c["count"] + insert.excluded["count"]
    return insert.on_conflict_do_update(index_elements=tallies.primary_key, set_={"count": more})


def by_version(connection: Connection, numbers: Iterable[int]) -> dict[int, Counter[str]]:
    found: dict[int, Counter[str]] = {number: Counter() for number in numbers}
    keys = tallies.c.version, tallies.c.name
    query = select(*keys, func.sum(tallies.c["count"])).where(tallies.c.version.in_(found))
    for number, name, count in connection.execute(query.group_by(*keys)):
        found[number][name] = int(count)
    return found


def between(connection: Connection, start: float, end: float) -> Counter[str]:
    """The counts of every period that overlaps these times."""
    query = select(tallies.c.name, func.sum(tallies.c["count"])).where(_TRAFFIC)
    query = query.where(tallies.c.period.between(int(start // PERIOD), int(end // PERIOD)))
    return Counter({name: int(n) for name, n in connection.execute(query.group_by(tallies.c.name))})


def first_time(connection: Connection) -> float | None:
    period = connection.scalar(select(func.min(tallies.c.period)).where(_TRAFFIC))
    return None if period is None else period * PERIOD


def over_time(connection: Connection, since: float, step: int) -> dict[int, Counter[str]]:
    """Counts by the start of each `step` seconds, which is a multiple of `PERIOD`."""
    index = (tallies.c.period // (step // PERIOD)).label("step")
    query = select(index, tallies.c.name, func.sum(tallies.c["count"])).where(_TRAFFIC)
    query = query.where(tallies.c.period >= int(since // PERIOD)).group_by("step", tallies.c.name)
    query = query.where(tallies.c.name != MEASURED_ACCEPT)
    found: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for at, name, count in connection.execute(query):
        found[int(at) * step][name] = int(count)
    return dict(sorted(found.items()))
