"""Rows in batches. A fault in reading waits until the rows before it have been taken."""

import sys
import threading
from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import Protocol

from sayso.bulk.runners import FULL_BATCH
from sayso.utterance import Utterance

_MOST = 4 * FULL_BATCH


class Source(Protocol):
    fault: Exception | None
    """What ended the reading, if it ended badly."""

    def take(self, idle: bool) -> list[Utterance] | None:
        """The next rows, or None at the end. Unless the taker is `idle`, there may be none yet."""

    def close(self) -> None: ...


class InlineSource:
    """Reads in the taker's own thread, as a database cursor may require."""

    def __init__(self, rows: Iterable[Utterance]) -> None:
        self._rows = iter(rows)
        self.fault: Exception | None = None

    def take(self, idle: bool) -> list[Utterance] | None:
        taken: list[Utterance] = []
        try:
            for row in islice(self._rows, _MOST):
                taken.append(row)
        except Exception as error:
            self.fault = error
            self.close()
        return taken or None

    def close(self) -> None:
        self._rows = iter(())


class ThreadedSource:
    """Reads in a thread of its own, so that a lone row is answered while no other has come."""

    def __init__(self, rows: Iterable[Utterance]) -> None:
        self.fault: Exception | None = None
        self._waiting: deque[Utterance] = deque()
        self._changed = threading.Condition()
        self._over = False
        # Python aborts if it closes standard input under a waiting reader, so the thread keeps it.
        threading.Thread(target=self._read, args=(rows, sys.stdin), daemon=True).start()

    def _read(self, rows: Iterable[Utterance], _kept_open: object) -> None:
        waiting = self._waiting
        try:
            for row in rows:
                waiting.append(row)
                # A lock for every row would take as long as reading it.
                if not 1 < len(waiting) < _MOST:
                    with self._changed:
                        self._changed.notify()
                        self._changed.wait_for(lambda: len(waiting) < _MOST or self._over)
                if self._over:
                    break
        except Exception as error:
            self.fault = error
        finally:
            self.close()

    def take(self, idle: bool) -> list[Utterance] | None:
        waiting = self._waiting
        with self._changed:
            self._changed.wait_for(lambda: waiting or self._over or not idle)
            if self._over and not waiting:
                return None
            if not idle and not self._over and len(waiting) < FULL_BATCH:
                return []
            self._changed.notify()
            return [waiting.popleft() for _ in range(len(waiting))]

    def close(self) -> None:
        with self._changed:
            self._over = True
            self._changed.notify_all()
