"""The cells of CSV and TSV files."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from sayso.errors import DataError
from sayso.formats.files import MAX_LINE
from sayso.formats.sheet import FORMULA, HEADER_WITHIN, HeaderTest, Line, Sheet

type Lines = Callable[[], Iterable[str]]
"""Gives the lines of a text, with their ends, from the first at every call."""

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_SNIFFED = 50  # lines that the separator is told from
_NAME = re.compile(rf'"[^"]*"|[^{_DELIMITERS}]+')


def csv_cells(text: str, place: str, is_header: HeaderTest | None = None) -> Sheet:
    return _table(lambda: io.StringIO(text, newline=""), place, is_header, list)


def streamed_cells(lines: Lines, place: str, is_header: HeaderTest) -> Sheet:
    """As `csv_cells`, but no row is kept: each pass over them reads the lines again."""
    return _table(lines, place, is_header, _Rows.checked)


def header_index(top: Sequence[str], is_header: HeaderTest) -> int | None:
    """Which of the first lines names the columns. A title may pass too, but has one cell."""
    split = enumerate(_NAME.findall(line[:100_000]) for line in top[:HEADER_WITHIN])
    found = [(len(names) == 1, index) for index, names in split if is_header(names)]
    return min(found)[1] if found else None


@dataclass(frozen=True)
class _Rows:
    lines: Lines
    place: str
    delimiter: str
    spaced: bool
    """The header has a space after each separator, so the rows do."""
    quotes_all: bool
    unquoted: bool = False

    def __iter__(self) -> Iterator[Line]:
        reader = csv.reader(
            self.lines(),
            delimiter=self.delimiter,
            skipinitialspace=self.spaced,
            quoting=csv.QUOTE_NONE if self.unquoted else csv.QUOTE_MINIMAL,
            strict=True,  # or a quote that is never closed would swallow the rows below it
        )
        number = 1
        try:
            for cells in reader:
                if reader.line_num > number and not self.quotes_all:
                    self._check_spanning(cells, number, reader.line_num)
                if "".join(cells).strip():
                    yield (
                        number,
                        [c[1:] if c[:1] == "'" and FORMULA.match(c, 1) else c for c in cells],
                    )
                number = reader.line_num + 1
        except csv.Error as error:
            raise DataError(
                f"a cell has a stray quote or is too long ({error}). "
                'Put the whole cell in quotes and double those inside it: "say ""yes""".',
                f"{self.place}:{number}",
            ) from None

    def checked(self) -> Iterable[Line]:
        deque(self, 0)
        return self

    def _check_spanning(self, cells: list[str], first: int, last: int) -> None:
        if any(self._holds_rows(cell, len(cells)) for cell in cells):
            raise DataError(
                f"a stray quote opens a cell here, and one on line {last} closes it, so the rows "
                'between would be lost. Put such a cell in quotes and double those inside: "7""". '
                "If it is meant to span these lines, put the header's names in quotes.",
                f"{self.place}:{first}",
            )

    def _holds_rows(self, cell: str, width: int) -> bool:
        """Whether a cell's lines have the separators of rows, rather than those of prose."""
        *lines, last = cell.splitlines() or [""]
        lines = [line for line in lines if line.strip()]
        if not lines or cell.lstrip().startswith(("[", "{")):
            return False
        if self.delimiter == "\t":
            return "\t" in cell
        if len(lines) > 1 and all(line.endswith(self.delimiter) for line in lines):
            return True
        # Prose has a space after its commas, or else three digits.
        after = " " if self.spaced else r"(?!\s|$|\d{3}\b)"
        bare = re.findall(re.escape(self.delimiter) + after, "\n".join([*lines, last]))
        return 2 * len(bare) >= len(lines) * max(width - 1, 1)


def _table(
    lines: Lines,
    place: str,
    is_header: HeaderTest | None,
    gather: Callable[[_Rows], Iterable[Line]],
) -> Sheet:
    """`gather` goes through all the rows, as the last one may show how quotes are meant."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    filled = (line.rstrip("\r\n") for line in lines() if line.strip(_DELIMITERS + " \r\n"))
    top = [line[:100_000] for line in islice(filled, _SNIFFED)]
    start = header_index(top, is_header) if is_header else None
    header = "" if start is None else top[start]
    # Only what parts the header can part the rows: under a single name, commas are the text's.
    possible = [sign for sign in _DELIMITERS if sign in (header or _DELIMITERS)]
    delimiter = _delimiter(top[start:], possible or [_NO_DELIMITER])
    quotes_all = header.startswith('"')
    rows = _Rows(lines, place, delimiter, f"{delimiter} " in header, quotes_all)
    try:
        return Sheet(place, gather(rows), delimiter, quotes_all)
    except DataError:
        if delimiter != "\t":
            raise
        # Most programs write TSV with no quoting, so a quote in it is only a character.
        return Sheet(place, gather(replace(rows, unquoted=True)), delimiter)


def _delimiter(lines: Sequence[str], possible: list[str]) -> str:
    from clevercsv import Detector

    dialect = Detector().detect("\n".join(line[:1000] for line in lines), delimiters=possible)
    return (dialect and dialect.delimiter) or possible[0]
