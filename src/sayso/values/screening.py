"""Quick tests that spare the readers most texts, and most words of the others."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

from sayso.lang.phrases import PhraseTable
from sayso.values import names
from sayso.values.emails import may_hold_address
from sayso.values.homophones import as_count
from sayso.values.numbers import is_numeric
from sayso.values.people import may_hold_name
from sayso.values.words import Words, grammar_of

_TIMED = ("date", "time", "datetime", "period", "datetime_or_period")


@cache
def _keywords(type: str, language: str) -> frozenset[str]:
    """Words that make a value of this type where there is no number."""
    if type == "datetime_or_period":
        return _keywords("period", language)
    grammar = grammar_of(language)
    tables: list[PhraseTable[Any]] = []
    if type == "period":
        table = grammar.periods
        tables += [
            table.weekend,
            table.quarter,
            table.other_parts,
            *table.seasons.values(),
            grammar.clocks.parts,
        ]
    if type in ("date", "datetime", "period"):
        tables += [grammar.days.near_days, grammar.dates.feasts, names.weekdays(language, "wide")]
        tables += [names.months(language, "wide"), grammar.dates.from_easter]
    if type in ("time", "datetime", "period"):
        tables += [grammar.clocks.named_hours]
    if type in ("date", "time", "datetime", "period", "duration", "year"):
        tables += [grammar.durations.units, grammar.durations.fortnight, grammar.dates.years_on]
    return frozenset(word for table in tables for word in table.last_words())


def may_hold(type: str, words: Words) -> bool:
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
    return any(is_numeric(word, language) for word in words.words)


def possible_starts(type: str, words: Words) -> Sequence[int]:
    """A day or a time opens with a number, or with a phrase of its language's tables."""
    if type not in _TIMED:
        return range(len(words))
    language, openers = words.language, _openers(type, words.language)
    return [at for at, w in enumerate(words.words) if w in openers or is_numeric(w, language)]


@cache
def _openers(type: str, language: str) -> frozenset[str]:
    grammar = grammar_of(language)
    fields: list[object] = [*grammar.numbers, *grammar.durations, grammar.edges.vague_leads]
    if type != "date":
        fields += grammar.clocks
    if type != "time":
        fields += chain(grammar.dates, grammar.days)
        for width in "wide", "abbreviated":
            fields += names.months(language, width), names.weekdays(language, width)
    if "period" in type:
        fields += chain(grammar.periods, grammar.periods.seasons.values(), grammar.links)
    firsts = (field.first_words() for field in fields if isinstance(field, PhraseTable))
    return grammar.numbers.zeros.union(grammar.numbers.one_as_article, *firsts)
