"""Reads the numbers of a text, written or spoken, as runs of digits."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from sayso.features.tokens import Token, tokenize
from sayso.lang import base_language, every, language_of
from sayso.lang.masking import MaskingWords
from sayso.masking.masks import LETTER, Span
from sayso.values.codes import symbols
from sayso.values.numbers import small_number
from sayso.values.words import Words

_LONGEST_RECALLED = 100  # characters in a word
_DIGIT = re.compile("[0-9]")
_PIECES = re.compile("[0-9]+|[^0-9]+")
_MASKS = re.compile(rf"(?<!\w)(?:##+|{LETTER}+)(?!\w)")
_UNUSUAL = re.compile(r"[^\x00-\x7f]")


class DigitGroup(NamedTuple):
    """What is said in one breath: "4111", "forty one" or "double five"."""

    digits: str
    start: int
    end: int
    before: Sequence[str]
    """The words since the last group."""


class DigitRun(NamedTuple):
    """Groups with no word between them."""

    groups: list[DigitGroup]

    @property
    def digits(self) -> str:
        return "".join(group.digits for group in self.groups)

    @property
    def before(self) -> Sequence[str]:
        return self.groups[0].before

    @property
    def span(self) -> Span:
        return self.groups[0].start, self.groups[-1].end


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
    return any(_says_number(words, code) for code in _languages(language))


def _says_number(words: Sequence[str], language: str) -> bool:
    return any(small_number(word, language) is not None for word in words)


@cache
def _languages(language: str) -> list[str]:
    return list(dict.fromkeys([base_language(language), *every(MaskingWords)]))


def read_runs(text: str, language: str) -> tuple[list[DigitRun], list[str]]:
    """The runs, and the words after the last."""
    if not has_number(text, language):
        return [], []
    # A mask counts as a word, or the numbers on either side of it would run together.
    groups, rest = _groups(_MASKS.sub(lambda found: "a" * len(found[0]), plain(text)), language)
    runs: list[DigitRun] = []
    for group in groups:
        if group.before or not runs:
            runs.append(DigitRun([]))
        runs[-1].groups.append(group)
    return runs, rest


def plain(text: str) -> str:
    """Of the same length, with only our own digits, hyphens and spaces."""
    return _UNUSUAL.sub(lambda found: _plain(found[0]), text)


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """Any script's digit as ours, any dash as a hyphen, and invisible marks as a space."""
    if (value := unicodedata.numeric(character, -1)) in range(10):
        return str(int(value))
    if (kind := unicodedata.category(character)) == "Pd":
        return "-"
    return " " if kind in ("Zs", "Cf", "Me") or character == "\ufe0f" else character


def _groups(text: str, language: str) -> tuple[list[DigitGroup], list[str]]:
    # Digits are cut off first: folding may change the length of a word that runs into them.
    tokens = [
        Token(word, piece.start() + start, piece.start() + end)
        for piece in _PIECES.finditer(text)
        for word, start, end in tokenize(piece[0], language)
    ]
    first, *others = _languages(language)
    words = Words(text, tokens, first)
    heard = (other for other in others if _says_number(words.words, other))
    readers = [words, *(Words(text, tokens, other) for other in heard)]
    table = language_of(language).get(MaskingWords)
    homographs = re.compile(table.homographs if table else "")
    groups, at = [], 0
    before: list[str] = []
    while at < len(words):
        digits, end = (words[at], at + 1) if words.is_digits(at) else _spoken(readers, at)
        if digits and not homographs.fullmatch(words[at]):
            groups.append(
                DigitGroup(digits, words.pieces[at].start, words.pieces[end - 1].end, before)
            )
            before = []
        elif words[at].isalnum():
            before.append(words[at])
        at = end
    return groups, before


def _spoken(readers: Sequence[Words], at: int) -> tuple[str, int]:
    """The digits of the longest group that starts here in any language, and its end."""
    firsts = (next(iter(symbols(words, at, letters=False)), ("", at + 1)) for words in readers)
    return max(firsts, key=lambda read: (read[1], bool(read[0])))
