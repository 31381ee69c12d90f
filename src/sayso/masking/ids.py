"""Tells an id that may be a caller's number from a random one."""

import re

from sayso.masking.numbers import PHONE_DIGITS

_RANDOM_ID = re.compile(
    r"(?<![0-9a-z])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"  # a UUID
    r"|(?:[a-z]{2}|(?=\d*[a-f]))[0-9a-f]{32,64}"  # Twilio's, a bare UUID, or a digest
    r"|[td][0-9a-f]{31})(?![0-9a-z])",  # our own
    re.IGNORECASE,
)
_NUMBER_IN_ID = re.compile(rf"\d(?:[\W_]{{0,3}}\d){{{PHONE_DIGITS - 1}}}")


def is_personal(name: str) -> bool:
    """Whether an id may be a caller's number."""
    return _NUMBER_IN_ID.search(_RANDOM_ID.sub("id", name)) is not None
