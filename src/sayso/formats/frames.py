"""Rows held in Python: in lists, or in pandas' and NumPy's containers, told by their methods."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from sayso.corpus import Corpus
from sayso.errors import DataError
from sayso.formats import checks
from sayso.formats.descriptions import DESCRIPTION, PRIORITY, is_description
from sayso.formats.draft import Draft
from sayso.formats.intent_names import with_one_spelling
from sayso.formats.jsontext import dumps
from sayso.formats.rows import to_utterance
from sayso.formats.sheet import Sheet, as_cell
from sayso.formats.table import read_frame
from sayso.utterance import Utterance


def to_corpus(items: Iterable[Any], intents: Collection[str] | None = None) -> Corpus:
    """Texts and rows, a data frame of rows, or a series or array of texts, all checked.

    `intents` is as for `read`, but by default the labels stay as they are written.
    """
    draft = Draft(intents=intents)
    if isinstance(items, Corpus):
        if not intents:  # Whoever made it has chosen its spellings.
            return items
        corpus = replace(items, rows=with_one_spelling(items, intents, draft.notes))
    elif is_frame(items):
        corpus = draft.corpus(_from_frame(items, draft))
    else:
        corpus = draft.corpus(_from_items(as_list(items), draft))
    draft.notes.warn()
    return corpus


def _from_items(items: Iterable[Any], draft: Draft) -> Iterable[Utterance]:
    for number, item in enumerate(items, 1):
        if is_description(item) and item.get("intent"):
            words = item.get(DESCRIPTION, "")
            draft.describe(item["intent"], words, f"row {number}", item.get(PRIORITY))
        else:
            yield to_utterance(item, f"row {number}")


def is_frame(items: object) -> bool:
    return hasattr(items, "columns") and hasattr(items, "iloc")


def as_list(items: Any) -> list[Any]:
    """In a series or an array, a missing text is an empty one, as a blank cell is."""
    if hasattr(items, "isna"):
        return _present(items)
    if not hasattr(items, "ndim"):
        return list(items)
    if items.ndim == 0 or items.size != len(items):
        raise DataError(f"an array must hold one text a row, but its shape is {items.shape}.")
    return ["" if _is_missing(item) else item for item in items.ravel().tolist()]


def _is_missing(item: object) -> bool:
    # pandas' NA refuses to be compared.
    is_nan = isinstance(item, float) and item != item
    return item is None or is_nan or type(item).__name__ in ("NAType", "NaTType")


def _present(series: Any) -> list[Any]:
    pairs = zip(series.tolist(), series.isna().tolist(), strict=True)
    return ["" if missing else value for value, missing in pairs]


def _from_frame(frame: Any, draft: Draft) -> Iterable[Utterance]:
    """Through the cells that its CSV file would have, so that both give the same rows."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named) if named else frame
    header = [str(name).strip() for name in frame.columns]
    columns = [_cells(frame.iloc[:, index], name) for index, name in enumerate(header)]
    lines = [(number, list(cells)) for number, cells in enumerate(zip(*columns, strict=True), 1)]
    return read_frame(header, Sheet("the frame", lines), draft) if lines else ()


def _cells(series: Any, name: str) -> list[str]:
    cells = []
    for number, value in enumerate(_present(series), 1):
        if type(value) is not str:
            with checks.at(f"the frame:{number}"):
                value = _plain(value, name)
                value = dumps(value) if isinstance(value, dict | list) else as_cell(value)
        cells.append(value)
    return cells


def _plain(value: Any, key: str, depth: int = 0) -> Any:
    """Parquet gives lists as arrays, and fills the keys that an object lacks with nulls."""
    if depth > checks.MAX_DEPTH:
        raise DataError(f"`{key}` is nested more than {checks.MAX_DEPTH} levels deep.")
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {name: _plain(item, key, depth + 1) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, key, depth + 1) for item in value]
    if _is_missing(value):
        return None
    return value.isoformat() if isinstance(value, date) else value
