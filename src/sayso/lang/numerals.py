"""How written numbers are read aloud. Saved models depend on these tables.

The number words themselves come from Unicode's rules (CLDR). A language without this table keeps
its digits. Patterns are verbose regular expressions over the written text, in either case.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

type Say = Callable[[int, str], str]
"""A number in words, by the CLDR rule set of that name."""

CARDINAL = "spellout-numbering"


class NumeralRules(NamedTuple):
    clock: str
    """A pattern for a time, with the groups `hour` and `minute`; and `half` if `hour_endings`."""
    say_clock: Callable[[Say, int, int, bool], str]
    """The words for an hour and its minutes, given whether "am" or "pm" follows them."""
    group_mark: str
    """A pattern for what groups thousands."""
    decimal_mark: str
    ordinal_suffix: str
    """A pattern for the "th" of "5th"."""
    money: str
    """A pattern for the currencies that are written out after a sum."""
    scale: str
    """A pattern for the "million" of "$5 million", which is said before the currency."""
    signs: Mapping[str, str]
    """The words for $, £, €, %, & and @, in the singular."""
    plural_ending: str
    """Of a currency."""
    minus: str
    point: str
    cents: str
    longest_whole_decimals: int
    """So many decimals are said as one number ("virgule vingt-cinq"), and more one by one."""
    ordinal_rules: str
    """The CLDR rule set for ordinals."""
    ordinal_rules_by_ending: Mapping[str, str] = {}
    """Other rule sets, for suffixes that end so: "1re" is feminine."""
    year_rules: str = CARDINAL
    """For the years from 1900 to 2099, except 2000 to 2009."""
    months_before_ordinals: Sequence[str] = ()
    """Months after which a day is an ordinal, however it is written: "May 5"."""
    hour_endings: Sequence[str] = ()
    """How the words end after which "am" or "pm" is a half of the day, unlike that of "I am"."""
    first_format: int = 2
    """Models of an older format were trained without this table, and so keep their digits."""
