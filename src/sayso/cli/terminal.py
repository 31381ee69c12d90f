"""Notes and progress on standard error."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sayso.progress import listening

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 1.0  # seconds before a step counts as long
_BETWEEN_LINES = 10.0


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        print(prefix + record.getMessage(), file=sys.stderr)


class _Progress:
    """A bar on a terminal; in a log, a line now and then."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._bars: Progress | None = None
        self._next_line = 0.0

    def __call__(self, step: str, done: int, total: int) -> None:
        if self._terminal:
            self._draw(step, done, total)
        elif done == 0:
            self._next_line = time.monotonic() + _PATIENCE
        elif done < total and time.monotonic() > self._next_line:
            self._next_line = time.monotonic() + _BETWEEN_LINES
            print(f"{step}: {done / total:.0%}", file=sys.stderr)

    def _draw(self, step: str, done: int, total: int) -> None:
        if self._bars is None:
            from rich.console import Console
            from rich.progress import Progress

            console = Console(stderr=True)
            self._bars = Progress(console=console, transient=True, redirect_stdout=False)
        task = next((task.id for task in self._bars.tasks if task.description == step), None)
        if task is None:
            task = self._bars.add_task(step, total=total)
            self._bars.start()
        self._bars.update(task, completed=done, total=total)
        if done >= total:
            self._bars.remove_task(task)
            if not self._bars.tasks:
                self.close()

    def close(self) -> None:
        if self._bars is not None:
            self._bars.stop()
            self._bars = None


@contextmanager
def reporting() -> Iterator[None]:
    log, notes, progress = logging.getLogger("sayso"), _Notes(), _Progress()
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(notes)
    try:
        with listening(progress):
            yield
    finally:
        progress.close()
        log.removeHandler(notes)
        log.setLevel(level)
