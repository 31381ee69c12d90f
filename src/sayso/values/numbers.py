"""Whole numbers, decimals and ordinals, in words (through text2num) or in digits."""

import math
import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from text_to_num import alpha2digit, text2num

from sayso.lang.numbers import HALF
from sayso.values import names
from sayso.values.words import Readings, Words, grammar_of, remembered

MAX_DIGITS = 15
"""Longer numbers are not exact in every JSON reader."""
_MAX_WORDS = 32
_NEAR = 5
"""One end of a range is seldom more than so many times the other."""


@remembered
def integers(words: Words, at: int) -> Readings[int]:
    """Every whole number that starts here, longest first."""
    if words.is_digits(at):
        if len(words[at]) <= MAX_DIGITS:
            yield int(words[at]), at + 1
        return
    run = _number_words(words, at)
    for size in range(len(run), 0, -1):
        if size < len(run) and _starts_another(words, at, size, run):
            continue
        value = _cardinal(" ".join(run[:size]), words.language)
        if value is not None and run[size - 1] != words.grammar.numbers.link:
            yield value, at + size


def _starts_another(words: Words, at: int, size: int, run: list[str]) -> bool:
    """Whether the last word taken opens the next number.

    It does in "one hundred and two hundred" and in "quatre-vingt quatre-vingt-un".
    """
    table = words.grammar.numbers
    if run[size] in table.round:
        return run[size - 1] not in table.round and not table.round.isdisjoint(run[:size])
    return size > 1 and bool(table.inseparable.after(words, at + size - 1))


def integer(words: Words, at: int, low: int = 0, high: int = 10**MAX_DIGITS) -> Readings[int]:
    """The longest whole number that starts here, if it is in range."""
    for value, end in integers(words, at):
        if low <= value <= high:
            yield value, end
        return


def _spelling(words: Words, at: int) -> str:
    """The word as text2num knows it, which is with its accents."""
    if respell := words.grammar.numbers.respell:
        return respell(words[at])
    return unicodedata.normalize("NFC", words.written(at).lower())


def _number_words(words: Words, at: int) -> list[str]:
    table = words.grammar.numbers
    run: list[str] = []
    for position in range(at, min(at + _MAX_WORDS, len(words))):
        word = _spelling(words, position)
        if not run and words[at + 1] in table.counted_by_article:
            word = table.one_as_article.get(word, word)
        value = _cardinal(word, words.language)
        if value is None and not (run and _links(words, position)):
            break
        if run and (value == 0 or (run[-1] not in table.round and "," in words.gap(position))):
            break
        run.append(word)
        # One word too many stays in the run, for `integers` to look at.
        if value == 0 or (value and _cardinal(" ".join(run), words.language) is None):
            break
    return run


def _links(words: Words, at: int) -> bool:
    """Whether "and" is part of a number here. In "between twenty and five" it is not."""
    table = words.grammar.numbers
    if words[at] != table.link:
        return False
    follows = table.link_after is None or words[at - 1] in table.link_after
    return follows and (table.link_before is None or words[at + 1] in table.link_before)


@lru_cache(maxsize=65536)
def _cardinal(said: str, language: str) -> int | None:
    try:
        return text2num(said, language) if said else None
    except ValueError:
        return None


def small_number(word: str, language: str) -> int | None:
    """The number that one folded word says, if any."""
    return None if word in grammar_of(language).numbers.vague else _cardinal(word, language)


@lru_cache(maxsize=65536)
def is_numeric(word: str, language: str) -> bool:
    """Whether a folded word can be a number or an ordinal, or part of one."""
    table = grammar_of(language).numbers
    if table.ordinal_word is None or table.respell is None:
        return True  # Nothing says that it cannot.
    if word.isdigit() or word in table.other_numeric or table.ordinal_word.fullmatch(word):
        return True
    return word not in table.vague and _cardinal(table.respell(word), language) is not None


def starts_number(words: Words, at: int) -> bool:
    return words.is_digits(at) or _cardinal(_spelling(words, at), words.language) is not None


@remembered
def quantities(words: Words, at: int) -> Readings[Decimal]:
    """Unsigned numbers, whole or not: "2,500", "two point five million", "one and a half"."""
    table = words.grammar.numbers
    yield from table.fractions.read(words, at)
    for count, end in table.rough.read(words, at):
        # "A couple" alone is as often two people, or a few.
        counts = words.marked or words.grammar.durations.units.after(words, end)
        if words.assume("count"):
            yield from [(Decimal(count), end)] if counts else ()
            yield from _scaled(words, Decimal(count), end)
    for part, end in _fraction(words, at):
        yield from [(part, end)] if words.marked else ()
        yield from _scaled(words, part, table.of.skip(words, end))
    for value, end in _written(words, at) if words.is_digits(at) else _said(words, at):
        yield value, end
        for part, stop in _and_a_part(words, end):
            if value < 1000:
                yield value + part, stop
                yield from _scaled(words, value + part, stop)
            elif scale := table.scales.read(words, end - 1):
                yield value + scale[0][0] * part, stop
        if words[end - 1] not in table.round or not starts_number(words, end):
            yield from _scaled(words, value, end)


def _scaled(words: Words, value: Decimal, at: int) -> Readings[Decimal]:
    """With the multipliers that follow, and the rest of a round number: "2 thousand 5 hundred"."""
    scales = names.scales(words.language).read(words, at)[:1]
    is_written = words.is_digits(at - 1) and not words.gap(at)
    if is_written and words.written(at) == "M":
        scales = [(10**6, at + 1)]
    for factor, end in scales if value < 10_000 else ():
        yield value * factor, end
        for larger, stop in names.scales(words.language).read(words, end)[:1]:
            yield from [(value * factor * larger, stop)] if larger > factor else ()
        start = end + (words[end] == words.grammar.numbers.link)
        # What is wholly in words that text2num knows has been read already.
        is_mixed = words.is_digits(at - 1) or not starts_number(words, at)
        if is_mixed and factor % 100 == 0 and "," not in words.gap(start):
            for rest, stop in quantities(words, start) if words[at] not in ("k", "m") else ():
                if rest < factor and not names.scales(words.language).after(words, stop):
                    yield value * factor + rest, stop


def _fraction(words: Words, at: int) -> Readings[Decimal]:
    """ "Three quarters", "1/2" or "½"; always less than one."""
    table = words.grammar.numbers
    if words[at + 1] == "\N{FRACTION SLASH}" or words.gap(at + 1) == "/":
        last = at + 1 + (not words.is_digits(at + 1))
        is_date = words.gap(at) == "/" or words.gap(last + 1) == "/"
        if words.is_digits(at) and words.is_digits(last) and not is_date:
            above, below = Decimal(words[at][:MAX_DIGITS]), Decimal(words[last][:MAX_DIGITS])
            yield from [(above / below, last + 1)] if 0 < above < below <= 16 else ()
        return
    counts = [(1, at + 1)] if words[at] in table.one_as_article else integer(words, at, 1, 9)
    for count, position in counts:
        for parts, end in table.denominators.read(words, position):
            yield from [(Decimal(count) / parts, end)] if count < parts else ()


def _and_a_part(words: Words, at: int) -> Readings[Decimal]:
    table = words.grammar.numbers
    if end := table.and_a_half.after(words, at):
        yield HALF, end
    elif (start := table.plus.skip(words, at)) > at or words.is_digits(at):
        yield from _fraction(words, start)


def in_scale_of_neighbour(words: Words, count: Decimal) -> Decimal:
    """In "two or three thousand" the first is 2,000, and in "fifty or two hundred" it is 50."""
    other = words.beside
    size = other and (other.value["amount"] if isinstance(other.value, Mapping) else other.value)
    if other is None or not isinstance(size, int | float):
        return count
    factors = [factor for at in other.span if (factor := _factor(words, at))]
    for scale in (math.prod(factors[first:]) for first in range(len(factors))):
        share = size / scale
        is_near = share / _NEAR <= count < share if other.side < 0 else share < 10 and count < 10
        if is_near and count and words.assume("scale"):
            return count * scale
    return count


def _factor(words: Words, at: int) -> int | None:
    if words[at] in words.grammar.numbers.round:
        return _cardinal(words[at], words.language)
    return next((factor for factor, _ in names.scales(words.language).read(words, at)), None)


def with_hundred_dropped(words: Words, at: int) -> Readings[Decimal]:
    """ "One fifty" for 150."""
    if words.grammar.numbers.drops_hundred and not words.is_digits(at):
        for hundreds, position in integer(words, at, 1, 9):
            for rest, end in integer(words, position, 10, 99):
                if not words.is_digits(position) and words.assume("scale"):
                    yield Decimal(hundreds * 100 + rest), end


def _said(words: Words, at: int) -> Readings[Decimal]:
    table = words.grammar.numbers
    wholes = list(integer(words, at))
    if not wholes and words.marked and table.point.after(words, at):
        wholes = [(0, at)]
    for whole, end in wholes:
        if end > at:
            yield Decimal(whole), end
        if position := table.point.after(words, end):
            decimals = ""
            while group := _decimals(words, position):
                decimals, position = decimals + group[0], group[1]
                if len(decimals) > MAX_DIGITS:
                    break
                yield Decimal(f"{whole}.{decimals}"), position


def _decimals(words: Words, at: int) -> tuple[str, int] | None:
    table = words.grammar.numbers
    if words[at] in table.letter_zeros:
        return "0", at + 1
    if table.scales.after(words, at):
        return None
    for value, end in integers(words, at):
        if value < 1000:
            return (words[at] if words.is_digits(at) else str(value)), end
    return None


def _written(words: Words, at: int) -> Readings[Decimal]:
    digits, end = words[at], at + 1
    if len(digits) > MAX_DIGITS:
        return
    if not words.is_digits(end):
        opens = at == 0 or words.gap(at) != "." or not words[at - 1].isalnum()
        if words.gap(at).endswith(".") and not words.gap(at).endswith("..") and opens:
            yield Decimal(f"0.{digits}"), end
        else:
            yield from _said(words, at)
        return
    yield Decimal(digits), end
    decimal, groups = names.separators(words.locale)
    goes_on = words.is_digits(end + 1) and words.gap(end + 1) in (".", ",")
    if decimal == "," and (goes_on or words[end] == "000"):
        groups = groups | {"."}  # Alone, "1.500" could be either.
    while len(words[at]) <= 3 and digits[0] != "0" and len(digits) <= MAX_DIGITS - 3:
        if not (words.is_digits(end) and len(words[end]) == 3 and words.gap(end) in groups):
            break
        digits, end = digits + words[end], end + 1
        yield Decimal(digits), end
    if words.is_digits(end) and len(words[end]) <= MAX_DIGITS:
        # The other mark can only be a decimal one where it cannot group thousands.
        mark = words.gap(end)
        if mark == decimal or (mark in (".", ",") and len(words[end]) < 3):
            yield Decimal(f"{digits}.{words[end]}"), end + 1


def signed(words: Words, at: int) -> tuple[int, int]:
    """The sign of the number that starts here, and the position after the sign."""
    table = words.grammar.numbers
    if (after := table.minus.after(words, at)) and words[at - 1] not in table.no_sign_after:
        return (1, at) if starts_number(words, at - 1) else (-1, after)
    gap = words.gap(at)
    dashed = gap.endswith(("-", "−")) and (gap[-2:-1].isspace() or (at == 0 and len(gap) == 1))
    dashed |= at == 0 and gap.strip() in ("-", "−")
    written = words.is_digits(at) or not words[at].isalpha()
    return (-1 if dashed and written and not words.is_digits(at - 1) else 1), at


def plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


def numbers(words: Words, at: int) -> Readings[int | float]:
    sign, start = signed(words, at)
    if words.marked and not words.beside and words[start] in words.grammar.numbers.zeros:
        yield from integer(words, start + 1, 1, 9)  # "zero five", as a form has it
    found = [
        *quantities(words, start),
        *(with_hundred_dropped(words, start) if words.marked else ()),
    ]
    # The "twenty" of "twenty first" is no number.
    units = words.grammar.numbers.unit_ordinals
    if found and max(end for _, end in found) >= max(
        (end for _, end in ordinals(words, start) if words[end - 1] not in units), default=0
    ):
        for value, end in found:
            yield plain(sign * in_scale_of_neighbour(words, value)), end


@remembered
def ordinals(words: Words, at: int) -> Readings[int]:
    table = words.grammar.numbers
    if words.is_digits(at):
        # In "el 15 a las tres", what follows is a word.
        is_word = words.gap(at + 1).endswith(" ") and words.closes(at + 1)
        end = 0 if is_word else table.ordinal_suffixes.after(words, at + 1)
        if end and len(words[at]) <= MAX_DIGITS:
            yield int(words[at]), end
        return
    yield from table.other_ordinals.read(words, at)
    run = _number_words(words, at)
    end = at + len(run)
    shape = table.ordinal_word
    if words[end] and (shape is None or shape.fullmatch(words[end])):
        # Each word is an ordinal in "vigésimo primero".
        for stop in (end + 2, end + 1) if shape and shape.fullmatch(words[end + 1]) else [end + 1]:
            said = " ".join([*run, *(_spelling(words, n) for n in range(end, stop))])
            if (value := _ordinal(said, words.language)) is not None:
                yield value, stop


@lru_cache(maxsize=4096)
def _ordinal(said: str, language: str) -> int | None:
    for lacking, (known, more) in grammar_of(language).numbers.ordinal_stand_ins.items():
        if said.endswith(lacking):
            lower = _ordinal(said.replace(lacking, known), language)
            return lower and lower + more
    try:
        found = re.fullmatch(r"([0-9]+)[^0-9\s]+", alpha2digit(said, language, 0))
    except ValueError:
        return None
    return int(found[1]) if found else None


def ranks(words: Words, at: int) -> Readings[int]:
    """Ordinals, but not that of "wait a second". Marked as one, "number two" is an ordinal too."""
    table = words.grammar.numbers
    unit = words[at] in table.unit_ordinals and words[at - 1] in table.unit_leads
    if unit and words.closes(at + 1):
        return
    yield from ordinals(words, at)
    if words.marked:
        yield from integer(words, at, 1)
