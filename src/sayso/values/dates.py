"""Years and calendar days. A reading of None is a date that is impossible or ambiguous."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from itertools import chain

from sayso.values import names
from sayso.values.durations import HOUR, lengths, shifted, steps
from sayso.values.numbers import integer, integers, ordinals, starts_number
from sayso.values.words import Readings, Table, Words, phrases

_NEAR_DAYS = Table(
    en={
        "today|tonight|this morning|this afternoon|this evening": 0,
        "tomorrow": 1,
        "day after tomorrow|the day after tomorrow": 2,
        "yesterday|last night": -1,
        "day before yesterday|the day before yesterday": -2,
    },
    fr={
        "aujourd hui|ce matin|ce midi|cet apres midi|cette apres midi|cet aprem|ce soir": 0,
        "demain": 1,
        "apres demain": 2,
        "apres apres demain": 3,
        "hier": -1,
        "avant hier": -2,
    },
)
_FEASTS = Table(
    en={
        "christmas day|christmas": (12, 25),
        "christmas eve": (12, 24),
        "boxing day": (12, 26),
        "new year s eve|new years eve": (12, 31),
        "new year s day|new years day": (1, 1),
        "valentine s day|valentines day": (2, 14),
    },
    fr={
        "jour de noel|noel": (12, 25),
        "veille de noel|reveillon de noel": (12, 24),
        "saint sylvestre": (12, 31),
        "jour de l an|nouvel an|premier de l an": (1, 1),
        "saint valentin": (2, 14),
    },
)
_BEFORE_WEEKDAY = Table(
    en={"next|this|this coming|coming|this next": 1, "last|this past|past": -1}, fr={"ce": 1}
)
_WHICH = Table(en={"coming": 1}, fr={"prochain|qui vient": 1, "dernier|passe": -1})
_WEEKS = Table(
    en={"this week": 0, "next week": 1, "last week": -1, "week after next|the week after next": 2},
    fr={"cette semaine": 0, "la semaine prochaine|semaine prochaine": 1}
    | {"la semaine derniere|semaine derniere|la semaine passee": -1},
)
_WEEKS_ON = Table(en={"week": 7}, fr={"en huit|en 8": 7, "en quinze|en 15": 14})
_MONTHS_ON = Table(
    en={"this month": 0, "next month": 1, "last month": -1},
    fr={"ce mois|ce mois ci": 0, "mois prochain": 1, "mois dernier": -1},
)
_YEARS_ON = Table(
    en={"this year": 0, "next year": 1, "last year": -1},
    fr={
        "cette annee": 0,
        "l annee prochaine|l an prochain": 1,
        "l annee derniere|l an dernier": -1,
    },
)
_THE = phrases(en="the", fr="le", de="den|der", es="el", it="il")
_OF = phrases(en="of|on|in", fr="de|du", es="de|del", pt="de")
_FROM = Table(en={"from|after|on": 1, "before": -1}, fr={"apres": 1, "avant": -1})
_RECURS = {"every", "each", "chaque", "les"}
_DAY_LEADS = {"on", "for", "by", "until", "till", "from", "before", "after", "since", "to"}


def years(words: Words, at: int) -> Readings[int]:
    for offset, end in _YEARS_ON.read(words, at):
        yield words.now.year + offset, end
    low, high = (1000, 2999) if words.marked else (1800, 2199)
    for first, place in integer(words, at):
        if low <= first <= high and words[at] != "thousand":
            yield first, place
        elif words.language == "en" and low <= first * 100 <= high and not words.is_digits(at):
            oh = words[place] in ("oh", "o", "zero")
            for rest, end in integer(words, place + oh, *((1, 9) if oh else (10, 99))):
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
    today = words.now.date()
    yield _nearest(today, month, day), at
    for way, end in _WHICH.read(words, at):
        yield _nearest(today, month, day, way), end
    for year, end in years(words, _OF.skip(words, at)):
        yield _date(year, month, day), end


def _days_of_month(words: Words, at: int) -> list[tuple[int, int]]:
    """Longest first. The shorter ones serve "May twenty two thousand and five"."""
    return [(day, end) for day, end in chain(ordinals(words, at), integers(words, at)) if day < 40]


def _months(words: Words, at: int, short: bool) -> list[tuple[int, int]]:
    found = names.months(words.language, "wide").read(words, at)
    return found or (names.months(words.language, "abbreviated").read(words, at) if short else [])


def _calendar(words: Words, at: int, after_weekday: bool = False) -> Readings[date | None]:
    yield from _numeric(words, at)
    for (month, day), end in _FEASTS.read(words, at):
        if words.marked or words.closes(end):
            yield from _with_year(words, end, month, day)
    yield from _day_then_month(words, at, after_weekday)
    if words.language == "en":
        for month, place in _months(words, at, short=True):
            for rank, (day, end) in enumerate(_days_of_month(words, _THE.skip(words, place))):
                readings = list(_with_year(words, end, month, day))
                # "June twenty twenty seven" names a month, and no day of it.
                if rank == 0 and any(stop > end for _, stop in years(words, place)):
                    yield from (
                        (None, stop) for _, stop in years(words, place) if len(readings) < 2
                    )
                yield from readings[rank > 0 :]


def _day_then_month(words: Words, at: int, after_weekday: bool) -> Readings[date | None]:
    start = _THE.skip(words, at)
    for day, end in _days_of_month(words, start)[:1]:
        today, place = words.now.date(), _OF.skip(words, end)
        is_ordinal = any(ordinals(words, start))
        # Without digits, "vingt sept" is 27 and not 20 September.
        for month, stop in _months(words, place, short=words.is_digits(start)):
            modal = words[place] == "may" and not (is_ordinal or words.is_digits(start))
            if words.marked or not modal or words.closes(stop):
                yield from _with_year(words, stop, month, day)
        for offset, stop in _MONTHS_ON.read(words, place):
            yield _in_month(today, offset, day), stop
        led = start > at and (words.language != "en" or words[at - 1] in _DAY_LEADS)
        shaped = is_ordinal if words.language == "en" else start > at or after_weekday
        if shaped and (words.marked or ((led or after_weekday) and words.closes(end))):
            if words[end] not in ("of", "de", "du", "d"):
                yield _first((_in_month(today, n, day) for n in range(3)), today, 1), end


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


def _weekday(words: Words, at: int) -> Readings[date | None]:
    ways, weeks = _BEFORE_WEEKDAY.read(words, at), _WEEKS.read(words, at)
    start = ways[0][1] if ways else at
    start = _OF.skip(words, weeks[0][1]) if weeks else start
    full = names.weekdays(words.language, "wide").read(words, start)
    for weekday, end in full or names.weekdays(words.language, "abbreviated").read(words, start):
        for day, stop in _calendar(words, end, after_weekday=True):
            yield (day if day and day.weekday() == weekday else None), stop
        if not (full or words.marked):
            return
        today = words.now.date()
        monday = today - timedelta(today.weekday())
        coming = today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
        past = today - timedelta((today.weekday() - weekday - 1) % 7 + 1)
        for offset, stop in [(w, end) for w, _ in weeks] or _WEEKS.read(
            words, _OF.skip(words, end)
        ):
            yield monday + timedelta(weekday + 7 * offset), stop
        if weeks:
            return
        for way, stop in [(ways[0][0] if ways else 1, end), *_WHICH.read(words, end)]:
            yield (coming if way > 0 else past), stop
        for days, stop in _WEEKS_ON.read(words, end):
            yield coming + timedelta(days), stop
        # "The first Monday of June" is not the next Monday.
        if words[end] in ("of", "in", "de", "du", "d") and _months(words, end + 1, short=False):
            yield None, end + 2


def _named(words: Words, at: int) -> Readings[date | None]:
    for offset, end in _NEAR_DAYS.read(words, at):
        yield words.now.date() + timedelta(offset), end
    yield from _weekday(words, at)
    yield from _calendar(words, at)


def days(words: Words, at: int) -> Readings[date | None]:
    if words[at - 1] in _RECURS and not starts_number(words, at):
        return
    yield from _named(words, at)
    for (moment, has_clock), end in steps(words, at):
        if not has_clock:
            yield moment and moment.date(), end
    for length, place in lengths(words, at):  # "a week from Monday", "a week today"
        links = _FROM.read(words, place)
        if words.words[place - 1 : place + 1] in (["week", "today"], ["week", "tomorrow"]):
            links.append((1, place))
        for sign, start in links if max(length) < HOUR else ():
            # "for two nights from Monday" starts on Monday.
            if words[at - 1] != "for" and words[place - 1] not in ("night", "nights"):
                for day, end in _named(words, start):
                    moment = day and shifted(datetime.combine(day, time()), length, sign)
                    yield (moment.date() if moment else None), end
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
