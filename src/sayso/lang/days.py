"""Days that are named by their weekday, or by their distance from another day."""

from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, PhraseTable, WordSet


class DayWords(NamedTuple):
    """A language without `near_days` has words such as "tomorrow" read by dateparser."""

    near_days: PhraseTable[int] = NO_PHRASES
    """Days from today."""
    not_near_days: PhraseSet = NO_PHRASES
    """Two words of which the second only looks like one: "la mañana"."""
    unplaced: PhraseSet = NO_PHRASES
    """Words next to a weekday that make it another than the nearest, and do not say which."""
    before_weekday: PhraseTable[int] = NO_PHRASES
    """1 for the next such weekday, and -1 for the last."""
    plural_ending: str = ""
    """Of a weekday."""
    weeks: PhraseTable[int] = NO_PHRASES
    """Weeks from this one."""
    weeks_on: PhraseTable[int] = NO_PHRASES
    """After a day, so many days later: "tomorrow week"."""
    counted_from: PhraseTable[int] = NO_PHRASES
    """Between a length of time and a day: 1 counts on from it, and -1 back."""
    counted_without_link: PhraseSet = NO_PHRASES
    """A unit and a day that need no such word between them."""
    next_to: PhraseTable[int] = NO_PHRASES
    """Days from the day that follows."""
    of_each_month: PhraseSet = NO_PHRASES
    """After a day, makes it no one day: "the first Monday of every month"."""
    relative_to: PhraseTable[int] = NO_PHRASES
    """Between a weekday and a date: 1 for the first one after it, and -1 for the last before."""
    recurs: WordSet = NO_WORDS
    """Words after which a weekday is no one day."""
    stay_leads: WordSet = NO_WORDS
    """Words before a length of time that starts on the day: "for a week from Monday"."""
    stay_units: WordSet = NO_WORDS
    """Units that show the same."""
