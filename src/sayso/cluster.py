"""Runs functions on a Dask cluster. Its workers share no disk with this process."""

import logging
import pickle
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from sayso.errors import EncoderError, OptionError, SaysoError
from sayso.options import checks_options

if TYPE_CHECKING:
    from distributed import Client, Future

_CONNECT_SECONDS = 5
_LOOK_EVERY = 5.0
_WORKERLESS_SECONDS = 300.0  # a cluster that scales on demand needs minutes for its first worker

_current: ContextVar[DaskCluster | None] = ContextVar("cluster", default=None)

log = logging.getLogger("sayso")


@checks_options
@contextmanager
def on_cluster(scheduler: str | Client | None) -> Iterator[None]:
    """Run `parse_stream` and experiments on a Dask cluster inside the block.

    `scheduler` is an address, a client, which is left open, or None for this machine.
    """
    if not (isinstance(scheduler, str | None) or hasattr(scheduler, "submit")):
        raise OptionError(f"scheduler={scheduler!r} cannot be used. Give an address or a client.")
    with ExitStack() as stack:
        is_address = isinstance(scheduler, str)
        client: Any = stack.enter_context(_connect(str(scheduler))) if is_address else scheduler
        cluster = None if client is None else DaskCluster(client)
        stack.callback(_current.reset, _current.set(cluster))
        yield


def current_cluster() -> DaskCluster | None:
    return _current.get()


def _connect(address: str) -> Client:
    try:
        from distributed import Client
    except ImportError:
        raise SaysoError("a cluster needs Dask. Run: pip install 'sayso[dask]'") from None
    advice = "Give the address that `dask scheduler` prints, as in tcp://10.0.0.5:8786."
    if not address.strip():
        raise OptionError(f"the scheduler's address is empty. {advice}")
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False, name="sayso")
    except OSError as error:
        raise SaysoError(f"no Dask scheduler answers at {address}. {advice}") from error
    except (ValueError, TypeError) as error:
        raise OptionError(f"the address {address} cannot be used ({error}). {advice}") from error


class DaskCluster:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._address = client.scheduler.address if client.scheduler else "a closed client"
        self._version = version("sayso")
        self._enter = _entrance()
        with self._faults():
            for report in client.run(self._enter, self._version, on_error="ignore").values():
                self._opened(report)

    def workers(self) -> dict[str, int]:
        """The threads of each worker that is there now."""
        with self._faults():
            return self._client.nthreads()

    def share(self, data: bytes) -> Future[bytes]:
        """Send `data` once, for many tasks. The scheduler keeps it, so no lost worker takes it."""
        import dask

        expected = {"distributed.admin.large-graph-warning-threshold": 2 * len(data) + 10**7}
        with self._faults(), dask.config.set(expected):
            return self._client.submit(bytes, data, pure=False)

    def submit(self, function: Callable[..., Any], *shared: Future[bytes]) -> Future[Any]:
        """Start `function`, with what was shared as its arguments."""
        import cloudpickle

        packed = cloudpickle.dumps(function)
        with self._faults():
            return self._client.submit(self._enter, self._version, packed, *shared, pure=False)

    def first_done(self, tasks: Collection[Future[Any]]) -> Future[Any]:
        """Wait for one of `tasks`. Dask starts those of a lost worker again elsewhere."""
        from distributed import wait

        while not (done := [task for task in tasks if task.done()]):
            with self._faults(), self._client.as_current(), suppress(TimeoutError):
                wait(list(tasks), _LOOK_EVERY, "FIRST_COMPLETED")
                continue
            if not self.workers():
                self._wait_for_a_worker()
        return done[0]

    def _wait_for_a_worker(self) -> None:
        log.warning("The cluster at %s has no workers. Waiting for one.", self._address)
        with self._faults():
            try:
                self._client.wait_for_workers(1, _WORKERLESS_SECONDS)
            except TimeoutError:
                raise SaysoError(
                    f"the cluster at {self._address} has had no workers for "
                    f"{_WORKERLESS_SECONDS:.0f} seconds. Start one: dask worker {self._address}"
                ) from None

    def result(self, task: Future[Any]) -> Any:
        from distributed import KilledWorker

        self.first_done([task])
        try:
            with nullcontext() if task.status == "error" else self._faults():
                report = task.result()
        except KilledWorker as error:
            raise SaysoError(
                "one task killed several workers in turn, most likely for want of memory. "
                "Start the workers with a higher --memory-limit."
            ) from error
        return self._opened(report)

    def _opened(self, report: tuple[str, str | None, bytes | None]) -> Any:
        worker, found, outcome = report
        if found != self._version:
            has = f"Sayso {found}, and this machine {self._version}" if found else "no Sayso"
            raise SaysoError(
                f"the worker {worker} has {has}. On every worker, install Sayso "
                f"{self._version} with its dask extra, and start it again."
            )
        value = outcome and pickle.loads(outcome)
        if isinstance(value, EncoderError):
            raise EncoderError(
                f"the worker {worker} cannot get the encoder. Each worker needs access to Hugging "
                f"Face, a filled SAYSO_CACHE, or the encoder's folder at the same path. "
                f"It said: {value}"
            )
        return value

    @contextmanager
    def _faults(self) -> Iterator[None]:
        from distributed.client import ClosedClientError

        lost = SaysoError(
            f"the scheduler at {self._address} was lost. Check that it runs, and start again."
        )
        if self._client.status != "running":
            raise lost
        try:
            yield
        except (OSError, CancelledError, ClosedClientError) as error:
            raise lost from error


def _entrance() -> Callable[..., tuple[str, str | None, bytes | None]]:
    """A nested function travels as code. So the scheduler needs no Sayso, and a worker that
    lacks it, even one that joins late, can say so."""

    def enter(
        wanted: str, task: bytes | None = None, *shared: bytes, dask_worker: Any = None
    ) -> tuple[str, str | None, bytes | None]:
        from importlib.metadata import version

        from distributed import get_worker

        worker = (dask_worker or get_worker()).address
        try:
            import sayso.errors
            import sayso.lazy

            found = version("sayso")
        except ImportError:
            return worker, None, None
        if found != wanted or task is None:
            return worker, found, None
        try:
            with sayso.lazy.importing:  # a new worker's threads get their first tasks together
                function = pickle.loads(task)
            value = function(*shared)
        except sayso.errors.EncoderError as error:
            value = error
        return worker, found, pickle.dumps(value)

    return enter
