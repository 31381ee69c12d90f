"""What shows whether a sentence speaks of the past.

Patterns are regular expressions over whole words, in lower case and with their accents, that one
space divides. Where two start at the same word, the field that is listed first wins.
"""

from typing import NamedTuple

from sayso.lang.phrases import NO_MATCH, NO_PHRASES, PhraseSet


class TenseCues(NamedTuple):
    polite: str = NO_MATCH
    """Past forms that speak of what is to come: "I was hoping", "I booked"."""
    settled: str = NO_MATCH
    """Past forms that even one of the `aims` does not turn: "I was billed for March"."""
    past: str = NO_MATCH
    ahead: str = NO_MATCH
    """The present, the future, wishes and orders."""
    aims: PhraseSet = NO_PHRASES
    """Words before a date that is to come, whatever the verb: "I bought seats for Friday"."""
    since: PhraseSet = NO_PHRASES
    """Words before a date that has gone, whatever the verb."""
