"""A time limit on work that cannot be interrupted."""

import threading
from collections.abc import Callable
from concurrent.futures import Future


def within[Result](seconds: float, work: Callable[[], Result]) -> Result:
    """Raises TimeoutError, and leaves the work to end in a thread that holds up no exit."""
    result = Future[Result]()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result.result(seconds)
