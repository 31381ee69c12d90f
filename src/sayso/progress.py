"""Progress of long work. The library only announces it; whoever listens decides how to show it.

Notes and warnings go to the standard logger named `sayso`.
"""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

type Listener = Callable[[str, int, int], None]
"""Takes the name of a step, how much of it is done, and its total."""


class _Audience(threading.local):
    listener: Listener | None = None


_audience = _Audience()
_quiet = ContextVar("quiet", default=False)  # `spread` hands it on to its threads
logging.getLogger("sayso").addFilter(
    lambda record: record.levelno >= logging.ERROR or not _quiet.get()
)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Send progress to `listener` inside the block; `None` silences it."""
    earlier, _audience.listener = _audience.listener, listener
    try:
        yield
    finally:
        _audience.listener = earlier


@contextmanager
def quietly() -> Iterator[None]:
    """Silence progress and notes, for the many small runs inside one piece of long work."""
    token = _quiet.set(True)
    try:
        with listening(None):
            yield
    finally:
        _quiet.reset(token)


def track[Item](items: Iterable[Item], step: str, total: int) -> Iterator[Item]:
    """Yield `items`, announcing each one done."""
    listener = _audience.listener or (lambda *_: None)
    listener(step, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        listener(step, done, total)
