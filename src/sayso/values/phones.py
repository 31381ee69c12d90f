"""Phone numbers: in E.164 where the country is known, and otherwise the digits as dialled."""

import re
from collections.abc import Iterable

from sayso.values.codes import regrouped, symbols
from sayso.values.dialling import (
    LONGEST_PHONE,
    SHORTEST_PHONE,
    contact_words,
    has_usual_length,
    is_dialled,
    parsed,
    region_of,
)
from sayso.values.words import Readings, Words

_FULL_LENGTH = 9
"""In a sentence, fewer digits that no plan knows are some other number."""
_DATE_OR_SUM = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?[-.]\d\d?[-.]\d{4}|\d{1,3}(,\d{3})+(\.\d+)?|\d+\.\d\d?"
)


def phones(words: Words, at: int) -> Readings[str | None]:
    """A reading of None is too short or too long to be dialled."""
    start = contact_words(words).phone_leads.skip(words, at)
    said_plus = words[start] in words.grammar.codes.plus
    before = words.gap(start) if start else words.around[0][-2:] + words.gap(start)
    plus = "+" if said_plus or before.rstrip(" (").endswith("+") else ""
    start += said_plus
    if not (read := list(symbols(words, start, letters=False))):
        return
    digits, end = read[-1][0].replace("-", ""), read[-1][1]
    is_other = _DATE_OR_SUM.fullmatch(
        words.text, words.pieces[start].start, words.pieces[end - 1].end
    )
    if is_other or not SHORTEST_PHONE <= len(digits) <= LONGEST_PHONE + len("011"):
        yield None, end
    else:
        others = ({plus + d for d in regrouped(words, start, end, only)} for only in (True, False))
        yield _likeliest(plus + digits, others, words), end


def _likeliest(heard: str, others: Iterable[set[str]], words: Words) -> str | None:
    """`others` are the other ways to group the same words, the likelier ones first."""
    if is_dialled(heard, words):
        return _written(heard, words)
    for alike in others:
        if fitting := [other for other in alike if is_dialled(other, words)]:
            sure = len(fitting) == 1 and words.assume("grouping")
            return _written(fitting[0], words) if sure else None
    if number := parsed(heard, region_of(words)):
        whole = has_usual_length(number)
    else:
        least = SHORTEST_PHONE if words.marked else _FULL_LENGTH
        whole = heard.isdigit() and least <= len(heard) <= LONGEST_PHONE and not region_of(words)
    # New ranges open all the time, and test calls use those that are kept for fiction.
    return _written(heard, words) if whole and words.assume("in_service") else None


def _written(digits: str, words: Words) -> str:
    from phonenumbers import PhoneNumberFormat, format_number

    number = parsed(digits, region_of(words))
    return format_number(number, PhoneNumberFormat.E164) if number else digits
