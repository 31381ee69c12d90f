"""The `time` column of a table, as spreadsheets spell it."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import Any

from sayso.errors import DataError
from sayso.formats.checks import YEAR_ZERO
from sayso.lang import every
from sayso.lang.tables import TableWords
from sayso.utterance import DAY

_NUMERIC = re.compile(
    r"(\d{1,4})[/.-](\d\d?)[/.-](\d{4}|\d\d?)"
    r"(?:[ ,T]+(\d\d?)[:h](\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([AP]M)?)?",
    re.IGNORECASE,
)


def time_reader(cells: Iterable[tuple[str, str]]) -> Callable[[str], datetime | None] | None:
    """What reads the cells of a column, given each with its place; None if none has a date.

    The whole column shows whether days or months come first.
    """
    # The first cell of each kind: whether it reads day first, month first, and the same both ways.
    first: dict[tuple[bool, bool, bool], tuple[str, str]] = {}
    for cell, place in cells:
        by_day, by_month = _readings(cell.strip())
        first.setdefault((bool(by_day), bool(by_month), by_day == by_month), (cell, place))
    undated, either = first.get((False, False, True)), first.get((True, True, False))
    only_day, only_month = first.get((True, False, False)), first.get((False, True, False))
    if len(first) == bool(undated):
        return None
    if undated:
        raise _fault(*undated, "is no date and time")
    if only_day and only_month:
        raise _fault(*only_month, "has the month first, while other rows have the day first")
    if either and not (only_day or only_month):
        raise _fault(*either, "could have the day or the month first")
    return lambda cell: _readings(cell.strip())[bool(only_month)]


def _fault(cell: str, place: str, cause: str) -> DataError:
    advice = "Write times as 2025-03-22 09:30, or rename the column."
    return DataError(f"the time {cell[:40]!r} {cause}. {advice}", place)


@lru_cache(maxsize=16384)
def _readings(cell: str) -> tuple[datetime | None, datetime | None]:
    """The time if days come first, and if months do."""
    time: datetime | None
    if cell.startswith(YEAR_ZERO):
        return datetime.min, datetime.min
    if match := _NUMERIC.fullmatch(cell):
        first, second, third = map(int, match.group(1, 2, 3))
        if len(match[1]) == 4:
            time = _time(first, second, third, match)
            return time, time
        year = third + 2000 if len(match[3]) < 4 else third
        return _time(year, second, first, match), _time(year, first, second, match)
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", cell):  # A spreadsheet's count of days.
        seconds = round(float(cell.replace(",", ".")) * DAY)
        time = datetime(1899, 12, 30) + timedelta(seconds=seconds)
        return time, time
    try:
        time = datetime.fromisoformat(cell.upper().replace(" UTC", "Z"))
    except ValueError:
        named_month = len(cell) < 60 and re.search(r"[^\W\d]{3}", cell) and re.search(r"\d\d", cell)
        time = _spelled()(cell).date_obj if named_month else None
    return time, time


def _time(year: int, month: int, day: int, match: re.Match[str]) -> datetime | None:
    hour, minute, half = int(match[4] or 0), int(match[5] or 0), (match[7] or "").upper()
    if half:
        hour = hour % 12 + 12 * (half == "PM")
    try:
        seconds = timedelta(seconds=float((match[6] or "0").replace(",", ".")))
        return datetime(year, month, day, hour, minute) + seconds
    except ValueError, OverflowError:
        return None


@cache
def _spelled() -> Callable[[str], Any]:
    from dateparser.date import DateDataParser

    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(languages=list(every(TableWords)), settings=settings).get_date_data
