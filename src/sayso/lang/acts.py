"""What callers say to any bot: that they want a person, a repeat, a moment, or to go."""

from typing import NamedTuple

from sayso.lang.phrases import NO_MATCH, NO_WORDS, WordSet


class ActWordings(NamedTuple):
    """Regular expressions as in `ReplyPhrases`, a choice to a line. The longest phrase wins.

    `^` and `$` stand for the ends of the turn, less any `courtesies` there.
    """

    cues: WordSet
    """Every phrase holds one of these words. That spares most turns the search."""
    firm: str = NO_MATCH
    """Counts whatever else is said: "speak to a person"."""
    bare: str = NO_MATCH
    """Counts only among `carriers`: "I need an agent", but not "my agent has left"."""


class ActPhrases(NamedTuple):
    """Without this table, the only act is `answer`."""

    agent: ActWordings
    start_over: ActWordings
    repeat: ActWordings
    wait: ActWordings
    goodbye: ActWordings
    courtesies: WordSet
    """Words that open or close a turn and say nothing."""
    carriers: WordSet
    """Further words that may stand around a bare phrase."""
    not_asked: str
    """Before a phrase that nothing denies, shows that it is not asked for: "I had to"."""
    reply_cues: WordSet
    """A yes or no of more than three words holds one of these."""
    clause_openers: WordSet
    """After a no, these start what was meant: "no, it's my bill". Others follow "no onions"."""
    common_cues: WordSet = NO_WORDS
    """Cues that many turns hold and no firm phrase needs. Alone, they start no search."""
