"""The `time` column of a table, as spreadsheets spell it."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from sayso.errors import DataError

_NUMERIC = re.compile(
    r"(\d{1,4})[/.-](\d\d?)[/.-](\d{4}|\d\d?)"
    r"(?:[ ,T]+(\d\d?)[:h](\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([AP]M)?)?",
    re.IGNORECASE,
)


def read_times(cells: Mapping[str, str]) -> dict[str, datetime] | None:
    """The time of each cell, given with a place that holds it; None if no cell has a date.

    The whole column shows whether days or months come first.
    """
    readings = {cell: _readings(cell.strip()) for cell in cells}
    if not any(any(pair) for pair in readings.values()):
        return None
    for cell, pair in readings.items():
        if not any(pair):
            raise _fault(cell, "is no date and time", cells)
    day_first, month_first = (
        {cell: time for cell, pair in readings.items() if (time := pair[order])} for order in (0, 1)
    )
    whole = [times for times in (day_first, month_first) if len(times) == len(cells)]
    if not whole:
        odd = next(cell for cell in cells if cell not in day_first)
        raise _fault(odd, "has the month first, while other rows have the day first", cells)
    for cell in cells:
        if whole[0][cell] != whole[-1][cell]:
            raise _fault(cell, "could have the day or the month first", cells)
    return whole[0]


def _fault(cell: str, cause: str, places: Mapping[str, str]) -> DataError:
    advice = "Write times as 2025-03-22 09:30, or rename the column."
    return DataError(f"the time {cell[:40]!r} {cause}. {advice}", places[cell])


def _readings(cell: str) -> tuple[datetime | None, datetime | None]:
    """The time if days come first, and if months do."""
    time: datetime | None
    if match := _NUMERIC.fullmatch(cell):
        first, second, third = map(int, match.group(1, 2, 3))
        if len(match[1]) == 4:
            time = _time(first, second, third, match)
            return time, time
        year = third + 2000 if third < 100 else third
        return _time(year, second, first, match), _time(year, first, second, match)
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", cell):  # A spreadsheet's count of days.
        seconds = round(float(cell.replace(",", ".")) * 86_400)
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
    except (ValueError, OverflowError):
        return None


@cache
def _spelled() -> Callable[[str], Any]:
    from dateparser.date import DateDataParser

    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(languages=["en", "fr"], settings=settings).get_date_data
