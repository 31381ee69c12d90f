"""Where batches of rows are answered: in this process, in several, or on a cluster."""

import signal
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import lru_cache, partial
from typing import Any, Final, Protocol, cast

from sayso.bulk.packing import Columns, pack_model, pack_rows, unpack_model, unpack_rows
from sayso.cluster import DaskCluster
from sayso.model import Model
from sayso.model.inputs import in_parts
from sayso.progress import listening
from sayso.threads import cores, limits, noticing_killed_workers
from sayso.utterance import Utterance

type Rows = Sequence[Utterance]
type Work = Callable[[Model, Rows], Any]
"""What to make of a batch. Both it and its result can be pickled."""
type Started = tuple[Rows, Callable[[], Any]]
"""Some rows, and a function that waits for their answer."""

FULL_BATCH: Final = 1024
"""The rows of a batch that is worth sending to another process."""
_PATIENCE = 4.0  # seconds of work before processes are started: over twice what that takes
_IDLE_SECONDS = 20  # after which a process ends, so none outlives a parent that was killed

_opening = threading.Lock()
_process_model: list[Model] = []


class Runner(Protocol):
    @property
    def max_in_flight(self) -> int:
        """How many batches may be under way."""

    def start(self, rows: Rows) -> list[Started]: ...

    def close(self) -> None: ...


class LocalRunner:
    """Threads at first. Rules and slots hold the interpreter lock, so a long run moves to
    processes, while this one works on until they are ready."""

    def __init__(self, model: Model, work: Work, locks: bool) -> None:
        self._model, self._work = model, work
        self._may_spread = locks and cores() > 1
        self._spent: list[float] = []
        self._processes: Any = None
        self._ready: Future[Any] = Future()

    @property
    def max_in_flight(self) -> int:
        return 2 * cores() if self._ready.done() else 0

    def start(self, rows: Rows) -> list[Started]:
        if not self._may_spread or len(rows) < FULL_BATCH:
            return [(rows, partial(self._here, rows))]
        # The first batch also loads or compiles the loops, which says nothing of the rest.
        if self._processes is None and sum(self._spent[1:]) >= _PATIENCE:
            self._launch()
        if not self._ready.done():
            return [(rows, partial(self._timed, rows))]
        return [(part, self._elsewhere(part)) for part in _parts(rows)]

    def close(self) -> None:
        if self._processes is not None:
            self._processes.shutdown(kill_workers=True)

    def _here(self, rows: Rows) -> Any:
        with listening(None):
            return self._work(self._model, rows)

    def _timed(self, rows: Rows) -> Any:
        wall, busy = time.monotonic(), time.process_time()
        answer = self._here(rows)
        # On a crowded machine, time spent waiting for a core is no reason to ask for more.
        self._spent.append(min(time.monotonic() - wall, time.process_time() - busy))
        return answer

    def _launch(self) -> None:
        # Unlike the standard pool, this one does not run the user's script again.
        from joblib.externals.loky import ProcessPoolExecutor

        self._processes = ProcessPoolExecutor(
            cores(),
            timeout=_IDLE_SECONDS,
            initializer=_load_in_process,
            initargs=(pack_model(self._model),),
            env=limits(1),
        )
        self._ready = self._processes.submit(int)

    def _elsewhere(self, rows: Rows) -> Callable[[], Any]:
        task = _unbroken(self._processes.submit, _in_process, self._work, pack_rows(rows))
        return partial(_unbroken, task.result)


class ClusterRunner:
    """The workers of a cluster, which get the model once."""

    def __init__(self, model: Model, work: Work, cluster: DaskCluster) -> None:
        self._work, self._cluster = work, cluster
        self._model = cluster.share(pack_model(model))
        self.max_in_flight = 0

    def start(self, rows: Rows) -> list[Started]:
        self.max_in_flight = 2 * max(sum(self._cluster.workers().values()), 1)
        return [(part, self._submit(part)) for part in _parts(rows)]

    def close(self) -> None:
        self._model.release()

    def _submit(self, rows: Rows) -> Callable[[], Any]:
        task = self._cluster.submit(partial(_on_worker, self._work, pack_rows(rows)), self._model)
        return partial(self._cluster.result, task)


def _parts(rows: Rows) -> list[Rows]:
    return cast(list[Rows], in_parts(rows))


def _unbroken(function: Callable[..., Any], *arguments: Any) -> Any:
    with noticing_killed_workers():
        return function(*arguments)


def _load_in_process(model: bytes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends them all.
    _process_model.append(unpack_model(model))
    _process_model[0].warm_up()


def _in_process(work: Work, rows: Columns) -> Any:
    return work(_process_model[0], unpack_rows(rows))


_opened = lru_cache(2)(unpack_model)


def _on_worker(work: Work, rows: Columns, model: bytes) -> Any:
    with _opening:
        opened = _opened(model)
    return work(opened, unpack_rows(rows))
