"""How callers agree, refuse and hesitate when they are asked "is that right?"."""

from typing import NamedTuple

from sayso.lang.phrases import NO_MATCH, NO_WORDS, WordSet


class ReplyPhrases(NamedTuple):
    """Regular expressions over folded words, with a space in place of an apostrophe.

    In the first eight, each line is one more choice. The longest phrase wins, and of two of the
    same length, that of the earlier field. Without this table, replies cannot be read.
    """

    lookalike: str = NO_MATCH
    """Starts like an answer and is none: "no signal"."""
    doubt: str = NO_MATCH
    yes: str = NO_MATCH
    no: str = NO_MATCH
    bare_yes: str = NO_MATCH
    """A yes only when nothing else is said: "ok", but not "ok what about my card"."""
    bare_no: str = NO_MATCH
    but: str = NO_MATCH
    """Unsettles a yes."""
    padding: str = NO_MATCH
    """Says nothing either way: "well", "thank you"."""
    second_thought: str = NO_MATCH
    """In mid-sentence, takes back what came before: "no wait"."""
    last_word: str = NO_MATCH
    """An answer that closes the sentence: "my bill, yes"."""
    courtesy: str = NO_MATCH
    """May follow the last word: "my bill, yes please"."""
    hum: str = NO_MATCH
    """A yes made of sounds that otherwise count as fillers."""
    carriers: WordSet = NO_WORDS
    """Words that callers add or drop when they say the same thing again."""
    plural_ending: str = ""
    """A repeat may add or drop this too."""
    negated: str = NO_MATCH
    """A no that runs into one of these without a pause is no answer: "no funciona"."""
