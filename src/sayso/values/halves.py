"""Which half of the day a bare hour is in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sayso.values.words import Relation, Words, of_text

HALF_DAY = 12 * 60
WHOLE_DAY = 2 * HALF_DAY
_CLOSE = 3 * 60
"""A time that corrects another, or is offered beside it, is seldom further from it."""


class DayTime(NamedTuple):
    """Minutes from the start of a day. The small hours of its night run past 24 hours."""

    minutes: int
    either_half: bool = False


def narrowed[T](choices: Sequence[T], fits: Callable[[T], object]) -> Sequence[T]:
    """Those that fit, or all if none does."""
    return list(filter(fits, choices)) or choices


def is_within(minutes: int, hours: tuple[int, int]) -> bool:
    """The hours may run over midnight."""
    length = (hours[1] - hours[0]) % 24 or (24 if hours[0] != hours[1] else 0)
    return (minutes - hours[0] * 60) % WHOLE_DAY <= length * 60


def possible(words: Words, read: DayTime) -> Sequence[int]:
    """The minutes that are left once the neighbour, the concept and the sentence are heard."""
    if not read.either_half:
        return [read.minutes]
    first = read.minutes % HALF_DAY
    choices = _by_neighbour(words, [first, first + HALF_DAY])
    is_told = len(choices) == 1 and words.beside and "half_of_day" not in words.beside.assumed
    if not (is_told or words.assume("half_of_day")):
        return []
    for hours in filter(None, (words.expected.hours, _cued_hours(words))):
        choices = narrowed(choices, lambda minutes: is_within(minutes, hours))  # noqa: B023
    other = words.beside
    if other and other.relation is Relation.RANGE and other.side < 0 and other.minutes is not None:
        # "From nine to five" runs over noon, and not over midnight.
        is_wrapped = other.minutes % HALF_DAY < first
        return narrowed(choices, lambda minutes: not is_wrapped or minutes < HALF_DAY)
    return choices


def by_day(words: Words, choices: Sequence[int]) -> int | None:
    """Of two, the one in the daytime."""
    starts = words.grammar.clocks.day_starts * 60
    return next(iter(narrowed(choices, lambda minutes: minutes >= starts)), None)


def _by_neighbour(words: Words, choices: Sequence[int]) -> Sequence[int]:
    other = words.beside
    if not other or (near := other.minutes) is None:
        return choices
    if other.side < 0 and "half_of_day" in other.assumed:
        return choices
    if other.relation is Relation.RANGE:
        return narrowed(choices, lambda n: 0 < (n - near) * other.side % WHOLE_DAY <= HALF_DAY)
    return narrowed(
        choices, lambda n: min((n - near) % WHOLE_DAY, (near - n) % WHOLE_DAY) <= _CLOSE
    )


@of_text
def _cued_hours(words: Words) -> tuple[int, int] | None:
    """Those of "wake me" or "dinner", unless the sentence has cues of both kinds."""
    table = words.grammar.clocks
    cued = {
        hours
        for at in range(len(words))
        for hours, _ in table.hour_cues.read(words, at)
        if words[at - 1] not in table.greetings
    }
    return cued.pop() if len(cued) == 1 else None
