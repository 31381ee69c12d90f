"""Lengths of time, and steps forward or back from now."""

from decimal import Decimal
from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, PhraseTable, WordSet

YEAR, MONTH, WEEK, DAY, HOUR, MINUTE, SECOND = range(7)


class HourOrLength(NamedTuple):
    """For a language that says two o'clock as it says two hours: what tells them apart."""

    length_leads: WordSet
    """Words before a length."""
    step_leads: WordSet
    """More words after which it is no time of day, though an hour from 13 on is no length."""
    back_marks: WordSet
    """Two words before a length that is a step back: the "y" of "il y a"."""
    clock_leads: WordSet
    """Words before a time of day."""
    range_leads: WordSet
    """Words before a time of day that `of` may follow."""
    clock_tails: PhraseSet
    """Words after a time of day."""
    length_is_usual: bool = False
    """Whether it is a length where no word tells."""


class DurationWords(NamedTuple):
    units: PhraseTable[int] = NO_PHRASES
    counts: PhraseTable[Decimal] = NO_PHRASES
    """How many of a unit, where no number says it."""
    quarters: PhraseTable[Decimal] = NO_PHRASES
    """After a unit, how much more of it."""
    fortnight: PhraseSet = NO_PHRASES
    more: PhraseSet = NO_PHRASES
    """May stand between a count and its unit."""
    ahead: PhraseSet = NO_PHRASES
    """Before a length, a step forward."""
    back: PhraseSet = NO_PHRASES
    """Before a length, a step back."""
    step_tails: PhraseSet = NO_PHRASES
    """May close such a step: "in two days' time"."""
    from_now: PhraseTable[int] = NO_PHRASES
    """After a length: 1 for a step forward, and -1 for one back."""
    of: WordSet = NO_WORDS
    """After a length, leads to what it measures, so that it is no step back and no time of day: "il
    y a deux heures de retard"."""
    idioms: PhraseSet = NO_PHRASES
    """Whole phrases that give no length."""
    articles: WordSet = NO_WORDS
    """Counts that give no length in "a second ticket", nor after one of the `rate_leads`."""
    rate_leads: WordSet = NO_WORDS
    """As in "twice a day"."""
    hour_or_length: HourOrLength | None = None
