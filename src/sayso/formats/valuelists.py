"""A concept's values and their synonyms, from a table."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sayso.errors import DataError
from sayso.formats.cells import read_cells
from sayso.formats.names import find, fold, words_for
from sayso.formats.sheet import FAILED, Line, failed_formula

_HEADER_WITHIN = 5
_SYNONYMS = re.compile(rf"({'|'.join(words_for('synonyms'))})\w{{0,4}}")
_NUMBERING = ("", "id", "index", "key")
_SEPARATOR = re.compile(r"[;|\n]|,(?!\d)")
_MARKDOWN_RULE = re.compile(r"[\s:|]*---[\s:|-]*")


class Entry(NamedTuple):
    value: str
    synonyms: Sequence[str]
    place: str


def read_entries(path: Path, concept: str) -> Iterator[Entry]:
    """A value a row, then its synonyms, unless a header says which column is which."""
    for entry in _entries(path, concept):
        for column, cells in ("value", [entry.value]), ("synonyms", entry.synonyms):
            if failed := FAILED.intersection(cells):
                raise failed_formula(min(failed), column, entry.place)
        yield entry


def _entries(path: Path, concept: str) -> Iterator[Entry]:
    names = (*words_for("value"), concept, *words_for("name"))
    for sheet in read_cells(path, partial(_is_header, names, wide=True)):
        rows = _without_markdown(sheet.rows)
        top = enumerate(rows[:_HEADER_WITHIN])
        headers = [n for n, (_, cells) in top if _is_header(names, cells, wide=n > 0)]
        if headers:
            start = next((n for n in headers if sum(map(bool, rows[n][1])) > 1), headers[0])
            yield from _under_header(rows[start:], names, sheet.place)
            continue
        for line, cells in rows:
            value, *synonyms = _split(cells)
            yield Entry(value, synonyms, f"{sheet.place}:{line}")


def _split(cells: list[str]) -> list[str]:
    """A list whose first rows have no synonyms gives its separator away only later."""
    return re.split("[;\t|]", cells[0]) if len(cells) == 1 else cells


def _is_header(names: Sequence[str], cells: list[str], wide: bool) -> bool:
    """A `wide` header needs two telling names, as one below the first row could be a value."""
    folded = [fold(cell[:200]) for cell in cells]
    if len(cells) > 1 and any(name.startswith("synonym") for name in folded):
        return True
    value = find(folded, names)
    if value is None:
        return False
    if value and folded[0] in _NUMBERING:
        return True
    return any(map(_SYNONYMS.fullmatch, folded)) or (value == 0 and not wide)


def _without_markdown(rows: Iterable[Line]) -> list[Line]:
    """What is inside the code fences, if there are any, without the rule under a header."""
    kept: tuple[list[Line], list[Line]] = [], []
    fenced = False
    for line, cells in rows:
        if cells[0].lstrip().startswith(("```", "~~~")):
            fenced = not fenced
        elif not _MARKDOWN_RULE.fullmatch("".join(cells)):
            kept[fenced].append((line, cells))
    return kept[True] or kept[False]


def _under_header(rows: list[Line], names: Sequence[str], file: str) -> Iterator[Entry]:
    (line, header), *body = rows
    value, synonyms = _columns(header, names, f"{file}:{line}")
    last = max((n for n, name in enumerate(header) if name.strip()), default=0)
    for line, cells in body:
        if cells == header:
            continue
        place = f"{file}:{line}"
        cells = [*(cells if value else _split(cells)), *[""] * len(header)]
        said = [cells[n] for n in synonyms]
        if len(said) == 1:
            said = _SEPARATOR.split(said[0])
        beyond = cells[last + 1 :]
        if "".join(beyond).strip() and last != max(synonyms, default=value):
            cause = "the row has more cells than the header. Put quotes around its synonyms."
            raise DataError(cause, place)
        yield Entry(cells[value], [*said, *beyond], place)


def _columns(header: list[str], names: Sequence[str], place: str) -> tuple[int, list[int]]:
    """The column of the values, and those of their synonyms."""
    folded = [fold(name[:200]) for name in header]
    synonyms = [
        n
        for n, name in enumerate(folded)
        if name.startswith("synonym") or (_SYNONYMS.fullmatch(name) and find([name], names) is None)
    ]
    others = [n for n, name in enumerate(folded) if n not in synonyms and name not in _NUMBERING]
    value = find(folded, names)
    if value is None and len(others) != 1:
        raise DataError("it is not clear which column holds the values. Name it `value`.", place)
    value = others[0] if value is None else value
    if unused := [f"`{header[n].strip()[:40]}`" for n in others if n != value]:
        logging.getLogger("sayso").warning(
            "%s: left out the columns %s. Name a column `synonyms` to have it read.",
            *(place, ", ".join(unused)),
        )
    return value, synonyms
