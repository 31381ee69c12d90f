"""Times of day, as a clock shows them.

An hour is taken at face value unless the caller says which half of the day it is in.
"""

from __future__ import annotations

from typing import NamedTuple

from sayso.lang.clocks import DayPart
from sayso.values.days import days
from sayso.values.numbers import integer, integers
from sayso.values.words import Readings, Words, remembered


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


def _minutes(words: Words, at: int, units: bool) -> Readings[int]:
    """Minutes after an hour. Unless `units`, one digit needs its "oh": "eight two" is no time."""
    grammar = words.grammar
    if words[at] in grammar.numbers.zeros:
        yield from integer(words, at + 1, 0, 9)
        if end := grammar.clocks.no_minutes.after(words, at):
            yield 0, end
        return
    for minutes, end in integer(words, at, 0, 59):
        if minutes >= 10 or units or (words.is_digits(at) and len(words[at]) == 2):
            yield minutes, end


def _written(words: Words, at: int) -> Readings[Clock]:
    table = words.grammar.clocks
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
            if stop := table.oclock.after(words, end):
                yield clock._replace(sure=True), stop
    elif len(digits) in (3, 4) and int(digits[-2:]) < 60 and table.military_hours:
        hours = words[at + 1] in table.military_hours
        yield Clock(int(digits[:-2]), int(digits[-2:]), False, digits[0] == "0"), at + 1 + hours


def _hours(words: Words, at: int) -> Readings[Clock]:
    grammar = words.grammar
    if not grammar.clocks.not_named_hours.after(words, at - 1):
        for hour, end in grammar.clocks.named_hours.read(words, at):
            yield Clock(hour, 0, True, True), end
    zero = bool(grammar.clocks.military_hours) and words[at] in grammar.numbers.zeros
    for hour, end in integer(words, at + zero, 0, 24):
        if stop := grammar.clocks.oclock.after(words, end):
            yield Clock(hour, 0, True), stop
        else:
            yield Clock(hour, 0, False, zero), end


@remembered
def _clocks(words: Words, at: int) -> Readings[Clock]:
    table = words.grammar.clocks
    if words.is_digits(at):
        yield from _written(words, at)
    for clock, position in _hours(words, at):
        yield clock, position
        for minutes, end in table.after_hour.read(words, position) if clock.sure else ():
            yield clock._replace(minutes=minutes), end
        if clock.sure != table.minutes_follow_oclock or words.gap(position) in (":", ".", ",", "/"):
            continue
        sign = -1 if words[position] in table.less else 1
        for minutes, end in _minutes(words, position + (sign < 0), units=clock.sure):
            stop = table.minutes.skip(words, end)
            if words.marked or minutes % 5 == 0 or stop > end or _ends_time(words, position, end):
                yield clock._replace(minutes=sign * minutes), stop
    if table.past:
        yield from _minutes_first(words, at)
    if table.military_hours:
        yield from _hundreds(words, at)


def _ends_time(words: Words, start: int, end: int) -> bool:
    """In "huit heures deux billets" the two is not part of the time."""
    return (
        not words.gap(start)
        or words.closes(end)
        or bool(words.grammar.clocks.parts.after(words, end))
    )


def _minutes_first(words: Words, at: int) -> Readings[Clock]:
    """ "Quarter to nine", "ten past six", and the British "half eight"."""
    table = words.grammar.clocks
    fractions = table.fractions.read(words, at)
    for minutes, position in fractions or integer(words, at, 1, 59):
        start = table.minutes.skip(words, position)
        unsaid = [(1, start)] if words[at] in table.past_unsaid else []
        links = table.past.read(words, start) or unsaid
        # "two to four" and "from ten to six" are ranges.
        usual = minutes in (5, 10, 20, 25) and words[at - 1] not in table.range_leads
        if fractions or start > position or usual or words[start] in table.sure_past:
            for sign, position in links:
                sure = bool(fractions) or words[start] in table.sure_past
                for clock, end in _hours(words, position):
                    yield clock._replace(minutes=sign * minutes, sure=sure or clock.sure), end


def _hundreds(words: Words, at: int) -> Readings[Clock]:
    """ "Oh eight hundred", "fourteen hundred hours"."""
    grammar = words.grammar
    zero = words[at] in grammar.numbers.zeros
    for value, end in integers(words, at + zero):
        hours = words[end] in grammar.clocks.military_hours
        is_hundreds = (100, end) in grammar.numbers.scales.read(words, end - 1)
        if is_hundreds and (zero or hours or value >= 1300):
            yield Clock(value // 100, 0, zero, True), end + hours


def _day_time(clock: Clock, part: DayPart | None) -> DayTime | None:
    hour = clock.hour
    if hour > 24 or (part is DayPart.AM and 12 < hour < 24):
        return None
    if part is None and hour == 1 and clock.minutes < 0:
        hour = 13  # A clock shows "quarter to one" as 12:45.
    elif part and hour <= 12 and not (clock.fixed and hour == 12):
        late = (part is DayPart.NIGHT and hour % 12 < 5) or (
            part is DayPart.EVENING and hour % 12 == 0
        )
        hour = hour % 12 + (0 if part is DayPart.AM else 24 if late else 12)
    return DayTime(hour * 60 + clock.minutes, not (part or clock.fixed) and 0 < hour < 12)


def _part_nearby(words: Words, at: int, end: int) -> DayPart | None:
    """The part of the day in "tomorrow evening at eight" or "at eight tomorrow evening"."""
    table = words.grammar.clocks
    for start in range(max(at - 5, 0), at):
        for part, stop in table.parts.read(words, start)[:1]:
            named = (
                words[start] not in table.bound_parts and words[start - 1] not in table.greetings
            )
            if named and table.at.skip(words, stop) == at:
                return part
    for _, stop in days(words, table.on.skip(words, end)):
        for part, _ in table.parts.read(words, stop):
            return part
    return None


def day_times(words: Words, at: int, dated: bool = False) -> Readings[DayTime | None]:
    table = words.grammar.clocks
    for clock, position in _clocks(words, at):
        parts = table.parts.read(words, position)[:1]
        # "two night" is no time.
        for part, end in parts if words[position] not in table.bare_parts else ():
            yield _day_time(clock, part), end
            for again, stop in table.parts.read(words, end)[:1]:  # "eight pm tonight"
                agrees = again is DayPart.NIGHT or (again is DayPart.AM) == (part is DayPart.AM)
                yield (_day_time(clock, part) if agrees else None), stop
        announced = dated or words[at - 1] in table.announces
        ends = words.closes(position) or any(days(words, position))
        if (
            words.marked
            or (clock.sure and not _is_length(words, at, position))
            or (announced and ends)
        ):
            nearby = None if clock.fixed else _part_nearby(words, at, position)
            yield _day_time(clock, parts[0][0] if parts else nearby), position


def _is_length(words: Words, at: int, end: int) -> bool:
    """Whether "deux heures" is two hours here, and not two o'clock."""
    grammar = words.grammar
    cues = grammar.durations.hour_or_length
    if cues is None or grammar.clocks.named_hours.after(words, at) == at + 1:
        return False
    before = words[at - 1]
    if words[at - 2] in cues.back_marks or before in cues.length_leads or before in cues.step_leads:
        return True
    is_led = before in cues.range_leads or grammar.clocks.at.after(words, at - 1)
    return words[end] in grammar.durations.of and not is_led
