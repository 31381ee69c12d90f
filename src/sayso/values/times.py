"""The values of the types date, time and datetime."""

from datetime import date, datetime, time, timedelta

from sayso.values.clocks import day_times
from sayso.values.days import days, moved, near_days
from sayso.values.durations import steps
from sayso.values.halves import WHOLE_DAY, DayTime, by_day, is_within, narrowed, possible
from sayso.values.numbers import integers, starts_number
from sayso.values.tense import direction
from sayso.values.words import Readings, Relation, Words, remembered

_BEDTIME = 21
"""With no day, a bare hour after this one is looked for in the next day, unless it is soon."""
_SOON = timedelta(hours=3)


def _relative(words: Words, at: int) -> Readings[datetime | None]:
    if words.marked and (end := words.grammar.clocks.now.after(words, at)):
        yield words.now, end
    for (moment, has_clock), end in steps(words, at):
        if has_clock:
            yield moment, end


def _any_time(words: Words, at: int) -> Readings[DayTime | None]:
    table = words.grammar.clocks
    yield from day_times(words, at)
    if words.marked and (position := table.parts.after(words, at)):  # "tonight at eight"
        yield from day_times(words, table.at.skip(words, position))


def times(words: Words, at: int) -> Readings[str | None]:
    for read, end in _any_time(words, at):
        minutes = by_day(words, possible(words, read)) if read else None
        yield (None if minutes is None else f"{minutes // 60 % 24:02}:{minutes % 60:02}"), end
    for moment, end in _relative(words, at):
        yield (f"{moment:%H:%M}" if moment else None), end


def dates(words: Words, at: int) -> Readings[str | None]:
    for day, end in days(words, at):
        yield written(day), end
        if words.marked and (stop := words.grammar.clocks.parts.after(words, end)):
            yield written(day), stop  # "tomorrow morning"


def written(point: date | None) -> str | None:
    if isinstance(point, datetime):
        return point.isoformat(timespec="seconds")
    return point.isoformat() if point else None


def at_minutes(words: Words, day: date | None, minutes: int | None) -> datetime | None:
    if day is None or minutes is None or day in (date.min, date.max):
        return None
    return datetime.combine(day, time(), words.now.tzinfo) + timedelta(minutes=minutes)


def _minutes_now(words: Words) -> int:
    return words.now.hour * 60 + words.now.minute


def on_day(words: Words, at: int, day: date | None, read: DayTime | None) -> datetime | None:
    choices = possible(words, read) if read else []
    if len(choices) > 1 and day == words.now.date():
        way = direction(words, at)
        choices = narrowed(choices, lambda minutes: (minutes - _minutes_now(words)) * way >= 0)
    return at_minutes(words, day, by_day(words, choices))


def _on_likely_day(words: Words, at: int, read: DayTime | None) -> datetime | None:
    """On the day of its neighbour, or else the nearest time that the clock shows it."""
    other = words.beside
    if other and other.day and (other.side > 0 or "day" not in other.assumed):
        moment = on_day(words, at, other.day, read) if other.lends_date(words) else None
        if moment and other.relation is Relation.RANGE and other.minutes is not None:
            lead = (moment.date() - other.day).days * WHOLE_DAY + moment.hour * 60 + moment.minute
            if (lead - other.minutes) * other.side <= 0:  # The range runs over midnight.
                return on_day(words, at, moved(other.day, other.side), read)
        return moment
    if read is None or not words.assume("day"):
        return None
    way, now = direction(words, at), words.now.replace(second=0, microsecond=0)
    waits = [(n - _minutes_now(words)) * way % WHOLE_DAY for n in possible(words, read)]
    moments = [now + timedelta(minutes=way * wait) for wait in sorted(waits)]
    awake = words.grammar.clocks.day_starts, _BEDTIME
    likely = narrowed(
        moments, lambda m: abs(m - now) <= _SOON or is_within(m.hour * 60 + m.minute, awake)
    )
    return next(iter(likely), None)


def _day_then_time(words: Words, at: int) -> Readings[datetime | None]:
    table = words.grammar.clocks
    if start := table.this_time.after(words, at):
        for day, end in days(words, start):
            yield at_minutes(words, day, _minutes_now(words)), end
    for day, position in days(words, at):
        if not table.named_hours.after(words, position + (words[position] in table.at_named_hour)):
            position = table.parts.skip(words, position)
        start = position + 1 if words[position] == "t" else table.at.skip(words, position)
        # "Tomorrow for two" counts people.
        dated = start > position and not (start == position + 1 and _may_count(words, position))
        for read, end in day_times(words, start, dated):
            if dated or words.beside or not _is_bare(words, start, end):
                yield on_day(words, at, day, read), end


def _may_count(words: Words, at: int) -> bool:
    return words[at] in words.grammar.clocks.at_or_count


def _is_bare(words: Words, at: int, end: int) -> bool:
    return any(stop == end for _, stop in integers(words, at))


def _time_then_day(words: Words, at: int) -> Readings[datetime | None]:
    grammar = words.grammar
    for read, position in _any_time(words, at):
        start = grammar.clocks.on.skip(words, position)
        # "13-15 July" and "20/02/2028" start with no hour.
        is_date = _is_bare(words, at, position) and starts_number(words, position)
        for day, end in () if is_date else days(words, start):
            yield on_day(words, at, day, read), grammar.clocks.parts.skip(words, end)
        if (offset := _day_within(words, at, position)) is not None:
            yield on_day(words, at, moved(words.now.date(), offset), read), position
        elif not _is_one_of_dates(words, at, position):
            yield _on_likely_day(words, at, read), position


def _day_within(words: Words, at: int, end: int) -> int | None:
    """In "nine tonight" and "ce midi", the words of the time also give the days from today."""
    named = ((start, found) for start in range(at, end) for found in near_days(words, start))
    return next((offset for start, (offset, stop) in named if stop == end or start == at), None)


def _is_one_of_dates(words: Words, at: int, end: int) -> bool:
    """Whether a bare number is a day, as in "13 to 15 July", or a year."""
    if not _is_bare(words, at, end) or words.grammar.clocks.announces.ends(words, at):
        return False
    if words.beside:
        return words.beside.minutes is None and any(stop == end for _, stop in days(words, at))
    return words[at].startswith(("19", "20")) and len(words[at]) == 4


@remembered
def moments(words: Words, at: int) -> Readings[datetime | None]:
    yield from _relative(words, at)
    yield from _day_then_time(words, at)
    yield from _time_then_day(words, at)


def datetimes(words: Words, at: int) -> Readings[str | None]:
    for moment, end in moments(words, at):
        yield written(moment), end
    other = words.beside
    # In "Friday at ten, no, Saturday", the time stays.
    kept = (
        other.minutes
        if other and other.side > 0 and other.relation is Relation.CORRECTION
        else None
    )
    for day, end in () if words.grammar.clocks.named_hours.after(words, at) else days(words, at):
        yield (
            written(
                at_minutes(words, day, kept) if kept is not None and words.assume("time") else day
            ),
            end,
        )
