"""Stretches of time that have a name: "next week", "early May", "tomorrow morning"."""

from __future__ import annotations

from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from sayso.lang.durations import HOUR, MONTH, WEEK, YEAR
from sayso.lang.periods import Portion
from sayso.lang.phrases import PhraseSet
from sayso.values.clocks import named_hours
from sayso.values.dates import calendar_dates, last_day, ranked_day, ranks_at
from sayso.values.days import days, moved, next_weekday, weeks
from sayso.values.durations import Length, lengths, shifted
from sayso.values.months import (
    date_of,
    in_month,
    month_after,
    month_names,
    months,
    year_after,
    years,
)
from sayso.values.numbers import integer
from sayso.values.tense import direction
from sayso.values.times import at_minutes
from sayso.values.words import Readings, Words

_SATURDAY, _SUNDAY = 5, 6
_YEARS = range(1900, 2101)
"""Any other number is no year on its own."""


class Stretch(NamedTuple):
    """Each end is a moment, or a whole day that belongs to the stretch. An open end is None."""

    first: date | None
    last: date | None


def between(first: date | None, last: date | None) -> Stretch | None:
    return Stretch(first, last) if first and last else None


def _of_days(first: date | None, count: int) -> Stretch | None:
    return between(first, moved(first, count - 1))


def _of_months(first: date | None, count: int) -> Stretch | None:
    return between(first, last_day(first and in_month(first, count - 1)))


def _weeks(words: Words, at: int) -> Readings[Stretch | None]:
    grammar = words.grammar
    for monday, end in weeks(words, at):
        yield _of_days(monday, 7), end
    for unit, position in grammar.durations.units.read(
        words, grammar.dates.articles.skip(words, at)
    ):
        start = grammar.dates.of.after(words, position)
        for day, end in calendar_dates(words, start) if unit == WEEK and start else ():
            yield _of_days(day and moved(day, -day.weekday()), 7), end
    for rank, start in ranks_at(words, at):
        for unit, position in grammar.durations.units.read(words, start):
            for month, end in month_after(words, position) if unit == WEEK else ():
                # A week belongs to the month that has its Thursday, as in ISO 8601.
                thursday = ranked_day(month, rank, lambda day: day.weekday() == 3)
                yield (_of_days(moved(thursday, -3), 7) if words.assume("bounds") else None), end


def _with_ways(words: Words, at: int, name: PhraseSet) -> Readings[int | None]:
    """A name with its "this" (0), "next" (1) or "last" (-1); or with None, the bare name."""
    grammar = words.grammar
    start = grammar.dates.articles.skip(words, at)
    for way, position in grammar.days.before_weekday.read(words, start):
        if end := name.after(words, position):
            yield (0 if grammar.periods.this.after(words, start) == position else way), end
    if position := name.after(words, start):
        yield None, position
        yield from grammar.dates.which.read(words, position)


def _weekends(words: Words, at: int) -> Readings[Stretch | None]:
    grammar, today = words.grammar, words.now.date()
    name = grammar.periods.weekend
    for rank, start in ranks_at(words, at):
        for month, end in month_after(words, name.after(words, start) or len(words)):
            yield _of_days(ranked_day(month, rank, lambda d: d.weekday() == _SATURDAY), 2), end
    for way, end in _with_ways(words, at, name):
        if way is None and (start := grammar.dates.of.after(words, end)):
            for day, stop in calendar_dates(words, start):
                sunday = day and next_weekday(_SUNDAY, day, 1, strictly=False)
                yield _of_days(moved(sunday, -1), 2), stop
        if way == -1 or (not way and direction(words, at) < 0):
            saturday = moved(next_weekday(_SUNDAY, today, -1, strictly=way == -1), -1)
        elif way:
            saturday = next_weekday(_SATURDAY, today, 1)
        else:
            saturday = moved(next_weekday(_SUNDAY, today, 1, strictly=False), -1)
        yield (_of_days(saturday, 2) if way in (0, -1) or words.assume("week") else None), end


def _quarters(words: Words, at: int) -> Readings[Stretch | None]:
    table, now = words.grammar.periods, words.now
    for way, end in _with_ways(words, at, table.quarter):
        if way is not None:
            yield _of_months(in_month(now.date(), 3 * way - (now.month - 1) % 3), 3), end
    ranked = [(rank, table.quarter.after(words, end)) for rank, end in ranks_at(words, at)]
    for rank, position in (*table.numbered_quarters.read(words, at), *ranked):
        month = 3 * (4 if rank < 0 else rank) - 2
        if position and rank > 0:
            yield (
                _of_months(date_of(now.year, month, 1) if words.assume("year") else None, 3),
                position,
            )
        for year, end in year_after(words, position) if position else ():
            yield _of_months(date_of(year, month, 1), 3), end


def _months_and_years(words: Words, at: int, is_led: bool) -> Readings[Stretch | None]:
    """Unless it `is_led`, a bare "May" or "2028" may be a name or a number."""
    is_led = is_led or words.marked or words.grammar.periods.calendar_leads.ends(words, at)
    for month, end in months(words, at):
        is_name = end == at + 1
        if not is_name or words.marked or (is_led and month_names(words, at, short=False)):
            yield _of_months(month, 1), end
    for year, end in years(words, at):
        is_number = any(integer(words, at))
        if year in _YEARS and (not is_number or words.marked or (is_led and words.closes(end))):
            yield _of_months(date_of(year, 1, 1), 12), end
    if words.is_digits(at) and len(words[at]) <= 2 and words.gap(at + 1) == "/":
        for year, end in years(words, at + 1):
            yield _of_months(date_of(year, int(words[at]), 1), 1), end


def _present(words: Words, at: int) -> Readings[Stretch | None]:
    today = words.now.date()
    for unit, end in words.grammar.periods.present.read(words, at)[:1]:
        choices = {
            WEEK: _of_days(moved(today, -today.weekday()), 7),
            MONTH: _of_months(today.replace(day=1), 1),
            YEAR: _of_months(today.replace(month=1, day=1), 12),
        }
        yield choices[unit], end


def _portions_at(words: Words, at: int) -> Readings[Portion]:
    """With the position of what it is a portion of."""
    grammar = words.grammar
    for portion, end in grammar.periods.portions.read(
        words, grammar.dates.articles.skip(words, at)
    ):
        yield portion, end
        if start := grammar.dates.of.after(words, end):
            yield portion, start


def _portion(words: Words, stretch: Stretch | None, portion: Portion) -> Stretch | None:
    """Early, middle and late are thirds: ten days of a month, four months of a year."""
    if portion is Portion.WHOLE or not (stretch and stretch.first and stretch.last):
        return stretch
    first, last = stretch.first, stretch.last
    if portion is Portion.REST:
        now = words.now if isinstance(first, datetime) else words.now.date()
        return Stretch(min(max(first, now), last), last)
    if not words.assume("bounds"):
        return None
    index = (Portion.EARLY, Portion.MIDDLE, Portion.LATE).index(portion)
    if isinstance(first, datetime):
        third = (last - first) / 3
        return Stretch(first + third * index, first + third * (index + 1))
    count = (last - first).days + 1
    if count < 3:
        return stretch
    end = last if portion is Portion.LATE else moved(_thirds_on(first, count, index + 1), -1)
    return between(_thirds_on(first, count, index), end)


def _thirds_on(first: date, length: int, thirds: int) -> date | None:
    """So far into a stretch of `length` days."""
    if length > 31:
        return in_month(first, thirds * round(length / 91))
    return moved(first, thirds * (10 if length >= 28 else length // 3))


def calendar(words: Words, at: int, is_led: bool = False) -> Readings[Stretch | None]:
    """Weeks, weekends, months, quarters and years, and portions of them."""
    yield from _weeks(words, at)
    yield from _weekends(words, at)
    yield from _quarters(words, at)
    yield from _months_and_years(words, at, is_led)
    for portion, start in _portions_at(words, at):
        wholes = [*_weeks(words, start), *_weekends(words, start), *_quarters(words, start)]
        wholes += [*_months_and_years(words, start, is_led=True), *_present(words, start)]
        for whole, end in wholes:
            yield _portion(words, whole, portion), end


def _hours(words: Words, at: int) -> Readings[tuple[tuple[int, int], Portion]]:
    """A part of the day, with the portion of it that is meant."""
    grammar = words.grammar
    for portion, start in ((Portion.WHOLE, at), *_portions_at(words, at)):
        for hours, end in grammar.periods.other_parts.read(words, start)[:1]:
            yield (hours, portion), end
        for part, end in grammar.clocks.parts.read(words, start)[:1]:
            # Neither "pm" nor "at noon" is a stretch.
            if len(words[end - 1]) > 2 and not named_hours(words, end - 1):
                yield (grammar.periods.hours_of_parts[part], portion), end


def _part_of(
    words: Words, day: date | None, hours: tuple[int, int], portion: Portion
) -> Stretch | None:
    whole = between(*(at_minutes(words, day, hour * 60) for hour in hours))
    return _portion(words, whole, portion) if words.assume("bounds") else None


def day_parts(words: Words, at: int) -> Readings[Stretch | None]:
    grammar = words.grammar
    for outer, start in ((None, at), *_portions_at(words, at)):
        for day, position in days(words, start):
            # "Tonight" names both the day and its part.
            for (hours, portion), end in (*_hours(words, position), *_hours(words, start)):
                if end >= position:
                    yield _part_of(words, day, hours, outer or portion), end
            if outer in (Portion.WHOLE, Portion.REST):
                yield between(day, day), position
    for (hours, portion), position in _hours(words, at):
        for day, end in days(
            words, grammar.clocks.on.skip(words, grammar.dates.of.skip(words, position))
        ):
            yield _part_of(words, day, hours, portion), end
        is_bare = position == at + 1 or words[at - 1] in grammar.clocks.greetings
        if words.marked or not is_bare:
            yield _part_of(words, _likely_day(words, at, hours), hours, portion), position


def _likely_day(words: Words, at: int, hours: tuple[int, int]) -> date | None:
    if not words.assume("day"):
        return None
    if words.beside and words.beside.day:
        return words.beside.day
    way = direction(words, at)
    is_missed = words.now.hour >= hours[1] if way > 0 else words.now.hour < hours[0]
    return moved(words.now.date(), way * is_missed)


def _run(words: Words, length: Length, way: int) -> Stretch | None:
    """From now on, or up to now."""
    other = shifted(words.now, length, way)
    if other is None:
        return None
    ends = sorted((words.now, other))
    return Stretch(*(end if max(length) >= HOUR else end.date() for end in ends))


def rolling(words: Words, at: int) -> Readings[Stretch | None]:
    """ "The next three days", "les deux dernières semaines"."""
    grammar = words.grammar
    for start in {at, grammar.dates.articles.skip(words, at)}:
        for way, position in grammar.periods.from_now.read(words, start):
            for length, end in lengths(words, position):
                yield _run(words, length, way), end
            for unit, end in grammar.durations.units.read(words, position):  # "the past week"
                yield _run(words, {unit: Decimal(1)}, way), end
        for count, position in integer(words, start, 1):
            for way, middle in grammar.periods.after_count.read(words, position):
                for unit, end in grammar.durations.units.read(words, middle):
                    yield _run(words, {unit: Decimal(count)}, way), end
            for unit, middle in grammar.durations.units.read(words, position):
                for way, end in grammar.periods.after_count.read(words, middle):
                    yield _run(words, {unit: Decimal(count)}, way), end
