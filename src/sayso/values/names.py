"""Names of months, weekdays and currencies, from Babel. Each table is built on first use."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import Any

from sayso.lang import base_language
from sayso.lang.amounts import UNNAMED, is_dollar
from sayso.lang.phrases import PhraseTable
from sayso.values.spellings import folded
from sayso.values.words import grammar_of


@cache
def _locale(tag: str) -> Any:
    from babel import Locale, UnknownLocaleError

    for name in (tag.replace("-", "_"), base_language(tag)):
        try:
            return Locale.parse(name)
        except ValueError, UnknownLocaleError:
            continue
    return Locale("root")


def _table[T](names: Iterable[tuple[str, T]]) -> PhraseTable[T]:
    """A name with two meanings is left out."""
    pairs = list(names)
    meanings: dict[str, set[T]] = {}
    for name, (_, value) in zip(folded([name for name, _ in pairs], None), pairs, strict=True):
        meanings.setdefault(name, set()).add(value)
    sure = {name: values.pop() for name, values in meanings.items() if name and len(values) == 1}
    return PhraseTable(sure)


@cache
def months(language: str, width: str) -> PhraseTable[int]:
    forms = _locale(language).months
    names = [(n, m) for use in ("format", "stand-alone") for m, n in forms[use][width].items()]
    if width == "abbreviated":
        names += grammar_of(language).dates.month_abbreviations.items()
    return _table(names)


@cache
def weekdays(language: str, width: str) -> PhraseTable[int]:
    """Monday is 0."""
    names = [(name, day) for day, name in _locale(language).days["format"][width].items()]
    if width == "abbreviated":
        names += grammar_of(language).dates.weekday_abbreviations.items()
    return _table(names)


@cache
def plural_weekdays(language: str) -> PhraseTable[int]:
    ending = grammar_of(language).days.plural_ending
    return _table(
        (name + ending, n) for n, name in _locale(language).days["format"]["wide"].items()
    )


def day_first(tag: str) -> bool | None:
    """Whether 01/02 is in February; None if it is written both ways."""
    locale = _locale(tag)
    needs_region = grammar_of(locale.language).dates.order_needs_region
    if locale.language == "root" or (needs_region and not locale.territory):
        return None
    pattern = locale.date_formats["short"].pattern
    return None if pattern.startswith("y") else pattern.index("d") < pattern.index("M")


@cache
def currency_codes() -> frozenset[str]:
    """Those in use somewhere today."""
    from babel.core import get_global
    from babel.numbers import get_territory_currencies

    territories = get_global("territory_currencies")
    return frozenset(c for t in territories for c in get_territory_currencies(t, date.today()))


@cache
def currencies(language: str) -> PhraseTable[str]:
    """Full names, such as "Canadian dollars" and "francs suisses"."""
    from babel.numbers import get_currency_name

    locale = _locale(language)
    names = [(get_currency_name(c, n, locale), c) for c in currency_codes() for n in (1, 2)]
    return _table(((name, code) for name, code in names if name != code))


@cache
def scales(language: str) -> PhraseTable[int]:
    """Multipliers such as "thousand": the language's own, or else those that CLDR names."""
    named = (
        (form.suffix[0], int(size))
        for width, plurals in _locale(language).compact_decimal_formats.items()
        for sizes in plurals.values()
        for size, form in sizes.items()
        # "K", "m" and "B" are as often units or letters.
        if form.int_prec[0] == 1 and (width == "long" or len(form.suffix[0].strip()) > 2)
    )
    return grammar_of(language).numbers.scales or _table(named)


@cache
def separators(tag: str) -> tuple[str, set[str]]:
    """The decimal mark, and the marks that group thousands."""
    from babel import numbers

    locale = _locale(tag)
    group = numbers.get_group_symbol(locale)
    spaces = {"\u00a0", "\u202f", "'", "’"}
    return numbers.get_decimal_symbol(locale), spaces | {" " if group.isspace() else group}


@cache
def local_currency(tag: str, word: str) -> str | None:
    """The currency of the caller's region, if this word is in its name, as "pesos" may be."""
    from babel.numbers import get_currency_name, get_territory_currencies

    locale = _locale(tag)
    for code in get_territory_currencies(locale.territory) if locale.territory else ():
        called = folded([get_currency_name(code, count, locale) for count in (1, 2)], None)
        if word in " ".join(called).split():
            return code
    return None


@cache
def currency_words(language: str) -> PhraseTable[str]:
    """The nouns in their names, such as "ringgit". One that several of them share is `UNNAMED`."""
    from babel.numbers import get_currency_name

    codes: dict[str, set[str]] = {}
    noun = -1 if grammar_of(language).amounts.noun_is_last else 0
    for code in currency_codes():
        for name in folded([get_currency_name(code, n, _locale(language)) for n in (1, 2)], None):
            if " " in name:
                codes.setdefault(name.split()[noun], set()).add(code)
    return PhraseTable({w: min(c) if len(c) == 1 else UNNAMED for w, c in codes.items()})


def is_southern(tag: str) -> bool:
    """Whether the region has its summer in January."""
    return _locale(tag).territory in ("AR", "AU", "BO", "BR", "CL", "NZ", "PE", "PY", "UY", "ZA")


@cache
def local_dollar(tag: str, word: str) -> str:
    """What "dollars" are to speakers of this language and region. Their "$" may be a peso."""
    from babel.numbers import get_currency_symbol, get_territory_currencies

    locale = _locale(tag)
    in_use = get_territory_currencies(locale.territory) if locale.territory else []
    return next(
        (c for c in in_use if is_dollar(c) or get_currency_symbol(c, locale) == word), "USD"
    )
