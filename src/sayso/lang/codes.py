"""Strings that are said one symbol or group at a time. The defaults serve every language."""

from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, PhraseTable, WordSet, word_set

_RADIO_NAMES = (
    "alpha|alfa bravo charlie delta echo foxtrot golf hotel india juliet|juliett|juliette kilo "
    "lima mike november oscar papa quebec romeo sierra tango uniform victor "
    "whiskey|whisky xray yankee zulu"
)
RADIO_ALPHABET = {name: name[0].upper() for name in _RADIO_NAMES.split()} | {"x ray": "X"}

# Many languages share or borrow these, and a word taken into a code is worse than a code missed.
_SHORT_WORDS = word_set(
    "ai am an and as at au be but by ce de do du en est et for go if il in is it je la le les ma "
    "me mon my ne no non not of on or ou oui pas so the to up we yes "
    "ah eh er ha he hi hm hmm ok ta us ya yo mhm pls plz thx svp stp tu ca sa si el lo mi es"
)
_MEASURES = word_set("st nd rd th er eme am pm kg km min")


class CodeWords(NamedTuple):
    letter_names: PhraseTable[str] = NO_PHRASES
    o_names: WordSet = NO_WORDS
    """Names of the letter O that may also be a zero, or an exclamation."""
    digit_leads: WordSet = NO_WORDS
    """Words that are no number, and show that digits go on."""
    not_digits: PhraseSet = NO_PHRASES
    """Phrases that only start like a digit."""
    round_groups: WordSet = NO_WORDS
    """Words that end a group when single digits follow: "eight hundred five five five"."""
    repeats: PhraseTable[int] = NO_PHRASES
    """How many times the next symbol comes."""
    plurals: PhraseTable[str] = NO_PHRASES
    """A digit that is counted by the number before it: "three fives"."""
    plural_ending: str = "s"
    as_in: PhraseSet = NO_PHRASES
    """Between a letter and a word that starts with it. The word is trusted over the letter."""
    as_for: PhraseSet = NO_PHRASES
    """The same, but with other uses, so the word has to agree with the letter."""
    case: PhraseSet = NO_PHRASES
    """May come before a letter."""
    dash: PhraseSet = NO_PHRASES
    pauses: PhraseSet = NO_PHRASES
    """Said between two groups of one string: "and then"."""
    plus: WordSet = frozenset({"plus"})
    """Before an international phone number."""
    pronouns_before: WordSet = NO_WORDS
    """A lone letter within two words after one of these is a word: "il y a"."""
    pronouns_after: WordSet = NO_WORDS
    """So is one just before one of these: "a-t-il"."""
    accented_words: WordSet = frozenset({"à"})
    """Lone letters that are words when they are written so."""
    lead_words: WordSet = frozenset({"a"})
    """Lone letters that are words just before a written code: "a D20"."""
    word_letters: WordSet = NO_WORDS
    """Lone letters that are words when other words follow: "a b one two I think"."""
    after_string: WordSet = NO_WORDS
    """Words that may follow a string, and leave its last symbol a symbol."""
    short_words: WordSet = _SHORT_WORDS
    """Words that are not taken for letters of a code just because a number is beside them."""
    measures: WordSet = _MEASURES
    """Endings that make digits an ordinal or a measure, and no code."""
