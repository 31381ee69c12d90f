"""JSON text to values and back, with faults as DataErrors."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sayso.errors import DataError

_DECODER = json.JSONDecoder()
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str)
_NOT_SPACE = re.compile(r"\S")


def _fault(error: Exception, place: str | None) -> DataError:
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
    elif isinstance(error, RecursionError):
        cause = "it is nested too deeply"
    else:
        cause = "a number has too many digits"
    return DataError(f"not valid JSON: {cause}.", place)


def loads(text: str, place: str | None = None) -> Any:
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise _fault(error, place) from None


def documents(text: str, file: str) -> Iterator[tuple[Any, str]]:
    """Each top-level value of a file, with the place where it starts."""
    line, counted, end = 1, 0, 0
    while start := _NOT_SPACE.search(text, end):
        line += text.count("\n", counted, start.start())
        counted = start.start()
        try:
            value, end = _DECODER.raw_decode(text, counted)
        except (ValueError, RecursionError) as error:
            raise _fault(error, f"{file}:{getattr(error, 'lineno', line)}") from None
        yield value, f"{file}:{line}"


def dumps(value: Any, place: str | None = None) -> str:
    try:
        return _ENCODER.encode(value)
    except (ValueError, TypeError, RecursionError) as error:
        raise DataError(f"cannot be written as JSON: {error}.", place) from None
