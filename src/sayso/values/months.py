"""Years and months, and the choice of the one that a caller leaves unsaid."""

from collections.abc import Callable
from datetime import date

from sayso.values import names
from sayso.values.numbers import integer, starts_number
from sayso.values.tense import direction
from sayso.values.words import Readings, Relation, Words

_MOST_STEPS = 9
"""29 February can be eight years away."""


def years(words: Words, at: int) -> Readings[int]:
    grammar = words.grammar
    for offset, end in grammar.dates.years_on.read(words, grammar.dates.articles.skip(words, at)):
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


def year_after(words: Words, at: int) -> Readings[int]:
    """The year that follows a month or a day of it."""
    return years(words, words.grammar.dates.of.skip(words, at))


def date_of(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def in_month(start: date, months: int, day: int = 1) -> date | None:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return date_of(year, month + 1, day)


def nearest(
    stepped: Callable[[date, int], date | None], start: date, way: int, strictly: bool = False
) -> date | None:
    """Of the days so many steps from `start`, the first that lies that way from it."""
    days = (stepped(start, way * steps) for steps in range(_MOST_STEPS))
    return next((day for day in days if day and (day - start).days * way >= strictly), None)


def bearing(words: Words, at: int) -> tuple[date, int]:
    """The day from which to look for one that is half named, and which way."""
    today, other = words.now.date(), words.beside
    if other and other.day:
        if other.relation is Relation.RANGE and (other.side > 0 or not other.is_dated_loosely):
            return other.day, other.side
        if other.side > 0 and other.day < today:
            return today, -1
    return today, direction(words, at)


def in_likely_year(words: Words, at: int, month: int, day: int | None) -> date | None:
    """That day of the month; or with None, the first day of the month, even if it has begun."""
    if not words.assume("year"):
        return None
    other = words.beside
    if other and other.day and other.relation is not Relation.RANGE and other.says(words, years):
        return date_of(other.day.year, month, day or 1)
    start, way = bearing(words, at)
    start = start.replace(day=1) if day is None else start
    return in_next_year(month, 1 if day is None else day, start, way)


def in_next_year(
    month: int, day: int, start: date, way: int, strictly: bool = False
) -> date | None:
    return nearest(lambda near, n: date_of(near.year + n, month, day), start, way, strictly)


def month_names(words: Words, at: int, short: bool = True) -> list[tuple[int, int]]:
    found = names.months(words.language, "wide").read(words, at)
    return found or (names.months(words.language, "abbreviated").read(words, at) if short else [])


def months(words: Words, at: int) -> Readings[date | None]:
    """The first day of "May", "May 2028", "last May" or "next month"."""
    grammar, present = words.grammar, words.now.date().replace(day=1)
    start = grammar.dates.articles.skip(words, at)
    for offset, end in grammar.dates.months_on.read(words, start):
        yield in_month(present, offset), end
    for way, position in grammar.days.before_weekday.read(words, start)[:1]:
        strictly = grammar.periods.this.after(words, start) != position
        for month, end in month_names(words, position):
            yield in_next_year(month, 1, present, way, strictly), end
    # The French "sept" is a number before it is September.
    for month, position in month_names(words, at, short=not starts_number(words, at)):
        yield in_likely_year(words, at, month, None), position
        for way, end in grammar.dates.which.read(words, position):
            yield in_next_year(month, 1, present, way, strictly=True), end
        for year, end in year_after(words, position):
            yield date_of(year, month, 1), end


def month_after(words: Words, at: int) -> Readings[date | None]:
    """The month in "of June" or "of the month", as it follows a day or a week of it."""
    table = words.grammar.dates
    if start := table.of.after(words, at):
        yield from months(words, start)
        if (end := table.the_month.after(words, start)) and not any(months(words, start)):
            yield words.now.date().replace(day=1), end
