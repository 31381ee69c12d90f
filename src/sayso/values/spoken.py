"""Spoken values by type: reading the words that a tagger marked, and finding them in a text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeAlias

from sayso.errors import OptionError
from sayso.features.tokens import Token, tokenize
from sayso.utterance import Value
from sayso.values import amounts, clocks, codes, dates, days, durations, names, numbers, times
from sayso.values.matches import Match
from sayso.values.words import Readings, Table, Words, phrases

Reader: TypeAlias = Callable[[Words, int], Readings[Value | None]]
"""A reading of None covers words of the right type that give no one value."""

_READERS: dict[str, Reader] = {
    "number": numbers.numbers,
    "ordinal": numbers.ranks,
    "digits": codes.digit_strings,
    "code": codes.codes,
    "amount": amounts.amounts,
    "year": dates.years,
    "date": times.dates,
    "time": times.times,
    "datetime": times.datetimes,
    "duration": durations.durations,
}

# Words that a tagger may take in with a value, and that do not change it.
_LEADS = phrases(
    en="at|on|in|for|the|about|around|approximately|exactly|just|only|it s|it is|that s|number|"
    "year|maybe|of|there are|there s|we are|another|a|later|from|starting|by",
    fr="a|au|le|la|l|en|du|pour|pendant|durant|vers|environ|exactement|juste|seulement|c est|"
    "numero|annee|an|de|d|les|on est|nous sommes|des|a partir de|encore",
    de="am|um",
    es="el|a las|a la",
)
_TAILS = phrases(
    en="please|thanks|thank you|exactly|sharp|or so|people|persons|person|adults|tickets|ticket|"
    "of us|long|ish|i think",
    fr="s il vous plait|s il te plait|merci|environ|pile|precises|exactement|personnes|personne|"
    "adultes|billets|billet|places|place|seul|seule|je crois",
)


def _reader(type: str) -> Reader:
    if type not in _READERS:
        raise OptionError(f"there is no spoken type {type!r}. Use one of {', '.join(_READERS)}.")
    return _READERS[type]


def _skips(table: Table[None], words: Words, at: int) -> list[int]:
    """This place, and those reached by skipping up to three phrases of the table."""
    places = [at]
    while len(places) <= 3 and (at := table.after(words, at)):
        places.append(at)
    return places


def read_spoken(type: str, said: str, language: str, time: datetime | None = None) -> Value | None:
    """The one value that all of `said` gives, or None."""
    reader = _reader(type)
    words = Words(said, tokenize(said, language), language, time, marked=True)
    for start in _skips(_LEADS, words, 0):
        whole = [r for r in reader(words, start) if len(words) in _skips(_TAILS, words, r[1])]
        if whole:
            return _longest(whole)[0]
    return None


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
    tables: list[Table[Any]] = []
    if type in ("date", "datetime"):
        tables += [days.NEAR_DAYS, dates.FEASTS, names.weekdays(language, "wide")]
        tables += [names.months(language, "wide")]
    if type in ("time", "datetime"):
        tables += [clocks.NAMED_HOURS]
    if type in ("date", "time", "datetime", "duration", "year"):
        tables += [durations.UNITS, durations.FORTNIGHT, dates.YEARS_ON]
    return frozenset(word for table in tables for word in table.last_words(language))


def _may_hold(type: str, words: Words) -> bool:
    """A quick test that spares most texts the readers."""
    language = words.language
    if language not in ("en", "fr") or type == "code":
        return True
    if type in ("amount", "digits") and not {"a", "oh", "o"}.isdisjoint(words.words):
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
            matches.append(Match(type, value, words.token_at[at], words.token_at[end]))
        at = end
    return matches
