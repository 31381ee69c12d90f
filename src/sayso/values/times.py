"""The values of the types date, time and datetime."""

from __future__ import annotations

from datetime import date, datetime, time, timedelta

from sayso.values.clocks import DayTime, day_times
from sayso.values.days import days
from sayso.values.durations import steps
from sayso.values.words import Readings, Words

_HALF_DAY = 12 * 60


def _relative(words: Words, at: int) -> Readings[datetime | None]:
    if words.marked and (end := words.grammar.clocks.now.after(words, at)):
        yield words.now, end
    for (moment, has_clock), end in steps(words, at):
        if has_clock:
            yield moment, end


def _any_time(words: Words, at: int) -> Readings[DayTime | None]:
    table = words.grammar.clocks
    yield from day_times(words, at)
    for _, position in (
        table.parts.read(words, at)[:1] if words.marked else ()
    ):  # "tonight at eight"
        yield from day_times(words, table.at.skip(words, position))


def times(words: Words, at: int) -> Readings[str | None]:
    for read, end in _any_time(words, at):
        yield read and f"{read.minutes // 60 % 24:02}:{read.minutes % 60:02}", end
    for moment, end in _relative(words, at):
        yield (f"{moment:%H:%M}" if moment else None), end


def dates(words: Words, at: int) -> Readings[str | None]:
    for day, end in days(words, at):
        yield (day.isoformat() if day else None), end
        for _, stop in (
            words.grammar.clocks.parts.read(words, end) if words.marked else ()
        ):  # "tomorrow morning"
            yield (day.isoformat() if day else None), stop


def _moment(words: Words, day: date | None, read: DayTime | None) -> str | None:
    if day is None or read is None or day in (date.min, date.max):
        return None
    minutes = read.minutes
    if read.either_half and day == words.now.date():
        minutes += _HALF_DAY * (minutes < _now(words) <= minutes + _HALF_DAY)
    # "Tomorrow at three" is hardly at night, but the afternoon would be a guess.
    if read.either_half and minutes < words.grammar.clocks.doubtful_before * 60:
        return None
    midnight = datetime.combine(day, time(), words.now.tzinfo)
    return (midnight + timedelta(minutes=minutes)).isoformat()


def _now(words: Words) -> int:
    return words.now.hour * 60 + words.now.minute


def _next_moment(words: Words, read: DayTime | None) -> str | None:
    if read is None:
        return None
    read = read._replace(minutes=read.minutes % (2 * _HALF_DAY))
    passed = read.minutes + _HALF_DAY * read.either_half < _now(words)
    return _moment(words, words.now.date() + timedelta(passed), read)


def _day_then_time(words: Words, at: int) -> Readings[str | None]:
    table = words.grammar.clocks
    this_time = table.this_time.after(words, at)
    for day, position in days(words, this_time or at):
        if this_time:
            yield _moment(words, day, DayTime(_now(words), False)), position
            continue
        if not table.named_hours.after(words, at):
            yield (day.isoformat() if day else None), position
        if not table.named_hours.after(words, position + (words[position] in table.at_named_hour)):
            position = table.parts.skip(words, position)
        start = position + 1 if words[position] == "t" else table.at.skip(words, position)
        # "Tomorrow for two" counts people.
        dated = start > position and words[position] not in table.at_or_count
        for read, end in day_times(words, start, dated):
            if dated or end > start + 1 or table.named_hours.after(words, start):
                yield _moment(words, day, read), end


def _time_then_day(words: Words, at: int) -> Readings[str | None]:
    grammar = words.grammar
    for read, position in day_times(words, at):
        for day, end in days(words, grammar.clocks.on.skip(words, position)):
            yield _moment(words, day, read), grammar.clocks.parts.skip(words, end)
        # In "nine tonight", the word that gives the half of the day also gives the day.
        near_days = grammar.days.near_days
        if not any(near_days.after(words, start) == position for start in range(at + 1, position)):
            today = near_days.after(words, at)  # "ce midi"
            yield (
                (_moment(words, words.now.date(), read) if today else _next_moment(words, read)),
                position,
            )


def datetimes(words: Words, at: int) -> Readings[str | None]:
    for moment, end in _relative(words, at):
        yield (moment.isoformat(timespec="seconds") if moment else None), end
    yield from _day_then_time(words, at)
    yield from _time_then_day(words, at)
