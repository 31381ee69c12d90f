"""Runs jobs on all cores, one process and one thread to a job."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

from sayso.errors import SaysoError
from sayso.experiments.curves import Row
from sayso.experiments.experiment import Job
from sayso.progress import quietly
from sayso.threads import cores

_THREADS = "SAYSO_THREADS"


def finished(jobs: Sequence[Job]) -> Iterator[tuple[int, list[Row]]]:
    """Each job's number and rows, as soon as it ends."""
    from joblib import Parallel, delayed

    pool = Parallel(min(cores(), len(jobs)), return_as="generator_unordered", batch_size=1)
    try:
        yield from pool(delayed(_work)(number, job) for number, job in enumerate(jobs))
    except BrokenExecutor as error:
        raise SaysoError(
            f"a worker was killed, most likely for want of memory. Set {_THREADS} to use fewer."
        ) from error


def _work(number: int, job: Job) -> tuple[int, list[Row]]:
    with _one_thread(), quietly():
        return number, list(job())


@contextmanager
def _one_thread() -> Iterator[None]:
    """Threads would fight over the cores, and change the order of sums with their number."""
    import sklearn  # noqa: F401  (loads every BLAS and OpenMP, as only loaded ones are limited)
    from threadpoolctl import threadpool_limits

    before = os.environ.get(_THREADS)
    os.environ[_THREADS] = "1"
    try:
        with threadpool_limits(1):
            yield
    finally:
        del os.environ[_THREADS]
        if before is not None:
            os.environ[_THREADS] = before
