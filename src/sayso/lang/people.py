"""The words around a person's name and date of birth."""

from collections.abc import Mapping
from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, NO_WORDS, PhraseSet, PhraseTable, WordSet, word_set

PARTICLES = word_set("van von der den de del della di da dos du la le las los bin ibn al el ter")
"""Small words within a name, from whatever language it comes."""


class PeopleWords(NamedTuple):
    cues: PhraseSet = NO_PHRASES
    """After these comes a name, whatever else the word may mean."""
    weak_cues: PhraseSet = NO_PHRASES
    """In a sentence, a name follows these only if it has a capital."""
    titles: PhraseSet = NO_PHRASES
    leads: PhraseSet = NO_PHRASES
    """What else may open an answer that gives a name."""
    tails: PhraseSet = NO_PHRASES
    links: PhraseSet = NO_PHRASES
    """Between two parts of a name: "Ann, last name Lee"."""
    spelled: PhraseSet = NO_PHRASES
    """Between a name and its spelling."""
    hints: PhraseTable[int] = NO_PHRASES
    """How many times in a row the next letter is in the name: "with an h", "with two l's"."""
    marks: PhraseTable[str] = NO_PHRASES
    """Said among the letters. An accent is the combining one, for the letter before it."""
    accented: Mapping[str, str] = {}
    """Letters whose names, as written here, differ from those of others only by an accent."""
    not_names: WordSet = NO_WORDS
    """Words that are no name, even after a cue or with a capital."""
    word_names: WordSet = NO_WORDS
    """Names that are also everyday words."""
    born: PhraseSet = NO_PHRASES
    """These announce a date of birth."""
    birth_leads: PhraseSet = NO_PHRASES
    """What else may open an answer that gives one."""
    date_marks: PhraseSet = NO_PHRASES
    """Said between its numbers, or before its year."""
