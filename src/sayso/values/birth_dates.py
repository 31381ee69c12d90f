"""Dates of birth. One that lacks a part, lies ahead or can be read in two ways gives None."""

from collections.abc import Iterator

from sayso.values import names
from sayso.values.codes import symbols
from sayso.values.months import date_of, month_names, years
from sayso.values.numbers import integers, ordinals
from sayso.values.people import people_words
from sayso.values.words import Readings, Words

_OLDEST = 120
_LONG_LIFE = 105
"""Up to this age, a year of two digits may as well be a century earlier."""
_LONG_AGO = 16
"""In a sentence that speaks of no birth, a later date is some other one."""
_REACH = 8  # words between "born" and the date


def birth_dates(words: Words, at: int) -> Readings[str | None]:
    table = people_words(words)
    for _ in range(_REACH if words.marked else 0):
        at = max(table.born.skip(words, at), table.birth_leads.skip(words, at))
    start = words.grammar.dates.the.skip(words, at)
    announced = words.marked or any(table.born.after(words, n) for n in range(at - _REACH, at + 1))
    today, whole = words.now.date(), False
    for (year, month, day), is_named, end in _whole_dates(words, start, announced):
        born = date_of(year, month, day)
        if announced or (born and is_named and year <= today.year - _LONG_AGO):
            possible = born and born <= today and year >= today.year - _OLDEST
            whole = True
            yield (born.isoformat() if born and possible else None), end
    # "May nineteen eighty" may be a month of 1980 or the 19th of May '80.
    for _, position in month_names(words, start, short=True) if whole else ():
        yield from ((None, end) for year, end in years(words, position) if year <= today.year)


def _whole_dates(
    words: Words, at: int, announced: bool
) -> Iterator[tuple[tuple[int, int, int], bool, int]]:
    """Year, month and day; whether their form shows them to be a date; and their end."""
    for (month, day), position in (named := list(_named(words, at))):
        for year, end in _years(words, position, month, day, announced):
            yield (year, month, day), True, end
    if named:
        return
    if len(words[at]) == 4 and all(map(words.is_digits, range(at, at + 3))):
        if max(len(words[at + 1]), len(words[at + 2])) <= 2:
            yield (int(words[at]), int(words[at + 1]), int(words[at + 2])), True, at + 3
        return
    reach = at
    for first, middle in _parts(words, at):
        is_rank = bool(ordinals(words, at)) and words.grammar.dates.of.after(words, middle)
        for second, position in _parts(words, _after_link(words, middle)):
            month, day = (second, first) if is_rank else _in_order(words, first, second)
            for year, end in _years(words, position, month, day, announced):
                if min(first, second) <= 12 and max(first, second) <= 31:
                    reach = max(reach, end)
                    yield (year, month, day), words.gap(middle) in ("/", "-", "."), end
    for digits, end in symbols(words, at, letters=False) if announced else ():
        if end > reach and len(digits) in (6, 8) and digits.isdigit():
            month, day = _in_order(words, int(digits[:2]), int(digits[2:4]))
            year = int(digits[4:]) if digits[6:] else _century(words, int(digits[4:]), month, day)
            yield (year, month, day), False, end


def _named(words: Words, at: int) -> Readings[tuple[int, int]]:
    """The month and the day, where the month has its name."""
    table = words.grammar.dates
    for day, position in _parts(words, at):
        for month, end in month_names(words, table.of.skip(words, position), words.is_digits(at)):
            yield (month, day), end
    for month, position in month_names(words, at, short=True):
        for day, end in _parts(words, table.the.skip(words, position)):
            yield (month, day), end


def _parts(words: Words, at: int) -> list[tuple[int, int]]:
    """The ways to read a day or a month's number, such as "oh four", "4th" and "twenty one"."""
    padded = words[at] in words.grammar.numbers.zeros
    found = [*ordinals(words, at), *integers(words, at + padded)]
    return [(n, end) for n, end in found if 0 < n < (10 if padded else 40)]


def _after_link(words: Words, at: int) -> int:
    table = words.grammar.dates
    at = people_words(words).date_marks.skip(words, at)
    return table.the.skip(words, table.of.skip(words, at))


def _in_order(words: Words, first: int, second: int) -> tuple[int, int]:
    """The month and the day; zeros if they may be either way round."""
    day_first = first > 12 if max(first, second) > 12 else names.day_first(words.locale)
    if day_first is None and first != second:
        return 0, 0
    return (second, first) if day_first else (first, second)


def _years(words: Words, at: int, month: int, day: int, short: bool) -> Readings[int]:
    """With `short`, those of two digits too."""
    at = people_words(words).date_marks.skip(words, words.grammar.dates.of.skip(words, at))
    if whole := [(year, end) for year, end in years(words, at) if end > at]:
        yield from whole
        return
    for digits, end in symbols(words, at, letters=False) if short else ():
        if len(digits) == 4 and digits.isdigit() and 0 <= words.now.year - int(digits) <= _OLDEST:
            yield int(digits), end
        elif len(digits) == 2 and (words.marked or words.closes(end)):
            yield _century(words, int(digits), month, day), end


def _century(words: Words, short: int, month: int, day: int) -> int:
    """The latest such year that is not ahead."""
    now = words.now
    year = now.year - (now.year - short) % 100
    year -= 100 * ((year, month, day) > (now.year, now.month, now.day))
    return year if now.year - year + 100 > _LONG_LIFE or words.assume("century") else 0
