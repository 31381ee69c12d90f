"""How a bot says values aloud, and how callers name the one that is wrong."""

from collections.abc import Mapping
from typing import NamedTuple


class ReadBackWords(NamedTuple):
    """Without this table, values are written as CLDR has them. Words here keep their accents."""

    day: str | None = None
    """A date, from `{weekday}`, `{day}` and `{month}`."""
    day_of_year: str | None = None
    """One that is far off, from `{day}`, `{month}` and `{year}`."""
    ordinals: Mapping[str, str] = {}
    """The form of a rank `{}`, by CLDR's ordinal category."""
    ranked_days: tuple[str, ...] = ()
    """The categories in which the day of a month is said as a rank."""
    clock: str | None = None
    """A time, as a CLDR pattern."""
    full_hour: str | None = None
    named_times: Mapping[str, str] = {}
    """Times that follow neither pattern."""
    day_and_time: str = "{}, {}"
    between: str = "{} - {}"
    since: str = "{} -"
    until: str = "- {}"
    yes: str = "1"
    no: str = "0"
    signs: Mapping[str, str] = {}
    """The names of the signs in an e-mail address or a phone number."""
    type_names: Mapping[str, str] = {}
    """By spoken type, the words by which callers name a slot of it, without accents."""
    question_words: frozenset[str] = frozenset()
    """Words of a question that do not name what it asks for, without accents."""
    objections: frozenset[str] = frozenset()
    """Words that take issue with a request once it has been served, without accents."""
    conditions: frozenset[str] = frozenset()
    """With these, a yes to the read-back is not yet one: "yes, if it's free"."""
    thanks: frozenset[str] = frozenset()
    hints: Mapping[str, tuple[str, ...]] = {}
    """By spoken type, phrases for a recogniser to expect."""
