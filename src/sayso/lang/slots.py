"""Words that help to settle which slot a value fills."""

from typing import NamedTuple

from sayso.lang.phrases import NO_WORDS, WordSet


class SlotWords(NamedTuple):
    padding: WordSet = NO_WORDS
    """Words around a bare answer that say nothing of which slot it fills: "yes", "please"."""
    bounds: WordSet = NO_WORDS
    """Phrases of up to three words that make a mere limit of the next value: "more than"."""
    one_as_pronoun: WordSet = NO_WORDS
    """Words for 1 that count nothing after one of the `pointers`: "the other one"."""
    pointers: WordSet = NO_WORDS
    vague_pointers: WordSet = NO_WORDS
    """After these it still counts if a question asks how many: "just the one"."""
    one_as_article: WordSet = NO_WORDS
    """Words for 1 that count nothing before another word: "une table"."""
    counted: WordSet = NO_WORDS
    """Words before which such an article does count: "une personne"."""
    plural_ending: str = "s"
    """With this, "une place" counts for a slot that is named `places`."""
