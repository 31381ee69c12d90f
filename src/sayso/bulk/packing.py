"""Models and rows in the form in which they travel to another process."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sayso.model import Model, load
from sayso.utterance import Utterance

type Columns = dict[str, list[Any]]

_UNSEEN = {
    "intent",
    "slots",
    "markers",
    "feedback",
    "slot_feedback",
    "transcript",
    "extra",
    "place",
}
_SEEN = [field.name for field in fields(Utterance) if field.name not in _UNSEEN]


def pack_model(model: Model) -> bytes:
    """The bytes of its file, which name the encoder without holding it."""
    with TemporaryDirectory() as folder:
        model.save(path := Path(folder, "model"))
        return path.read_bytes()


def unpack_model(data: bytes) -> Model:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "model")).write_bytes(data)
        return load(path)


def pack_rows(rows: Sequence[Utterance]) -> Columns:
    """What parsing sees of the rows. Columns are pickled several times as fast as objects."""
    columns = {name: [getattr(row, name) for row in rows] for name in _SEEN}
    return {name: column for name, column in columns.items() if not _is_blank(column)}


def _is_blank(column: list[Any]) -> bool:
    return column[0] in (None, ()) and column.count(column[0]) == len(column)


def unpack_rows(columns: Columns) -> list[Utterance]:
    rows = zip(*columns.values(), strict=True)
    return [Utterance(**dict(zip(columns, values, strict=True))) for values in rows]
