"""Keeps a running bot in step with its store, and starts its heavy work in other processes."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections import Counter

from sayso.bot.jobs import NOTHING_DONE, Job, due
from sayso.bot.live import Replica
from sayso.bot.store import counters, versions
from sayso.bot.traffic import Traffic
from sayso.bot.upkeep import Upkeep, has_sources
from sayso.errors import DataError, SaysoError, StoreError
from sayso.options import checks_arguments
from sayso.threads import cores, give_way, half_of_the_cores, limits

_TICK, _AFTER_FAILURE, _LONGEST_PAUSE = 0.5, 15, 3600  # seconds

log = logging.getLogger("sayso")


class Supervisor:
    """`bot.supervisor`. While it runs, the bot does by itself what `Bot.maintain` does."""

    def __init__(self, replica: Replica, traffic: Traffic, upkeep: Upkeep) -> None:
        self._replica, self._bot = replica, replica.bot
        self._traffic, self._upkeep = traffic, upkeep
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._worker: tuple[Job, subprocess.Popen[bytes]] | None = None
        self._started: dict[Job, float] = {}
        self._not_before: dict[Job, float] = {}
        self._setbacks: Counter[Job] = Counter()
        self._failures: dict[Job, str] = {}
        self._fault: Exception | None = None

    @property
    def trouble(self) -> str | None:
        """Why the last look at the store, or a job's last run, failed."""
        return str(self._fault) if self._fault else next(iter(self._failures.copy().values()), None)

    @property
    def store_is_down(self) -> bool:
        return isinstance(self._fault, StoreError) or not self._traffic.storing

    @property
    def job(self) -> Job | None:
        """What this replica's worker is doing."""
        return worker[0] if (worker := self._worker) else None

    def prepare(self) -> None:
        """Load the live version, training the first one if there is none."""
        try:
            self._replica.follow()
        except StoreError as error:
            if not self._replica.fall_back():
                raise
            self._report(error)
            return
        if self._replica.loaded is None and has_sources(self._bot):
            self._train_first()

    def start(self) -> None:
        """Go on in a thread, which looks at the store twice a second in the callers' stead."""
        if self._thread:
            return
        if self._replica.loaded is None:
            self.prepare()
        self._stopping.clear()
        self._replica.polled = True
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join(5)
        if self._worker:
            self._worker[1].terminate()
            self._worker[1].wait()
        self._thread, self._worker, self._replica.polled = None, None, False

    @checks_arguments
    def await_sweep(self, seconds: float) -> bool:
        """Whether, within that time, the models are cleared of all that has been erased."""
        follow = self._replica.follow
        wanted, deadline = follow().erasures, time.monotonic() + seconds
        while follow().swept < wanted and time.monotonic() < deadline:
            time.sleep(0.1)
        return follow().swept >= wanted

    def _train_first(self) -> None:
        log.info("Training the first model.")
        with self._bot.store.writing() as connection:
            counters.add(connection, "requested")
        while self._replica.loaded is None and "retrain" in due(self._bot):
            if self._bot.store.is_busy():  # another replica is at it
                time.sleep(_TICK)
            elif self._launch("retrain", cores()).wait() not in (0, NOTHING_DONE):
                raise SaysoError("the first training ended early.")
            self._worker = None
            self._replica.follow()
        self._replica.follow()
        if self._replica.loaded is None:
            with self._bot.store.reading() as connection:
                reasons = [version.reason for version in versions.newest(connection, 1)]
            raise DataError(" ".join(["there is no model to serve:", *reasons]))

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._tick()
                self._fault = None
            except Exception as error:  # whatever it is, the bot must go on answering
                self._report(error)
                self._stopping.wait(4 * _TICK)
            self._stopping.wait(_TICK)

    def _report(self, error: Exception) -> None:
        if str(error) != str(self._fault):
            log.warning("%s", error, exc_info=not isinstance(error, SaysoError))
        self._fault = error

    def _tick(self) -> None:
        self._reap()
        self._upkeep.run(now := self._replica.follow())
        if self._worker:
            return
        jobs = [job for job in due(self._bot) if time.time() > self._not_before.get(job, 0)]
        if jobs or self._bot.scratch_is_stale(now.erasures):
            with self._bot.store.working() as free:
                if not free:
                    return
                self._bot.drop_scratch(now.erasures)
        if jobs and not self._stopping.is_set():
            # Erasure first; the others take turns.
            job = min(jobs, key=lambda job: (job != "sweep", self._started.get(job, 0)))
            awaited = job == "retrain" and self._is_awaited()
            process = self._launch(job, half_of_the_cores())
            if not awaited:
                give_way(process.pid)

    def _is_awaited(self) -> bool:
        """Whether a person waits for the next model: it is the first, or was asked for."""
        with self._bot.store.reading() as connection:
            return self._replica.loaded is None or counters.read(connection).requested > 0

    def _launch(self, job: Job, threads: int) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sayso.bot.worker", self._bot.folder, job],
            stdin=subprocess.DEVNULL,
            env=os.environ | limits(threads),
        )
        self._worker, self._started[job] = (job, process), time.time()
        return process

    def _reap(self) -> None:
        if not self._worker or (status := self._worker[1].poll()) is None:
            return
        job, self._worker = self._worker[0], None
        self._setbacks[job] = self._setbacks[job] + 1 if status else 0
        pause = _TICK if status == NOTHING_DONE else _AFTER_FAILURE
        pause = min(pause * 2 ** min(self._setbacks[job], 20), _LONGEST_PAUSE) if status else 0
        self._not_before[job] = time.time() + pause
        self._failures.pop(job, None)
        if status not in (0, NOTHING_DONE):
            self._failures[job] = f"the job {job!r} ended with status {status}. See the log."
            log.warning("The job %r ended with status %d. Next try in %d s.", job, status, pause)
