"""Calendar dates. A reading of None is a date that is impossible or ambiguous."""

from collections.abc import Container
from datetime import date, timedelta
from itertools import chain

from dateutil.easter import easter

from sayso.lang.durations import DAY
from sayso.values import names
from sayso.values.months import (
    bearing,
    date_of,
    in_likely_year,
    in_month,
    in_next_year,
    month_after,
    month_names,
    nearest,
    year_after,
    years,
)
from sayso.values.numbers import integer, integers, ordinals
from sayso.values.tense import direction
from sayso.values.words import Readings, Relation, Words, remembered

_WEEK = timedelta(7)
_EASTERS = range(1583, 4100)
_MARKS = ("-", ".")


def _with_year(words: Words, at: int, after: int, month: int, day: int) -> Readings[date | None]:
    """A day and month that run from `at` to `after`, alone and with each year that may follow."""
    yield in_likely_year(words, at, month, day), after
    for way, end in words.grammar.dates.which.read(words, after):
        yield in_next_year(month, day, words.now.date(), way, strictly=way < 0), end
    for year, end in year_after(words, after):
        yield date_of(year, month, day), end
    written = words.gap(after) in ("-", "/", " '") and words.gap(after - 1) in ("-", "/", " ")
    if written and words.is_digits(after) and len(words[after]) == 2 and words[after - 1].isalpha():
        yield date_of(_full_year(words, at, words[after]), month, day), after + 1
    elif words.marked:
        for short, end in integer(words, after, 32, 99):
            yield date_of(_full_year(words, at, str(short)), month, day), end


def _days_of_month(words: Words, at: int) -> list[tuple[int, int]]:
    """Longest first. The shorter ones serve "May twenty two thousand and five"."""
    return [(day, end) for day, end in chain(ordinals(words, at), integers(words, at)) if day < 40]


def calendar_dates(words: Words, at: int, after_weekday: bool = False) -> Readings[date | None]:
    yield from _numeric(words, at)
    for (month, day), end in words.grammar.dates.feasts.read(words, at):
        if words.marked or words.closes(end):
            yield from _with_year(words, at, end, month, day)
    yield from _by_easter(words, at)
    yield from _day_and_month(words, at)
    yield from _bare_day(words, at, after_weekday)
    yield from _month_end(words, at)
    yield from _ranked(words, at)


def _by_easter(words: Words, at: int) -> Readings[date | None]:
    for offset, end in words.grammar.dates.from_easter.read(words, at)[:1]:

        def stepped(near: date, years: int, offset: int = offset) -> date | None:
            year = near.year + years
            return easter(year) + timedelta(offset) if year in _EASTERS else None

        if words.marked or words.closes(end) or end > at + 1:  # but not "Easter eggs"
            yield (nearest(stepped, *bearing(words, at)) if words.assume("year") else None), end
        for year, stop in year_after(words, end):
            yield stepped(date(year, 1, 1), 0), stop


@remembered
def _day_and_month(words: Words, at: int) -> Readings[date | None]:
    table = words.grammar.dates
    yield from _day_then_month(words, at)
    is_verb = words[at] in table.verb_months and words[at - 1] in table.subjects
    if table.month_may_lead and not is_verb:
        yield from _month_then_day(words, at)


def _month_then_day(words: Words, at: int) -> Readings[date | None]:
    for month, position in month_names(words, at):
        start = words.grammar.dates.the.skip(words, position)
        for rank, (day, end) in enumerate(_days_of_month(words, start)):
            yield from (r for r in _with_year(words, at, end, month, day) if not rank or r[1] > end)
        # "June twenty twenty seven" names a month, and no day of it.
        yield from ((None, end) for _, end in years(words, position))


def last_day(month: date | None) -> date | None:
    following = month and in_month(month, 1)
    return following and following - timedelta(1)


def _month_end(words: Words, at: int) -> Readings[date | None]:
    table, today = words.grammar.dates, words.now.date()
    start = table.articles.skip(words, at)
    if end := table.month_ends.after(words, start):
        yield last_day(today), end
    if position := table.end_of.after(words, start):
        for offset, end in table.months_on.read(words, position):
            yield last_day(in_month(today, offset)), end


def ranks_at(words: Words, at: int) -> list[tuple[int, int]]:
    """An ordinal after its article, or -1 for "the last"."""
    table = words.grammar.dates
    start = table.articles.skip(words, at)
    return [*ordinals(words, start)[:1], *((-1, end) for _, end in table.last.read(words, start))]


def ranked_day(month: date | None, rank: int, weekdays: Container[int]) -> date | None:
    """The day of that rank among those of the month that fall on these weekdays."""
    last = last_day(month)
    every = [last.replace(day=n + 1) for n in range(last.day)] if last else []
    days = [day for day in every if day.weekday() in weekdays]
    return days[rank - (rank > 0)] if 0 < abs(rank) <= len(days) else None


def _ranked(words: Words, at: int) -> Readings[date | None]:
    """ "The first Monday of June", "the last day of the month"."""
    for rank, start in ranks_at(words, at):
        kinds = [({n}, end) for n, end in names.weekdays(words.language, "wide").read(words, start)]
        units = words.grammar.durations.units.read(words, start)
        kinds += [(set(range(7)), end) for unit, end in units if unit == DAY]
        for weekdays, position in kinds:
            for month, end in month_after(words, position):
                yield ranked_day(month, rank, weekdays), end
            if end := words.grammar.days.of_each_month.after(words, position):
                yield None, end


def _day_then_month(words: Words, at: int) -> Readings[date | None]:
    table = words.grammar.dates
    start = table.the.skip(words, at)
    for day, end in _days_of_month(words, start)[:1]:
        position = table.of.skip(words, end)
        # Without digits, "vingt sept" is 27 and not 20 September.
        for month, stop in month_names(words, position, short=words.is_digits(start)):
            is_day = ordinals(words, start) or words.is_digits(start)
            modal = words[position] in table.verb_months and not is_day
            article = words[at] in table.one_as_article
            if words.marked or not (article or (modal and not words.closes(stop))):
                yield from _with_year(words, at, stop, month, day)
        # "3 mois suivants" counts months.
        following = table.months_on.read(words, table.articles.skip(words, position))
        for offset, stop in following if position > end or ordinals(words, start) else ():
            yield in_month(words.now.date(), offset, day), stop
        if stop := words.grammar.days.of_each_month.after(words, end):
            yield None, stop


def _bare_day(words: Words, at: int, after_weekday: bool) -> Readings[date | None]:
    table, other = words.grammar.dates, words.beside
    start = table.the.skip(words, at)
    for day, end in _days_of_month(words, start)[:1]:
        position = table.of.skip(words, end)
        has_article = start > at or (words.marked and words[at - 1] in table.day_marks)
        shaped = bool(ordinals(words, start)) or (
            not table.said_as_ordinals and (has_article or after_weekday)
        )
        is_hour = words.grammar.clocks.announces.ends(words, at)
        leans = other and other.day and other.minutes is None and not is_hour
        led = start > at and (table.day_leads is None or words[at - 1] in table.day_leads)
        alone = (led or after_weekday) and words.closes(end) and position == end
        if leans or (shaped and (words.marked or alone)):
            yield _in_likely_month(words, at, day), table.the_month.after(words, position) or end
        if words.marked and shaped:
            yield from _numbered_month(words, table.the.skip(words, position), day)


def _in_likely_month(words: Words, at: int, day: int) -> date | None:
    def stepped(near: date, months: int) -> date | None:
        return in_month(near, months, day)

    other = words.beside
    if not (other and other.day and other.says(words, _month_shown)):
        return nearest(stepped, *bearing(words, at)) if words.assume("month") else None
    if not other.lends_date(words):
        return None
    in_order = stepped(other.day, other.side if (day - other.day.day) * other.side < 0 else 0)
    # "The 30th or the 1st of July" are in two months, and "the 20th or the 1st of July" in one.
    is_close = in_order and abs(in_order - other.day) < _WEEK
    if other.relation is Relation.RANGE or (other.relation is Relation.CHOICE and is_close):
        return in_order
    return stepped(other.day, 0)


def _month_shown(words: Words, at: int) -> Readings[object]:
    return chain(_day_and_month(words, at), _numeric(words, at))


def _numbered_month(words: Words, at: int, day: int) -> Readings[date | None]:
    """Dates of birth: "the twelfth of the sixth 1980", "le douze zéro six mille neuf cent dix"."""
    grammar = words.grammar
    padded = words[at] in grammar.numbers.zeros
    months = ordinals(words, at) if grammar.dates.said_as_ordinals else integers(words, at + padded)
    for month, end in months:
        for year, stop in year_after(words, end) if month <= 12 else ():
            yield date_of(year, month, day), stop


def _numeric(words: Words, at: int) -> Readings[date | None]:
    mark = words.gap(at + 1).strip()
    if not (words.is_digits(at) and words.is_digits(at + 1)):
        return
    has_year = words.is_digits(at + 2) and words.gap(at + 2).strip() == mark
    parts = words.words[at : at + 2 + has_year]
    # A recogniser may write a date that was read out as "17 02 28".
    is_padded = len(parts[1]) == 2 and not words.grammar.clocks.minutes_follow_hour
    is_spaced = not mark and words.marked and (len(parts[-1]) == 4 or is_padded)
    is_joined = mark == "/" or (has_year and mark in _MARKS)
    if max(map(len, parts)) > 4 or not (is_joined or (is_spaced and (has_year or is_padded))):
        return
    end = at + len(parts)
    if len(parts[0]) == 4:
        yield (date_of(*map(int, parts)) if has_year else None), end
        return
    first, second = int(parts[0]), int(parts[1])
    day_first = names.day_first(words.locale)
    if day_first is None and (first == second or max(first, second) > 12):
        day_first = first > 12
    month, day = (second, first) if day_first else (first, second)
    if day_first is None or (not has_year and not words.marked and len("".join(parts)) < 4):
        yield None, end
    elif has_year:
        yield date_of(_full_year(words, at, parts[2]), month, day), end
    else:
        yield in_likely_year(words, at, month, day), end


def _full_year(words: Words, at: int, digits: str) -> int:
    """Two digits are a year up to 10 ahead or 80 back, or in the past up to 99 back.

    Anything else is the invalid year 0.
    """
    if len(digits) == 4:
        return int(digits)
    now = words.now.year
    near = range(now - 99, now + 1) if direction(words, at) < 0 else range(now - 80, now + 11)
    return next((year for year in near if f"{year % 100:02}" == digits), 0)
