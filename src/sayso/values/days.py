"""Any way to name a day: by its date, by its weekday, or by its distance from the turn."""

from __future__ import annotations

from datetime import date, datetime, time, timedelta

from sayso.values import names
from sayso.values.dates import OF, WHICH, calendar_dates, month_names
from sayso.values.durations import HOUR, lengths, shifted, steps
from sayso.values.numbers import starts_number
from sayso.values.words import Readings, Table, Words, phrases, remembered

NEAR_DAYS = Table(
    en={
        "today|tonight|this morning|this afternoon|this evening": 0,
        "tomorrow": 1,
        "day after tomorrow|the day after tomorrow": 2,
        "yesterday|last night": -1,
        "day before yesterday|the day before yesterday": -2,
    },
    fr={
        "aujourd hui|ce matin|ce midi|ce soir|cette nuit": 0,
        "cet apres midi|cette apres midi|cet aprem": 0,
        "demain": 1,
        "apres demain": 2,
        "apres apres demain": 3,
        "hier": -1,
        "avant hier": -2,
    },
)
_BEFORE_WEEKDAY = Table(
    en={"next|this|this coming|coming|this next": 1, "last|this past|past": -1},
    fr={"ce|prochain": 1},
)
_WEEKS = Table(
    en={"this week": 0, "next week": 1, "last week": -1, "week after next|the week after next": 2},
    fr={"cette semaine": 0, "la semaine prochaine|semaine prochaine": 1}
    | {"la semaine derniere|semaine derniere|la semaine passee": -1},
)
_WEEKS_ON = Table(en={"week|after next": 7}, fr={"en huit|en 8": 7, "en quinze|en 15": 14})
_FROM = Table(en={"from|after|on": 1, "before": -1}, fr={"apres": 1, "avant": -1})
_OF_THE_MONTH = phrases(
    en="of the month|of next month|of this month|of each month|of every month",
    fr="du mois|de chaque mois",
)
_NEXT_TO = Table(
    en={"day before": -1, "day after": 1},
    fr={"veille de|veille du|veille d": -1, "lendemain de|lendemain du": 1},
)
_RECURS = {"every", "each", "chaque", "les"}


def _weekday(words: Words, at: int) -> Readings[date | None]:
    ways, weeks = _BEFORE_WEEKDAY.read(words, at)[:1], _WEEKS.read(words, at)[:1]
    start = OF.skip(words, weeks[0][1]) if weeks else ways[0][1] if ways else at
    full = names.weekdays(words.language, "wide").read(words, start)
    for weekday, end in full or names.weekdays(words.language, "abbreviated").read(words, start):
        for day, stop in calendar_dates(words, end, after_weekday=True):
            yield (day if day and day.weekday() == weekday else None), stop
        if full or words.marked:
            for week, stop in [(w, end) for w, _ in weeks] or _WEEKS.read(
                words, OF.skip(words, end)
            ):
                yield words.now.date() + timedelta(7 * week + weekday - words.now.weekday()), stop
            if not weeks:
                yield from _nearest_weekday(words, end, weekday, ways[0][0] if ways else 1)


def _nearest_weekday(words: Words, end: int, weekday: int, way: int) -> Readings[date | None]:
    for sign, stop in [(way, end), *WHICH.read(words, end)]:
        away = (sign * (weekday - words.now.weekday()) - 1) % 7 + 1
        yield from _qualified(words, words.now.date() + timedelta(sign * away), stop)
    # "The first Monday of June" and "the Monday before Christmas" are not the next Monday.
    if stop := _OF_THE_MONTH.after(words, end):
        yield None, stop
    if words[end] in ("of", "in", "de", "du", "d") and month_names(words, end + 1, short=False):
        yield None, end + 2
    if words[end] in ("before", "after", "avant", "apres"):
        yield from ((None, stop) for _, stop in calendar_dates(words, end + 1))


def _qualified(words: Words, day: date, end: int) -> Readings[date | None]:
    """The day, and what may follow it: "tomorrow week", "tomorrow the eleventh"."""
    yield day, end
    for count, stop in _WEEKS_ON.read(words, end):
        yield day + timedelta(count), stop
    for same, stop in calendar_dates(words, end, after_weekday=True):
        if same == day:
            yield day, stop


def _named(words: Words, at: int) -> Readings[date | None]:
    for offset, end in NEAR_DAYS.read(words, at):
        yield from _qualified(words, words.now.date() + timedelta(offset), end)
    yield from _weekday(words, at)
    yield from calendar_dates(words, at)


def _counted(words: Words, at: int) -> Readings[date | None]:
    """Days counted from another: "a week from Monday", "a week today", "la veille du 3 mai"."""
    for offset, start in _NEXT_TO.read(words, at):
        for day, end in _named(words, start):
            yield (day + timedelta(offset) if day and date.min < day < date.max else None), end
    for length, place in lengths(words, at):
        # A stay "for two nights from Monday" starts on Monday.
        if max(length) >= HOUR or words[at - 1] == "for" or words[place - 1] in ("night", "nights"):
            return
        links = _FROM.read(words, place)
        if words[place - 1] == "week" and words[place] in ("today", "tomorrow"):
            links.append((1, place))
        for sign, start in links:
            for day, end in _named(words, start):
                moment = shifted(datetime.combine(day, time()), length, sign) if day else None
                yield (moment.date() if moment else None), end


@remembered
def days(words: Words, at: int) -> Readings[date | None]:
    if words[at - 1] in _RECURS and not starts_number(words, at):
        return
    yield from _named(words, at)
    for (moment, has_clock), end in steps(words, at):
        if not has_clock:
            yield moment and moment.date(), end
    yield from _counted(words, at)
    if words.marked and at == 0 and words.language not in ("en", "fr"):
        yield from _foreign(words)


def _foreign(words: Words) -> Readings[date]:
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
