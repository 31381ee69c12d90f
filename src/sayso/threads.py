"""Spreads work that releases the interpreter lock over this process's cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def cores() -> int:
    """The cores to use: `SAYSO_THREADS`, else all that the process may run on."""
    chosen = os.environ.get("SAYSO_THREADS", "")
    if chosen.isdecimal() and int(chosen) > 0:
        return int(chosen)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(function: Callable[[_Item], _Result], items: Sequence[_Item]) -> Iterator[_Result]:
    """Like `map`, in order. Results never depend on the number of threads."""
    if len(items) < 2 or cores() == 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(cores())
    try:
        yield from pool.map(function, items)
    finally:
        pool.shutdown(cancel_futures=True)


def chunks(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    return [items[first : first + size] for first in range(0, len(items), size)]
