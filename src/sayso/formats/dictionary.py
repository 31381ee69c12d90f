"""The concept dictionary as users write it."""

from __future__ import annotations

from typing import Any

from sayso.errors import DataError


def compile_pattern(source: str, place: str, ignore_case: bool = True) -> Any:
    """A user's pattern, made to match whole words anywhere in a text."""
    import regex

    try:
        return regex.compile(rf"(?<!\w)(?:{source})(?!\w)", regex.I if ignore_case else 0)
    except regex.error as error:
        raise DataError(f"the pattern {source} is not valid: {error.msg}.", place) from None


TYPES = (
    "number",
    "ordinal",
    "digits",
    "code",
    "amount",
    "year",
    "date",
    "time",
    "datetime",
    "duration",
)
