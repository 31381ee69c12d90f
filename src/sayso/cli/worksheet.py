"""Chosen rows in a form that people fill in and give back. No guess goes where a label would."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sayso.errors import DataError, OptionError
from sayso.formats import (
    REJECT,
    OutputKind,
    cell_of,
    check_output,
    output,
    read,
    to_row,
    write,
    write_csv,
    write_workbook,
)
from sayso.progress import quietly
from sayso.selection import Choice
from sayso.utterance import Utterance

_SUFFIXES = ".xlsx", ".csv", ".tsv", ".jsonl"
_PREDICTED, _SIMILAR = "predicted", "similar_rows"
_SHOWN = 3
_DECIMALS = 4


def _is_unfilled(path: Path) -> bool:
    try:
        with quietly():
            rows = read(path).rows
    except DataError:
        return False
    guessed = all({_PREDICTED, _SIMILAR} & row.extra.keys() for row in rows)
    return bool(rows) and guessed and not any(row.labelled for row in rows)


_SHEET = OutputKind("sheet to fill in", _is_unfilled, doubtful=True)


def check_worksheet(path: Path, inputs: Iterable[Path | None]) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise OptionError(f"{path}: the name must end in .xlsx, .csv, .tsv or .jsonl.")
    check_output(path, _SHEET, inputs)


def as_row(choice: Choice, method: str) -> dict[str, Any]:
    return to_row(_with_guess(choice, method))


def suggested(choice: Choice) -> str:
    return ", ".join(f"{intent} {chance:.0%}" for intent, chance in choice.suggestions[:_SHOWN])


def write_worksheet(
    choices: Sequence[Choice], method: str, path: Path, delimiters: Collection[str | None]
) -> None:
    """`delimiters` are those of the user's own tables, which show what their spreadsheet opens."""
    with output(path, _SHEET):
        _write(choices, method, path, delimiters)


def _write(
    choices: Sequence[Choice], method: str, path: Path, delimiters: Collection[str | None]
) -> None:
    suffix = path.suffix.lower()
    if suffix == ".jsonl":
        write([_with_guess(choice, method) for choice in choices], path)
        return
    # Every other key goes along, since the filled row takes the place of its twin.
    rows = [
        to_row(choice.row) | {"suggestions": suggested(choice), _SIMILAR: choice.weight}
        for choice in choices
    ]
    keys = (key for row in rows for key in row if key != _PREDICTED)
    header = list(dict.fromkeys(["text", "intent", "suggestions", _SIMILAR, *keys]))
    cells = ([cell_of(row.get(key)) for key in header] for row in rows)
    if suffix == ".xlsx":
        write_workbook(path, header, cells)
    else:
        usual = next((mark for mark in ";\t" if mark in delimiters), ",")
        write_csv(path, header, cells, "\t" if suffix == ".tsv" else usual)


def _with_guess(choice: Choice, method: str) -> Utterance:
    ranking = [
        {"intent": None if intent == REJECT else intent, "confidence": round(chance, _DECIMALS)}
        for intent, chance in choice.suggestions
    ]
    # With nothing to guess from there is no `intent`, as null would mean a reject.
    best = ranking[0] if ranking else {}
    guess = {**best, "ranking": ranking, "method": method, _SIMILAR: choice.weight}
    return replace(choice.row, extra={**choice.row.extra, _PREDICTED: guess})
