"""Spoken values by type: reading the words that a tagger marked, and finding them in a text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeAlias

from sayso.errors import OptionError
from sayso.features.tokens import Token, tokenize
from sayso.lang.phrases import PhraseSet, PhraseTable
from sayso.utterance import Value
from sayso.values import amounts, codes, dates, durations, names, numbers, times
from sayso.values.birth_dates import birth_dates
from sayso.values.emails import addresses, may_hold_address
from sayso.values.homophones import as_count, as_digits, as_letters, as_symbols, or_misheard
from sayso.values.matches import Match
from sayso.values.people import may_hold_name, person_names
from sayso.values.phones import phones
from sayso.values.words import Readings, Words, grammar_of
from sayso.values.yes_no import yes_or_no

Reader: TypeAlias = Callable[[Words, int], Readings[Value | None]]
"""A reading of None covers words of the right type that give no one value."""

_READERS: dict[str, Reader] = {
    "number": or_misheard(numbers.numbers, as_count),
    "ordinal": numbers.ranks,
    "digits": or_misheard(codes.digit_strings, as_digits),
    "code": or_misheard(codes.codes, as_symbols),
    "amount": or_misheard(amounts.amounts, as_count),
    "year": dates.years,
    "date": times.dates,
    "time": times.times,
    "datetime": times.datetimes,
    "duration": durations.durations,
    "name": or_misheard(person_names, as_letters),
    "birth_date": birth_dates,
    "phone": or_misheard(phones, as_digits),
    "email": addresses,
    "yes_no": yes_or_no,
}
_GUESSES = frozenset({"homophone", "grouping", "in_service", "one_word", "is_name", "spelling"})
"""Assumptions that are wrong too often for a value that rests on one to count as exact."""


def _reader(type: str) -> Reader:
    if type not in _READERS:
        raise OptionError(f"there is no spoken type {type!r}. Use one of {', '.join(_READERS)}.")
    return _READERS[type]


def _skips(table: PhraseSet, words: Words, at: int) -> list[int]:
    """This position, and those reached by skipping up to three phrases of the table."""
    positions = [at]
    while len(positions) <= 3 and (at := table.after(words, at)):
        positions.append(at)
    return positions


def read_spoken(type: str, said: str, language: str, time: datetime | None = None) -> Value | None:
    """The one value that all of `said` gives, or None."""
    match = read_in(type, Words(said, tokenize(said, language), language, time, marked=True))
    return match.value if match else None


def read_in(type: str, words: Words) -> Match | None:
    """The one value that all of the marked words give."""
    reader, edges = _reader(type), words.grammar.edges
    for start in _skips(edges.leads, words, 0):
        whole = [r for r in reader(words, start) if len(words) in _skips(edges.tails, words, r[1])]
        if whole:
            value, end = _longest(whole)
            if value is None:
                return None
            assumed = _assumed(reader, words, start, (value, end))
            return Match(
                type, value, 0, words.token_at[len(words)], _GUESSES.isdisjoint(assumed), assumed
            )
    return None


def _assumed(reader: Reader, words: Words, at: int, reading: tuple[Value, int]) -> tuple[str, ...]:
    """The kinds of assumption without which the words would not read so."""
    return tuple(
        kind
        for kind in sorted(words.assumptions)
        if reading not in reader(words.afresh(words.expected, kind), at)
    )


def _longest(readings: list[tuple[Value | None, int]]) -> tuple[Value | None, int]:
    """The reading that goes furthest. If two of them disagree, neither is taken."""
    value, end = max(readings, key=lambda reading: reading[1])
    return (None if any(v != value for v, stop in readings if stop == end) else value), end


def find_spoken(
    type: str, text: str, tokens: Sequence[Token], language: str, time: datetime | None = None
) -> list[Match]:
    """The values of a type in the text, in order. Each match has the type for its concept."""
    return find_in(type, Words(text, tokens, language, time))


@cache
def _keywords(type: str, language: str) -> frozenset[str]:
    """Words that make a value of this type where there is no number."""
    grammar = grammar_of(language)
    tables: list[PhraseTable[Any]] = []
    if type in ("date", "datetime"):
        tables += [grammar.days.near_days, grammar.dates.feasts, names.weekdays(language, "wide")]
        tables += [names.months(language, "wide")]
    if type in ("time", "datetime"):
        tables += [grammar.clocks.named_hours]
    if type in ("date", "time", "datetime", "duration", "year"):
        tables += [grammar.durations.units, grammar.durations.fortnight, grammar.dates.years_on]
    return frozenset(word for table in tables for word in table.last_words())


def _may_hold(type: str, words: Words) -> bool:
    """A quick test that spares most texts the readers."""
    language, table = words.language, words.grammar.numbers
    if type in ("name", "email"):
        return may_hold_name(words) if type == "name" else may_hold_address(words)
    if type in ("number", "amount") and as_count(words) is not None:
        return True
    if type == "code" or table.ordinal_word is None:
        return True
    if type == "amount" and not table.one_as_article.keys().isdisjoint(words.words):
        return True
    if type in ("amount", "digits") and not table.letter_zeros.isdisjoint(words.words):
        return True
    if not _keywords(type, language).isdisjoint(words.words):
        return True
    return any(numbers.is_numeric(word, language) for word in words.words)


def find_in(type: str, words: Words) -> list[Match]:
    reader, at = _reader(type), 0
    matches: list[Match] = []
    if not _may_hold(type, words):
        return matches
    while at < len(words):
        found = [r for r in reader(words, at) if words.is_edge(r[1])] if words.is_edge(at) else []
        value, end = _longest(found) if found else (None, at + 1)
        if value is not None:
            assumed = _assumed(reader, words, at, (value, end))
            matches.append(
                Match(
                    type,
                    value,
                    words.token_at[at],
                    words.token_at[end],
                    _GUESSES.isdisjoint(assumed),
                    assumed,
                )
            )
        at = end
    return matches
