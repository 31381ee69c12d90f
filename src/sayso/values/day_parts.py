"""Parts of a day, as stretches of time: "tomorrow morning", "late on Friday afternoon"."""

from datetime import date

from sayso.lang.periods import Portion
from sayso.values.calendar import calendar
from sayso.values.clocks import named_hours
from sayso.values.days import days, moved
from sayso.values.stretches import Stretch, between, portion_of, portions
from sayso.values.tense import direction
from sayso.values.times import at_minutes
from sayso.values.words import Readings, Words

type _Hours = tuple[int, int]
_LONGEST_STRETCH = 6


def day_parts(words: Words, at: int) -> Readings[Stretch | None]:
    grammar = words.grammar
    for outer, start in ((None, at), *portions(words, at)):
        for day, position in days(words, start):
            # "Tonight" names both the day and its part.
            for (hours, portion), end in (*_parts(words, position), *_parts(words, start)):
                if end >= position:
                    yield _on(words, day, hours, outer or portion), end
            if outer in (Portion.WHOLE, Portion.REST):
                yield between(day, day), position
    for (hours, portion), position in _parts(words, at):
        start = grammar.clocks.on.skip(words, grammar.dates.of.skip(words, position))
        for day, end in days(words, start):
            yield _on(words, day, hours, portion), end
        is_bare = position == at + 1 or words[at - 1] in grammar.clocks.greetings
        if _is_by_stretch(words, at, position):
            yield None, position
        elif words.marked or not is_bare:
            yield _on(words, _likely_day(words, at, hours), hours, portion), position


def _is_by_stretch(words: Words, at: int, end: int) -> bool:
    """In "next week in the morning", it is no one morning."""
    starts = range(max(at - _LONGEST_STRETCH, 0), at)
    follows = any(stop == at for start in starts for _, stop in calendar(words, start))
    return follows or any(calendar(words, words.grammar.dates.of.skip(words, end)))


def _parts(words: Words, at: int) -> Readings[tuple[_Hours, Portion]]:
    """A part of the day, with the portion of it that is meant."""
    for portion, start in ((Portion.WHOLE, at), *portions(words, at)):
        for hours, end in _hours(words, start):
            yield (hours, portion), end
            for following, stop in words.grammar.periods.closing_portions.read(words, end):
                yield (hours, following), stop


def _hours(words: Words, at: int) -> Readings[_Hours]:
    grammar = words.grammar
    for start in dict.fromkeys((at, grammar.dates.articles.skip(words, at))):
        yield from grammar.periods.other_parts.read(words, start)[:1]
        for part, end in grammar.clocks.parts.read(words, start)[:1]:
            # Neither "pm" nor "at noon" is a stretch.
            if len(words[end - 1]) > 2 and not named_hours(words, end - 1):
                yield grammar.periods.hours_of_parts[part], end


def _on(words: Words, day: date | None, hours: _Hours, portion: Portion) -> Stretch | None:
    whole = between(*(at_minutes(words, day, hour * 60) for hour in hours))
    return portion_of(words, whole, portion) if words.assume("bounds") else None


def _likely_day(words: Words, at: int, hours: _Hours) -> date | None:
    if not words.assume("day"):
        return None
    if words.beside and words.beside.day:
        return words.beside.day
    way = direction(words, at)
    is_missed = words.now.hour >= hours[1] if way > 0 else words.now.hour < hours[0]
    return moved(words.now.date(), way * is_missed)
