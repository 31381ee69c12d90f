"""Lets requests that arrive together share one call of the model, and one commit."""

import asyncio
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any

from sayso.errors import StoreError

_PARSED_TOGETHER, _KEPT_TOGETHER = 16, 500
_PATIENCE, _GLANCE = 2.0, 0.1  # seconds that a caller waits for the store, and between looks


@dataclass(eq=False, slots=True)
class _Job:
    """`items` are those given, and then their parses. The future gives what came of them."""

    items: Sequence[Any]
    keeping: bool
    future: asyncio.Future[Any]
    deadline: float = math.inf
    timer: asyncio.TimerHandle | None = None


class Batcher[Item, Parsed, Kept]:
    """Nothing waits for company: a thread that is free takes what is there.

    The thread that parsed also commits, since waking another costs more than the commit. Only
    one thread is ever in the store, so the others go on parsing if it hangs.
    """

    def __init__(
        self,
        parse: Callable[[Sequence[Item]], Sequence[Parsed]],
        keep: Callable[[Sequence[Parsed]], Sequence[Kept]],
        threads: int,
    ) -> None:
        self._parse, self._keep = parse, keep
        self._to_parse: SimpleQueue[_Job | None] = SimpleQueue()
        self._to_keep: deque[_Job] = deque()
        self._keeping = threading.Lock()
        self._since = math.inf  # when the commit that is under way began
        for _ in range(max(threads, 2)):
            threading.Thread(target=self._run, daemon=True).start()

    @property
    def waiting(self) -> int:
        return self._to_parse.qsize()

    async def parse(self, items: Sequence[Item]) -> Sequence[Parsed]:
        return await self._submit(items, keeping=False).future

    async def parse_and_keep(
        self, items: Sequence[Item]
    ) -> tuple[Sequence[Parsed], Sequence[Kept] | StoreError]:
        """If the store is down, full or too slow, the parses still come back."""
        job = self._submit(items, keeping=True)
        _glance(job)
        try:
            kept = await job.future
        finally:
            if job.timer:
                job.timer.cancel()
        return job.items, kept

    def close(self) -> None:
        self._to_parse.put(None)

    def _submit(self, items: Sequence[Item], *, keeping: bool) -> _Job:
        self._to_parse.put(job := _Job(items, keeping, asyncio.get_running_loop().create_future()))
        return job

    def _run(self) -> None:
        while (jobs := self._arrived()) is not None:
            ended = []
            for job, outcome in zip(jobs, _outcomes(self._parse, jobs), strict=True):
                if job.keeping and not isinstance(outcome, Exception):
                    if self._hand_over(job, outcome):
                        continue
                    outcome = _too_slow()
                ended.append((job, outcome))
            _send(ended)
            # Looked at again after letting go, or a job that came just before would be left.
            while self._to_keep and self._keeping.acquire(blocking=False):
                try:
                    self._commit()
                finally:
                    self._keeping.release()

    def _arrived(self) -> list[_Job] | None:
        """Waits for a job. None once closed."""
        jobs, size, job = [], 0, self._to_parse.get()
        with suppress(Empty):
            while job:
                jobs.append(job)
                if (size := size + len(job.items)) >= _PARSED_TOGETHER:
                    break
                job = self._to_parse.get_nowait()
        if job is None:
            self._to_parse.put(None)  # for the next look, and the other threads
        return [job for job in jobs if not job.future.done()] if jobs else None

    def _hand_over(self, job: _Job, parsed: Sequence[Parsed]) -> bool:
        """False if the store has hung for longer than this caller would wait."""
        job.items, now = parsed, time.monotonic()
        job.deadline = min(now, self._since) + _PATIENCE * (1 + len(parsed) / _KEPT_TOGETHER)
        if job.deadline > now:
            self._to_keep.append(job)
        return job.deadline > now

    def _commit(self) -> None:
        jobs, size = [], 0
        while self._to_keep and size < _KEPT_TOGETHER:
            if not (job := self._to_keep.popleft()).future.done():
                jobs.append(job)
                size += len(job.items)
        self._since = time.monotonic()
        outcomes = _outcomes(self._keep, jobs)
        self._since = math.inf
        _send(list(zip(jobs, outcomes, strict=True)))


def _glance(job: _Job) -> None:
    """The deadline is set once the job is parsed, and nothing wakes the loop to say so."""
    if time.monotonic() < job.deadline:
        job.timer = job.future.get_loop().call_later(_GLANCE, _glance, job)
    else:
        _settle([(job, _too_slow())])


def _too_slow() -> StoreError:
    return StoreError("the store is too slow.")


def _outcomes(work: Callable[[Sequence[Any]], Sequence[Any]], jobs: list[_Job]) -> list[Any]:
    """For each job, its results or the exception."""
    try:
        results = iter(work([item for job in jobs for item in job.items]) if jobs else ())
    except Exception as error:
        if len(jobs) == 1 or isinstance(error, StoreError):
            return [error] * len(jobs)
        return [_outcomes(work, [job])[0] for job in jobs]  # one request must not fail the rest
    return [[next(results) for _ in job.items] for job in jobs]


def _send(ended: list[tuple[_Job, Any]]) -> None:
    if ended:
        with suppress(RuntimeError):  # the loop has closed
            ended[0][0].future.get_loop().call_soon_threadsafe(_settle, ended)


def _settle(ended: list[tuple[_Job, Any]]) -> None:
    for job, outcome in ended:
        if job.future.done():
            continue
        if isinstance(outcome, Exception) and not isinstance(outcome, StoreError):
            job.future.set_exception(outcome)
        else:
            job.future.set_result(outcome)
