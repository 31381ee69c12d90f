"""Runs jobs on all cores or on a cluster, one process and one thread to a job."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from sayso.cluster import DaskCluster, current_cluster
from sayso.lab.experiments.curves import Row
from sayso.lab.experiments.experiment import Job
from sayso.lab.experiments.parcels import Parcels, unpack
from sayso.progress import quietly
from sayso.threads import THREADS, cores, noticing_killed_workers

_alone = threading.Lock()


def finished(jobs: Sequence[Job]) -> Iterator[tuple[int, list[Row]]]:
    """Each job's number and rows, as soon as it ends."""
    cluster = current_cluster()
    return _on_cluster(jobs, cluster) if cluster else _on_cores(jobs)


def _on_cores(jobs: Sequence[Job]) -> Iterator[tuple[int, list[Row]]]:
    from joblib import Parallel, delayed

    pool = Parallel(min(cores(), len(jobs)), return_as="generator_unordered", batch_size=1)
    with noticing_killed_workers():
        yield from pool(delayed(_work)(number, job) for number, job in enumerate(jobs))


def _on_cluster(jobs: Sequence[Job], cluster: DaskCluster) -> Iterator[tuple[int, list[Row]]]:
    parcels = Parcels(cluster)
    running: list[Any] = []

    def until(left: int) -> Iterator[tuple[int, list[Row]]]:
        while len(running) > left:
            running.remove(task := cluster.first_done(running))
            yield cluster.result(task)

    for number, job in enumerate(jobs):
        yield from until(max(len(cluster.workers()) - 1, 0))
        packed, studies = parcels.pack(job)
        running.append(cluster.submit(partial(_work_packed, number, packed), *studies))
    yield from until(0)


def _work_packed(number: int, packed: bytes, *studies: bytes) -> tuple[int, list[Row]]:
    # A worker may have threads, but thread limits belong to the process.
    with _alone:
        return _work(number, unpack(packed, studies))


def _work(number: int, job: Job) -> tuple[int, list[Row]]:
    with _one_thread(), quietly():
        return number, list(job())


@contextmanager
def _one_thread() -> Iterator[None]:
    """Threads would fight over the cores, and change the order of sums with their number."""
    import sklearn  # noqa: F401  (loads every BLAS and OpenMP, as only loaded ones are limited)
    from threadpoolctl import threadpool_limits

    before = os.environ.get(THREADS)
    os.environ[THREADS] = "1"
    try:
        with threadpool_limits(1):
            yield
    finally:
        del os.environ[THREADS]
        if before is not None:
            os.environ[THREADS] = before
