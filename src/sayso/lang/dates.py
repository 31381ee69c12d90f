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
    which: PhraseTable[int] = NO_PHRASES
    """After a date or a weekday: 1 for the next one, and -1 for the last."""
    months_on: PhraseTable[int] = NO_PHRASES
    """Months from this one."""
    years_on: PhraseTable[int] = NO_PHRASES
    """Years from this one."""
    last_day: PhraseTable[bool] = NO_PHRASES
    """The last day of a month, and whether it is so before a month's name too: "the end of April"
    is a stretch of days."""
    the_month: PhraseSet = NO_PHRASES
    """The present month, after `last_day` or `of`."""
    the: PhraseSet = NO_PHRASES
    """The article before a day."""
    of: PhraseSet = NO_PHRASES
    """Between a day and its month, or a month and its year."""
    in_month: WordSet = frozenset({"de", "d", "in"})
    """Between a weekday and a month, which together give no one day: "a Monday in June"."""
    range_leads: WordSet = NO_WORDS
    """Words before the first day of a range."""
    range_links: PhraseSet = NO_PHRASES
    """Between the two ends of a range."""
    links_with_article: WordSet = NO_WORDS
    """Those of them that hold the article of the next day."""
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
