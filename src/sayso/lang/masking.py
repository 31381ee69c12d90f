"""The words that tell a caller's secret from a date, a time or an amount."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MaskingWords:
    """Each field is a regular expression over words in lower case and without accents.

    The tables of all languages are used together, because callers mix languages. A language
    without one still has its numbers masked, and more of its dates and times with them.
    """

    homographs: str
    """Words of this language that would pass for a number, as "cents" is one in French."""
    secrets: str
    """Names of a secret number. Near one, even three digits are masked."""
    labels: str
    """Vaguer names of a number, which count only right before it: "the code is"."""
    holders: str
    """What has a number, so that "the card ending in 2019" gives no year."""
    copulas: str
    """What may stand between a name and its number."""
    possessives: str
    """As in "10:30 is my PIN"."""
    links: str
    """Said between the groups of one number."""
    prepositions: str
    """These lead to another number more often than they are a misheard digit."""
    range_openers: str
    range_joiners: str
    before_year: str
    before_time: str
    before_amount: str
    after_time: str
    """Words that make any hour a time: "pm"."""
    hour_marks: str
    """What stands between an hour and its minutes, besides a colon."""
    days: str
    """Words for a day or a part of one, beside which "ten thirty" is a time."""
    currencies: str
    units: str
    """What an amount may count, besides money: "15-18 days"."""
    decimal_points: str
    ordinals: str
    """The days of a month that are said in words."""
    ordinal_endings: str
    date_fillers: str
    """Words within a date: "the third of May"."""
    year_names: str
    """This and the next three are looked for in the names of states and slots."""
    time_names: str
    date_names: str
    amount_names: str
    asking: str
    """How the name of a state that asks for a slot begins."""
    births: str
    """Words that announce a date of birth."""
    anniversaries: str
    """Words that announce one only if the date has a year."""
    at_signs: str
    dots: str
    address_marks: str
    """The other signs of an e-mail address, as they are said."""
    before_address: str
    """Words that come before a spoken e-mail address, and are no part of it."""
    domains: str
    """Last parts of an address that are not two letters long."""
    providers: str
    """These end an address even with no dot."""
    date_formats: tuple[str, ...]
    """How a date is said, with {day} from 4 to 20, {month} and {year}, for stand-ins."""
