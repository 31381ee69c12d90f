"""Years and calendar dates. A reading of None is a date that is impossible or ambiguous."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import chain

from sayso.values import names
from sayso.values.numbers import integer, integers, ordinals
from sayso.values.words import Readings, Words, remembered

_LONGEST_DATE = 9


def years(words: Words, at: int) -> Readings[int]:
    grammar = words.grammar
    for offset, end in grammar.dates.years_on.read(words, at):
        yield words.now.year + offset, end
    low, high = (1000, 2999) if words.marked else (1800, 2199)
    for first, position in integer(words, at):
        in_pairs = grammar.dates.years_in_pairs and not words.is_digits(at)
        if low <= first <= high and words[at] not in grammar.numbers.never_first:
            yield first, position
        elif in_pairs and low <= first * 100 <= high:
            padded = words[position] in grammar.numbers.zeros
            for rest, end in integer(words, position + padded, *((1, 9) if padded else (10, 99))):
                yield first * 100 + rest, end


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _in_month(today: date, months: int, day: int) -> date | None:
    year, month = divmod(today.year * 12 + today.month - 1 + months, 12)
    return _date(year, month + 1, day)


def _first(days: Iterable[date | None], today: date, way: int) -> date | None:
    return next((day for day in days if day and (day >= today if way > 0 else day < today)), None)


def _nearest(today: date, month: int, day: int, way: int = 1) -> date | None:
    # 29 February can be eight years away.
    return _first((_date(today.year + way * n, month, day) for n in range(9)), today, way)


def _with_year(words: Words, at: int, month: int, day: int) -> Readings[date | None]:
    table = words.grammar.dates
    today = words.now.date()
    yield _nearest(today, month, day), at
    for way, end in table.which.read(words, at):
        yield _nearest(today, month, day, way), end
    for year, end in years(words, table.of.skip(words, at)):
        yield _date(year, month, day), end
    for short, end in integer(words, at, 32, 99) if words.marked else ():
        yield _date(_full_year(str(short), today), month, day), end


def _days_of_month(words: Words, at: int) -> list[tuple[int, int]]:
    """Longest first. The shorter ones serve "May twenty two thousand and five"."""
    return [(day, end) for day, end in chain(ordinals(words, at), integers(words, at)) if day < 40]


def month_names(words: Words, at: int, short: bool) -> list[tuple[int, int]]:
    found = names.months(words.language, "wide").read(words, at)
    return found or (names.months(words.language, "abbreviated").read(words, at) if short else [])


def calendar_dates(words: Words, at: int, after_weekday: bool = False) -> Readings[date | None]:
    yield from _numeric(words, at)
    for (month, day), end in words.grammar.dates.feasts.read(words, at):
        if words.marked or words.closes(end):
            yield from _with_year(words, end, month, day)
    yield from _day_and_month(words, at)
    yield from _bare_day(words, at, after_weekday)
    yield from _month_end(words, at)


@remembered
def _day_and_month(words: Words, at: int) -> Readings[date | None]:
    table = words.grammar.dates
    yield from _day_then_month(words, at)
    is_verb = words[at] in table.verb_months and words[at - 1] in table.subjects
    if table.month_may_lead and not is_verb:
        yield from _month_then_day(words, at)


def _month_then_day(words: Words, at: int) -> Readings[date | None]:
    for month, position in month_names(words, at, short=True):
        readings = []
        for rank, (day, end) in enumerate(
            _days_of_month(words, words.grammar.dates.the.skip(words, position))
        ):
            readings += [r for r in _with_year(words, end, month, day) if rank == 0 or r[1] > end]
        yield from readings
        # "June twenty twenty seven" names a month, and no day of it.
        yield from ((None, end) for _, end in years(words, position))


def _month_end(words: Words, at: int) -> Readings[date | None]:
    table = words.grammar.dates
    if not (found := table.last_day.read(words, at)):
        return
    takes_name, start = found[0]
    today = words.now.date()
    offsets = table.months_on.read(words, start) + [
        (0, end) for _, end in table.the_month.read(words, start)
    ]
    if takes_name:
        offsets += [
            ((m - today.month) % 12, end) for m, end in month_names(words, start, short=False)
        ]
    for offset, end in offsets:
        following = _in_month(today, offset + 1, 1)
        yield following and following - timedelta(1), end


def _day_then_month(words: Words, at: int) -> Readings[date | None]:
    table = words.grammar.dates
    start = table.the.skip(words, at)
    for day, end in _days_of_month(words, start)[:1]:
        today, position = words.now.date(), table.of.skip(words, end)
        # Without digits, "vingt sept" is 27 and not 20 September.
        for month, stop in month_names(words, position, short=words.is_digits(start)):
            is_day = ordinals(words, start) or words.is_digits(start)
            modal = words[position] in table.verb_months and not is_day
            article = words[at] in table.one_as_article
            if words.marked or not (article or (modal and not words.closes(stop))):
                yield from _with_year(words, stop, month, day)
        for offset, stop in table.months_on.read(words, position):
            yield _in_month(today, offset, day), stop


def _bare_day(words: Words, at: int, after_weekday: bool) -> Readings[date | None]:
    """A day without its month, which is that of the other end of its range, or else the next."""
    table = words.grammar.dates
    start = table.the.skip(words, at)
    for day, end in _days_of_month(words, start)[:1]:
        today, position = words.now.date(), table.of.skip(words, end)
        is_ordinal = bool(ordinals(words, start))
        opens = is_ordinal or after_weekday or words[start - 1] in table.range_leads
        if others := _range_end(words, end, opens):
            yield _in_range(others[0], day, -1), end
            return
        continues = opens or words[at - 1] in table.links_with_article or words.is_digits(start)
        if continues and words.closes(end) and (others := _range_start(words, at - after_weekday)):
            yield _in_range(others[0], day, 1), end
            return
        led = start > at and (table.day_leads is None or words[at - 1] in table.day_leads)
        shaped = is_ordinal or (not table.said_as_ordinals and (start > at or after_weekday))
        alone = (led or after_weekday) and words.closes(end) and position == end
        if shaped and (words.marked or alone):
            coming = _first((_in_month(today, n, day) for n in range(3)), today, 1)
            yield coming, table.the_month.after(words, position) or end
        if words.marked and shaped:
            yield from _numbered_month(words, table.the.skip(words, position), day)


def _range_end(words: Words, at: int, opens: bool) -> list[date | None]:
    """The date in "to the fifth of April" or, after digits, in "-5 April", if there is one."""
    dashed = words.is_digits(at - 1) and words.is_digits(at) and words.gap(at).strip() in ("-", "–")
    start = at if dashed else opens and words.grammar.dates.range_links.after(words, at)
    if not start:
        return []
    start = names.weekdays(words.language, "wide").skip(words, start)
    readings = sorted(_day_and_month(words, start), key=lambda reading: -reading[1])
    return [day for day, _ in readings[:1]]


def _range_start(words: Words, at: int) -> list[date | None]:
    """The date in "April third to", where those words end here."""
    links = [
        link
        for link in (at - 2, at - 1)
        if words.grammar.dates.range_links.after(words, link) == at
    ]
    if words.is_digits(at) and words.gap(at).strip() in ("-", "–"):
        links.append(at)
    return [
        day
        for link in links[:1]
        for start in range(max(link - _LONGEST_DATE, 0), link)
        for day, end in _day_and_month(words, start)
        if end == link
    ]


def _in_range(other: date | None, day: int, way: int) -> date | None:
    """That day of the month, at or just after the other end; with `way` -1, just before it."""
    return other and _in_month(other, way if (day - other.day) * way < 0 else 0, day)


def _numbered_month(words: Words, at: int, day: int) -> Readings[date | None]:
    """Dates of birth: "the twelfth of the sixth 1980", "le douze zéro six mille neuf cent dix"."""
    grammar = words.grammar
    padded = words[at] in grammar.numbers.zeros
    months = ordinals(words, at) if grammar.dates.said_as_ordinals else integers(words, at + padded)
    for month, end in months:
        for year, stop in years(words, end) if month <= 12 else ():
            yield _date(year, month, day), stop


def _numeric(words: Words, at: int) -> Readings[date | None]:
    mark = words.gap(at + 1)
    if not (words.is_digits(at) and words.is_digits(at + 1) and mark in ("/", "-", ".")):
        return
    has_year = words.is_digits(at + 2) and words.gap(at + 2) == mark
    parts = words.words[at : at + 2 + has_year]
    if max(map(len, parts)) > 4 or not (has_year or mark == "/"):
        return
    end, today = at + len(parts), words.now.date()
    if len(parts[0]) == 4:
        yield (_date(*map(int, parts)) if has_year else None), end
        return
    first, second = int(parts[0]), int(parts[1])
    day_first = names.day_first(words.locale)
    if day_first is None and (first == second or max(first, second) > 12):
        day_first = first > 12
    month, day = (second, first) if day_first else (first, second)
    if day_first is None or (not has_year and not words.marked and len("".join(parts)) < 4):
        yield None, end
    elif has_year:
        yield _date(_full_year(parts[2], today), month, day), end
    else:
        yield _nearest(today, month, day), end


def _full_year(digits: str, today: date) -> int:
    """Two digits are a year up to 10 ahead or 80 back. Anything else is the invalid year 0."""
    if len(digits) == 4:
        return int(digits)
    near = range(today.year - 80, today.year + 11)
    return next((year for year in near if f"{year % 100:02}" == digits), 0)
