"""The cells of workbooks."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Final
from xml.etree import ElementTree
from zipfile import ZipFile

from sayso.errors import DataError
from sayso.formats.archives import ZIP, unzipped
from sayso.formats.sheet import UNCOMPUTED, Line, Sheet, as_cell

MAX_CELLS: Final = 20_000_000
"""The area of a sheet, from its first cell to its last."""
OLD_WORKBOOK: Final = b"\xd0\xcf\x11\xe0"

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br=["\']([A-Z]+)([0-9]{1,9})["\'][^<>]*(?<!/)>')
_FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[\s/>]")
_REFERENCE = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,8})")


def workbook_cells(data: bytes, place: str) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    uncomputed = {}
    try:
        if data.startswith(ZIP):
            with unzipped(data, place) as archive:
                _check_area(archive, place)
                uncomputed = _uncomputed(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        return [
            Sheet(
                f"{place}[{name}]" if names[1:] else place,
                _rows(book, name, uncomputed.get(name, ())),
            )
            for name in names
        ]
    except (CalamineError, ElementTree.ParseError, KeyError) as error:
        raise DataError(f"the workbook is damaged or has a password ({error}).", place) from None


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _check_area(archive: ZipFile, place: str) -> None:
    """One stray cell far down and to the right would have the library fill all memory."""
    for name in archive.namelist():
        height, columns = 0, {b"A"}
        for cell in _FILLED_CELL.finditer(archive.read(name)):
            columns.add(cell[1])
            height = max(height, int(cell[2]))
        last = max(columns, key=lambda letters: (len(letters), letters))[:8]
        if height * _column_number(last) > MAX_CELLS:
            raise DataError(
                f"a sheet reaches {last.decode()}{height}, past the limit of {MAX_CELLS:,} "
                "cells. Delete the stray cells, or save it as CSV.",
                place,
            )


def _uncomputed(archive: ZipFile) -> dict[str, list[tuple[int, int]]]:
    """By sheet, the row and column of each formula with no result. Calamine reads it as blank."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    # XlsxWriter stores 0 for every formula, and asks for them to be computed on loading.
    is_stale = any(e.get("fullCalcOnLoad") in ("1", "true") for e in book.iterfind("{*}calcPr"))
    found = {}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        part = "xl/" + targets.get(link, "").lstrip("/").removeprefix("xl/")
        if part in archive.namelist() and _FORMULA_TAG.search(xml := archive.read(part)):
            found[sheet.get("name", "")] = list(_without_result(xml, is_stale))
    return found


def _without_result(xml: bytes, is_stale: bool) -> Iterator[tuple[int, int]]:
    for _, row in ElementTree.iterparse(io.BytesIO(xml)):
        if row.tag.rpartition("}")[2] != "row":
            continue
        for cell in row.iterfind("{*}c[{*}f]"):
            result = cell.findtext("{*}v")
            is_missing = result is None or (not result and cell.get("t") != "str")
            reference = _REFERENCE.fullmatch(cell.get("r", ""))
            if reference and (is_missing or (is_stale and result == "0")):
                yield int(reference[2]) - 1, _column_number(reference[1].encode()) - 1
        row.clear()


def _rows(book: Any, name: str, uncomputed: Iterable[tuple[int, int]]) -> list[Line]:
    from python_calamine import CellError, MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # OpenDocument does not tell.
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    grid = [
        [value.value if isinstance(value, CellError) else as_cell(value) for value in row]
        for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
    ]
    for down, across in uncomputed:
        grid += [[] for _ in range(down + 1 - len(grid))]
        grid[down] += [""] * (across + 1 - len(grid[down]))
        grid[down][across] = UNCOMPUTED
    for (top, left), (bottom, _) in merged:
        # A label merged over several rows belongs to each that has something else.
        for row in islice(grid, top + 1, bottom + 1):
            if left < len(row) and any(row):
                row[left] = grid[top][left]
    return [(number, row) for number, row in enumerate(grid, 1) if "".join(row).strip()]
