"""Digits as the words that a caller says, so that it matters little how a recogniser writes."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.lang import language_of
from sayso.lang.numerals import CARDINAL, NumeralRules

type Offsets = tuple[int, int]
type Piece = tuple[str, int, int]
"""Words, and the span of the written text that they stand for."""

_LONGEST_WHOLE = 4
"""More digits in a row are a reference, which is read out one by one, unless they are round."""
# Digits that touch a letter are a name or code, and those in 3/4/25 or 1.2.3 have many readings.
_SHAPE = r"""
    (?P<kept>\d{{4}}-\d\d-\d\d[\w:.+-]*)
  | (?<![\w/])(?<!\d[.,:])(?:
      (?P<groups>\d{{3}}(?:-\d{{3,4}}){{1,3}})
    | {clock}
    | (?P<minus>(?<!\S)[-−])?(?:(?P<before>[$€£])\s?)?
      (?P<whole>[1-9]\d{{0,2}}(?:{group}\d{{3}}){{1,4}}(?!\d)|\d+)
      (?:(?P<rank>{rank})|(?:{point}(?P<part>\d+))?
        (?(before)(?:\s(?P<scale>{scale})\b)?
        |(?:\s?(?P<after>[$€£%]|{money}))?))
    )(?:(?<![^\W_])|(?![\w/]|[.,:]\d))
"""
_BARE_HALF = r"| (?<=\s)(?P<bare>[ap]m)\b"
_MAY_CHANGE = re.compile(r"[0-9]|\s[ap]m\b", re.IGNORECASE)


class _NumeralReader(NamedTuple):
    """A language's rules, compiled."""

    language: str
    rules: NumeralRules
    numbers: re.Pattern[str]
    after_hour: re.Pattern[str]
    after_month: re.Pattern[str]
    ends_hour: Array
    """By their code points, the last two letters of an hour."""

    def say(self, number: int, rule_set: str = CARDINAL) -> str:
        return _words(number, self.language, rule_set)


class _Edit(NamedTuple):
    """One number, rewritten. Each pair holds the written text's side and then the spelled one's."""

    ends: tuple[int, int]
    pieces: list[tuple[Offsets, Offsets]]


class Spelled(NamedTuple):
    text: str
    edits: Sequence[_Edit] = ()

    def forward(self, start: int, end: int) -> Offsets:
        """The span in `text` of a span of the written text."""
        return self._moved(start, end, 0)

    def back(self, start: int, end: int) -> Offsets:
        return self._moved(start, end, 1)

    def _moved(self, start: int, end: int, side: int) -> Offsets:
        first, last = (
            bisect_right(self.edits, at, key=lambda edit: edit.ends[side])
            for at in (start, end - 1)
        )
        pieces = (piece for edit in self.edits[first : last + 1] for piece in edit.pieces)
        touched = [p for p in pieces if p[side][0] < end and start < p[side][1]]
        offsets = [at for piece in touched for at in piece[1 - side]]
        for at, inner, passed in (start, start, first), (end, end - 1, last):
            if not any(piece[side][0] <= inner < piece[side][1] for piece in touched):
                ends = self.edits[passed - 1].ends if passed else (0, 0)
                offsets.append(at + ends[1 - side] - ends[side])
        return min(offsets), max(offsets)


def spell(text: str, language: str, kept: Sequence[Offsets] = ()) -> Spelled:
    """`text` with its numbers in words, except within `kept`, if the language has rules for it."""
    if not _MAY_CHANGE.search(text) or (reader := _reader(language)) is None:
        return Spelled(text)
    taken = {at for span in kept for at in range(*span)}
    parts, edits, done, size = [], [], 0, 0
    for match in reader.numbers.finditer(text):
        said = [piece for piece in _said(match, reader) if piece[0]]
        if said and taken.isdisjoint(range(*match.span())):
            parts += [text[done : match.start()], " ".join(words for words, _, _ in said)]
            size += match.start() - done - 1
            pieces = []
            for words, start, end in said:
                pieces.append(((start, end), (size + 1, size + 1 + len(words))))
                size += 1 + len(words)
            done = match.end()
            edits.append(_Edit((done, size), pieces))
    return Spelled("".join([*parts, text[done:]]), edits)


def spell_many(texts: Sequence[str], language: str) -> dict[str, str]:
    """The texts that `spell` changes, each with what it becomes. No spans are worked out."""
    reader = _reader(language)
    if reader is None or not (indexes := _with_numbers(texts, reader.ends_hour)):
        return {}
    recalled: dict[tuple[str, bool], str] = {}

    def words(match: re.Match[str]) -> str:
        context = reader.after_hour if match[0].isalpha() else reader.after_month
        key = match[0], _follows(context, match)
        if key not in recalled:
            recalled[key] = (
                " ".join(said for said, _, _ in _said(match, reader) if said) or match[0]
            )
        return recalled[key]

    pairs = ((texts[at], reader.numbers.sub(words, texts[at])) for at in indexes)
    return {written: spelled for written, spelled in pairs if spelled != written}


def spell_digits(digits: str, language: str) -> str | None:
    """Bare digits in any base language; None if Unicode has no rules for it."""
    from unicode_rbnf.engine import RbnfError

    try:
        if _is_reference(digits):
            return _digits(digits, language)
        return _words(int(digits), language)
    except ValueError, RbnfError:
        return None


def _with_numbers(texts: Sequence[str], ends_hour: Array) -> list[int]:
    """The indexes of the texts that may change. Most do not, and are passed over all at once."""
    if len(texts) < 16:
        return [at for at, text in enumerate(texts) if _MAY_CHANGE.search(text)]
    codes = np.frombuffer("\0".join(["", *texts, ""]).encode("ascii", "replace"), np.uint8)
    lower = codes | 32
    # An "am" or "pm" after a word that ends as an hour does, unlike "I am" and "why am".
    ms = np.flatnonzero((lower[3:-1] == ord("m")) & (codes[1:-3] < ord("A")))
    halves = (lower[ms + 2] == ord("a")) | (lower[ms + 2] == ord("p"))
    halves &= ends_hour[lower[ms - 1], lower[ms]] & (lower[ms + 4] - np.uint8(ord("a")) > 25)
    found = np.append(np.flatnonzero(codes - np.uint8(ord("0")) < 10), ms[halves] + 3)
    if not len(found):
        return []
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
    return np.unique(np.searchsorted(ends, found)).tolist()


@lru_cache(maxsize=256)
def _reader(tag: str) -> _NumeralReader | None:
    language = language_of(tag)
    if (rules := language.get(NumeralRules)) is None:
        return None
    source = _SHAPE.format(
        clock=rules.clock,
        group=rules.group_mark,
        point=rules.decimal_mark,
        rank=rules.ordinal_suffix,
        money=rules.money,
        scale=rules.scale,
    )
    source = source.replace(r"\d", "[0-9]") + (_BARE_HALF if rules.hour_endings else "")
    ends_hour = np.zeros((128, 128), bool)
    for ending in rules.hour_endings:
        ends_hour[tuple(ending.encode("ascii", "replace")[-2:])] = True
    hours = "|".join(rules.hour_endings) or "(?!)"
    months = "|".join(rules.months_before_ordinals) or "(?!)"
    return _NumeralReader(
        language.code,
        rules,
        # The first look spares most positions the whole pattern.
        re.compile(rf"(?=[-−$€£0-9]|[ap]m)(?:{source})", re.IGNORECASE | re.VERBOSE),
        re.compile(rf"(?:{hours})\s\Z", re.IGNORECASE),
        re.compile(rf"\b(?:{months})\s\Z", re.IGNORECASE),
        ends_hour,
    )


def _said(match: re.Match[str], reader: _NumeralReader) -> Iterator[Piece]:
    if match["whole"]:
        yield from _number(match, reader)
    elif match["hour"]:
        yield from _clock(match, reader)
    elif match["groups"]:
        yield _digits(match["groups"].replace("-", ""), reader.language), *match.span()
    elif not match["kept"] and _follows(reader.after_hour, match):
        yield " ".join(match["bare"].lower()), *match.span()


def _follows(pattern: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(pattern.search(match.string, max(match.start() - 12, 0), match.start()))


def _clock(match: re.Match[str], reader: _NumeralReader) -> Iterator[Piece]:
    half = match["half"] if reader.rules.hour_endings else None
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    end = match.end("minute" if match["minute"] else "hour") if half else match.end()
    yield reader.rules.say_clock(reader.say, hour, minute, bool(half)), match.start(), end
    if half:
        yield f"{half[0].lower()} m", *match.span("half")


def _number(match: re.Match[str], reader: _NumeralReader) -> Iterator[Piece]:
    rules = reader.rules
    if match["minus"]:
        yield rules.minus, *match.span("minus")
    side = "before" if match["before"] else "after"
    sign, part = (match[side] or "").lower(), match["part"] or ""
    whole = _whole(match, reader), match.start("whole"), max(match.end("whole"), match.end("rank"))
    unit = rules.signs.get(sign, sign.removesuffix(rules.plural_ending))
    if sign not in ("", "%") and len(part) == 2 and not match["scale"]:
        cents, some = int(part), match["whole"].strip("0")
        if some or not cents:
            yield whole[0], whole[1], whole[2] if cents else match.end("part")
            yield unit + rules.plural_ending * (match["whole"] != "1"), *match.span(side)
        if cents:
            name = f" {rules.cents}" if cents < 10 or not some else ""
            start = match.end("whole") if some else min(match.start("whole"), match.start(side))
            end = match.end("part") if some else match.end()
            yield reader.say(cents) + name, start, end
        return
    yield whole
    if part:
        by_digit = part[0] == "0" or len(part) > rules.longest_whole_decimals
        decimals = _digits(part, reader.language) if by_digit else reader.say(int(part))
        yield f"{rules.point} {decimals}", whole[2], match.end("part")
    yield (match["scale"] or "").lower(), *match.span("scale")
    if sign:
        is_plural = sign != "%" and (match["whole"] != "1" or bool(part or match["scale"]))
        yield unit + rules.plural_ending * is_plural, *match.span(side)


def _whole(match: re.Match[str], reader: _NumeralReader) -> str:
    digits = re.sub(r"\D", "", match["whole"])
    counts = digits != match["whole"] or any(match.group("before", "after", "part", "minus"))
    if _is_reference(digits, counts):
        return _digits(digits, reader.language)
    number, rules, suffix = int(digits), reader.rules, (match["rank"] or "").lower()
    if suffix or (number <= 31 and not counts and _follows(reader.after_month, match)):
        by_ending = rules.ordinal_rules_by_ending
        fitting = (by_ending[ending] for ending in by_ending if suffix.endswith(ending))
        return reader.say(number, next(fitting, rules.ordinal_rules))
    if 1900 <= number < 2100 and not counts and not 2000 <= number < 2010:
        return reader.say(number, rules.year_rules)
    return reader.say(number)


def _is_reference(digits: str, counts: bool = False) -> bool:
    is_round = digits.endswith("000")
    return digits[0] == "0" or len(digits) > (15 if counts or is_round else _LONGEST_WHOLE)


def _digits(digits: str, language: str) -> str:
    return " ".join(_words(int(digit), language) for digit in digits)


@lru_cache(maxsize=8192)
def _words(number: int, language: str, rule_set: str = CARDINAL) -> str:
    said = _engine(language).format_number(number, ruleset_names=[rule_set]).text
    return said.replace("-", " ")


@cache
def _engine(language: str) -> Any:
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(language)
