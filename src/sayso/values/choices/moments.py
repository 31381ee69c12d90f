"""Picking a date or time by as much of it as tells it from the others: "the Friday one"."""

import datetime as dt
import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from sayso.features.tokens import tokenize
from sayso.values.choices.turn import Moment, Offer, Offered, Picked, Picking
from sayso.values.matches import Match, one_per_span
from sayso.values.spoken import find_spoken, read_in
from sayso.values.words import Words, grammar_of

_ISO = re.compile(r"(\d{4}-\d\d-\d\d)?[T ]?(?:(\d\d:\d\d)(?::[\d.]+)?(?:Z|[-+][\d:]+)?)?", re.ASCII)
_MOST_WORDED = 50
"""Reading a value takes nearly a millisecond, on every turn."""
_APART = 2
"""Words between the date and the time of one choice."""
_PART = "part"
"""The concept of a mention such as "afternoon". Its value is the first and the last hour."""


def moments_of(turn: Picking, values: Collection[Offered]) -> dict[Offered, Moment]:
    """Those in ISO 8601, and those like "Friday at 3 pm" as long as the list has nothing else."""
    found, worded = {}, len(values) <= _MOST_WORDED
    for value in values:
        if moment := _from_iso(value) or (worded and _from_words(turn, str(value))):
            found[value] = moment
        else:
            worded = False
    return found


def _from_iso(value: object) -> Moment | None:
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


def _from_words(turn: Picking, text: str) -> Moment | None:
    value = Picking(text, tokenize(text, turn.language), turn.language, turn.time)
    mentions = _mentions(value, asked=False)
    read = {match.concept: match.value for match in mentions if match.concept != _PART}
    if len(read) < len(mentions) or not value.says_only(_covered(mentions)):
        return None
    return _from_iso(f"{read.get('date', '')}T{read.get('time', '')}")


def by_moment(turn: Picking, offer: Offer) -> tuple[list[Picked], list[Offered], set[int]]:
    """Also gives the values among which "the first one on Friday" counts, and their words."""
    moments, narrowed = offer.moments, list(offer.values)
    days = {moment.date for moment in moments.values()}
    timed = any(moment.time for moment in moments.values())
    mentions = _mentions(turn, offer.asked) if moments else []
    mentions = [match for match in mentions if (any(days) if match.concept == "date" else timed)]
    found, narrowing, plain = [], set(), turn.says_only(_covered(mentions))
    for group in _groups(mentions):
        fitting = [value for value in moments if all(_fits(m, moments[value], days) for m in group)]
        given = [match.concept for match in group if match.concept != _PART]
        # Half of a date and time will do, unless other words may be the rest: "Monday after lunch".
        if len(fitting) == 1 and (plain or len(given) == sum(map(bool, moments[fitting[0]]))):
            last = group[-1].last + (group[-1].last in turn.pointers)
            found.append(Picked(offer.slot, fitting[0], group[0].first, last))
        if "time" not in given:  # "The last Monday" may be any Monday.
            narrowed = [v for v in moments if all(_fits(m, moments[v], set()) for m in group)]
            narrowing |= _covered(group)
    return found, narrowed, narrowing


def _covered(mentions: Iterable[Match]) -> set[int]:
    return {at for match in mentions for at in range(match.first, match.last)}


def _mentions(turn: Picking, asked: bool) -> list[Match]:
    """The dates, times and parts of the day that are said, in order."""
    found, content = [], set(turn.content)
    for first, last in _stretches(turn):
        tokens = turn.tokens[first:last]
        dates, times = (
            find_spoken(kind, turn.text, tokens, turn.language, turn.time)
            for kind in ("date", "time")
        )
        dated = _covered(dates)
        rest = [at for at in range(len(tokens)) if at + first in content and at not in dated]
        if asked and rest and not times:
            words = Words(turn.text, tokens[rest[0] : rest[-1] + 1], turn.language, turn.time, True)
            if time := read_in("time", words):
                times = [time._replace(first=rest[0], last=rest[-1] + 1)]
        found += [m._replace(first=m.first + first, last=m.last + first) for m in dates + times]
    found = [match for match in found if not _is_rank(turn, match)]
    taken = _covered(found)
    found += [part for part in one_per_span(_parts(turn)) if taken.isdisjoint(_covered([part]))]
    return sorted(found, key=lambda match: match.first)


def _parts(turn: Picking) -> Iterator[Match]:
    grammar = grammar_of(turn.language)
    clocks = grammar.clocks
    for at, word in enumerate(turn.words):
        if word not in clocks.bound_parts and turn.word(at - 1) not in clocks.greetings:
            for part, last in clocks.parts.read(turn, at)[:1]:
                yield Match(_PART, "{} {}".format(*grammar.periods.hours_of_parts[part]), at, last)


def _stretches(turn: Picking) -> Iterator[tuple[int, int]]:
    """Cut at pauses, and at the "one" of "the first one" or "the ten thirty one"."""
    first = 0
    for at in sorted(turn.pauses | turn.pointers):
        if at in turn.pointers:
            starts = range(max(at - 3, 0), at)
            ranked = any(turn.table.ranks.after(turn, start) == at for start in starts)
            yield first, first if ranked else at
        else:
            yield first, at
        first = at + (at in turn.pointers)
    yield first, len(turn.tokens)


def _is_rank(turn: Picking, date: Match) -> bool:
    first = date.first + (turn.words[date.first] in turn.table.articles)
    ranked = turn.table.ranks.after(turn, first) == date.last
    return ranked and turn.says_only(range(first, date.last))


def _groups(mentions: Sequence[Match]) -> list[list[Match]]:
    groups: list[list[Match]] = []
    for match in mentions:
        last = groups[-1] if groups else []
        new = all(other.concept != match.concept for other in last)
        if last and new and match.first - last[-1].last <= _APART:
            last.append(match)
        else:
            groups.append([match])
    return groups


def _fits(said: Match, offered: Moment, days: set[dt.date | None]) -> bool:
    """What the reader had to assume may be otherwise. `days` are all that were offered."""
    if said.concept == _PART:
        start, end = map(int, str(said.value).split())
        return offered.time is not None and start <= offered.time.hour < end
    date, time = _from_iso(said.value) or (None, None)
    if time and offered.time:
        hours = 12 if "half_of_day" in said.assumed else 24
        return (time.hour % hours, time.minute) == (offered.time.hour % hours, offered.time.minute)
    if not (date and offered.date) or date in days:
        return date == offered.date
    if "week" in said.assumed:
        return date.weekday() == offered.date.weekday()
    free = 2 if "month" in said.assumed else 1 if "year" in said.assumed else 0
    return date.timetuple()[free:3] == offered.date.timetuple()[free:3]
