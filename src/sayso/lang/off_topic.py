"""Speech that no bot is built for, to try the reject on when the rows hold too few rejects."""

from collections.abc import Sequence
from typing import NamedTuple


class OffTopic(NamedTuple):
    """A language without this table gets the default language's."""

    sentences: Sequence[str]
    """About a hundred things said to someone else in the room, or about nothing a bot serves."""
