"""Keys under which words that sound alike meet.

Soundex and Metaphone drop vowels, which makes Bern and Born one word. These keys keep them, so
that they join homophones and little else.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from sayso.values.numbers import small_number

# Each rule is `pattern>replacement`, applied in order. Capitals are sounds, safe from later rules.
_RULES = {
    "en": r"""^st$>saint ^mt$>mount ^ft$>fort ^kn>n ^wr>r ^ps>s wh>w ph>f mb$>m ^th(?=ai|om|ames)>t
        sch>sk t?ch>C sh>S th>T c(?=[eiy])>s ck|c|q>k x>ks z>s eigh>A igh>I ough$>O dge>j
        ^tai$>tI (?<![aeiou])a([^aeiouyr\n])e(?=s?$)>A\1 (?<![aeiou])[iy]([^aeiouy\n])e(?=s?$)>I\1
        (?<![aeiou])o([^aeiouy\n])e(?=s?$)>O\1 ^([^aeiouAIO\n]+)(?:ie|ye|y|uy)$>\1I
        e[ea]|ie|ey$|[iy]$>E a[iy]|e[iy]>A oa|oe$|ow$|o$>O oo|ew|ue$>U a[uw]>o ow>ou y>i
        [eiu]r(?![aeiouEr])>R (?<=..)[aeo]n$>N (?<=...)e$> ([a-z])\1>\1""",
    "fr": r"""^st$>saint ^ste$>sainte ^caen$>kan ^reims$>rins ph>f s?ch|sh>S h> y>i gn>N
        (?<=[aeiou])s(?=[aeiou])>z c(?=[ei])>s ge(?=[ao])|g(?=[ei])>j gu(?=[ei])>g c?qu?|ck?>k w>v
        e?au>o ou>U oi>Wa (?<=..)e[rzt]s?$>E (?<=..)[sx]$> (?<=..)[dtp]$>
        (?:[ae]?i|u)[nm](?![aeiouEUWnm])>I [ae][nm](?![aeiouEUWnm])>A o[nm](?![aeiouEUWnm])>O
        [ae]i>E (?<=.)ee$>E (?<=..)e$> e(?!u)>E x>ks ([a-z])\1>\1""",
}


@cache
def _rules(language: str) -> list[tuple[re.Pattern[str], str]]:
    pairs = (rule.rsplit(">", 1) for rule in _RULES.get(language, "").split())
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
    shortened = word in ("st", "saint", "ste", "sainte", "mt", "mount", "ft", "fort")
    return shortened or sound(word, language).isdigit()
