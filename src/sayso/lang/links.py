"""The words that join two values, of which one may lean on the other: "from two to four pm"."""

from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, WordSet


class LinkWords(NamedTuple):
    range_leads: PhraseSet = NO_PHRASES
    """Before the first end of a range."""
    ranges: PhraseSet = NO_PHRASES
    """Between its two ends."""
    led_ranges: PhraseSet = NO_PHRASES
    """The same, but only after one of the `range_leads`."""
    choices: PhraseSet = NO_PHRASES
    """Between two values that are weighed against each other."""
    lists: PhraseSet = NO_PHRASES
    """Between two values that are both meant, or two things of any kind."""
    fillers: PhraseSet = NO_PHRASES
    """May stand between a lead or a link and its value."""
    count_leads: PhraseSet = NO_PHRASES
    """Before a number that counts, and so opens no range: "a table for two to the fifth"."""
    changes: WordSet = NO_WORDS
    """Verbs after which "from four to two" is a change, and no range."""
