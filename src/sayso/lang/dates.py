"""Calendar dates and years. The names of months and weekdays come from CLDR."""

from collections.abc import Mapping
from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, PhraseTable, WordSet


class DateWords(NamedTuple):
    month_abbreviations: Mapping[str, int] = {}
    """Those that CLDR lacks."""
    weekday_abbreviations: Mapping[str, int] = {}
    """Those that CLDR lacks. Monday is 0."""
    feasts: PhraseTable[tuple[int, int]] = NO_PHRASES
    """Each with its month and day."""
    from_easter: PhraseTable[int] = NO_PHRASES
    """Feasts that lie so many days from the Western Easter Sunday."""
    which: PhraseTable[int] = NO_PHRASES
    """After a date or a weekday: 1 for the next one, and -1 for the last."""
    months_on: PhraseTable[int] = NO_PHRASES
    """Months from this one."""
    years_on: PhraseTable[int] = NO_PHRASES
    """Years from this one."""
    month_ends: PhraseSet = NO_PHRASES
    """The last day of this month."""
    end_of: PhraseSet = NO_PHRASES
    """The last day of one of the `months_on`. "The end of April" is a stretch of days."""
    last: PhraseSet = NO_PHRASES
    """In place of an ordinal: "the last Friday of June"."""
    the_month: PhraseSet = NO_PHRASES
    """The present month, after `of`."""
    the: PhraseSet = NO_PHRASES
    """The article before a day."""
    articles: PhraseSet = NO_PHRASES
    """Those before a weekday, a week, a month or a year."""
    of: PhraseSet = NO_PHRASES
    """Between a day and its month, or a month and its year."""
    in_month: WordSet = frozenset({"de", "d", "in"})
    """Between a weekday and a month, which together give no one day: "a Monday in June"."""
    day_marks: WordSet = NO_WORDS
    """Words that hold the article of a day: "du 3 au 5"."""
    day_leads: WordSet | None = None
    """Words after which an article and a number are a day: "on the fifth". Without this, they are
    one anywhere."""
    said_as_ordinals: bool = False
    """Whether a day on its own, and a numbered month, must be ordinals."""
    month_may_lead: bool = False
    """Whether "May fifth" is a date."""
    order_needs_region: bool = False
    """Whether 01/02 is written for either month, so that only a region settles it."""
    years_in_pairs: bool = False
    """Whether "nineteen eighty" is a year."""
    verb_months: WordSet = NO_WORDS
    """Months that are also verbs."""
    subjects: WordSet = NO_WORDS
    """Words after which they are verbs: "I may first"."""
    one_as_article: WordSet = NO_WORDS
    """Words for 1 that are more often an article before a month: "un mars"."""
