"""Spreads work that releases the interpreter lock over this process's cores."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import cache
from pathlib import Path

from sayso.errors import SaysoError

THREADS = "SAYSO_THREADS"
_NICENESS = 5  # Linux then gives a quarter of a core that a normal process also wants


def cores() -> int:
    """The cores to use: `SAYSO_THREADS`, else those that the process may run on, within quota."""
    chosen = os.environ.get(THREADS, "")
    if chosen.isdecimal() and int(chosen) > 0:
        return int(chosen)
    return min(_visible_cores(), _quota() or _visible_cores())


def _visible_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _quota(root: Path = Path("/")) -> int | None:
    """The cores' worth of time that this process's control groups allow, rounded up.

    joblib reads it too, but loads NumPy, whose threads have to be limited first.
    """
    quotas = []
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if not controllers:  # version 2
                mount, files = "sys/fs/cgroup", ["cpu.max"]
            elif "cpu" in controllers.split(","):
                mount, files = "sys/fs/cgroup/cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
            else:
                continue
            inner = Path(group.lstrip("/"))
            for folder in (root / mount / part for part in (inner, *inner.parents)):
                with suppress(OSError, ValueError):  # no quota is "max", or -1
                    numbers = " ".join((folder / file).read_text() for file in files)
                    allowed, period = map(int, numbers.split())
                    quotas += [math.ceil(allowed / period)] if allowed > 0 else []
    return min(quotas, default=None)


def limit_libraries() -> None:
    """Keep BLAS and OpenMP, which count every core in sight, to `cores`. Call before they load."""
    if cores() < _visible_cores():
        os.environ.setdefault("OMP_NUM_THREADS", str(cores()))  # OpenBLAS follows it too


def limits(threads: int) -> dict[str, str]:
    """The environment that keeps a new process, and its libraries, to so many threads."""
    return dict.fromkeys((THREADS, "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), str(threads))


def half_of_the_cores() -> int:
    """What a bot's jobs may use."""
    return max(cores() // 2, 1)


def give_way(process: int) -> None:
    """Have a new process leave callers half of the cores, and most of the time on the others."""
    with suppress(OSError):
        if hasattr(os, "setpriority"):
            niceness = os.getpriority(os.PRIO_PROCESS, process) + _NICENESS
            os.setpriority(os.PRIO_PROCESS, process, niceness)
        if hasattr(os, "sched_setaffinity"):
            allowed = sorted(os.sched_getaffinity(process))
            os.sched_setaffinity(process, allowed[-max(len(allowed) // 2, 1) :])


@contextmanager
def noticing_killed_workers() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise SaysoError(
            f"a worker was killed, most likely for want of memory. Set {THREADS} to use fewer."
        ) from error


def spread[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Result]:
    """Like `map`, in order. Results never depend on the number of threads."""
    if len(items) < 2 or cores() == 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(cores())
    try:
        context = copy_context()
        yield from pool.map(lambda item: context.copy().run(function, item), items)
    finally:
        pool.shutdown(cancel_futures=True)


def chunks[Item](items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[first : first + size] for first in range(0, len(items), size)]
