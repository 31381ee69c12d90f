"""Times of day, as a clock shows them.

An hour is taken at face value unless the caller says which half of the day it is in.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from sayso.values.days import days
from sayso.values.numbers import integer, integers
from sayso.values.words import Readings, Table, Words, phrases, remembered


class Part(Enum):
    AM = auto()
    PM = auto()
    EVENING = auto()
    NIGHT = auto()


class Clock(NamedTuple):
    """`minutes` is negative in "quarter to nine". Only a `sure` clock is one out of context."""

    hour: int
    minutes: int
    sure: bool
    fixed: bool = False
    """Noon, midnight or "08:00": no part of the day can move it."""


class DayTime(NamedTuple):
    """Minutes from the start of a day. The small hours of its night run past 24 hours."""

    minutes: int
    either_half: bool


PARTS = Table(
    en={
        "am|a m|in the morning|morning|this morning": Part.AM,
        "pm|p m|in the afternoon|afternoon|this afternoon|noon|at noon": Part.PM,
        "in the evening|evening|this evening": Part.EVENING,
        "at night|night|tonight|last night|in the night|midnight": Part.NIGHT,
    },
    fr={
        "du matin|le matin|matin|ce matin|au matin|du mat|dans la matinee|a m": Part.AM,
        "de l apres midi|l apres midi|apres midi|cet apres midi|cette apres midi": Part.PM,
        "dans l apres midi|d apres midi|de l aprem|cet aprem|aprem|p m|pm": Part.PM,
        "du soir|le soir|soir|ce soir|au soir|dans la soiree|en soiree": Part.EVENING,
        "de la nuit|cette nuit|dans la nuit": Part.NIGHT,
    },
)
NAMED_HOURS = Table(en={"noon|midday": 12, "midnight": 24}, fr={"midi|ce midi": 12, "minuit": 24})
_OCLOCK = phrases(
    en="o clock|oclock|h", fr="heure|heures|h", de="uhr", nl="uur", es="horas|h", pt="horas|h"
)
_FRACTIONS = Table(en={"quarter|a quarter": 15, "half": 30})
_PAST = Table(en={"past|after": 1, "to|till|til|before|of": -1})
_AFTER_HOUR = Table(
    fr={"et quart|un quart|et un quart": 15, "et demi|et demie": 30, "trois quarts": 45}
    | {"moins le quart|moins quart|moins un quart": -15}
)
_MINUTES = phrases(en="minute|minutes", fr="minute|minutes|min|mn")
AT = phrases(
    en="at|around|about|at about|at around|by|for|before|after|until|till",
    fr="a|vers|pour|a partir de|avant|apres|des|aux alentours de",
    de="um",
    es="a las|a la",
)
ON = phrases(en="on", fr="le|du")
_ANNOUNCES = {"at", "around", "by", "before", "after", "until", "till", "than"}
_LASTS = {"pendant", "dans", "en", "durant", "dure", "ici", "les", "depuis"}


def _minutes(words: Words, at: int, units: bool) -> Readings[int]:
    """Minutes after an hour. Unless `units`, one digit needs its "oh": "eight two" is no time."""
    if words[at] in ("oh", "o", "zero"):
        yield from integer(words, at + 1, 0, 9)
        if words[at + 1] == "oh":
            yield 0, at + 2
        return
    for minutes, end in integer(words, at, 0, 59):
        if minutes >= 10 or units or (words.is_digits(at) and len(words[at]) == 2):
            yield minutes, end


def _written(words: Words, at: int) -> Readings[Clock]:
    digits = words[at]
    if words.gap(at) == "+":  # The offset of a time zone.
        return
    if words.is_digits(at + 1) and len(words[at + 1]) == 2 and len(digits) <= 2:
        mark, end = words.gap(at + 1), at + 2
        if mark in (":", ".") and int(words[at + 1]) < 60:
            if mark == ":" and words.gap(end) == ":" and words[end] == "00":
                end += 1
            clock = Clock(int(digits), int(words[at + 1]), mark == ":", digits[0] == "0")
            yield clock, end
            if stop := _OCLOCK.after(words, end):
                yield clock._replace(sure=True), stop
    elif len(digits) in (3, 4) and int(digits[-2:]) < 60 and words.language == "en":
        hours = words[at + 1] in ("hours", "hrs")
        yield Clock(int(digits[:-2]), int(digits[-2:]), False, digits[0] == "0"), at + 1 + hours


def _hours(words: Words, at: int) -> Readings[Clock]:
    if (words[at - 1], words[at]) != ("apres", "midi"):
        for hour, end in NAMED_HOURS.read(words, at):
            yield Clock(hour, 0, True, True), end
    zero = words.language == "en" and words[at] in ("oh", "o", "zero")
    for hour, end in integer(words, at + zero, 0, 24):
        if stop := _OCLOCK.after(words, end):
            yield Clock(hour, 0, True), stop
        else:
            yield Clock(hour, 0, False, zero), end


@remembered
def _clocks(words: Words, at: int) -> Readings[Clock]:
    if words.is_digits(at):
        yield from _written(words, at)
    for clock, place in _hours(words, at):
        yield clock, place
        for minutes, end in _AFTER_HOUR.read(words, place) if clock.sure else ():
            yield clock._replace(minutes=minutes), end
        if clock.sure == (words.language == "en") or words.gap(place) in (":", ".", ",", "/"):
            continue
        sign = -1 if words[place] == "moins" else 1
        for minutes, end in _minutes(words, place + (sign < 0), units=clock.sure):
            stop = _MINUTES.skip(words, end)
            if words.marked or minutes % 5 == 0 or stop > end or _ends_time(words, place, end):
                yield clock._replace(minutes=sign * minutes), stop
    if words.language == "en":
        yield from _minutes_first(words, at)
        yield from _hundreds(words, at)


def _ends_time(words: Words, start: int, end: int) -> bool:
    """In "huit heures deux billets" the two is not part of the time."""
    return not words.gap(start) or words.closes(end) or bool(PARTS.after(words, end))


def _minutes_first(words: Words, at: int) -> Readings[Clock]:
    """ "Quarter to nine", "ten past six", and the British "half eight"."""
    fractions = _FRACTIONS.read(words, at)
    for minutes, place in fractions or integer(words, at, 1, 59):
        start = _MINUTES.skip(words, place)
        links = _PAST.read(words, start) or ([(1, start)] if words[at] == "half" else [])
        # "two to four" and "from ten to six" are ranges.
        usual = minutes in (5, 10, 20, 25) and words[at - 1] != "from"
        if fractions or start > place or usual or words[start] == "past":
            for sign, place in links:
                sure = bool(fractions) or words[start] == "past"
                for clock, end in _hours(words, place):
                    yield clock._replace(minutes=sign * minutes, sure=sure or clock.sure), end


def _hundreds(words: Words, at: int) -> Readings[Clock]:
    """ "Oh eight hundred", "fourteen hundred hours"."""
    zero = words[at] in ("oh", "o", "zero")
    for value, end in integers(words, at + zero):
        hours = words[end] == "hours"
        if words[end - 1] == "hundred" and (zero or hours or value >= 1300):
            yield Clock(value // 100, 0, zero, True), end + hours


def _day_time(clock: Clock, part: Part | None) -> DayTime | None:
    hour = clock.hour
    if hour > 24 or (part is Part.AM and 12 < hour < 24):
        return None
    if part is None and hour == 1 and clock.minutes < 0:
        hour = 13  # A clock shows "quarter to one" as 12:45.
    elif part and hour <= 12 and not (clock.fixed and hour == 12):
        late = (part is Part.NIGHT and hour % 12 < 5) or (part is Part.EVENING and hour % 12 == 0)
        hour = hour % 12 + (0 if part is Part.AM else 24 if late else 12)
    return DayTime(hour * 60 + clock.minutes, not (part or clock.fixed) and 0 < hour < 12)


def _part_nearby(words: Words, at: int, end: int) -> Part | None:
    """The part of the day in "tomorrow evening at eight" or "at eight tomorrow evening"."""
    for start in range(max(at - 5, 0), at):
        for part, stop in PARTS.read(words, start)[:1]:
            named = words[start] not in ("am", "pm", "a", "p", "noon", "midnight")
            if named and words[start - 1] != "good" and AT.skip(words, stop) == at:
                return part
    for _, stop in days(words, ON.skip(words, end)):
        for part, _ in PARTS.read(words, stop):
            return part
    return None


def day_times(words: Words, at: int, dated: bool = False) -> Readings[DayTime | None]:
    for clock, place in _clocks(words, at):
        parts = PARTS.read(words, place)[:1]
        # "two night" is no time.
        for part, end in parts if words[place] not in ("night", "morning", "evening") else ():
            yield _day_time(clock, part), end
            for again, stop in PARTS.read(words, end)[:1]:  # "eight pm tonight"
                agrees = again is Part.NIGHT or (again is Part.AM) == (part is Part.AM)
                yield (_day_time(clock, part) if agrees else None), stop
        announced = dated or words[at - 1] in _ANNOUNCES
        ends = words.closes(place) or any(days(words, place))
        if (
            words.marked
            or (clock.sure and not _is_length(words, at, place))
            or (announced and ends)
        ):
            nearby = None if clock.fixed else _part_nearby(words, at, place)
            yield _day_time(clock, parts[0][0] if parts else nearby), place


def _is_length(words: Words, at: int, end: int) -> bool:
    """French says "deux heures" both for two o'clock and for two hours."""
    if words.language != "fr" or words[at] in ("midi", "minuit"):
        return False
    if words[at - 2] == "y" or words[at - 1] in _LASTS:
        return True
    return words[end] in ("de", "d") and not (words[at - 1] == "de" or AT.after(words, at - 1))
