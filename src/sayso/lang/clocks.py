"""Times of day."""

from enum import Enum, auto
from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, PhraseTable, WordSet


class DayPart(Enum):
    SMALL_HOURS = auto()
    AM = auto()
    MORNING = auto()
    """As `AM`, but its twelve is noon."""
    MIDDAY = auto()
    PM = auto()
    EVENING = auto()
    NIGHT = auto()


class ClockWords(NamedTuple):
    parts: PhraseTable[DayPart] = NO_PHRASES
    glued_parts: PhraseTable[DayPart] = NO_PHRASES
    """Those that count only if they touch the minutes: "3:15p"."""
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
    """As in "huit heures dix"."""
    minutes_follow_hour: bool = False
    """As in "eight ten"."""
    minutes: PhraseSet = NO_PHRASES
    """The unit."""
    no_minutes: PhraseSet = NO_PHRASES
    """ ":00" read aloud."""
    after_hour: PhraseTable[int] = NO_PHRASES
    """Minutes to add to the hour just said."""
    signs: PhraseTable[int] = NO_PHRASES
    """Between an hour and its minutes: 1 adds them, and -1 takes them away."""
    fractions: PhraseTable[int] = NO_PHRASES
    """Minutes that are said before the hour."""
    past: PhraseTable[int] = NO_PHRASES
    """Between such minutes and the hour: 1 adds them, and -1 takes them away."""
    sure_past: WordSet = NO_WORDS
    """Those of them that never join the ends of a range, as "to" does."""
    past_unsaid: WordSet = NO_WORDS
    """Fractions that need no such word: the British "half eight"."""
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
    announces: PhraseSet = NO_PHRASES
    """Words after which a bare number is a time."""
    now: PhraseSet = NO_PHRASES
    this_time: PhraseSet = NO_PHRASES
    """Before a day, the present time of day."""
    zones: PhraseSet = NO_PHRASES
    """After a time, these put it on another clock than the turn's."""
    hour_cues: PhraseTable[tuple[int, int]] = NO_PHRASES
    """Words anywhere in a sentence that put a bare hour between two others: "wake me at six"."""
    day_starts: int = 6
    """Otherwise, an earlier hour than this is one of the afternoon."""
