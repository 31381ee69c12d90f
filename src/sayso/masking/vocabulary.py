"""The masking words of all languages together, as patterns, and what a name says with them."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from sayso.features.tokens import tokenize
from sayso.lang import every
from sayso.lang.masking import MaskingWords
from sayso.values import names

KINDS = ("year", "time", "date", "amount")
"""The numbers that are kept."""

_FIELD = re.compile(r"<([a-z_]+)>")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z0-9])")
_ACCENTS = re.compile("[\u0300-\u036f]")


class NameCues(NamedTuple):
    """What a state asks for, or a slot holds, going by its name."""

    words: str = ""
    secret: bool = False
    birth: bool = False
    kinds: frozenset[str] = frozenset()


@cache
def pattern(source: str) -> re.Pattern[str]:
    """In `source`, <links> stands for that field of `MaskingWords`, and <months> for the months."""
    return re.compile(_FIELD.sub(lambda field: f"(?:{_choices(field[1])})", source), re.ASCII)


def _choices(field: str) -> str:
    tables = every(MaskingWords)
    if field != "months":
        return "|".join(getattr(table, field) for table in tables.values())
    months = {
        word
        for code in tables
        for width in ("wide", "abbreviated")
        for word in names.months(code, width).last_words()
    }
    return "|".join(sorted(months))


def fold(text: str) -> str:
    """In lower case and without accents. The length may change."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower())).replace("’", "'")


@lru_cache(maxsize=4096)
def cues_in(name: str) -> NameCues:
    """`name` is such as "ask_pin", "cardNumber" or "depart_time"."""
    words = " ".join(token.word for token in tokenize(_CAMEL.sub(" ", name), None))
    return NameCues(
        words,
        secret=bool(pattern(r"\b<secrets>\b").search(words)),
        birth=bool(pattern(r"\b<births>\b|^<anniversaries>$").search(words)),
        kinds=frozenset(k for k in KINDS if pattern(rf"\b<{k}_names>\b").search(words)),
    )
