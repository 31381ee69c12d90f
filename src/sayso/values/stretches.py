"""A stretch of time, and the portions of one: "early", "the second half of"."""

from datetime import date, datetime
from typing import NamedTuple

from sayso.lang.periods import Portion
from sayso.values.dates import last_day
from sayso.values.days import moved
from sayso.values.months import in_month
from sayso.values.words import Readings, Words

_SHARES = {
    Portion.EARLY: (0, 3),
    Portion.MIDDLE: (1, 3),
    Portion.LATE: (2, 3),
    Portion.FIRST_HALF: (0, 2),
    Portion.SECOND_HALF: (1, 2),
}
"""Which one of how many."""


class Stretch(NamedTuple):
    """Each end is a moment, or a whole day that belongs to the stretch. An open end is None."""

    first: date | None
    last: date | None
    portion: Portion = Portion.WHOLE


def between(first: date | None, last: date | None) -> Stretch | None:
    return Stretch(first, last) if first and last else None


def of_days(first: date | None, count: int) -> Stretch | None:
    return between(first, moved(first, count - 1))


def of_months(first: date | None, count: int) -> Stretch | None:
    return between(first, last_day(first and in_month(first, count - 1)))


def portions(words: Words, at: int) -> Readings[Portion]:
    """Each with the position of what it is a portion of."""
    dates = words.grammar.dates
    for portion, end in words.grammar.periods.portions.read(words, dates.articles.skip(words, at)):
        yield portion, end
        if start := dates.of.after(words, end):
            yield portion, start


def portion_of(words: Words, whole: Stretch | None, portion: Portion) -> Stretch | None:
    """Early, middle and late are thirds: ten days of a month, four months of a year."""
    if portion is Portion.WHOLE or not (whole and whole.first and whole.last):
        return whole
    first, last = whole.first, whole.last
    if portion is Portion.REST:
        now = words.now if isinstance(first, datetime) else words.now.date()
        return Stretch(min(max(first, now), last), last)
    if not words.assume("bounds"):
        return None
    index, shares = _SHARES[portion]
    if isinstance(first, datetime) and isinstance(last, datetime):
        share = (last - first) / shares
        return Stretch(first + share * index, first + share * (index + 1), portion)
    length = (last - first).days + 1
    if length < shares:
        return whole
    start, after = (_shares_on(first, length, n, shares) for n in (index, index + 1))
    return Stretch(start, last if index == shares - 1 else moved(after, -1), portion)


def _shares_on(first: date, length: int, count: int, shares: int) -> date | None:
    """So far into a stretch of `length` days."""
    whole_months, rest = divmod(round(length / 30.4), shares)
    if first.day == 1 and whole_months and not rest:
        return in_month(first, count * whole_months)
    return moved(first, count * ((30 if 28 <= length <= 31 else length) // shares))
