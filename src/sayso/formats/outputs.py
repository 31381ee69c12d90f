"""The one rule for outputs: only an empty file, or an unedited earlier output, is replaced.

Nothing is added to a user's file to mark it. A record in the cache says what was written where,
and a file of which there is no record is judged by its content.
"""

import filecmp
import hashlib
import json
import logging
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from sayso.cache import cache_folder
from sayso.errors import OptionError
from sayso.formats.files import PathLike, replacing

_START = 1 << 16


@dataclass(frozen=True)
class OutputKind:
    name: str
    recognise: Callable[[Path], bool]
    """Whether a file of which there is no record looks like an earlier output."""
    editable: bool = True
    """False if nobody can edit one, so that it needs no record."""
    doubtful: bool = False
    """True if `recognise` can miss a person's edit, so that a copy of the file is kept."""
    merges_inputs: bool = False
    """True if it holds the rows of its inputs, of which it may be the only labelled copy."""


def _starts_like(pattern: bytes) -> Callable[[Path], bool]:
    def matches(path: Path) -> bool:
        with path.open("rb") as file:
            return re.match(pattern, file.read(_START), re.DOTALL) is not None

    return matches


MODEL: Final = OutputKind(
    "model", _starts_like(rb'.{8}\{"__metadata__":\{"sayso":'), editable=False
)
REPORT: Final = OutputKind("report", _starts_like("<!doctype html>.* · Sayso</title>".encode()))
# Matplotlib signs a PNG, and 160 dots to the inch are 0x189b to the metre.
PLOT: Final = OutputKind("plot", _starts_like(rb"\x89PNG.{,99}Matplotlib.{,99}pHYs\0\0\x18\x9b"))
RESULTS: Final = OutputKind("table of results", _starts_like(rb"(\xef\xbb\xbf)?method,seed,"))
# Other toolkits give no back-off weight to </s>, or not with six decimals.
LANGUAGE_MODEL: Final = OutputKind(
    "language model",
    _starts_like(rb"\\data\\\n(ngram \d=\d+\n){3}\n\\1-grams:\n.*?\.\d{6}\t</s>\t0\.000000\n"),
)


def check_output(path: PathLike, kind: OutputKind, inputs: Iterable[PathLike | None] = ()) -> None:
    """Refuse to write `path` if that could destroy somebody's work. Call it before the work."""
    target, sources = Path(path), [Path(source) for source in inputs if source]

    def refusal(cause: str, way_out: str = "Give another name, or delete it first.") -> OptionError:
        return OptionError(f"{path} {cause}, so it is left alone. {way_out}")

    try:
        if not target.exists():
            if not (folder := next(filter(Path.exists, target.absolute().parents))).is_dir():
                raise OptionError(f"{path} cannot be made: {folder} is a file. Give another name.")
            return
        if not target.is_file():
            what = "a folder" if target.is_dir() else "not a regular file"
            raise refusal(f"is {what}", "Give a file name.")
        if not target.stat().st_size:
            return
        holders = [target, *target.resolve().parents] if kind.merges_inputs else [target]
        if any(source.exists() and any(map(source.samefile, holders)) for source in sources):
            raise refusal("is among the inputs and would be lost", "Give another name.")
        record = _record(target) if kind.editable else None
        if not (record["kind"] == kind.name if record else kind.recognise(target)):
            raise refusal(f"exists and is not Sayso's own unedited {kind.name}")
        if record and record["sha256"] != _digest(target):
            raise refusal("has been changed since Sayso wrote it, and the changes would be lost")
        if record and kind.merges_inputs and set(record["inputs"]) - set(map(_key, sources)):
            raise refusal("was made from other files, and its rows would be lost")
    except OSError as error:
        raise OptionError(f"{path} cannot be used: {error.strerror}. Give another name.") from None


@contextmanager
def output(
    path: PathLike, kind: OutputKind, inputs: Iterable[PathLike | None] = ()
) -> Iterator[None]:
    """Write `path` inside this block. It checks anew, as somebody may have saved it meanwhile."""
    target, sources = Path(path), [source for source in inputs if source]
    check_output(target, kind, sources)
    in_doubt = kind.doubtful and target.exists() and target.stat().st_size and not _record(target)
    with _keeping_a_copy(target) if in_doubt else nullcontext():
        yield
    if kind.editable:
        record = {"kind": kind.name, "sha256": _digest(target), "inputs": [*map(_key, sources)]}
        with suppress(OSError):  # Without a record, the content will tell.
            _record_file(target).parent.mkdir(parents=True, exist_ok=True)
            _record_file(target).write_text(json.dumps(record))


@contextmanager
def _keeping_a_copy(path: Path) -> Iterator[None]:
    copy = path.with_name(f"{path.name}.{_digest(path)[:8]}.bak")
    is_new = not copy.exists()
    with replacing(copy) as temporary:
        shutil.copyfile(path, temporary)
    shutil.copymode(path, copy)
    try:
        yield
    finally:
        if not filecmp.cmp(path, copy, shallow=False):
            logging.getLogger("sayso").info(f"The earlier {path.name} is kept as {copy}.")
        elif is_new:
            copy.unlink()


def _record(path: Path) -> dict[str, Any] | None:
    try:
        return json.loads(_record_file(path).read_bytes())
    except OSError, ValueError:
        return None


def _record_file(path: Path) -> Path:
    return cache_folder() / "outputs" / _key(path)


def _key(path: PathLike) -> str:
    """A hash, so that the cache tells nothing of the user's files."""
    return hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
