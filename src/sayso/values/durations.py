"""Lengths of time, as ISO 8601 durations and as steps from a moment."""

from calendar import monthrange
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from sayso.lang.durations import DAY, HOUR, MINUTE, MONTH, SECOND, WEEK, YEAR
from sayso.lang.numbers import HALF
from sayso.values.numbers import MAX_DIGITS, integer, plain, quantities
from sayso.values.words import Readings, Words, remembered

type Length = dict[int, Decimal]
"""How many of each unit."""

_SMALLER = {YEAR: (MONTH, 12), WEEK: (DAY, 7), DAY: (HOUR, 24), HOUR: (MINUTE, 60)}
_SMALLER[MINUTE] = (SECOND, 60)


def _part(words: Words, at: int) -> tuple[int, Decimal, int] | None:
    """A unit, how many of it, and the end."""
    grammar = words.grammar
    if end := grammar.durations.fortnight.after(words, at):
        return WEEK, Decimal(2), end
    if words.words[at : at + 2] == ["1", "2"] and words.gap(at + 1) == "/":
        return next(
            ((unit, HALF, end) for unit, end in grammar.durations.units.read(words, at + 2)), None
        )
    for count, position in (*grammar.durations.counts.read(words, at), *quantities(words, at)):
        start = grammar.durations.more.skip(words, position)
        if count % 1:  # "one and three quarters of an hour"
            start = grammar.numbers.of.skip(words, start)
        for unit, end in grammar.durations.units.read(words, start):
            if half := grammar.numbers.and_a_half.after(words, end):
                return unit, count + HALF, half
            for extra, stop in grammar.durations.quarters.read(words, end):
                return unit, count + extra, stop
            return unit, count, end
    for unit, end in grammar.durations.units.read(words, at):  # "hora y media"
        if half := grammar.numbers.and_a_half.after(words, end):
            return unit, 1 + HALF, half
    return None


@remembered
def lengths(words: Words, at: int) -> Readings[Length]:
    """The longest run of ever smaller units: "two days and three hours"."""
    grammar = words.grammar
    length: Length = {}
    end = at
    while (part := _part(words, at)) and part[0] > max(length, default=-1):
        unit, count, end = part
        length[unit] = count
        at = grammar.numbers.plus.skip(words, end)
    last = max(length, default=None)
    if last in (HOUR, MINUTE) and length[last] % 1 == 0:  # "1h30", "an hour and ten"
        for rest, stop in integer(words, at if words.marked else end, 1, 59):
            clear = words.marked or not words.gap(end) or words.closes(stop)
            if clear and not grammar.durations.units.after(words, stop):
                length[last + 1], end = Decimal(rest), stop + (last == HOUR and words[stop] == "m")
    if length and all(abs(count) < 10**MAX_DIGITS for count in length.values()):
        yield _whole(length), end


def _whole(length: Length) -> Length:
    """Fractions move down to the next unit, so that 1.5 hours is 1 hour and 30 minutes."""
    for unit, (smaller, ratio) in _SMALLER.items():
        if fraction := length.get(unit, 0) % 1:
            length[unit] -= fraction
            length[smaller] = length.get(smaller, Decimal(0)) + fraction * ratio
    if WEEK in length and len(length) > 1:  # ISO 8601 lets weeks stand only alone.
        length[DAY] = length.get(DAY, Decimal(0)) + length.pop(WEEK) * 7
    return {unit: count for unit, count in sorted(length.items()) if count} or length


def _in_unit_of_neighbour(words: Words, at: int) -> Readings[Length]:
    """The "two" of "two or three hours"."""
    if (other := words.beside) is None:
        return
    table = words.grammar.durations.units
    units = [unit for position in other.span for unit, _ in table.read(words, position)]
    for count, end in quantities(words, at) if units and words.assume("unit") else ():
        yield _whole({units[-1 if other.side > 0 else 0]: count}), end


def durations(words: Words, at: int) -> Readings[str | None]:
    for length, end in lengths(words, at) or _in_unit_of_neighbour(words, at):
        days, clock = (
            "".join(f"{plain(n)}{'YMWDHMS'[unit]}" for unit, n in length.items() if unit in units)
            for units in (range(HOUR), range(HOUR, SECOND + 1))
        )
        is_length = words.marked or not _is_idiom(words, at, end)
        yield (f"P{days}{'T' if clock else ''}{clock}" if is_length else None), end


def _is_idiom(words: Words, at: int, end: int) -> bool:
    """ "A second ticket", "twice a day" and "à huit heures" give no length of time."""
    grammar = words.grammar
    if grammar.durations.idioms.after(words, at) == end or is_time_of_day(words, at, end):
        return True
    is_rate = words[at - 1] in grammar.durations.rate_leads
    is_ordinal = words[at + 1] in grammar.numbers.unit_ordinals
    return words[at] in grammar.durations.articles and (is_rate or is_ordinal)


def is_time_of_day(words: Words, at: int, end: int) -> bool:
    grammar = words.grammar
    if (cues := grammar.durations.hour_or_length) is None:
        return False
    is_led = words[at - 1] in cues.clock_leads and words[at - 2] not in cues.back_marks
    if is_led or cues.clock_tails.after(words, end):
        return True
    is_late = any(integer(words, at, 13, 23)) and grammar.clocks.oclock.after(words, end - 1) == end
    return is_late and words[at - 1] not in cues.length_leads


def shifted(moment: datetime, length: Length, sign: int) -> datetime | None:
    """None where there is no one answer, as for half a month, or it is off the calendar."""
    count = {unit: sign * float(length.get(unit, 0)) for unit in range(SECOND + 1)}
    if count[MONTH] % 1:
        return None
    year, month = divmod(
        (moment.year + int(count[YEAR])) * 12 + moment.month - 1 + int(count[MONTH]), 12
    )
    try:
        day = min(moment.day, monthrange(year, month + 1)[1])
        moment = moment.replace(year, month + 1, day) + timedelta(count[DAY], weeks=count[WEEK])
        elapsed = timedelta(hours=count[HOUR], minutes=count[MINUTE], seconds=count[SECOND])
        if moment.tzinfo is None:
            return moment + elapsed
        # Hours really elapse, even on the night when the clocks change.
        return (moment.astimezone(UTC) + elapsed).astimezone(moment.tzinfo)
    except ValueError, OverflowError:
        return None


@remembered
def steps(words: Words, at: int) -> Readings[tuple[datetime | None, bool]]:
    """ "In three days", "an hour ago": the moment, and whether its time of day is meant."""
    table = words.grammar.durations
    ahead, back = table.ahead.after(words, at), table.back.after(words, at)
    for length, end in lengths(words, ahead or back or at):
        ways = table.from_now.read(words, end)
        # "Il y a deux heures de retard" is not two hours ago.
        if ahead or (back and words[end] not in table.of):
            ways.append((1 if ahead else -1, table.step_tails.skip(words, end)))
        for sign, stop in ways:
            yield (shifted(words.now, length, sign), max(length) >= HOUR), stop
