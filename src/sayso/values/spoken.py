"""Spoken values by type: reading the words that a tagger marked, and finding them in a text."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from sayso.errors import OptionError
from sayso.features.tokens import Token, tokenize
from sayso.utterance import Value
from sayso.values import amounts, codes, durations, months, numbers, periods, times
from sayso.values.birth_dates import birth_dates
from sayso.values.emails import addresses
from sayso.values.homophones import as_count, as_digits, as_letters, as_symbols, or_misheard
from sayso.values.in_sentence import found_in, marked_in, or_vague
from sayso.values.matches import Match
from sayso.values.people import person_names
from sayso.values.phones import phones
from sayso.values.readings import Reader, ValueReading, scan, whole
from sayso.values.screening import may_hold, possible_starts
from sayso.values.words import Words
from sayso.values.yes_no import yes_or_no

READERS: dict[str, Reader] = {
    "number": or_vague(or_misheard(numbers.numbers, as_count)),
    "ordinal": numbers.ranks,
    "digits": or_misheard(codes.digit_strings, as_digits),
    "code": or_misheard(codes.codes, as_symbols),
    "amount": or_vague(or_misheard(amounts.amounts, as_count)),
    "year": months.years,
    "date": times.dates,
    "time": or_vague(times.times),
    "datetime": or_vague(times.datetimes),
    "period": periods.periods,
    "datetime_or_period": or_vague(periods.datetimes_or_periods),
    "duration": or_vague(or_misheard(durations.durations, as_count)),
    "name": or_misheard(person_names, as_letters),
    "birth_date": birth_dates,
    "phone": or_misheard(phones, as_digits),
    "email": addresses,
    "yes_no": yes_or_no,
}
_LEANING = frozenset(
    {
        "number",
        "amount",
        "year",
        "date",
        "time",
        "datetime",
        "period",
        "datetime_or_period",
        "duration",
    }
)
"""Types whose values depend on their sentence, and on the value beside them."""
GUESSES = frozenset(
    {"count", "homophone", "grouping", "in_service", "one_word", "is_name", "spelling"}
)
"""Assumptions that are wrong too often for a value that rests on one to count as exact."""


def _reader(type: str) -> Reader:
    if type not in READERS:
        raise OptionError(f"there is no spoken type {type!r}. Use one of {', '.join(READERS)}.")
    return READERS[type]


def read_spoken(type: str, said: str, language: str, time: datetime | None = None) -> Value | None:
    """The one value that all of `said` gives, or None."""
    match = read_in(type, Words(said, tokenize(said, language), language, time, marked=True))
    return match.value if match else None


def read_in(type: str, words: Words) -> Match | None:
    """The one value that all of the marked words give."""
    reader = _reader(type)
    if type in _LEANING and any(words.around):
        reading = marked_in(reader, words)
    else:
        reading = whole(reader, words, 0, len(words))
    return _match(type, words, reading._replace(start=0, end=len(words))) if reading else None


def _match(type: str, words: Words, reading: ValueReading) -> Match | None:
    value, start, end, assumed = reading
    span = words.token_at[start], words.token_at[end]
    exact = GUESSES.isdisjoint(assumed)
    return None if value is None else Match(type, value, *span, exact, assumed)


def find_spoken(
    type: str, text: str, tokens: Sequence[Token], language: str, time: datetime | None = None
) -> list[Match]:
    """The values of a type in the text, in order. Each match has the type for its concept."""
    return find_in(type, Words(text, tokens, language, time))


def find_in(type: str, words: Words) -> list[Match]:
    reader = _reader(type)
    if not may_hold(type, words):
        return []
    readings: Iterable[ValueReading] = scan(reader, words, possible_starts(type, words))
    if type in _LEANING:
        readings = found_in(reader, words, readings)
    return list(filter(None, (_match(type, words, reading) for reading in readings)))
