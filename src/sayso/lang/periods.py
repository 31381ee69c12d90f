"""Stretches of time. Weeks, months and years are named in `days` and `dates`."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from sayso.lang.clocks import DayPart
from sayso.lang.phrases import NO_PHRASES, PhraseSet, PhraseTable


class Bound(Enum):
    FROM = auto()
    AFTER = auto()
    UNTIL = auto()
    BEFORE = auto()
    BY = auto()
    """A deadline, whose period starts now."""


class Portion(Enum):
    EARLY = auto()
    MIDDLE = auto()
    LATE = auto()
    FIRST_HALF = auto()
    SECOND_HALF = auto()
    WHOLE = auto()
    REST = auto()
    """What is left of it today."""


class PeriodWords(NamedTuple):
    hours_of_parts: Mapping[DayPart, tuple[int, int]] = {
        DayPart.SMALL_HOURS: (0, 6),
        DayPart.MORNING: (6, 12),
        DayPart.AM: (6, 12),
        DayPart.MIDDAY: (12, 14),
        DayPart.PM: (12, 18),
        DayPart.EVENING: (18, 24),
        DayPart.NIGHT: (18, 24),
    }
    other_parts: PhraseTable[tuple[int, int]] = NO_PHRASES
    """Parts of the day that never follow an hour, each with its first and last hour."""
    weekend: PhraseSet = NO_PHRASES
    quarter: PhraseSet = NO_PHRASES
    """Of a year."""
    numbered_quarters: PhraseTable[int] = NO_PHRASES
    """Written forms, such as Q3."""
    seasons: Mapping[int, PhraseSet] = {}
    """By the month in which each starts in the north."""
    present: PhraseTable[int] = NO_PHRASES
    """Units with an article, which name the present one in "the end of the week"."""
    this: PhraseSet = NO_PHRASES
    """Those of `DayWords.before_weekday` that name the present weekend, quarter or month."""
    portions: PhraseTable[Portion] = NO_PHRASES
    """Before a stretch."""
    closing_portions: PhraseTable[Portion] = NO_PHRASES
    """After a part of the day."""
    calendar_leads: PhraseSet = NO_PHRASES
    """Words after which the name of a month, or a number, is that month or year."""
    from_now: PhraseTable[int] = NO_PHRASES
    """Before a length of time: 1 if it runs on from now, and -1 if it runs up to now."""
    before_count: PhraseTable[int] = NO_PHRASES
    """The same, after an article: "the next three days"."""
    after_count: PhraseTable[int] = NO_PHRASES
    """The same, before or after the unit: "les trois prochains jours"."""
    bounds: PhraseTable[Bound] = NO_PHRASES
    """Before the one end that is given."""
    closing_bounds: PhraseTable[Bound] = NO_PHRASES
    """After it."""
    both: PhraseSet = NO_PHRASES
    """Between two bounds: "after two but before five"."""
    lasting: PhraseSet = NO_PHRASES
    """Before the length of a period whose start is given."""
