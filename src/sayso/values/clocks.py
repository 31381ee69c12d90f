"""Times of day, as a clock shows them."""

from typing import NamedTuple

from sayso.lang.clocks import DayPart
from sayso.values.days import days
from sayso.values.durations import is_time_of_day, lengths
from sayso.values.halves import DayTime
from sayso.values.links import opens_range
from sayso.values.months import month_names
from sayso.values.numbers import integer, integers, starts_number
from sayso.values.words import Readings, Words, remembered

_EARLY = (DayPart.SMALL_HOURS, DayPart.AM, DayPart.MORNING)


class Clock(NamedTuple):
    """`minutes` is negative in "quarter to nine". Only a `sure` clock is one out of context."""

    hour: int
    minutes: int
    sure: bool
    fixed: bool = False
    """Noon, midnight or "08:00": no part of the day can move it."""


def _minutes(words: Words, at: int, units: bool) -> Readings[int]:
    """Minutes after an hour. Unless `units`, one digit needs its "oh": "eight two" is no time."""
    grammar = words.grammar
    if words[at] in grammar.numbers.zeros or words[at] == "0":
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


def named_hours(words: Words, at: int) -> list[tuple[int, int]]:
    table = words.grammar.clocks
    return [] if table.not_named_hours.after(words, at - 1) else table.named_hours.read(words, at)


def _hours(words: Words, at: int) -> Readings[Clock]:
    grammar = words.grammar
    for hour, end in named_hours(words, at):
        yield Clock(hour, 0, True, True), end
    zero = bool(grammar.clocks.military_hours) and words[at] in grammar.numbers.zeros
    for hour, end in integer(words, at + zero, 0, 24):
        if stop := grammar.clocks.oclock.after(words, end):
            yield Clock(hour, 0, True, words[at].startswith("0")), stop
        else:
            yield Clock(hour, 0, False, zero), end


@remembered
def _clocks(words: Words, at: int) -> Readings[Clock]:
    table = words.grammar.clocks
    if words.is_digits(at):
        yield from _written(words, at)
    for clock, position in _hours(words, at):
        yield clock, position
        is_glued = words.is_digits(position) and not words.gap(position)  # "15h30"
        if is_glued or (table.minutes_follow_oclock if clock.sure else table.minutes_follow_hour):
            yield from _with_minutes(words, at, clock, position)
    if table.past:
        yield from _minutes_first(words, at)
    if table.military_hours:
        yield from _hundreds(words, at)


def _with_minutes(words: Words, at: int, clock: Clock, position: int) -> Readings[Clock]:
    table = words.grammar.clocks
    for minutes, end in table.after_hour.read(words, position):
        yield clock._replace(minutes=minutes), end
    is_range = words.is_digits(position) and words.gap(position).strip() in ("-", "–")
    if is_range or words.gap(position) in (":", ".", ",", "/"):
        return
    if start := words.grammar.numbers.plus.after(words, position):  # "et dix minutes"
        for minutes, end in integer(words, start, 1, 59):
            if clock.sure and (stop := table.minutes.after(words, end)):
                yield clock._replace(minutes=minutes), stop
    sign, start = (table.signs.read(words, position) or [(1, position)])[0]
    for minutes, end in _minutes(words, start, units=clock.sure or start > position):
        stop = table.minutes.skip(words, end)
        if start > position and minutes <= 24 and _is_range(words, at, position, stop):
            continue
        if words.marked or minutes % 5 == 0 or stop > end or _ends_time(words, position, end):
            yield clock._replace(minutes=sign * minutes), stop


def _is_range(words: Words, at: int, link: int, end: int) -> bool:
    """ "From ten to six" is one, and "from ten to six until seven" starts at 5:50."""
    table = words.grammar.links
    if not opens_range(words, at) or not _links_range(words, link):
        return False
    following = _links_range(words, end)
    return not (following and starts_number(words, table.fillers.skip(words, following)))


def _links_range(words: Words, at: int) -> int:
    table = words.grammar.links
    return table.ranges.after(words, at) or table.led_ranges.after(words, at)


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
        sure = bool(fractions) or words[start] in table.sure_past
        is_plain = sure or start > position
        for sign, hour in links if is_plain or minutes in (5, 10, 15, 20, 25) else ():
            for clock, end in _hours(words, hour):
                is_range = words.is_digits(at) and 0 < clock.hour - minutes <= 4 and sign < 0
                if is_plain or not (is_range or _is_range(words, at, start, end)):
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
    if hour > 24 or (part in _EARLY and 12 < hour < 24):
        return None
    is_noon = hour == 12 and (clock.fixed or part is DayPart.MORNING)
    if part and hour <= 12 and not is_noon:
        late = (part is DayPart.NIGHT and hour % 12 < 5) or (
            part is DayPart.EVENING and hour % 12 == 0
        )
        early = part in _EARLY or (part is DayPart.MIDDAY and hour == 11)
        hour = hour % 12 + (0 if early else 24 if late else 12)
    return DayTime(hour * 60 + clock.minutes, not (part or clock.fixed) and 0 < hour <= 12)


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
    for read, end in _day_times(words, at, dated):
        yield read, end
        if stop := words.grammar.clocks.zones.after(words, end):
            yield None, stop


def _is_other_number(words: Words, at: int) -> bool:
    """As that of "June 3", "du 3" or "in 15" is, and so no hour."""
    if words.grammar.durations.ahead.ends(words, at):
        return True
    table = words.grammar.dates
    follows = table.the.ends(words, at) or words[at - 1] in table.day_marks
    return follows or bool(month_names(words, at - 1) and not starts_number(words, at - 2))


def _day_times(words: Words, at: int, dated: bool) -> Readings[DayTime | None]:
    table = words.grammar.clocks
    for clock, position in _clocks(words, at):
        parts = table.parts.read(words, position)[:1]
        if not parts and clock.sure and not words.gap(position):
            parts = table.glued_parts.read(words, position)
        # "two night" is no time.
        for part, end in parts if words[position] not in table.bare_parts else ():
            yield _day_time(clock, part), end
            for again, stop in table.parts.read(words, end)[:1]:  # "eight pm tonight"
                agrees = again is DayPart.NIGHT or (again in _EARLY) == (part in _EARLY)
                yield (_day_time(clock, part) if agrees else None), stop
        announced = dated or table.announces.ends(words, at)
        ends = words.closes(position) or any(days(words, position))
        if (
            (words.marked and (clock.sure or not _is_other_number(words, at)))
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
    if cues.length_is_usual:
        return any(not is_time_of_day(words, at, stop) for _, stop in lengths(words, at))
    before = words[at - 1]
    if words[at - 2] in cues.back_marks or before in cues.length_leads or before in cues.step_leads:
        return True
    is_led = before in cues.range_leads or grammar.clocks.at.after(words, at - 1)
    return words[end] in grammar.durations.of and not is_led
