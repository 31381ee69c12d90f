"""Stretches of the calendar: "next week", "early May", "the last three months"."""

from datetime import date
from decimal import Decimal

from sayso.lang.durations import DAY, HOUR, MONTH, WEEK, YEAR
from sayso.lang.periods import Portion
from sayso.lang.phrases import PhraseSet
from sayso.values import names
from sayso.values.dates import calendar_dates, ranked_day, ranks_at
from sayso.values.days import moved, next_weekday, weeks
from sayso.values.durations import Length, lengths, shifted
from sayso.values.months import (
    date_of,
    in_month,
    in_next_year,
    month_after,
    month_names,
    months,
    year_after,
    years,
)
from sayso.values.numbers import integer
from sayso.values.stretches import Stretch, between, of_days, of_months, portion_of, portions
from sayso.values.tense import direction
from sayso.values.times import at_minutes
from sayso.values.words import Readings, Words

_THURSDAY, _SATURDAY, _SUNDAY = 3, 5, 6
_YEARS = range(1900, 2101)
"""Any other number is no year on its own."""
_QUARTER = -1
"""As a unit, beside those of a duration."""
_MONTHS_IN = {MONTH: 1, _QUARTER: 3, YEAR: 12}
_SEASON_DAY = 21


def calendar(words: Words, at: int, is_led: bool = False) -> Readings[Stretch | None]:
    """Unless it `is_led`, a bare "May" or "2028" may be a name or a number."""
    yield from _wholes(words, at, is_led)
    for portion, start in portions(words, at):
        inner = [end for whole, end in portions(words, start) if whole is Portion.WHOLE]
        for position in (start, *inner):  # "the start of the month of May"
            for whole, end in _wholes(words, position, is_led=True):
                yield portion_of(words, whole, portion), end
        for unit, end in words.grammar.periods.present.read(words, start)[:1]:
            yield _likely_portion(words, at, unit, portion), end


def _wholes(words: Words, at: int, is_led: bool) -> Readings[Stretch | None]:
    for reader in (_rolling, _weeks, _weekends, _quarters, _seasons):
        yield from reader(words, at)
    yield from _months_and_years(words, at, is_led)


def _units(words: Words, unit: int, offset: int, count: int = 1) -> Stretch | None:
    """Whole units of the calendar, of which the first is so many on from the present one."""
    today = words.now.date()
    if size := _MONTHS_IN.get(unit):
        return of_months(in_month(today, size * offset - (today.month - 1) % size), size * count)
    if unit == WEEK:
        return of_days(moved(today, 7 * offset - today.weekday()), 7 * count)
    return of_days(moved(today, offset), count)


def _likely_portion(words: Words, at: int, unit: int, portion: Portion) -> Stretch | None:
    """Once it has gone, "the start of the month" is that of the next."""
    present, way = portion_of(words, _units(words, unit, 0), portion), direction(words, at)
    near = present and (present.last if way > 0 else present.first)
    is_missed = near is not None and (near - words.now.date()).days * way < 0
    return portion_of(words, _units(words, unit, way), portion) if is_missed else present


def _weeks(words: Words, at: int) -> Readings[Stretch | None]:
    grammar = words.grammar
    for monday, end in weeks(words, at):
        yield of_days(monday, 7), end
    if start := grammar.dates.of.after(
        words, _after_week(words, grammar.dates.articles.skip(words, at))
    ):
        for day, end in calendar_dates(words, start):
            # Whoever names a week by a Sunday starts it then.
            yield of_days(day and next_weekday(0, moved(day, 1) or day, -1, strictly=False), 7), end
    for rank, start in ranks_at(words, at):
        for month, end in month_after(words, _after_week(words, start)):
            # A week belongs to the month that has its Thursday, as in ISO 8601.
            thursday = ranked_day(month, rank, {_THURSDAY})
            yield (of_days(moved(thursday, -3), 7) if words.assume("bounds") else None), end


def _after_week(words: Words, at: int) -> int:
    """The position after the word for a week; if it is not here, the end of the words."""
    units = words.grammar.durations.units.read(words, at)
    return next((end for unit, end in units if unit == WEEK), len(words))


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


def _weekend(words: Words, sunday: date | None) -> Stretch | None:
    """From Friday evening."""
    ends = at_minutes(words, moved(sunday, -2), 18 * 60), at_minutes(words, sunday, 24 * 60)
    return between(*ends) if words.assume("bounds") else None


def _weekends(words: Words, at: int) -> Readings[Stretch | None]:
    grammar, today = words.grammar, words.now.date()
    name = grammar.periods.weekend
    for rank, start in ranks_at(words, at):
        for month, end in month_after(words, name.after(words, start) or len(words)):
            yield _weekend(words, moved(ranked_day(month, rank, {_SATURDAY}), 1)), end
    for way, end in _with_ways(words, at, name):
        if way is None and (start := grammar.dates.of.after(words, end)):
            for day, stop in calendar_dates(words, start):
                yield _weekend(words, day and next_weekday(_SUNDAY, day, 1, strictly=False)), stop
        if way == 1:
            sunday = moved(next_weekday(_SATURDAY, today, 1), 1)
        else:
            sunday = next_weekday(_SUNDAY, today, way or direction(words, at), strictly=bool(way))
        yield (_weekend(words, sunday) if way == -1 or words.assume("week") else None), end


def _quarters(words: Words, at: int) -> Readings[Stretch | None]:
    table = words.grammar.periods
    for way, end in _with_ways(words, at, table.quarter):
        if way is not None:
            yield _units(words, _QUARTER, way), end
    ranked = [(rank, table.quarter.after(words, end)) for rank, end in ranks_at(words, at)]
    for rank, position in (*table.numbered_quarters.read(words, at), *ranked):
        month = 3 * (4 if rank < 0 else rank) - 2
        if position and rank > 0:
            first = date_of(words.now.year, month, 1) if words.assume("year") else None
            yield of_months(first, 3), position
        for year, end in year_after(words, position) if position else ():
            yield of_months(date_of(year, month, 1), 3), end


def _seasons(words: Words, at: int) -> Readings[Stretch | None]:
    today = words.now.date()
    for northern, name in words.grammar.periods.seasons.items():
        for way, end in _with_ways(words, at, name):
            month = (northern + 6 * names.is_southern(words.locale) - 1) % 12 + 1
            begun = in_next_year(month, _SEASON_DAY, today, -1)
            is_on = begun is not None and today < (in_month(begun, 3, _SEASON_DAY) or today)
            toward = way or direction(words, at)
            offset = (way or 0) if is_on else toward > 0
            firsts = [(begun and in_month(begun, 12 * offset, _SEASON_DAY), end)]
            firsts += [(date_of(y, month, _SEASON_DAY), stop) for y, stop in year_after(words, end)]
            # A bare "spring" or "fall" is as often something else.
            is_named = way is not None or words.marked or _is_led(words, at)
            for first, stop in firsts if is_named else firsts[1:]:
                last = first and in_month(first, 3, _SEASON_DAY - 1)
                yield (between(first, last) if words.assume("bounds") else None), stop


def _is_led(words: Words, at: int) -> bool:
    return words.grammar.periods.calendar_leads.ends(words, at)


def _months_and_years(words: Words, at: int, is_led: bool) -> Readings[Stretch | None]:
    is_led = is_led or words.marked or _is_led(words, at)
    for month, end in months(words, at):
        is_name = end == at + 1
        if not is_name or words.marked or (is_led and month_names(words, at, short=False)):
            yield of_months(month, 1), end
    for year, end in years(words, at):
        is_number = any(integer(words, at))
        if year in _YEARS and (not is_number or words.marked or (is_led and words.closes(end))):
            yield of_months(date_of(year, 1, 1), 12), end
    if words.is_digits(at) and words.is_digits(at + 1) and words.gap(at + 1) in ("/", "-"):
        short, long = sorted(words.words[at : at + 2], key=len)  # "10/2028", "2028-10"
        if len(short) <= 2 and len(long) == 4 and int(long) in _YEARS:
            yield of_months(date_of(int(long), int(short), 1), 1), at + 2


def _rolling(words: Words, at: int) -> Readings[Stretch | None]:
    """ "Within a week", "the next three days", "les deux dernières semaines"."""
    table, articles = words.grammar.periods, words.grammar.dates.articles
    for way, position in table.from_now.read(words, at):
        for length, end in lengths(words, position):
            yield _from_now(words, length, way), end
    start = articles.skip(words, at)
    has_article = articles.ends(words, start)
    for (way, unit, count), end in _counted_units(words, start):
        if has_article or unit >= HOUR:
            length = {MONTH: Decimal(3 * count)} if unit == _QUARTER else {unit: Decimal(count)}
            yield _from_now(words, length, way), end
        elif count == 1 or words.assume("bounds"):
            # As "last month" is of the calendar and "the last month" is not, so with two months.
            whole = _units(words, unit, 1 if way > 0 else -count, count)
            to_today = whole and way < 0 and unit == DAY and count > 1
            yield (between(whole.first, words.now.date()) if whole and to_today else whole), end


def _counted_units(words: Words, at: int) -> Readings[tuple[int, int, int]]:
    """The way, the unit and the count, in any of their orders."""
    table = words.grammar.periods
    for way, position in table.before_count.read(words, at):
        counts = [
            *integer(words, position, 1, 999),
            *words.grammar.numbers.rough.read(words, position),
        ]
        for count, middle in counts or [(1, position)]:
            yield from (((way, unit, count), end) for unit, end in _unit(words, middle))
    for count, position in integer(words, at, 2, 999):
        for way, middle in table.after_count.read(words, position):
            yield from (((way, unit, count), end) for unit, end in _unit(words, middle))
        for unit, middle in _unit(words, position):
            yield from (
                ((way, unit, count), end) for way, end in table.after_count.read(words, middle)
            )


def _unit(words: Words, at: int) -> list[tuple[int, int]]:
    """But no night: "last night" is a part of a day."""
    grammar = words.grammar
    quarters = [(_QUARTER, end) for _, end in grammar.periods.quarter.read(words, at)]
    is_other = grammar.clocks.parts.after(words, at) or grammar.periods.weekend.after(words, at)
    return [] if is_other else grammar.durations.units.read(words, at) + quarters


def _from_now(words: Words, length: Length, way: int) -> Stretch | None:
    other = shifted(words.now, length, way)
    if other is None:
        return None
    first, last = sorted((words.now, other))
    return Stretch(first, last) if max(length) >= HOUR else Stretch(first.date(), last.date())
