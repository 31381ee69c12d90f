"""The shapes of dates, times, years and amounts, in folded text whose numbers are all digits."""

from collections.abc import Collection, Iterator

from sayso.masking.masks import Span
from sayso.masking.vocabulary import pattern

_DAY, _MONTH = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?:19|20)\d\d"
_SAID_YEAR = r"(?:19|20) ?(?:0 )?\d\d?(?<!\b\d{3})|19 0 \d"
_DAY_AND_MONTH = rf"(?:{_DAY}{{0}}{_MONTH}|{_MONTH}{{0}}{_DAY})"
_NTH = rf"(?:(?:[23]0[ -])?<ordinals>|{_DAY}<ordinal_endings>?)"
_HOUR = r"(?:[01]?\d|2[0-4])"
_SAID_TIME = rf"(?:0 )?{_HOUR}(?:[ .]?[0-5]\d| 0 \d)?"
# Without a mark or a pause in it, 1234 is too odd a time to be taken for one on a hint.
_HINTED_TIME = rf"(?!\d{{3}}[1-46-9]){_SAID_TIME}"
_CENTS = r"(?:(?:[.,]| <decimal_points> )\d\d?)?"
_SUM = rf"(?:[1-9]\d{{0,2}}(?:[ ,.']\d{{3}}){{1,2}}|[1-9]\d{{0,8}}){_CENTS}"
_SMALL_SUM = rf"(?:[1-9]\d{{0,2}}[ ,.']\d{{3}}|[1-9]\d{{0,4}}|[1-9]\d\d000){_CENTS}"
_BARE = {
    "year": rf"(?:{_SAID_YEAR})s?",
    "time": _SAID_TIME,
    "date": _DAY_AND_MONTH.format("[ .-]") + rf"(?:[ .-](?:19|20)? ?\d\d)?|{_SAID_YEAR}",
    "amount": _SMALL_SUM,
}

_EVIDENT = (
    rf"{_YEAR}-{_MONTH}-{_DAY}(?:[t ]\d\d:\d\d(?::\d\d(?:\.\d{{1,6}})?)?(?:[+-]\d\d:\d\d)?)?",
    rf"{_YEAR}/{_MONTH}/{_DAY}",
    *(_DAY_AND_MONTH.format(mark) + mark + _YEAR for mark in ("-", r"\.")),
    _DAY_AND_MONTH.format("/") + r"(?:/(?:19|20)?\d\d)?",
    rf"(?:{_DAY} )?\b<months>\.?,? (?:(?:<date_fillers> )?{_NTH},? )?(?:{_SAID_YEAR})",
    rf"(?:{_HOUR}[:h][0-5]\d-)?{_HOUR}(?::[0-5]\d){{1,2}}",
    rf"(?:{_HOUR}h(?:[0-5]\d)?-)?{_HOUR} ?<hour_marks> ?[0-5]\d",
    rf"(?<!\d ){_SAID_TIME} ?<after_time>\b",
    rf"[$€£¥] ?{_SUM}|(?<!\d ){_SUM} ?(?:[$€£¥]|<currencies>\b)",
    r"(?<!\d )[1-9]\d{0,2}[ ,.']?\d{3}[.,]\d\d(?! ?\d)",
)


def _series(shape: str) -> str:
    """One, or a few as in "2019 and 2020"."""
    return rf"(?:{shape})(?:(?:[-/]|, |,? <range_joiners> )(?:{shape})){{0,3}}(?! \d)"


_LIKELY = (
    r"(?<!\d )[1-9]\d{0,2}(?:[ ,.']\d\d0)?[ ,.']000(?! ?\d)",
    r"(?<!\d )" + _DAY_AND_MONTH.format(" (?:0 )?") + rf" {_YEAR}(?! \d)",
    rf"\b<before_year> (?:<possessives> )?{_series(_BARE['year'])}",
    rf"\b(?:<before_time>|<days>) {_series(_HINTED_TIME)}",
    rf"(?<!\d ){_HINTED_TIME} <days>\b",
    rf"(?<!\d ){_series(_SMALL_SUM)} <units>\b",
    rf"\b<before_amount> {_series(_SMALL_SUM)}",
    r"\b<range_openers> \d{1,4}0 <range_joiners> \d{1,4}0(?! \d)",
    rf"(?<!\d ){_YEAR}(?:[-/]|,? <range_joiners> |, ){_YEAR}(?! \d)",
    rf"(?<!\d ){_series(_NTH)} (?:<date_fillers> )?<months>\b(?: {_SAID_TIME}(?! \d))?",
    rf"\b<months> (?:{_NTH} {_SAID_TIME}(?! \d)|{_series(_NTH)})",
    rf"\b<months> {_NTH},? (?:{_SAID_YEAR}) {_SAID_TIME}(?! \d)",
    rf"\b<months> (?:{_SAID_YEAR}) {_SAID_TIME}(?! \d)",
    r"(?<!\d )[1-9]\d{0,2},\d{3}(?! ?\d)",
    r"(?<!\d )\d{1,3}[.,]\d\d(?! ?\d)",
    r"(?:\b<currencies>|[$€£]) (?:<range_joiners> )?\d\d(?! ?\d)",
)


def evident(line: str) -> Iterator[Span]:
    """What shows its kind by its own form, as "10:30" and "$1500" do."""
    return _found("|".join(_EVIDENT), line)


def likely(line: str, expected: Collection[str]) -> Iterator[Span]:
    """What the words around it make plain, as in "since 1984", or the kinds that were asked for."""
    for shape in (*_LIKELY, *(rf"(?<!\d ){_series(_BARE[kind])}" for kind in expected)):
        yield from _found(shape, line)


def _found(shapes: str, line: str) -> Iterator[Span]:
    # A longer string that merely holds such a shape, as 01.02.2003.45 does, is none of them.
    whole = pattern(rf"(?<!\d)(?<!\d[-./:,])(?:{shapes})(?![-./:,]?\d)")
    return (found.span() for found in whole.finditer(line))
