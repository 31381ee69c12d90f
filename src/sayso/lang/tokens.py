"""How a text is cut into words. Saved models depend on these tables, so a change retrains them."""

from typing import NamedTuple

from sayso.lang.phrases import NO_WORDS, WordSet, word_set

FILLERS = word_set("uh uhh uhhh uhm umm ummm erm hm hmm hmmm mmm euh euhh euuh")
"""Sounds that are words in no language, and are dropped in all of them."""


class TokenRules(NamedTuple):
    fillers: WordSet = NO_WORDS
    """More sounds to drop. None may be a word: "er" is also a hospital ward, and "ben" a name."""
    contractions: WordSet = NO_WORDS
    """With their apostrophes. Typed or transcribed without one, they still split there."""
    apostrophe_before: WordSet = NO_WORDS
    """Words that the encoder reads with an apostrophe before them: the "ll" of "I'll"."""
    apostrophe_after: WordSet = NO_WORDS
    """And those with one after them: the "qu" of "qu'il"."""
