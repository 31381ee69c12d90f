"""Sums of money. The full names of currencies come from CLDR."""

from typing import NamedTuple

from sayso.lang.phrases import NO_PHRASES, PhraseSet, PhraseTable, WordSet

DOLLAR = "$"
"""The dollar of the caller's region."""
UNNAMED = "?"
"""A currency that many lands have, such as the peso: that of the caller's region, or else none."""


def is_dollar(currency: str) -> bool:
    """Whether the currency with this ISO 4217 code is called a dollar."""
    from babel.numbers import get_currency_name

    return "Dollar" in get_currency_name(currency, locale="en")


class AmountWords(NamedTuple):
    currencies: PhraseTable[str] = NO_PHRASES
    """Everyday names, each with its ISO 4217 code, `DOLLAR` or `UNNAMED`."""
    cents: PhraseTable[str | None] = NO_PHRASES
    """Hundredths, with the currency where the word shows it."""
    cents_after_currency: WordSet = frozenset({"cent", "cents"})
    """Words that are hundredths only there. The euro's are called so in every language."""
    cents_padding: WordSet = frozenset({"zero"})
    """Before one digit of cents."""
    cents_links: PhraseSet = NO_PHRASES
    """Words after which a number is cents without saying so: "veinte con cincuenta"."""
    noun_is_last: bool = False
    """As in "Polish zloty", and not in "zloty polonais"."""
    of: PhraseSet = NO_PHRASES
    """Between millions and their currency."""
    not_sums: PhraseSet = NO_PHRASES
    """Phrases that start with an article or with cents, and are not money."""
    goods: PhraseSet = NO_PHRASES
    """Phrases that start with a currency, and are not money: "two pounds of apples"."""
