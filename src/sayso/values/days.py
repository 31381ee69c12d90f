"""Any way to name a day: by its date, by its weekday, or by its distance from the turn."""

from __future__ import annotations

from datetime import date, datetime, time, timedelta

from sayso.lang.durations import HOUR
from sayso.values import names
from sayso.values.dates import calendar_dates, month_names
from sayso.values.durations import lengths, shifted, steps
from sayso.values.numbers import starts_number
from sayso.values.words import Readings, Words, remembered


def _weekday(words: Words, at: int) -> Readings[date | None]:
    grammar = words.grammar
    ways = grammar.days.before_weekday.read(words, at)[:1]
    weeks = grammar.days.weeks.read(words, at)[:1]
    start = grammar.dates.of.skip(words, weeks[0][1]) if weeks else ways[0][1] if ways else at
    full = names.weekdays(words.language, "wide").read(words, start)
    for weekday, end in full or names.weekdays(words.language, "abbreviated").read(words, start):
        for day, stop in calendar_dates(words, end, after_weekday=True):
            yield (day if day and day.weekday() == weekday else None), stop
        if full or words.marked:
            following = grammar.days.weeks.read(words, grammar.dates.of.skip(words, end))
            for week, stop in [(week, end) for week, _ in weeks] or following:
                yield words.now.date() + timedelta(7 * week + weekday - words.now.weekday()), stop
            if not weeks:
                yield from _nearest_weekday(words, end, weekday, ways[0][0] if ways else 1)


def _nearest_weekday(words: Words, end: int, weekday: int, way: int) -> Readings[date | None]:
    grammar = words.grammar
    for sign, stop in [(way, end), *grammar.dates.which.read(words, end)]:
        away = (sign * (weekday - words.now.weekday()) - 1) % 7 + 1
        yield from _qualified(words, words.now.date() + timedelta(sign * away), stop)
    # "The first Monday of June" and "the Monday before Christmas" are not the next Monday.
    if stop := grammar.days.of_the_month.after(words, end):
        yield None, stop
    if words[end] in grammar.dates.in_month and month_names(words, end + 1, short=False):
        yield None, end + 2
    if words[end] in grammar.days.relative_to:
        yield from ((None, stop) for _, stop in calendar_dates(words, end + 1))


def _qualified(words: Words, day: date, end: int) -> Readings[date | None]:
    """The day, and what may follow it: "tomorrow week", "tomorrow the eleventh"."""
    yield day, end
    for count, stop in words.grammar.days.weeks_on.read(words, end):
        yield day + timedelta(count), stop
    for same, stop in calendar_dates(words, end, after_weekday=True):
        if same == day:
            yield day, stop


def _named(words: Words, at: int) -> Readings[date | None]:
    for offset, end in words.grammar.days.near_days.read(words, at):
        yield from _qualified(words, words.now.date() + timedelta(offset), end)
    yield from _weekday(words, at)
    yield from calendar_dates(words, at)


def _counted(words: Words, at: int) -> Readings[date | None]:
    """Days counted from another: "a week from Monday", "a week today", "la veille du 3 mai"."""
    table = words.grammar.days
    for offset, start in table.next_to.read(words, at):
        for day, end in _named(words, start):
            yield (day + timedelta(offset) if day and date.min < day < date.max else None), end
    for length, position in lengths(words, at):
        # A stay "for two nights from Monday" starts on Monday.
        is_stay = words[at - 1] in table.stay_leads or words[position - 1] in table.stay_units
        if max(length) >= HOUR or is_stay:
            return
        links = table.counted_from.read(words, position)
        if table.counted_without_link.after(words, position - 1):
            links.append((1, position))
        for sign, start in links:
            for day, end in _named(words, start):
                moment = shifted(datetime.combine(day, time()), length, sign) if day else None
                yield (moment.date() if moment else None), end


@remembered
def days(words: Words, at: int) -> Readings[date | None]:
    table = words.grammar.days
    if words[at - 1] in table.recurs and not starts_number(words, at):
        return
    yield from _named(words, at)
    for (moment, has_clock), end in steps(words, at):
        if not has_clock:
            yield moment and moment.date(), end
    yield from _counted(words, at)
    if words.marked and at == 0 and not table.near_days:
        yield from _by_dateparser(words)


def _by_dateparser(words: Words) -> Readings[date]:
    """ "Mañana", "vor 3 Tagen". Only dateparser's relative reader is asked: the others guess."""
    from dateparser.date import DateDataParser

    noon = datetime.combine(words.now.date(), time(12))
    settings = {"RELATIVE_BASE": noon, "PARSERS": ["relative-time"]}
    try:
        found = DateDataParser([words.language], settings=settings).get_date_data(words.text[:80])
    except (ValueError, OverflowError):  # A language that it lacks, or a date off the calendar.
        return
    if found.date_obj and found.period == "day" and found.date_obj.time() == noon.time():
        yield found.date_obj.date(), len(words)
