"""Phone numbers and e-mail addresses, as they are said."""

from collections.abc import Sequence
from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, PhraseTable, WordSet, word_set

PROVIDERS = word_set(
    "gmail googlemail hotmail yahoo outlook icloud aol protonmail proton live msn gmx comcast "
    "btinternet orange wanadoo laposte sfr free telefonica"
)


class ContactWords(NamedTuple):
    regions: Sequence[str] = ()
    """Whose numbering plans a phone number is tried against if the bot's language has no region."""
    phone_leads: PhraseSet = NO_PHRASES
    """May come before the digits, or after a country's code: "area code"."""
    signs: PhraseTable[str] = NO_PHRASES
    """The names of @ and of the marks in an address."""
    common_signs: WordSet = NO_WORDS
    """Those of them that are everyday words, as "at" is."""
    asides: PhraseSet = NO_PHRASES
    """Said within an address, and no part of it: "all one word"."""
    openers: WordSet = NO_WORDS
    """Words after which an address is due."""
    small_words: WordSet = NO_WORDS
    """Other words that are no part of an address unless a mark joins them to it."""
