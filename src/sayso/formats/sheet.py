"""A table as rows of strings, whichever kind of file it came from."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Final

from sayso.errors import DataError
from sayso.formats.names import words_for

HEADER_WITHIN: Final = 30
"""Rows in which the header is looked for."""
FORMULA: Final = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r]")
"""What a spreadsheet would run. Apostrophes count too, so that guarding can be undone exactly."""
UNCOMPUTED: Final = "#UNCOMPUTED!"
"""Stands for a formula that was saved with no result."""
NOT_AVAILABLE: Final = "#N/A"
FAILED: Final = frozenset({UNCOMPUTED, NOT_AVAILABLE, *words_for("errors")})
"""The cells of formulas that gave no value."""

type Line = tuple[int, list[str]]
"""The number of a row's first line, and its cells."""
type HeaderTest = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Sheet:
    """A table without its blank rows. Every cell is a string. `rows` can be read again."""

    place: str
    rows: Iterable[Line]
    delimiter: str | None = None
    quotes_all: bool = False
    """Even the header is in quotes, so none was forgotten and none is a stray."""


def as_cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    return value.isoformat() if isinstance(value, date) else str(value)


def failed_formula(cell: str, column: str, place: str) -> DataError:
    """The error for one of the `FAILED` cells."""
    if cell == UNCOMPUTED:
        cause = "a formula that was saved with no result. Recalculate it in a spreadsheet and save"
    else:
        cause = f"the spreadsheet error {cell}. Mend the formula, or type the value"
    return DataError(f"the {column} cell holds {cause}.", place)
