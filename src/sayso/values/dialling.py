"""What the numbering plans in `phonenumbers` say of a string of digits."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sayso.lang import language_of
from sayso.lang.contacts import ContactWords
from sayso.values.words import Words

if TYPE_CHECKING:
    from phonenumbers import PhoneNumber

SHORTEST_PHONE, LONGEST_PHONE = 7, 15


def contact_words(words: Words) -> ContactWords:
    return language_of(words.language).get(ContactWords) or ContactWords()


def region_of(words: Words) -> str | None:
    """That of the bot's language: GB for en-GB."""
    from phonenumbers import SUPPORTED_REGIONS

    subtags = re.split("[-_]", words.locale.upper())[1:]
    return next((subtag for subtag in subtags if subtag in SUPPORTED_REGIONS), None)


def parsed(digits: str, region: str | None) -> PhoneNumber | None:
    import phonenumbers

    try:
        return phonenumbers.parse(digits, region)
    except phonenumbers.NumberParseException:
        return None


def is_dialled(digits: str, words: Words) -> bool:
    """Whether these digits, as they are, reach a range in service from where callers may be."""
    from phonenumbers import is_valid_number

    region = region_of(words)
    regions = (region,) if region else contact_words(words).regions or (None,)
    return any(
        (number := parsed(digits, home)) and is_valid_number(number) and digits in _forms(number)
        for home in regions
    )


def _forms(number: PhoneNumber) -> Iterator[str]:
    """Whole numbers only: one that lacks its leading zero may have lost another digit too."""
    from phonenumbers import PhoneNumberFormat, format_number, normalize_digits_only

    national = normalize_digits_only(format_number(number, PhoneNumberFormat.NATIONAL))
    abroad = format_number(number, PhoneNumberFormat.E164)[1:]
    yield from (national, f"+{number.country_code}{national}")
    yield from (prefix + abroad for prefix in ("", "+", "00", "011"))


def has_usual_length(number: PhoneNumber) -> bool:
    """As long as a fixed or a mobile number of its country usually is."""
    import phonenumbers

    region = phonenumbers.region_code_for_country_code(number.country_code or 0)
    kinds = phonenumbers.PhoneNumberType.FIXED_LINE, phonenumbers.PhoneNumberType.MOBILE
    examples = (phonenumbers.example_number_for_type(region, kind) for kind in kinds)
    digits = phonenumbers.national_significant_number
    return any(example and len(digits(example)) == len(digits(number)) for example in examples)
