"""The words around spoken numbers. The numbers themselves are read by text2num."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, PhraseTable, WordSet

HALF = Decimal("0.5")


class NumberWords(NamedTuple):
    respell: Callable[[str], str] | None = None
    """A folded word as text2num knows it, or "" if it must not read it. Without this, it gets the
    word as written."""
    vague: WordSet = NO_WORDS
    """text2num takes these for numbers, but a caller who says one alone gives none."""
    round: WordSet = frozenset({"million", "billion"})
    """Number words that multiply those before them."""
    never_first: WordSet = frozenset({"million"})
    """Those of them that start neither a year nor a group of digits."""
    scales: PhraseTable[int] = NO_PHRASES
    """Multipliers, which may follow digits and decimals too: "2.5 million", "two dozen"."""
    one_as_article: Mapping[str, str] = {}
    """Articles that count one before a word of `counted_by_article`, each with the word for 1."""
    counted_by_article: WordSet = NO_WORDS
    link: str | None = None
    """The "and" inside a number."""
    link_after: WordSet | None = None
    """The only words that it may follow, if there is such a limit."""
    link_before: WordSet | None = None
    """The only words that may follow it, if there is such a limit."""
    inseparable: PhraseSet = NO_PHRASES
    """Two words between which one number never ends and the next begins."""
    zeros: WordSet = NO_WORDS
    """What pads a number: "eight oh five"."""
    letter_zeros: WordSet = NO_WORDS
    """Names of the letter O that stand for the digit."""
    minus: PhraseSet = NO_PHRASES
    no_sign_after: WordSet = NO_WORDS
    """Words after which `minus` is no sign: "au moins deux"."""
    point: PhraseSet = NO_PHRASES
    """The decimal mark."""
    plus: PhraseSet = NO_PHRASES
    """Joins the parts of a sum or a length of time: "an hour and ten minutes"."""
    and_a_half: PhraseSet = NO_PHRASES
    fractions: PhraseTable[Decimal] = NO_PHRASES
    """Quantities that start with no number word."""
    denominators: PhraseTable[int] = NO_PHRASES
    """The "quarters" of "three quarters"."""
    of: PhraseSet = NO_PHRASES
    """Between a fraction and its multiplier: "a quarter of a million"."""
    rough: PhraseTable[int] = NO_PHRASES
    """Counts that callers also use loosely: "a couple"."""
    drops_hundred: bool = False
    """Whether "one fifty" can be 150."""
    ordinal_suffixes: PhraseSet = NO_PHRASES
    """What follows the digits of an ordinal."""
    ordinal_word: re.Pattern[str] | None = None
    """Fits the last word of every ordinal. With this, `respell` and `other_numeric`, texts that
    hold no number are passed over quickly."""
    other_numeric: WordSet = NO_WORDS
    """Folded words that text2num does not read, and that can be all that shows a quantity."""
    other_ordinals: PhraseTable[int] = NO_PHRASES
    """Ordinals that text2num lacks, and that stand alone."""
    ordinal_stand_ins: Mapping[str, tuple[str, int]] = {}
    """For an ordinal that text2num lacks and that ends others, one that it has and what to add."""
    unit_ordinals: WordSet = NO_WORDS
    """Ordinals that are also a unit of time."""
    unit_leads: WordSet = NO_WORDS
    """Words after which they are that unit: "wait a second"."""
