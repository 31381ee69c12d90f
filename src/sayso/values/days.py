"""Any way to name a day: by its date, by its weekday, or by its distance from the turn."""

from datetime import date, datetime, time, timedelta

from sayso.lang.durations import HOUR
from sayso.values import names
from sayso.values.dates import calendar_dates
from sayso.values.durations import lengths, shifted, steps
from sayso.values.months import bearing, month_names
from sayso.values.numbers import integer, starts_number
from sayso.values.words import Readings, Relation, Words, remembered


def moved(day: date | None, days: int) -> date | None:
    """None if that is off the calendar."""
    try:
        return day and day + timedelta(days)
    except OverflowError:
        return None


def next_weekday(weekday: int, start: date, way: int, strictly: bool = True) -> date | None:
    return moved(start, way * ((way * (weekday - start.weekday()) - strictly) % 7 + strictly))


def weeks(words: Words, at: int) -> Readings[date | None]:
    """The Monday of "next week"."""
    grammar = words.grammar
    for offset, end in grammar.days.weeks.read(words, grammar.dates.articles.skip(words, at))[:1]:
        yield moved(words.now.date(), 7 * offset - words.now.weekday()), end


def _weekday(words: Words, at: int) -> Readings[date | None]:
    grammar = words.grammar
    ways = grammar.days.before_weekday.read(words, at)[:1]
    leading = list(weeks(words, at))
    start = ways[0][1] if ways else at
    if leading:
        start = grammar.clocks.on.skip(words, grammar.dates.of.skip(words, leading[0][1]))
    full = names.weekdays(words.language, "wide").read(words, start)
    for weekday, end in full or names.weekdays(words.language, "abbreviated").read(words, start):
        for day, stop in calendar_dates(words, end, after_weekday=True):
            yield (day if day and day.weekday() == weekday else None), stop
        if full or words.marked:
            following = weeks(words, grammar.dates.of.skip(words, end))
            for monday, stop in [(monday, end) for monday, _ in leading] or following:
                yield moved(monday, weekday), stop
            if not leading:
                day = next_weekday(weekday, words.now.date(), ways[0][0]) if ways else None
                yield from _qualified(words, day or _in_likely_week(words, at, weekday), end)
                yield from () if ways else _placed(words, end, weekday)


def _in_likely_week(words: Words, at: int, weekday: int) -> date | None:
    if not words.assume("week"):
        return None
    other = words.beside
    if other and other.day and other.relation is not Relation.RANGE and other.says(words, weeks):
        return moved(other.day, weekday - other.day.weekday())
    start, way = bearing(words, at)
    # "From Friday at nine to Friday at five" is within one day.
    same_day = other and other.relation is Relation.RANGE and other.minutes is not None
    return next_weekday(weekday, start, way, not same_day or start == words.now.date())


def _placed(words: Words, at: int, weekday: int) -> Readings[date | None]:
    """What follows a weekday and says which: "prochain", "before Christmas"."""
    grammar = words.grammar
    for way, end in grammar.dates.which.read(words, at):
        yield from _qualified(words, next_weekday(weekday, words.now.date(), way), end)
    for way, start in grammar.days.relative_to.read(words, at):
        for day, end in calendar_dates(words, start):
            yield day and next_weekday(weekday, day, way), end
    if words[at] in grammar.dates.in_month and month_names(words, at + 1, short=False):
        yield None, at + 2


def _qualified(words: Words, day: date | None, end: int) -> Readings[date | None]:
    """The day, and what may follow it: "tomorrow week", "tomorrow the eleventh"."""
    yield day, end
    # Said on a Tuesday, "Tuesday week" is seven days on.
    is_today = names.weekdays(words.language, "wide").ends(words, end) and day == moved(
        words.now.date(), 7
    )
    for count, stop in words.grammar.days.weeks_on.read(words, end):
        yield moved(day, count - 7 * is_today), stop
    for same, stop in calendar_dates(words, end, after_weekday=True):
        if day and same == day:
            yield day, stop


def near_days(words: Words, at: int) -> list[tuple[int, int]]:
    table = words.grammar.days
    return [] if table.not_near_days.after(words, at - 1) else table.near_days.read(words, at)


def _unplaced(words: Words, at: int) -> list[tuple[None, int]]:
    """ "Black Friday" and "the Monday before last" are not the next such day."""
    table, weekdays = words.grammar.days.unplaced, names.weekdays(words.language, "wide")
    for first, second in (table, weekdays), (weekdays, table):
        if (middle := first.after(words, at)) and (end := second.after(words, middle)):
            return [] if any(calendar_dates(words, at)) else [(None, end)]
    return []


def _named(words: Words, at: int) -> Readings[date | None]:
    for offset, end in near_days(words, at):
        yield from _qualified(words, moved(words.now.date(), offset), end)
    yield from _unplaced(words, at) or _weekday(words, at)
    yield from calendar_dates(words, at)


def _counted(words: Words, at: int) -> Readings[date | None]:
    """Days counted from another: "a week from Monday", "a week today", "la veille du 3 mai"."""
    table = words.grammar.days
    for offset, start in table.next_to.read(words, at):
        for day, end in _named(words, start):
            yield moved(day, offset), end
    for count, position in integer(words, at, 2, 52):  # "three Fridays from now"
        for weekday, start in names.plural_weekdays(words.language).read(words, position):
            for way, end in words.grammar.durations.from_now.read(words, start):
                yield (
                    moved(next_weekday(weekday, words.now.date(), way), 7 * way * (count - 1)),
                    end,
                )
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
    if words.marked and at == 0 and not table.near_days and (day := _by_dateparser(words)):
        yield day, len(words)


def _by_dateparser(words: Words) -> date | None:
    """ "Jutro", "vor 3 Tagen"; but not "3 Tage", nor "heute morgen", whose days it adds up."""
    found = {_relative_day(words, words.text[:80], side) for side in ("past", "future")}
    pieces = (words.written(at) for at in range(len(words)) if len(words) > 1)
    if len(found) > 1 or None in found or any(_relative_day(words, p, "past") for p in pieces):
        return None
    return found.pop()


def _relative_day(words: Words, text: str, side: str) -> date | None:
    """Only dateparser's relative reader is asked: the others guess."""
    from dateparser.date import DateDataParser

    noon = datetime.combine(words.now.date(), time(12))
    settings = {"RELATIVE_BASE": noon, "PARSERS": ["relative-time"], "PREFER_DATES_FROM": side}
    try:
        found = DateDataParser([words.language], settings=settings).get_date_data(text)
    except ValueError, OverflowError:  # A language that it lacks, or a date off the calendar.
        return None
    is_day = found.date_obj and found.period == "day" and found.date_obj.time() == noon.time()
    return found.date_obj.date() if is_day else None
