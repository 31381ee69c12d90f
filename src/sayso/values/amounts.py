"""Sums of money."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from sayso.lang.amounts import DOLLAR, UNNAMED
from sayso.lang.numbers import HALF
from sayso.values import names
from sayso.values.months import month_names
from sayso.values.numbers import (
    in_scale_of_neighbour,
    integer,
    integers,
    plain,
    quantities,
    signed,
    starts_number,
    with_hundred_dropped,
)
from sayso.values.words import Readings, Words

_SYMBOLS = {"€": "EUR", "£": "GBP", "$": DOLLAR, "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY"}
_DOLLARS = {"us": "USD", "ca": "CAD", "c": "CAD", "au": "AUD", "nz": "NZD", "hk": "HKD"}


def _currency(words: Words, at: int) -> tuple[str | None, int] | None:
    word = words[at]
    if word in _DOLLARS and words[at + 1] == "$" and not words.gap(at + 1):
        return _DOLLARS[word], at + 2
    if word == "$" and words[at + 1] in _DOLLARS and words.written(at + 1).isupper():
        return _DOLLARS[words[at + 1]], at + 2
    found = names.currencies(words.language).read(words, at)
    found += words.grammar.amounts.currencies.read(words, at)
    if word in _SYMBOLS:
        found.append((_SYMBOLS[word], at + 1))
    # In lower case, "all", "try" and "top" are words.
    elif word in ("usd", "eur", "gbp", "chf", "cad", "aud", "jpy", "inr") or (
        words.written(at) in names.currency_codes()
        and not (words.text.isupper() and len(words) > 3)
    ):
        found.append((word.upper(), at + 1))
    if not found and words.marked and not starts_number(words, at):
        found = names.currency_words(words.language).read(words, at)
    if not found:
        return None
    code, end = max(found, key=lambda reading: reading[1])
    if code == UNNAMED:
        return names.local_currency(words.locale, word), end
    return (names.local_dollar(words.locale, word) if code == DOLLAR else code), end


def _cents(words: Words, at: int) -> Readings[Decimal]:
    """What follows the currency in "twelve pounds fifty" or "ten euros and five cents"."""
    grammar = words.grammar
    if half := grammar.numbers.and_a_half.after(words, at):
        yield HALF, half
    start = grammar.numbers.plus.skip(words, at)
    is_joined = start in (at, grammar.amounts.cents_links.after(words, at))
    zero = words[start] in grammar.amounts.cents_padding and starts_number(words, start + 1)
    for cents, end in integers(words, start + zero):
        named = end + 1 if words[end] in grammar.amounts.cents_after_currency else 0
        named = grammar.amounts.cents.after(words, end) or named
        # "two euros five" could be 2.05 or 2.50.
        clear = cents >= 10 or zero or (len(words[start]) == 2 and words.is_digits(start))
        alone = words.marked or words.closes(end) or not words.gap(start)
        if cents < 100 and (named or (is_joined and clear and alone)):
            yield Decimal(cents) / 100, named or end
            return


def _sums(words: Words, at: int) -> Readings[tuple[Decimal, str | None]]:
    grammar = words.grammar
    counts = list(quantities(words, at))
    if words[at] in grammar.numbers.one_as_article and not grammar.amounts.not_sums.after(
        words, at
    ):
        counts.append((Decimal(1), at + 1))
    if not (starts_number(words, at - 1) or month_names(words, at - 1)):
        for count, position in with_hundred_dropped(words, at):
            # "Two twenty dollar bills" are not 220 dollars.
            if (currency := _currency(words, position)) and words.closes(currency[1]):
                counts.append((count, position))
    for count, position in counts:
        for code, end in grammar.amounts.cents.read(words, position):
            if not grammar.amounts.not_sums.after(words, end - 1):
                yield (count / 100, code), end
        large = any(n >= 10**6 for n, _ in names.scales(words.language).read(words, position - 1))
        large |= count >= 10**6
        if currency := _currency(
            words, grammar.amounts.of.skip(words, position) if large else position
        ):
            code, end = currency
            if words.marked or not grammar.amounts.goods.after(words, end - 1):
                yield (count, code), end
                for cents, stop in _cents(words, end) if count % 1 == 0 else ():
                    yield (count + cents, code), stop
        elif words.marked:
            other = words.beside.value if words.beside else None
            code = other["currency"] if isinstance(other, Mapping) else None
            shared = code if code and words.assume("currency") else None
            yield (in_scale_of_neighbour(words, count), shared), position
        if grammar.amounts.cents_links.after(words, position) and count % 1 == 0:
            for cents, stop in _cents(words.marking(), position):
                if currency := _currency(words, stop):
                    yield (count + cents, currency[0]), currency[1]
                elif words.marked:
                    yield (count + cents, None), stop


def _prefixed(words: Words, at: int) -> Readings[tuple[Decimal, str | None]]:
    """Sums written with the currency first: "£20.50", "CHF 90", "$20 CAD"."""
    currency = _currency(words, at) if len(words[at]) <= 3 or words.marked else None
    if currency is None or not words.is_digits(currency[1]):
        return
    code, start = currency
    sign = -1 if words.gap(start) == "-" else 1
    for count, end in quantities(words, start):
        yield (sign * count, code), end
        for cents, stop in (
            _cents(words, end) if count % 1 == 0 and not words.is_digits(end) else ()
        ):
            if words.grammar.numbers.plus.after(words, end):  # "$20 and 40 cents"
                yield (sign * (count + cents), code), stop
        if words[at] == "$" and (again := _currency(words, end)) and words[end].isalpha():
            yield (sign * count, again[0]), again[1]


def amounts(words: Words, at: int) -> Readings[Mapping[str, Any] | None]:
    sign, start = signed(words, at)
    for (count, code), end in (*_sums(words, start), *_prefixed(words, start)):
        is_unclear = count < 1000 and any(_may_group(words, n) for n in range(start + 1, end))
        yield (None if is_unclear else {"amount": plain(sign * count), "currency": code}), end
    yield from _in_pairs(words, start)


def _may_group(words: Words, at: int) -> bool:
    """Even where the comma is the decimal mark, "1,500 pesos" is seldom one and a half."""
    is_three = words.is_digits(at) and len(words[at]) == 3
    return is_three and words.gap(at) in (",", ".") and words[at - 1] != "0"


def _in_pairs(words: Words, at: int) -> Readings[None]:
    """ "Nineteen ninety-nine dollars" is 19.99 or 1,999, and never 99."""
    is_day = month_names(words, at - 1)
    if words.grammar.numbers.drops_hundred and not (words.is_digits(at) or is_day):
        for _, middle in integer(words, at, 10, 99):
            for _, position in integer(words, middle, 10, 99):
                currency = _currency(words, position) if words.gap(middle) == " " else None
                if currency and words.closes(currency[1]):
                    yield None, currency[1]
