"""Intents' names and descriptions, as rows that a caller might have said."""

import re
from collections.abc import Mapping

from sayso.features.parts import name_as_words
from sayso.lang import language_of
from sayso.lang.descriptions import DescriptionRules
from sayso.utterance import Utterance


class Description(Utterance):
    """A row that no caller said. It is learnt from, and never held out to measure with."""

    __slots__ = ()


def described_rows(descriptions: Mapping[str, str], language: str) -> list[Utterance]:
    """Each description alone and after its intent's name, or else that name."""
    rows: list[Utterance] = []
    for intent, words in descriptions.items():
        name, said = name_as_words(intent), in_first_person(words, language)
        texts = (said, f"{name}: {said}") if said else (name,)
        rows += (Description(text, intent) for text in texts)
    return rows


def in_first_person(description: str, language: str) -> str:
    """Turns "The caller wants a visit" into "I want a visit", which is nearer to what is said."""
    rules = language_of(language).get(DescriptionRules)
    for pattern, replacement in rules.first_person.items() if rules else ():
        description = re.sub(rf"\b(?:{pattern})\b", replacement, description, flags=re.IGNORECASE)
    return description.strip()
