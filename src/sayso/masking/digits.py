"""Reads the numbers of a text, written or spoken, as runs of digits."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from sayso.features.tokens import Token, base_language, tokenize
from sayso.values import names
from sayso.values.codes import symbols
from sayso.values.numbers import small_number
from sayso.values.words import Words

_ALWAYS_READ = ("en", "fr")
_LONGEST_RECALLED = 100  # characters in a word
_DIGIT = re.compile("[0-9]")
_PIECES = re.compile("[0-9]+|[^0-9]+")
_UNUSUAL = re.compile(r"[^\x00-\x7f]")

_DAY, _MONTH = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?:19|20)\d\d"
_DAY_AND_MONTH = rf"(?:{_DAY}{{0}}{_MONTH}|{_MONTH}{{0}}{_DAY})"
# A lone "pound" is the key that ends a number.
_CURRENCIES = "(?:dollar|buck|euro|livre|franc|rupee)s?|pounds|yen|usd|eur|gbp|cad|chf"
_CLOCK = r"(?:[01]?\d|2[0-4])"
_SUM = r"(?:[1-9]\d{0,2}(?:[ ,.']\d{3}){1,2}|[1-9]\d{0,8})(?:(?:[.,]| point | virgule )\d\d?)?"
# Over lower-case text whose spoken numbers have become digits.
_ORDINARY = "|".join(
    [
        rf"{_YEAR}-{_MONTH}-{_DAY}(?:[t ]\d\d:\d\d(?::\d\d(?:\.\d{{1,6}})?)?(?:[+-]\d\d:\d\d)?)?",
        rf"{_YEAR}/{_MONTH}/{_DAY}",
        *(_DAY_AND_MONTH.format(mark) + mark + _YEAR for mark in ("-", r"\.")),
        _DAY_AND_MONTH.format("/") + r"(?:/(?:19|20)?\d\d)?",
        r"(?<!\d )" + _DAY_AND_MONTH.format(" (?:0 )?") + rf" {_YEAR}(?! \d)",
        rf"(?:{_DAY} )?(?:MONTHS)\.?,? (?:{_DAY}(?:st|nd|rd|th)?,? )?(?:19|20) ?\d\d",
        rf"(?<!\d ){_YEAR}(?:[-/]|,? (?:and|et|&) |, ){_YEAR}(?! \d)",
        rf"(?:{_CLOCK}[:h][0-5]\d-)?{_CLOCK}(?::[0-5]\d){{1,2}}",
        rf"(?:{_CLOCK}h(?:[0-5]\d)?-)?{_CLOCK} ?(?:h|heures?)(?: ?[0-5]\d)?",
        rf"(?<!\d ){_CLOCK}(?:[ .]?[0-5]\d)? ?(?:[ap]\.? ?m|o'? ?clock)\b",
        rf"[$€£¥] ?{_SUM}|(?<!\d ){_SUM} ?(?:[$€£¥]|(?:{_CURRENCIES})\b)",
        r"(?<!\d )[1-9]\d{0,2}[ ,.']?\d{3}[.,]\d\d(?! ?\d)",
        r"(?<!\d )(?:[1-9]\d{0,2}(?:[ ,.']\d\d0)?[ ,.']000|[1-9]\d{1,2}0{4,7})(?! ?\d)",
        r"(?<=flight )\d{1,4}(?! \d)|(?<=vol )\d{1,4}(?! \d)",
    ]
)


class Group(NamedTuple):
    """What is said in one breath: "4111", "forty one" or "double five"."""

    digits: str
    start: int
    end: int
    before: Sequence[str]
    """The words since the last group."""


class Run(NamedTuple):
    """Groups with no word between them."""

    groups: Sequence[Group]
    size: int
    """How many of its digits are no part of a date, time or amount."""

    @property
    def digits(self) -> str:
        return "".join(group.digits for group in self.groups)

    @property
    def before(self) -> Sequence[str]:
        return self.groups[0].before


def has_number(text: str, language: str) -> bool:
    """A quick look, which spares most texts the rest."""
    if _DIGIT.search(text):
        return True
    parts = text.split()
    short = max(map(len, parts), default=0) <= _LONGEST_RECALLED
    return any(map(_recalling(language) if short else partial(_is_number, language), parts))


@cache
def _recalling(language: str) -> Callable[[str], bool]:
    return lru_cache(maxsize=32768)(partial(_is_number, language))


def _is_number(language: str, part: str) -> bool:
    if any(map(str.isnumeric, part)):
        return True
    words = [part.lower(), *(token.word for token in tokenize(part, None))]
    return any(_says_number(words, own) for own in _languages(language))


def _says_number(words: Sequence[str], language: str) -> bool:
    return any(small_number(word, language) is not None for word in words)


def _languages(language: str) -> list[str]:
    return list(dict.fromkeys([base_language(language), *_ALWAYS_READ]))


def read_runs(text: str, language: str) -> tuple[list[Run], list[str]]:
    """The runs, and the words after the last."""
    text = _UNUSUAL.sub(lambda found: _plain(found[0]), text)
    groups, rest = _groups(text, language)
    runs: list[list[tuple[Group, bool]]] = []
    for group, ordinary in zip(groups, _are_ordinary(text, groups), strict=True):
        if group.before or not runs:
            runs.append([])
        runs[-1].append((group, ordinary))
    sizes = (sum(len(group.digits) for group, ordinary in run if not ordinary) for run in runs)
    return [Run([g for g, _ in run], size) for run, size in zip(runs, sizes, strict=True)], rest


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """Any script's digit as ours, any dash as a hyphen, and invisible marks as a space."""
    if (value := unicodedata.numeric(character, -1)) in range(10):
        return str(int(value))
    if (kind := unicodedata.category(character)) == "Pd":
        return "-"
    return " " if kind in ("Zs", "Cf", "Me") or character == "\ufe0f" else character


def _groups(text: str, language: str) -> tuple[list[Group], list[str]]:
    # Digits are cut off first: folding may change the length of a word that runs into them.
    tokens = [
        Token(word, piece.start() + start, piece.start() + end)
        for piece in _PIECES.finditer(text)
        for word, start, end in tokenize(piece[0], language)
    ]
    own, *others = _languages(language)
    words = Words(text, tokens, own)
    heard = (other for other in others if _says_number(words.words, other))
    readers = [words, *(Words(text, tokens, other) for other in heard)]
    groups, at = [], 0
    before: list[str] = []
    while at < len(words):
        digits, end = (words[at], at + 1) if words.is_digits(at) else _spoken(readers, at)
        if digits:
            groups.append(Group(digits, words.pieces[at].start, words.pieces[end - 1].end, before))
            before = []
        elif words[at].isalnum():
            before.append(words[at])
        at = end
    return groups, before


def _spoken(readers: Sequence[Words], at: int) -> tuple[str, int]:
    """The digits of the longest group that starts here in any language, and its end."""
    firsts = (next(iter(symbols(words, at, letters=False)), ("", at + 1)) for words in readers)
    return max(firsts, key=lambda read: (read[1], bool(read[0])))


def _are_ordinary(text: str, groups: Sequence[Group]) -> list[bool]:
    """For each group, whether it lies within a date, time or amount."""
    line, spans, size, done = [], [], 0, 0
    for group in groups:
        gap = text[done : group.start].lower()
        line += [gap, group.digits]
        spans.append((size + len(gap), size := size + len(gap) + len(group.digits)))
        done = group.end
    covered = bytearray(size)
    if sum(len(group.digits) for group in groups) > 2:
        for found in _ordinary().finditer("".join([*line, text[done:].lower()])):
            covered[found.start() : found.end()] = b"\1" * len(found[0])
    return [all(covered[start:end]) for start, end in spans]


@cache
def _ordinary() -> re.Pattern[str]:
    months = {
        word
        for own in _ALWAYS_READ
        for width in ("wide", "abbreviated")
        for word in names.months(own, width).last_words(own)
    }
    shapes = _ORDINARY.replace("MONTHS", "|".join(sorted(months)).replace("e", "[eé]"))
    shapes = shapes.replace("aout", "ao[uû]t")
    # A longer string that merely holds such a shape, as 01.02.2003.45 does, is none of them.
    return re.compile(rf"(?<!\d)(?<!\d[-./:,])(?:{shapes})(?![-./:,]?\d)", re.ASCII)
