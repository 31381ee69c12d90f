"""Bytes on disk: reading them as text within limits, and replacing a file atomically."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, Final

from sayso.errors import DataError, SaysoError

type PathLike = str | os.PathLike[str]

MAX_BYTES: Final = 1 << 29
"""The size, once unpacked, of a file that is read whole."""
MAX_LINE: Final = 1 << 24
"""Characters in a line: room for a concept with some 100,000 values."""
STDIN: Final = "-"

_BLOCK = 1 << 16
# With more to choose from, a short English file with one curly quote passes for Mac Roman.
_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_NOT_TEXT = (
    "this is not a text file in UTF-8, UTF-16 or Windows-1252. Sayso reads text, workbooks and "
    "zip exports. If it is meant to be text, remove any NUL bytes and save it as UTF-8."
)
_MIXED = "this line is not in the encoding of the others. Save the whole file as UTF-8."
_MISREAD_UTF8 = re.compile("Ã[\xa0-\xbf]|â€")


def place_of(path: PathLike) -> str:
    return "standard input" if path == STDIN else os.fspath(path)


@contextmanager
def opened(path: PathLike) -> Iterator[Any]:
    """The bytes of a file or of standard input, unpacked if they are gzip."""
    try:
        with ExitStack() as stack:
            source: Any = (
                sys.stdin.buffer if path == STDIN else stack.enter_context(Path(path).open("rb"))
            )
            if not hasattr(source, "peek"):
                source = io.BufferedReader(source)
            if source.peek(2).startswith(b"\x1f\x8b"):
                source = io.BufferedReader(stack.enter_context(gzip.open(source)), 1 << 16)
            yield source
    except FileNotFoundError:
        raise DataError("there is no such file or folder.", place_of(path)) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise DataError(
            f"the gzip file is damaged or cut short ({error}).", place_of(path)
        ) from None
    except OSError as error:
        raise DataError(f"cannot read it: {error.strerror or error}.", place_of(path)) from None


def read_all(source: Any, place: str) -> bytes:
    data = io.BytesIO()
    while block := source.read(1 << 20):
        data.write(block)
        check_size(data.tell(), place)
    return data.getvalue()


def join_lines(lines: Iterable[str], place: str) -> str:
    text = io.StringIO()
    for line in lines:
        text.write(line)
        check_size(text.tell(), place)
    return text.getvalue()


def check_size(size: int, place: str) -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"it holds over {MAX_BYTES >> 20} MB once unpacked, which is the limit. "
            "Split it, or use JSON Lines.",
            place,
        )


def _decoded(source: Any, place: str) -> Iterator[str]:
    """The text of an `opened` file, in blocks as they arrive. All text is read here.

    ASCII reads alike in every encoding, so the first block that holds anything else settles it.
    """
    decoder, encoding, line = codecs.getincrementaldecoder("ascii")(), None, 1
    while True:
        block = source.read1(_BLOCK)
        if encoding is None and (not block.isascii() or b"\0" in block):
            import chardet

            block += source.readline(_BLOCK) if block[-1] > 127 else b""  # the rest of a character
            found = chardet.detect(block, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
            if (encoding := found["encoding"]) is None:
                raise DataError(_NOT_TEXT, place)
            decoder = codecs.getincrementaldecoder(encoding)()
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError as error:
            line += block.count(b"\n", 0, getattr(error, "start", 0))
            raise DataError(_MIXED, f"{place}:{line}") from None
        _check_text(text, encoding, place, line)
        if not block:
            return
        line += text.count("\n")
        yield text


def _check_text(text: str, encoding: str | None, place: str, line: int) -> None:
    index, cause = text.find("\0"), _NOT_TEXT
    if encoding == "Windows-1252" and (misread := _MISREAD_UTF8.search(text)):
        index, cause = misread.start(), _MIXED
    if index >= 0:
        line += text.count("\n", 0, index)
        raise DataError(cause, f"{place}:{line}")


def decode(data: bytes, place: str) -> str:
    return "".join(_decoded(io.BytesIO(data), place)).lstrip("\ufeff")


def read_text(path: PathLike) -> str:
    """A whole text file, in whichever usual encoding, with line ends as `\\n`."""
    with opened(path) as source:
        text = decode(read_all(source, place_of(path)), place_of(path))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lines(source: Any, place: str) -> Iterator[str]:
    """The lines of an `opened` file, with their ends, each as soon as it arrives."""
    number, unfinished = 0, ""
    for text in chain(_decoded(source, place), [None]):
        found = io.StringIO(unfinished + (text or ""), newline="").readlines()
        if found and max(map(len, found)) > MAX_LINE:
            number += next(n for n, line in enumerate(found, 1) if len(line) > MAX_LINE)
            cause = f"the line is over {MAX_LINE:,} characters long, which is the limit."
            raise DataError(cause, f"{place}:{number}")
        unfinished = found.pop() if text is not None and found and found[-1][-1] != "\n" else ""
        number += len(found)
        # Files that were joined have a byte order mark where each began.
        yield from (line.lstrip("\ufeff") for line in found)


def lines_of(path: PathLike) -> Iterator[str]:
    with opened(path) as source:
        yield from lines(source, place_of(path))


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield an empty file beside `path`, which takes its place if the block ends well.

    Missing folders are made. The file has the suffix of `path` and, if that exists, its mode.
    """
    target = Path(os.path.realpath(path))  # A link is written through, not replaced.
    temporary = target.parent / f".sayso-{os.urandom(6).hex()}{target.suffix}"
    try:
        if target.exists() and not target.is_file():
            kind = "a folder" if target.is_dir() else "not a regular file"
            raise SaysoError(f"{path}: cannot write it: it is {kind}. Give a file name.")
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary.touch(exist_ok=False)
        mode = (target if target.exists() else temporary).stat().st_mode & 0o7777
        temporary.chmod(mode | 0o600)
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        temporary.chmod(mode)  # Some libraries swap in a private file of their own.
        temporary.replace(target)
    except OSError as error:
        raise SaysoError(f"{path}: cannot write it: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            temporary.unlink()
