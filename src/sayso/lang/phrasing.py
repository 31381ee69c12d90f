"""The words that join two requests, or take one back."""

from typing import NamedTuple

from sayso.lang.phrases import NO_MATCH, NO_WORDS, WordSet


class PhrasingCues(NamedTuple):
    """Strings are regular expressions, as in `NegationCues`.

    Without this table, turns are still cut where the examples' own words call for it, and no
    request is taken back.
    """

    joins: WordSet = NO_WORDS
    """They may stand between two requests, or inside one: "and"."""
    adds: WordSet = NO_WORDS
    """They mostly announce a further request: "also"."""
    opens: WordSet = NO_WORDS
    """They often begin a request: "can", "please"."""
    dangles: WordSet = NO_WORDS
    """They seldom end one: "the", "to"."""
    subordinates: WordSet = NO_WORDS
    """They begin a clause that only sets the scene: "if", "using"."""
    speaker: WordSet = NO_WORDS
    """They begin what callers tell of themselves, often before the request: "I", "my"."""
    refers: WordSet = NO_WORDS
    """They point back to what was said: "it"."""
    padding: str = NO_MATCH
    """Asks for nothing at either end of a request: "hello", "by the way"."""
    triggers: WordSet = NO_WORDS
    """Each of the cues below holds one of these words."""
    harmless: str = NO_MATCH
    """Phrases that only look like a correction: "sorry to bother you"."""
    retracts: str = NO_MATCH
    """Takes back what was said, even if nothing follows: "never mind"."""
    repairs: str = NO_MATCH
    """Announces a correction: "I mean"."""
    hesitates: str = NO_MATCH
    """May do so, and does if two come together: "no", "sorry", "actually"."""
