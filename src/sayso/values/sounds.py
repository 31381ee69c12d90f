"""Keys under which words that sound alike meet.

Soundex and Metaphone drop vowels, which makes Bern and Born one word. These keys keep them, so
that they join homophones and little else.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from sayso.lang import language_of
from sayso.lang.sounds import SoundRules
from sayso.values.numbers import small_number


@cache
def _table(language: str) -> SoundRules:
    return language_of(language).get(SoundRules) or SoundRules()


@cache
def _rules(language: str) -> list[tuple[re.Pattern[str], str]]:
    pairs = (rule.rsplit(">", 1) for rule in _table(language).rules.split())
    return [(re.compile(pattern, re.MULTILINE), sound) for pattern, sound in pairs]


def sounds(words: Sequence[str], language: str) -> list[str]:
    """The key of each folded word. A number has its digits for a key, however it is written."""
    lines = "\n".join(words)
    for pattern, replacement in _rules(language):
        lines = pattern.sub(replacement, lines)
    numbers = (small_number(word, language) for word in words)
    keys = zip(lines.split("\n"), numbers, strict=False)
    return [key if number is None else str(number) for key, number in keys]


@lru_cache(maxsize=65536)
def sound(word: str, language: str) -> str:
    return sounds([word], language)[0]


def is_shorthand(word: str, language: str) -> bool:
    """Whether a word is a number, or one that names often shorten, in either of its forms."""
    return word in _table(language).shorthands or sound(word, language).isdigit()


def plurals(word: str, language: str) -> list[str]:
    """The forms that a regular plural of the word could have."""
    return [word + ending for ending in _table(language).plural_endings]
