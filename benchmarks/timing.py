"""The one way that benchmarks measure time and memory. Runs under the peers' Pythons too."""

import resource
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

PATIENCE = 5.0
"""Seconds after which work is not repeated: a long run is steady enough alone."""


class Timed[Result]:
    """The result of the last run, and the median time of all runs."""

    def __init__(self, result: Result, seconds: list[float], cpu: list[float]) -> None:
        self.result = result
        self.seconds, self.cpu = statistics.median(seconds), statistics.median(cpu)

    def figures(self, name: str) -> dict[str, float]:
        return {name: self.seconds, f"{name}_cpu": self.cpu}

    def rates(self, name: str, count: int) -> dict[str, float]:
        return {key: count / seconds for key, seconds in self.figures(name).items()}


def timed[Result](
    work: Callable[[], Result], runs: int = 1, before: Callable[[], object] = lambda: None
) -> Timed[Result]:
    """Time `work` up to `runs` times. `before` precedes each run, and is not timed."""
    seconds: list[float] = []
    cpu: list[float] = []
    while len(seconds) < runs and sum(seconds) < PATIENCE:
        before()
        used, started = cpu_seconds(), time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - started)
        cpu.append(cpu_seconds() - used)
    return Timed(result, seconds, cpu)


def cpu_seconds() -> float:
    """Of all this process's threads, and of the children that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def peak_megabytes() -> float:
    """The peak resident memory of this process, or of a finished child if that was higher."""
    peak, child = (
        resource.getrusage(whose).ru_maxrss
        for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    if sys.platform == "linux":
        # There, `ru_maxrss` starts from the peak of whichever process started this one.
        peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    return megabytes(max(peak, child))


def megabytes(maxrss: int) -> float:
    """`ru_maxrss` counts bytes on macOS, and kibibytes elsewhere."""
    return maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
