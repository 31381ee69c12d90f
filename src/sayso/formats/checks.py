"""Checks on the single values of a row. Each raises a DataError without a place."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import MAXYEAR, MINYEAR, datetime
from numbers import Integral, Real
from typing import Any, Final

from sayso.errors import DataError
from sayso.utterance import MAX_TEXT, Numeral

MAX_DEPTH: Final = 32
YEAR_ZERO: Final = "0000-"
"""How MySQL's unset time begins, and Go's in a zone west of Greenwich."""
HALF_CHARACTER: Final = re.compile("[\ud800-\udfff]")


@contextmanager
def at(place: str | None) -> Iterator[None]:
    """Give `place` to the DataErrors of the block that have none."""
    try:
        yield
    except DataError as error:
        raise DataError(error.cause, error.place or place) from None


def wrong(key: str, wanted: str, value: object) -> DataError:
    """The error for a value of the wrong kind. A container is named, as it may be huge."""
    if value is None:
        found = "null or missing"
    elif isinstance(value, Mapping):
        found = "an object"
    elif isinstance(value, list | tuple):
        found = "a list"
    elif isinstance(value, int) and value.bit_length() > 64:
        found = "a huge number"
    else:
        found = repr(value[:60] if isinstance(value, str) else value)[:70]
    return DataError(f"`{key}` must be {wanted}, but it is {found}.")


def _whole_characters(value: str, key: str) -> None:
    if not value.isascii() and HALF_CHARACTER.search(value):
        raise DataError(f"`{key}` holds half of a character (a lone surrogate). Remove it.")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def text(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise wrong(key, "a string", value)
    if len(value) > MAX_TEXT:
        raise DataError(
            f"`{key}` has {len(value):,} characters, and the limit is {MAX_TEXT:,}. "
            "Give one turn of speech a row."
        )
    _whole_characters(value, key)
    return value


def optional_name(value: Any, key: str) -> str | None:
    """A label or id. Numbers become strings, and a blank is no name."""
    if value is None:
        return None
    if not isinstance(value, str) and _is_number(value):
        return str(int(value) if number(value, key).is_integer() else value)
    return text(value, key).strip() or None


def identity(value: object, key: str) -> str | None:
    """An id, which remembers having been a number."""
    found = optional_name(value, key)
    return found if found is None or isinstance(value, str) else Numeral(found)


def name(value: object, key: str) -> str:
    found = optional_name(value, key)
    if found is None:
        raise wrong(key, "a name", value)
    return found


def number(value: Any, key: str) -> float:
    if type(value) is float and math.isfinite(value):
        return value
    # The comparison is false for NaN, and safe for integers that no float can hold.
    if not _is_number(value) or not abs(value) < math.inf:
        raise wrong(key, "a finite number", value)
    try:
        return float(value)
    except OverflowError:
        raise wrong(key, "a finite number", value) from None


def probability(value: object, key: str) -> float | None:
    if value is None:
        return None
    found = number(value, key)
    if not 0 <= found <= 1:
        raise wrong(key, "between 0 and 1", value)
    return found


def count(value: Any, key: str) -> int:
    """A position or offset. Tables and data frames spell these as "3" and 3.0."""
    if type(value) is int and 0 <= value < 10**9:
        return value
    if isinstance(value, str) and re.fullmatch(r"\d+([.,]0\d?|([.,]\d+)?[eE]\+?\d+)?", value):
        value = float(value.replace(",", "."))
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if isinstance(value, bool) or not whole or not 0 <= value < 10**9:
        raise wrong(key, "a whole number from 0 to 999,999,999", value)
    return int(value)


def flag(value: object, key: str) -> bool:
    if value is None or isinstance(value, bool):
        return bool(value)
    raise wrong(key, "true or false", value)


def moment(value: object, key: str) -> datetime | None:
    """The calendar's first and last years are how Go, .NET and databases say "no time"."""
    if value is None:
        return None
    if not isinstance(value, datetime):
        try:
            written = text(value, key).strip().upper()
            if not written or written.startswith(YEAR_ZERO):
                return None
            value = datetime.fromisoformat(written)
        except ValueError, DataError:
            raise wrong(key, "an ISO 8601 time such as 2025-03-22T09:30:00", value) from None
    return value if MINYEAR < value.year < MAXYEAR else None


def listed(value: object, key: str) -> list[Any] | tuple[Any, ...]:
    if value is None:
        return ()
    if not isinstance(value, list | tuple):
        raise wrong(key, "a list", value)
    return value


def mapping(value: object, key: str) -> Mapping[str, Any]:
    if type(value) is not dict and not isinstance(value, Mapping):
        raise wrong(key, "an object", value)
    return value


def plain(value: Any, key: str, depth: int = 0) -> Any:
    """Free-form data, which must survive being written as JSON."""
    if depth > MAX_DEPTH:
        raise DataError(f"`{key}` is nested more than {MAX_DEPTH} levels deep.")
    if isinstance(value, str):
        _whole_characters(value, key)
    elif isinstance(value, float):
        number(value, key)
    elif isinstance(value, Mapping):
        for inner, item in value.items():
            _whole_characters(str(inner), key)
            plain(item, key, depth + 1)
    elif isinstance(value, list | tuple):
        for item in value:
            plain(item, key, depth + 1)
    return value


def others(row: Mapping[str, Any], known: frozenset[str]) -> dict[str, Any]:
    """The keys that pass through."""
    if row.keys() <= known:
        return {}
    return {text(k, "a key"): plain(v, k) for k, v in row.items() if k not in known}


def pattern(source: str) -> str:
    try:
        re.compile(source)
    except (re.error, OverflowError, RecursionError) as error:
        raise DataError(f"{source[:60]!r} is not a regular expression: {error}.") from None
    return source
