"""Progress of long work. The library only announces it; whoever listens decides how to show it.

Notes and warnings go to the standard logger named `sayso`.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

Listener: TypeAlias = Callable[[str, int, int], None]
"""Takes the name of a step, how much of it is done, and its total."""

_Item = TypeVar("_Item")
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Send progress to `listener` inside the block; `None` silences it."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def quietly() -> Iterator[None]:
    """Silence progress and notes, for the many small runs inside one piece of long work."""
    log = logging.getLogger("sayso")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with listening(None):
            yield
    finally:
        log.setLevel(level)


def track(items: Iterable[_Item], step: str, total: int) -> Iterator[_Item]:
    """Yield `items`, announcing each one done."""
    listener = _listener.get() or (lambda *_: None)
    listener(step, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        listener(step, done, total)
