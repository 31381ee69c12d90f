"""The values of the type period: a stretch with a name, two ends, or one."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime
from itertools import chain

from sayso.lang.durations import HOUR, YEAR
from sayso.lang.periods import Bound, Portion
from sayso.utterance import Value
from sayso.values.calendar import calendar
from sayso.values.clocks import day_times
from sayso.values.day_parts import day_parts
from sayso.values.days import days, moved
from sayso.values.durations import lengths, shifted, steps
from sayso.values.links import Link, is_led, links_at, may_follow, may_lead, past_fillers
from sayso.values.numbers import integer
from sayso.values.readings import ValueReading, leaning_on, longest
from sayso.values.stretches import Stretch, between, of_months
from sayso.values.times import at_minutes, datetimes, moments, on_day, written
from sayso.values.words import Readings, Relation, Words, remembered

_LONGEST_END = 12
_MOST_WORDS = 300
"""Periods are looked for so far into a text: a row of numbers has many ways to be ranges."""
_INCLUSIVE = {(Bound.BEFORE, Portion.LATE): Bound.UNTIL, (Bound.AFTER, Portion.EARLY): Bound.FROM}
_OPENING = (Bound.FROM, Bound.AFTER)


@remembered
def periods(words: Words, at: int) -> Readings[Mapping[str, str] | None]:
    if at >= _MOST_WORDS:
        return []
    readers = (_ranges, _bounded, _within_day, _lasting, _simple)
    return _values(_first_to_each_end(*(reader(words, at) for reader in readers)))


def _first_to_each_end(*readings: Readings[Stretch | None]) -> list[tuple[Stretch | None, int]]:
    """Where two readings cover the same words, the one that is given first holds."""
    kept: dict[int, Stretch | None] = {}
    for stretch, end in chain(*readings):
        kept.setdefault(end, stretch)
    return [(stretch, end) for end, stretch in kept.items()]


def _values(readings: Readings[Stretch | None]) -> Readings[Mapping[str, str] | None]:
    for stretch, end in readings:
        first, last = map(written, stretch[:2] if stretch else (None, None))
        value = {key: point for key, point in (("from", first), ("to", last)) if point}
        is_backward = first and last and first[: len(last)] > last
        yield (value if value and not is_backward else None), end


@remembered
def _simple(words: Words, at: int) -> Readings[Stretch | None]:
    """What can be an end of a period: a stretch with a name, a day or a moment."""
    points = (
        (between(point, point), end) for point, end in (*days(words, at), *moments(words, at))
    )
    return _first_to_each_end(
        calendar(words, at), day_parts(words, at), _years_away(words, at), points
    )


def _years_away(words: Words, at: int) -> Readings[Stretch | None]:
    """Nobody who says "two years ago" means that very day, so it is that month."""
    for (moment, _), end in steps(words, at):
        units = [u for n in range(at, end) for u, _ in words.grammar.durations.units.read(words, n)]
        if moment and units == [YEAR] and words.assume("bounds"):
            yield of_months(moment.date().replace(day=1), 1), end


@remembered
def _simple_values(words: Words, at: int) -> Readings[Mapping[str, str] | None]:
    return _values(_simple(words, at))


def _ends_at(words: Words, at: int, end: int) -> Stretch | None:
    return next((stretch for stretch, stop in _simple(words, at) if stop == end), None)


def _edge(stretch: Stretch | None, bound: Bound) -> date | None:
    """Where a period starts or ends that has this stretch for a bound."""
    if stretch is None:
        return None
    # "Before the end of May" is until then.
    bound = _INCLUSIVE.get((bound, stretch.portion), bound)
    point = stretch.first if bound in (Bound.FROM, Bound.BEFORE) else stretch.last
    beyond = {Bound.AFTER: 1, Bound.BEFORE: -1}.get(bound, 0)
    return point if isinstance(point, datetime) else moved(point, beyond)


def _ranges(words: Words, at: int) -> Readings[Stretch | None]:
    grammar = words.grammar
    leads = [(Bound.FROM, at), *grammar.periods.bounds.read(words, at)[:1]]
    leads += [(Bound.FROM, end) for _, end in grammar.links.range_leads.read(words, at)[:1]]
    for opening, after in dict.fromkeys(leads):
        starts = past_fillers(words, after) if after > at else [at]
        for start in starts if opening in _OPENING else ():
            for link, closing in _links_after(words, start, is_bounded=after > at):
                for first, last, end in _ends(words, start, link):
                    yield between(_edge(first, opening), _edge(last, closing)), end


def _links_after(words: Words, at: int, is_bounded: bool) -> Iterator[tuple[Link, Bound]]:
    table = words.grammar.periods
    for middle in range(at + 1, min(at + _LONGEST_END, len(words))):
        for link in links_at(words, middle):
            if link.relation is Relation.RANGE:
                yield link, Bound.UNTIL
        for bound, end in table.bounds.read(words, table.both.skip(words, middle))[:1]:
            if is_bounded and bound not in _OPENING:  # "after two but before five"
                yield Link(middle, end, Relation.RANGE), bound


def _ends(
    words: Words, at: int, link: Link
) -> Iterator[tuple[Stretch | None, Stretch | None, int]]:
    """The two ends of a range that starts here, each read with the other in view."""
    marked = words.marking()
    if not (words.is_digits(at) or _simple(marked, at) or any(integer(words, at, 1, 31))):
        return
    for start in past_fillers(words, link.end):
        alone = longest(_simple_values, marked, start, words.is_edge) or ValueReading(
            None, start, start
        )
        before = leaning_on(words, alone, Relation.RANGE, -1)
        first = longest(_simple_values, before, at, link.start.__eq__)
        if not first or (link.needs_lead and not (words.marked or is_led(words, first))):
            return
        after = leaning_on(words, first, Relation.RANGE, 1)
        for last, end in _simple(after, start):
            if _is_range(words, link, first, ValueReading(None, start, end)):
                yield _ends_at(before, at, link.start), last, end


def _is_range(words: Words, link: Link, first: ValueReading, second: ValueReading) -> bool:
    is_dash = link.start == link.end
    if (
        link.needs_lead
        and not is_led(words, first)
        and words.grammar.links.lists.after(words, link.start)
    ):
        return False  # "Monday and Friday" are two days.
    is_one = any(end == second.end for _, end in _simple(words, first.start))
    # "Eight-fifteen", "2028-10" and "de demain à huit heures" are no ranges.
    if is_one and (_is_in_word(words, link, first) if is_dash else _is_at(words, link)):
        return False
    if words.marked:
        return True
    is_first_bare, is_second_bare = (not _ends_at(words, r.start, r.end) for r in (first, second))
    if is_second_bare and not (words.closes(second.end) and may_follow(words, link, first, second)):
        return False
    if is_first_bare and is_second_bare:  # "From 100 to 200" holds no times.
        return link.needs_lead and not any(_is_hundreds(words, end) for end in (first, second))
    return not is_first_bare or may_lead(words, link, first, second)


def _is_in_word(words: Words, dash: Link, first: ValueReading) -> bool:
    return words[dash.start].isalpha() or len(words[first.start]) == 4


def _is_at(words: Words, link: Link) -> bool:
    return link.needs_lead and bool(words.grammar.clocks.at.after(words, link.start))


def _is_hundreds(words: Words, end: ValueReading) -> bool:
    return any(integer(words, end.start, 100)) and not any(calendar(words, end.start, is_led=True))


def _open(words: Words, stretch: Stretch | None, bound: Bound) -> Stretch | None:
    if (edge := _edge(stretch, bound)) is None:
        return None
    if bound in _OPENING:
        return Stretch(edge, None)
    now = words.now if isinstance(edge, datetime) else words.now.date()
    return Stretch(now if bound is Bound.BY and now <= edge else None, edge)


def _bounded(words: Words, at: int) -> Readings[Stretch | None]:
    """ "After Thursday", "since May", "Friday at the latest"."""
    table = words.grammar.periods
    for bound, position in table.bounds.read(words, at)[:1]:
        for start in past_fillers(words, position):
            for stretch, end in (*_simple(words, start), *calendar(words, start, is_led=True)):
                if _is_origin(words, at, position, stretch):
                    yield stretch, end
                else:
                    yield _open(words, stretch, bound), end
                for _, stop in table.closing_bounds.read(words, end):
                    yield _open(words, stretch, bound), stop
    for stretch, position in _simple(words, at):
        for bound, end in table.closing_bounds.read(words, position):
            if not any(_simple(words, end)):  # "Monday or after Friday"
                yield _open(words, stretch, bound), end


def _is_origin(words: Words, at: int, end: int, stretch: Stretch | None) -> bool:
    """ "A charge from last week" was made in that week."""
    grammar = words.grammar
    is_from = grammar.links.range_leads.after(words, at) == end == at + 1
    is_over = stretch and (written(stretch.last) or "") < words.now.date().isoformat()
    return bool(is_from and is_over and not grammar.tense.since.ends(words, end))


def _within_day(words: Words, at: int) -> Readings[Stretch | None]:
    """ "Tomorrow after five" ends with that day."""
    wholes = [(day, day, end) for day, end in days(words, at)]
    wholes += [(part.first, part.last, end) for part, end in day_parts(words, at) if part]
    for first, last, position in wholes:
        day = first.date() if isinstance(first, datetime) else first
        if not isinstance(first, datetime):
            first, last = at_minutes(words, day, 0), at_minutes(words, day, 24 * 60)
        for bound, after in words.grammar.periods.bounds.read(words, position)[:1]:
            for start in past_fillers(words, after):
                for read, end in day_times(words, start, dated=True):
                    edge = on_day(words, at, day, read)
                    yield (between(edge, last) if bound in _OPENING else between(first, edge)), end


def _lasting(words: Words, at: int) -> Readings[Stretch | None]:
    """ "From Monday for three days", and "for three days from Monday"."""
    table = words.grammar.periods
    for stretch, position in _starting(words, at):
        for end, last in _lengths_from(words, table.lasting.after(words, position), stretch):
            yield last, end
    start = table.lasting.after(words, at)
    for _, position in lengths(words, start) if start else ():
        for stretch, end in (
            _starting(words, position) if table.bounds.after(words, position) else ()
        ):
            yield from ((last, end) for _, last in _lengths_from(words, start, stretch))


def _starting(words: Words, at: int) -> Readings[Stretch | None]:
    bounds = words.grammar.periods.bounds.read(words, at)[:1]
    for bound, position in bounds or [(Bound.FROM, at)]:
        for start in past_fillers(words, position) if bounds else [at]:
            yield from _simple(words, start) if bound is Bound.FROM else ()


def _lengths_from(
    words: Words, at: int, start: Stretch | None
) -> Iterator[tuple[int, Stretch | None]]:
    first = start.first if start else None
    for length, end in lengths(words, at) if at and first else ():
        if isinstance(first, datetime):
            yield end, between(first, shifted(first, length, 1))
        elif max(length) < HOUR:
            midnight = at_minutes(words, first, 0)
            after = midnight and shifted(midnight, length, 1)
            # Three nights end on the fourth day.
            is_stay = words[end - 1] in words.grammar.days.stay_units
            yield end, between(first, moved(after and after.date(), is_stay - 1))


def datetimes_or_periods(words: Words, at: int) -> Readings[Value | None]:
    """A period only where its words say more than one day or moment."""
    moments = list(datetimes(words, at))
    reach = max((end for value, end in moments if value is not None), default=0)
    longer = [(ends, end) for ends, end in periods(words, at) if ends and end > reach]
    covered = max((end for _, end in longer), default=0)
    yield from ((value, end) for value, end in moments if end > covered)
    for ends, end in longer:
        yield (ends["from"] if ends.get("from") == ends.get("to") else ends), end
