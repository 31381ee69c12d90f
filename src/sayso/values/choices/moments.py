"""Picking a date or time by as much of it as tells it from the others: "the Friday one"."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.values.choices.turn import Picked, Picking
from sayso.values.matches import Match
from sayso.values.negation import PAUSE
from sayso.values.spoken import find_spoken, read_in
from sayso.values.words import Words

_ISO = re.compile(r"(\d{4}-\d\d-\d\d)?[T ]?(?:(\d\d:\d\d)(?::[\d.]+)?(?:Z|[-+][\d:]+)?)?", re.ASCII)
_APART = 2
"""Words between the date and the time of one choice."""


class Moment(NamedTuple):
    date: dt.date | None
    time: dt.time | None


def moment_of(value: object) -> Moment | None:
    """None unless the value is a date, a time or both, in ISO 8601."""
    found = _ISO.fullmatch(str(value))
    if not (found and any(found.groups())):
        return None
    date, time = found.groups()
    try:
        return Moment(
            dt.date.fromisoformat(date) if date else None,
            dt.time.fromisoformat(time) if time else None,
        )
    except ValueError:
        return None


def by_moment(
    turn: Picking, slot: str, values: Sequence[str | float], asked: bool
) -> tuple[list[Picked], Sequence[str | float]]:
    """Also gives the values among which "the first one on Friday" counts."""
    moments = {value: moment for value in values if (moment := moment_of(value))}
    if not moments:
        return [], values
    mentions = [
        match
        for match in _mentions(turn, asked)
        if any(getattr(moment, match.concept) for moment in moments.values())
    ]
    found, narrowed, days = [], values, {moment.date for moment in moments.values()}
    # Half of a date and time will do, unless other words may be the rest: "Monday after lunch".
    read = {at for match in mentions for at in range(match.first, match.last)}
    plain = all(at in read or turn.words[at] in turn.table.nouns for at in turn.content)
    for group in _groups(mentions):
        fitting = [value for value in moments if all(_fits(m, moments[value], days) for m in group)]
        if len(fitting) == 1 and (plain or len(group) == sum(map(bool, moments[fitting[0]]))):
            found.append(Picked(slot, fitting[0], group[0].first, group[-1].last))
        if all(match.concept == "date" for match in group):
            narrowed = fitting
    return found, narrowed


def _mentions(turn: Picking, asked: bool) -> list[Match]:
    """The dates and times that are said, in order."""
    found = []
    for first, last in _stretches(turn):
        tokens = turn.tokens[first:last]
        dates, times = (
            find_spoken(kind, turn.text, tokens, turn.language, turn.time)
            for kind in ("date", "time")
        )
        dated = {at for date in dates for at in range(date.first, date.last)}
        rest = [at for at in range(len(tokens)) if at + first in turn.content and at not in dated]
        if asked and rest and not times:
            words = Words(turn.text, tokens[rest[0] : rest[-1] + 1], turn.language, turn.time, True)
            if time := read_in("time", words):
                times = [time._replace(first=rest[0], last=rest[-1] + 1)]
        found += [m._replace(first=m.first + first, last=m.last + first) for m in dates + times]
    return sorted((m for m in found if not _is_rank(turn, m)), key=lambda match: match.first)


def _stretches(turn: Picking) -> Iterator[tuple[int, int]]:
    """Cut at pauses, and at the "one" of "the first one" or "the ten thirty one"."""
    table, first, pointing = turn.table, 0, False
    for at, token in enumerate(turn.tokens):
        if at and PAUSE.search(turn.text, turn.tokens[at - 1].end, token.start):
            yield first, at
            first, pointing = at, False
        if (
            pointing
            and token.word in table.nouns
            and turn.word(at - 1) not in table.carriers - table.articles
        ):
            ranked = any(
                table.ranks.after(turn, start) == at for start in range(max(at - 3, 0), at)
            )
            yield first, first if ranked else at
            first, pointing = at + 1, False
        pointing = pointing or token.word in table.articles
    yield first, len(turn.tokens)


def _is_rank(turn: Picking, date: Match) -> bool:
    first = date.first + (turn.words[date.first] in turn.table.articles)
    return turn.table.ranks.after(turn, first) == date.last and turn.says_only(first, date.last)


def _groups(mentions: Sequence[Match]) -> list[list[Match]]:
    groups: list[list[Match]] = []
    for match in mentions:
        last = groups[-1] if groups else []
        if (
            len(last) == 1
            and last[0].concept != match.concept
            and match.first - last[0].last <= _APART
        ):
            last.append(match)
        else:
            groups.append([match])
    return groups


def _fits(said: Match, offered: Moment, days: set[dt.date | None]) -> bool:
    """What the reader had to assume may be otherwise. `days` are all that were offered."""
    date, time = moment_of(said.value) or (None, None)
    if time and offered.time:
        hours = 12 if "half_of_day" in said.assumed else 24
        return (time.hour % hours, time.minute) == (offered.time.hour % hours, offered.time.minute)
    if not (date and offered.date) or date in days:
        return date == offered.date
    if "week" in said.assumed:
        return date.weekday() == offered.date.weekday()
    free = 2 if "month" in said.assumed else 1 if "year" in said.assumed else 0
    return date.timetuple()[free:3] == offered.date.timetuple()[free:3]
