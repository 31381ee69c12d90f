"""The cells of CSV files and workbooks, and CSV that a spreadsheet can open safely."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from sayso.errors import DataError
from sayso.formats.archives import ZIP
from sayso.formats.delimited import csv_cells
from sayso.formats.files import PathLike, decode, opened, place_of, read_all, replacing
from sayso.formats.sheet import FORMULA, HeaderTest, Sheet
from sayso.formats.workbooks import OLD_WORKBOOK, workbook_cells

_WIDEST = 500  # pixels of a column


def read_cells(path: PathLike, is_header: HeaderTest | None = None) -> list[Sheet]:
    """The visible sheets of a workbook, or the one table of a CSV or TSV file.

    `is_header` recognises the header row, which narrows down the separator.
    """
    place = place_of(path)
    with opened(path) as source:
        data = read_all(source, place)
    if data.startswith((ZIP, OLD_WORKBOOK)):
        return workbook_cells(data, place)
    return [csv_cells(decode(data, place), place, is_header)]


def guard(value: object) -> str:
    """A cell that no spreadsheet takes for a formula. Numbers are left as numbers."""
    if isinstance(value, str):
        return "'" + value if FORMULA.match(value) else value
    return "" if value is None else str(value)


def write_csv(
    path: PathLike, header: Sequence[str], rows: Iterable[Iterable[object]], delimiter: str = ","
) -> None:
    """Write a table atomically. `read_cells` gives the same strings back.

    Excel needs a byte order mark to show accents, so there is one unless all is ASCII. It splits
    a .csv at tabs only if that is in UTF-16.
    """
    out = io.StringIO()
    table = [list(map(guard, row)) for row in (header, *rows)]
    # Quotes around every cell tell a reader that those around a line break are no strays.
    has_breaks = any("\n" in cell or "\r" in cell for row in table for cell in row)
    csv.writer(
        out, delimiter=delimiter, quoting=csv.QUOTE_ALL if has_breaks else csv.QUOTE_MINIMAL
    ).writerows(table)
    text = out.getvalue()
    encoding = "ascii" if text.isascii() else "utf-8-sig"
    if delimiter == "\t" and Path(path).suffix.lower() == ".csv":
        encoding = "utf-16"
    with replacing(path) as temporary:
        temporary.write_bytes(text.encode(encoding))


def write_workbook(path: PathLike, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Write an xlsx file atomically. Every cell is text, so no id loses a zero or a digit."""
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        sheet, text = book.add_worksheet(), book.add_format({"num_format": "@"})
        sheet.set_column(0, len(header) - 1, None, text)
        for line, row in enumerate([header, *rows]):
            for column, value in enumerate(row):
                if value is not None and sheet.write_string(line, column, str(value)):
                    raise DataError(
                        f"`{header[column]}` does not fit in a workbook, which holds 32,767 "
                        "characters a cell and 1,048,576 rows. Write a .jsonl file.",
                        f"{path}:{line + 1}",
                    )
        sheet.freeze_panes(1, 0)
        sheet.autofit(_WIDEST)
    with replacing(path) as temporary:
        temporary.write_bytes(data.getvalue())
