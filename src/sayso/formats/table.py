"""Rows from the cells of a table, and back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from sayso.corpus import Corpus
from sayso.errors import DataError
from sayso.formats import checks, markup
from sayso.formats.cells import write_csv
from sayso.formats.descriptions import DESCRIPTION, description_rows, is_description
from sayso.formats.draft import Draft
from sayso.formats.files import PathLike
from sayso.formats.jsontext import dumps, loads
from sayso.formats.layout import (
    Layout,
    column_keys,
    find_layout,
    header_test,
    listing,
    no_text_column,
    note_missed_labels,
)
from sayso.formats.names import (
    fold,
    means_reject,
    words_for,
)
from sayso.formats.notes import Notes
from sayso.formats.rows import HEARD_KEYS, KEYS, REJECT, to_row, to_utterance
from sayso.formats.sheet import FAILED, NOT_AVAILABLE, UNCOMPUTED, Line, Sheet, failed_formula
from sayso.formats.shifts import ADVICE, ShiftDetector
from sayso.formats.times import time_reader
from sayso.utterance import Utterance

_LISTS = ("markers", "feedback", "slot_feedback", "nbest", "allowed_intents", "caller_values")
_TOTALS = words_for("total")
_MISSING = frozenset({"#n/a", "n/a", "nan", "-", "?", "\\n"})


def read_sheets(sheets: Sequence[Sheet], draft: Draft) -> Iterator[Utterance]:
    layouts = [(sheet, find_layout(sheet, draft)) for sheet in sheets if any(sheet.rows)]
    if layouts and not any(layout for _, layout in layouts):
        raise no_text_column(layouts[0][0], draft)
    for sheet, layout in layouts:
        if layout:
            draft.delimiters.add(sheet.delimiter)
            body = partial(_body, sheet, layout)
            note_missed_labels(sheet.place, layout.header, layout.keys, body(Notes()), draft)
            yield from _read_body(sheet, layout.keys, body, draft)
        else:
            draft.notes.add("left out a sheet with no text column", sheet.place)


def read_frame(header: list[str], sheet: Sheet, draft: Draft) -> Iterator[Utterance]:
    """A data frame names its columns itself, and each of its rows is one, even if blank."""
    if not header_test(draft)(header):
        raise DataError(
            f"no column is named text, utterance or sentence; the columns are {listing(header)}. "
            'Rename one, as in frame.rename(columns={"words": "text"}).',
            sheet.place,
        )
    with checks.at(sheet.place):
        keys = column_keys(header, draft)
    note_missed_labels(sheet.place, header, keys, sheet.rows, draft)
    return _read_body(sheet, keys, lambda _: sheet.rows, draft)


def _body(sheet: Sheet, layout: Layout, notes: Notes) -> Iterator[Line]:
    """The rows under the header, without its repeats and a footer."""
    last = None
    for line in islice(sheet.rows, layout.skipped, None):
        if [cell.strip() for cell in line[1]] != layout.header:
            if last:
                yield last
            last = line
    if last and _is_footer(dict(zip(layout.keys, last[1], strict=False))):
        notes.add("left out a last row that is no utterance", f"{sheet.place}:{last[0]}")
    elif last:
        yield last


def _filled(file: str, lines: Iterable[Line], column: int) -> Iterator[tuple[str, str]]:
    """Each cell of a column that is not blank, with its place."""
    for number, cells in lines:
        if column < len(cells) and cells[column].strip() and cells[column] not in FAILED:
            yield cells[column], f"{file}:{number}"


def _read_body(
    sheet: Sheet, keys: list[str], body: Callable[[Notes], Iterable[Line]], draft: Draft
) -> Iterator[Utterance]:
    """`body` gives the rows at every call. Times and shifted cells each take a pass."""
    file, read_time, shifts = sheet.place, None, None
    may_slip = sheet.delimiter and not sheet.quotes_all
    if may_slip and "text" in keys[:-1]:
        intent = keys.index("intent") if "intent" in keys else None
        shifts = ShiftDetector(body(Notes()), keys.index("text"), intent)
    if "time" in keys:
        column = keys.index("time")
        read_time = time_reader(_filled(file, body(Notes()), column))
        if read_time is None and any(_filled(file, body(Notes()), column)):
            draft.notes.add("`time` holds no dates, so it passes through as `other_time`", file)
            keys = ["other_time" if key == "time" else key for key in keys]
    for number, line in body(draft.notes):
        place = f"{file}:{number}"
        if len(line) > len(keys) and "".join(line[len(keys) :]).strip():
            cause = f"the row has {len(line)} cells and the header {len(keys)}."
            raise DataError(f"{cause} {ADVICE}", place)
        if shifts and shifts.has_shifted(line):
            rest = line[keys.index("text") + 1][:60]
            cause = f"the cells seem to have shifted: {rest!r} reads as the rest of the text."
            raise DataError(
                f"{cause} {ADVICE} If it is not, put quotes around the header's names.", place
            )
        row: dict[str, Any] = {k: cell for k, cell in zip(keys, line, strict=False) if cell.strip()}
        if not FAILED.isdisjoint(line):
            row = _without_failed(row, place, draft.notes)
            if row.keys().isdisjoint((*KEYS, "asr")):
                continue  # A formula was filled down past the last row.
        if DESCRIPTION in keys and _describes(row):
            draft.describe(row["intent"], row.get(DESCRIPTION), place)
            continue
        if "text" not in keys and row.keys().isdisjoint(HEARD_KEYS) and DESCRIPTION in row:
            raise DataError("the row has a description, but no intent and no text.", place)
        if may_slip and "\n" in row.get("text", ""):
            draft.notes.add("read the lines between two quotes as one text", place)
        if read_time and "time" in row:
            row["time"] = read_time(row["time"])
        try:
            _interpret(row, place, draft)
        except DataError as error:
            raise DataError(error.cause, place) from None
        yield to_utterance(row, place)


def _describes(row: dict[str, str]) -> bool:
    """An intent with no text is a name to learn, unless the row is a turn in which none spoke."""
    if "intent" not in row or not is_description({DESCRIPTION: "", **row}):
        return False
    is_bare = row.keys().isdisjoint(set(KEYS) - {"intent"})
    return DESCRIPTION in row or (is_bare and not means_reject(row["intent"]))


def _without_failed(row: dict[str, str], place: str, notes: Notes) -> dict[str, str]:
    """A failed formula is a fault under a key that is read. #N/A is a blank, except as a text."""
    kept = {}
    for key, cell in row.items():
        if cell not in FAILED or (key, cell) == ("intent", NOT_AVAILABLE):
            kept[key] = cell
        elif key == "text" or (key in (*KEYS, "asr") and cell != NOT_AVAILABLE):
            raise failed_formula(cell, f"`{key}`", place)
        elif cell == UNCOMPUTED:
            notes.add(f"left out a formula with no result, under `{key}`", place)
        elif key not in (*KEYS, "asr"):
            kept[key] = cell
    return kept


def _is_footer(row: dict[str, str]) -> bool:
    """A sum under the table, or the end of a Markdown block."""
    row = {key: "" if cell in FAILED else cell for key, cell in row.items()}
    first = next((cell.strip() for cell in row.values() if cell.strip()), "")
    alone = not (row.get("text", "").strip() and row.get("intent", "").strip())
    return first == "```" or (alone and len(row) > 1 and fold(first) in _TOTALS)


def _interpret(row: dict[str, Any], place: str, draft: Draft) -> None:
    """Turn a row's cells into the values that JSON would have."""
    written = row.get("text", "")
    has_output = row.get("asr", "").lstrip().startswith(("{", "["))
    for key, cell in row.items():
        if key == "time":
            continue
        row[key] = cell = cell.strip()
        if key in _LISTS or (key == "slots" and cell.replace(" ", "")[:2] in ("[{", "[]")):
            row[key] = _json_cell(key, cell)
        elif key not in KEYS and cell[0] in "[{":
            with suppress(DataError):
                row[key] = loads(cell)
    if isinstance(row.get("slots"), str):
        _read_markup(row)
    elif written and (row.get("slots") or row.get("markers")):
        row["text"] = written  # Offsets count its spaces.
    elif "slots" not in row and markup.RASA.search(written):
        draft.notes.add("kept markup in the text as words; it counts in a `slots` column", place)
    if "nbest" not in row and not has_output:
        row.setdefault("text", "")
    if row.get("turn", "").lower() in _MISSING:
        del row["turn"]
    if "asr_confidence" in row:
        row["asr_confidence"] = _chance(row["asr_confidence"])
    label = row.pop("intent", None)
    if label and label[0] == "'" and _is_special(label.lstrip("'")):
        row["intent"] = label[1:]
    elif label and label.lower() in _MISSING:
        draft.notes.add(f"read the label `{label}` as unknown", place)
    elif label:
        row["intent"] = draft.intent(label, place)


def _chance(cell: str) -> float | str | None:
    """0.85, 0,85 or 85%. Anything else stays as it is, for the row's check to name it."""
    if cell.lower() in _MISSING:
        return None
    try:
        number = float(cell.removesuffix("%").replace(",", "."))
    except ValueError:
        return cell
    return number / 100 if cell.endswith("%") else number


def _is_special(label: str) -> bool:
    return means_reject(label) or label.lower() in _MISSING


def _json_cell(key: str, cell: str) -> Any:
    try:
        return loads(cell)
    except DataError as error:
        raise DataError(f"the `{key}` cell must be a JSON list, but is {error.cause}") from None


def _read_markup(row: dict[str, Any]) -> None:
    found = markup.any_markup(checks.text(row["slots"], "slots"))
    if found["text"].split() != row.get("text", found["text"]).split():
        raise DataError(
            'the `slots` cell must be a JSON list such as [{"name": "to", "value": "Lyon"}], '
            "or the same text with markup, as in: a ticket to [Lyon](to)."
        )
    row |= found


def table_losses(corpus: Corpus, notes: Notes) -> None:
    if corpus.concepts:
        names = ", ".join(concept.name for concept in corpus.concepts[:8])
        notes.add(f"a table cannot hold concepts, so {len(corpus.concepts)} are left out: {names}")
    if corpus.language:
        notes.add(f"a table cannot hold the declared language ({corpus.language})")
    for row in corpus:
        if not row.text.strip() and to_row(row).keys() == {"text"}:
            notes.add("left out an empty row, which a table cannot hold", row.place)
        if corpus.descriptions and row.intent and not row.text.strip() and len(to_row(row)) == 2:
            notes.add("a row with an intent and no text now only names that intent", row.place)
        if any(not isinstance(v, str | list | dict) or v == "" for v in row.extra.values()):
            notes.add("numbers, booleans and nulls under extra keys become text", row.place)


def write_table(corpus: Corpus, path: PathLike, delimiter: str) -> None:
    rows = [*map(to_row, corpus), *description_rows(corpus.descriptions)]
    used = dict.fromkeys(key for row in rows for key in row)
    header = list(dict.fromkeys(["text", "intent", *(key for key in KEYS if key in used), *used]))
    write_csv(path, header, ([_cell(key, row) for key in header] for row in rows), delimiter)


def _cell(key: str, row: dict[str, Any]) -> object:
    if key not in row:
        return ""
    value = row[key]
    if key == "intent":
        return REJECT if value is None else "'" + value if _is_special(value.lstrip("'")) else value
    return cell_of(value)


def cell_of(value: object) -> object:
    """A row's value as a table holds it."""
    return dumps(value) if isinstance(value, dict | list | tuple | bool) else value
