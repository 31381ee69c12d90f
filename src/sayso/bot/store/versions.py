"""Model versions, and which of them is live."""

import time
from collections.abc import Mapping, Sequence
from enum import IntEnum
from itertools import islice
from typing import Any, Literal

from sqlalchemy import Connection, Row, func, insert, select, update

from sayso.bot.store import counters, turns
from sayso.bot.store.tables import changes, versions
from sayso.bot.store.tables import turns as turn_table
from sayso.errors import ConflictError, MissingError

type StoredVersion = Row[Any]
type Status = Literal["live", "replaced", "rolled back", "waiting", "blocked", "failed"]

type Changes = Mapping[int, tuple[str | None, str | None]]
"""For each turn, the live model's answer and the candidate's."""

_KEPT_BEFORE, _KEPT_NEWEST = 5, 3
_LONGEST_LINEAGE, _MOST_BLOCKED = 500, 20


class Caution(IntEnum):
    NONE = 0
    WARY = 1
    """The bot rolled itself back, so thin evidence no longer promotes."""
    HELD = 2
    """A person rolled it back, so only a person promotes."""


def add(
    connection: Connection, status: Status, reason: str, named: float = 0, **values: Any
) -> int:
    counters.lock(connection)
    number = (connection.scalar(select(func.max(versions.c.number))) or 0) + 1
    known = {"number": number, "time": time.time(), "status": status, "reason": reason}
    connection.execute(insert(versions).values(watched=False, named=named, **known, **values))
    return number


def add_changes(connection: Connection, number: int, changed: Changes) -> None:
    """They point to turns and hold no words, so they go when a turn is erased."""
    for turn in turns.at(connection, list(changed)):
        before, after = changed[turn.seq]
        query = insert(changes).values(turn=turn.seq, version=number, before=before, after=after)
        connection.execute(query)


def changes_of(connection: Connection, number: int) -> Sequence[Any]:
    query = select(turn_table.c.id, turn_table.c.text, changes.c.before, changes.c.after)
    query = query.join(changes).where(changes.c.version == number)
    return connection.execute(query.order_by(changes.c.turn.desc())).all()


def find(connection: Connection, number: int) -> StoredVersion:
    found = connection.execute(select(versions).where(versions.c.number == number)).first()
    if found is None:
        raise MissingError(f"there is no version {number}.")
    return found


def live(connection: Connection) -> StoredVersion | None:
    return connection.execute(select(versions).where(versions.c.status == "live")).first()


def live_number(connection: Connection) -> int | None:
    return connection.scalar(select(versions.c.number).where(versions.c.status == "live"))


def newest(connection: Connection, most: int, before: int | None = None) -> Sequence[StoredVersion]:
    query = select(versions).order_by(versions.c.number.desc()).limit(most)
    return connection.execute(query.where(versions.c.number < before) if before else query).all()


def next_in_line(connection: Connection) -> int:
    """The newest version that waits, if it is newer than the live one; or else the live one."""
    query = select(func.max(versions.c.number)).where(versions.c.status.in_(["waiting", "live"]))
    if (number := connection.scalar(query)) is None:
        raise ConflictError("there is no version to promote.")
    return number


def last_trained_turn(connection: Connection) -> int:
    return connection.scalar(select(func.max(versions.c.through))) or 0


def change(connection: Connection, number: int, **values: Any) -> None:
    connection.execute(update(versions).where(versions.c.number == number).values(**values))


def promote(connection: Connection, number: int, *, watched: bool = False) -> None:
    counters.add(connection, "revision")
    version, current = find(connection, number), live(connection)
    check_kept(version)
    counters.put(connection, caution=Caution.NONE)
    if version.status not in ("waiting", "live"):
        change(connection, number, report=version.report | {"overruled": True})
    if current and current.number != number:
        change(connection, current.number, status="replaced")
        change(connection, number, replaced=current.number)
    change(connection, number, status="live", watched=watched)
    if not watched:
        end_watch(connection)


def roll_back(
    connection: Connection,
    reason: str = "Somebody rolled it back.",
    caution: Caution = Caution.HELD,
    to: int | None = None,
) -> StoredVersion:
    """Returns the version that is live again: `to`, or else the one that was live before."""
    counters.add(connection, "revision")
    current = live(connection)
    if current is None or not (number := to or current.replaced):
        raise ConflictError("there is no earlier version to roll back to.")
    check_kept(find(connection, number))
    if number != current.number:
        change(connection, current.number, status="rolled back", reason=reason)
    change(connection, number, status="live")
    end_watch(connection)
    counters.put(connection, caution=caution)
    return find(connection, number)


def end_watch(connection: Connection, numbers: Sequence[int] | None = None) -> None:
    """By default, on every version."""
    which = versions.c.watched if numbers is None else versions.c.number.in_(numbers)
    connection.execute(update(versions).where(which).values(watched=False))


def lineage(connection: Connection) -> list[Any]:
    """The live version, the one that it replaced, and so on; without their reports."""
    columns = versions.c["number", "replaced", "watched", "files", "status"]
    query = select(*columns).where(versions.c.status.in_(["live", "replaced"]))
    query = query.order_by(versions.c.status, versions.c.number.desc()).limit(_LONGEST_LINEAGE)
    left = {row.number: row for row in connection.execute(query)}
    number, found = next(iter(left), None), []
    while number in left:
        found.append(left.pop(number))
        number = found[-1].replaced
    return found


def check_kept(version: StoredVersion) -> None:
    if not version.files:
        cause = "has no model" if version.status == "failed" else "is too old: its model is gone"
        raise ConflictError(f"version {version.number} {cause}.")


def landmarks(connection: Connection) -> list[int]:
    """The live version, then the oldest kept one up to 3 promotions back, up to 15, up to 63...

    They end at one that somebody promoted against the bot's judgement, as that settles the past.
    """
    oldest = {}
    for age, version in enumerate(lineage(connection)):
        if version.files:
            oldest[(age.bit_length() + 1) // 2] = version.number
            if find(connection, version.number).report.get("overruled"):
                break
    return list(oldest.values())


def blocked_since(connection: Connection, number: int) -> Sequence[StoredVersion]:
    query = select(versions).where(versions.c.status == "blocked", versions.c.number > number)
    return connection.execute(query.order_by(versions.c.number.desc()).limit(_MOST_BLOCKED)).all()


def regressions_in(report: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Their turns are numbers, which lead nowhere once a turn is erased."""
    return list(report.get("comparison", {}).get("regressions", ()))


def with_files(connection: Connection) -> dict[int, dict[str, str]]:
    query = select(versions.c.number, versions.c.files).order_by(versions.c.number)
    return {number: files for number, files in connection.execute(query) if files}


def retire_files(connection: Connection) -> None:
    """Reports stay for good. Models stay while somebody may want to promote or go back to them."""
    counters.lock(connection)
    numbers, line = list(with_files(connection)), lineage(connection)
    kept = {*numbers[-_KEPT_NEWEST:], *(version.number for version in line[: 1 + _KEPT_BEFORE])}
    kept.update(islice((version.number for version in line if not version.watched), 1))
    kept.update(landmarks(connection))
    waiting = select(func.max(versions.c.number)).where(versions.c.status == "waiting")
    kept.add(connection.scalar(waiting))
    for number in set(numbers) - kept:
        change(connection, number, files={})
