"""Times of day."""

from enum import Enum, auto
from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, PhraseTable, WordSet


class DayPart(Enum):
    AM = auto()
    PM = auto()
    EVENING = auto()
    NIGHT = auto()


class ClockWords(NamedTuple):
    parts: PhraseTable[DayPart] = NO_PHRASES
    bound_parts: WordSet = NO_WORDS
    """First words of those parts that bear only on the hour just before them."""
    bare_parts: WordSet = NO_WORDS
    """Those that do not make a time of a number: "two night"."""
    greetings: WordSet = NO_WORDS
    """Words after which a part of the day is a greeting."""
    named_hours: PhraseTable[int] = NO_PHRASES
    """Midnight is 24."""
    not_named_hours: PhraseSet = NO_PHRASES
    """Two words of which the second only looks like one."""
    oclock: PhraseSet = NO_PHRASES
    minutes_follow_oclock: bool = True
    """As in "huit heures dix". Otherwise they follow the bare hour: "eight ten"."""
    minutes: PhraseSet = NO_PHRASES
    """The unit."""
    no_minutes: PhraseSet = NO_PHRASES
    """ ":00" read aloud."""
    after_hour: PhraseTable[int] = NO_PHRASES
    """Minutes to add to the hour just said."""
    less: WordSet = NO_WORDS
    """Between an hour and the minutes to take from it."""
    fractions: PhraseTable[int] = NO_PHRASES
    """Minutes that are said before the hour."""
    past: PhraseTable[int] = NO_PHRASES
    """Between such minutes and the hour: 1 adds them, and -1 takes them away."""
    sure_past: WordSet = NO_WORDS
    """Those of them that never join the ends of a range, as "to" does."""
    past_unsaid: WordSet = NO_WORDS
    """Fractions that need no such word: the British "half eight"."""
    range_leads: WordSet = NO_WORDS
    """Words after which "ten to six" is a range."""
    military_hours: WordSet = NO_WORDS
    """The unit of "1430 hours". With it, "0830" and "oh eight hundred" are times too."""
    at: PhraseSet = NO_PHRASES
    """Between a day and its time."""
    at_named_hour: WordSet = NO_WORDS
    """Those of them that `parts` also has before a named hour."""
    at_or_count: WordSet = NO_WORDS
    """Those of them that may lead a count instead: "tomorrow for two"."""
    on: PhraseSet = NO_PHRASES
    """Between a time and its day."""
    announces: WordSet = NO_WORDS
    """Words after which a bare number is a time."""
    now: PhraseSet = NO_PHRASES
    this_time: PhraseSet = NO_PHRASES
    """Before a day, the present time of day."""
    doubtful_before: int = 0
    """On a given day, an earlier hour than this may as well mean the afternoon."""
