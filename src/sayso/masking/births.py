"""Finds dates of birth: those that are announced as such, and whole dates of long ago."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.features.tokens import Token, tokenize
from sayso.masking.digits import DigitRun
from sayso.masking.masks import Span
from sayso.masking.vocabulary import fold, pattern

_REACH = 8  # words between "born" and the date
_MASKED = "q"  # makes a word of a mask
_WITH_YEAR = re.compile(r"(?:19|20)\d\d|\d{5,}")
_LONG_AGO = re.compile(r"\d{0,4}(?:19\d|200)\d|(?:19\d|200)\d[01]\d[0-3]\d")
_CLOCK = re.compile(r"\d[:h]\d")
_ORDINAL = r"<ordinals>|\d+<ordinal_endings>"


class _Date(NamedTuple):
    first: int
    last: int
    has_year: bool
    long_ago: bool
    """It has a day, a month and a year before 2010."""


def speaks_of_birth(text: str) -> bool:
    """A quick look, which spares most texts the rest."""
    return (
        pattern(r"\b(?:<births>|<anniversaries>)\b").search(fold(text).replace(".", " "))
        is not None
    )


def find_births(text: str, runs: Sequence[DigitRun], asked: bool) -> list[Span]:
    """With `asked`, every date is one."""
    # A date that is masked already still answers its cue.
    tokens = tokenize(re.sub("##+", lambda mask: _MASKED * len(mask[0]), text), None)
    dates = list(_dates(tokens, runs))
    if not asked:
        dates = _announced(dates, [token.word for token in tokens])
    return [(tokens[date.first].start, tokens[date.last].end) for date in dates]


def find_old_dates(text: str, runs: Sequence[DigitRun]) -> list[Span]:
    """A bot may ask for a date of birth without saying so in its state."""
    if not any(re.search("19|200", "".join(g.digits for g in run.groups)) for run in runs):
        return []
    tokens = tokenize(text, None)
    old = (date for date in _dates(tokens, runs) if date.long_ago)
    spans = [(tokens[date.first].start, tokens[date.last].end) for date in old]
    return [span for span in spans if not _CLOCK.search(text, *span)]


def _announced(dates: Sequence[_Date], words: Sequence[str]) -> list[_Date]:
    """The date that follows each cue, or else the one before it; and any later one with a year."""
    found, announced, done = [], False, 0
    for at, date in enumerate(dates):
        around = [*words[max(done, date.first - _REACH) : date.first + 1]]
        if at + 1 == len(dates):
            around += words[date.last + 1 : date.last + _REACH]
        cues = r"\b(?:<births>|<anniversaries>)\b" if date.has_year else r"\b<births>\b"
        cued = pattern(cues).search(" ".join(around)) is not None
        announced |= cued
        if cued or (announced and date.has_year):
            found.append(date)
        done = date.last + 1
    return found


def _dates(tokens: Sequence[Token], runs: Sequence[DigitRun]) -> Iterator[_Date]:
    """Stretches of numbers, ordinals and months, however a recogniser wrote them."""
    kinds = [_kind(token.word) for token in tokens]
    digits = ["" if token.word.strip(_MASKED) else "00" for token in tokens]
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]
    for group in (group for run in runs for group in run.groups):
        positions = range(bisect_left(ends, group.start + 1), bisect_left(starts, group.end))
        for at in positions:
            kinds[at] = "n"
            digits[at] += group.digits * (at == positions[0])
    for found in pattern("[nom](?:-{0,2}[nom])*").finditer("".join(kinds)):
        said, parts = "".join(digits[found.start() : found.end()]), found[0].replace("-", "")
        if len(said) >= 2 or ("m" in parts and len(parts) > 1):
            groups = sum(map(bool, digits[found.start() : found.end()]))
            whole = len(said) > 4 or "o" in parts if "m" in parts else groups >= 3 and len(said) > 5
            long_ago = whole and bool(_LONG_AGO.fullmatch(said))
            yield _Date(found.start(), found.end() - 1, bool(_WITH_YEAR.fullmatch(said)), long_ago)


def _kind(word: str) -> str:
    if not word.strip(_MASKED):
        return "n"
    if pattern("<months>").fullmatch(word):
        return "m"
    if pattern(_ORDINAL).fullmatch(word):
        return "o"
    return "-" if pattern("<date_fillers>").fullmatch(word) else "x"
