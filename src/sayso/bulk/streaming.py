"""Answers rows in order, with a bounded number of them in memory."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any

from sayso.bulk.runners import ClusterRunner, LocalRunner, Rows, Runner, Started, Work
from sayso.bulk.sources import InlineSource, Source
from sayso.cluster import current_cluster
from sayso.errors import DataError
from sayso.formats import stream
from sayso.formats.files import PathLike
from sayso.formats.rows import to_utterance
from sayso.model import Model, pipeline_of
from sayso.model.inputs import Item
from sayso.options import checks_options
from sayso.parse import Parse
from sayso.utterance import Utterance


@checks_options
def parse_stream(
    model: Model, data: PathLike | Iterable[Item]
) -> Iterator[tuple[Utterance, Parse]]:
    """Each row of a file or iterable with its parse, in order and in constant memory.

    It reads some thousands of rows ahead. Inside `on_cluster`, the cluster does the work.
    """
    if isinstance(data, Mapping | Utterance):
        raise DataError("this is one row. Use model.parse() for one, or put it in a list.")
    if isinstance(data, str | os.PathLike):
        rows = stream(data, language=model.language)
    else:
        rows = (to_utterance(item, f"row {number}") for number, item in enumerate(data, 1))
    batches = answers(InlineSource(rows), choose_runner(model, Model.parse_many))
    return (pair for batch, parses in batches for pair in zip(batch, parses, strict=True))


def choose_runner(model: Model, work: Work, locks: bool = False) -> Runner:
    """`locks` says that `work` holds the interpreter lock, whatever the model."""
    if cluster := current_cluster():
        return ClusterRunner(model, work, cluster)
    pipeline = pipeline_of(model)
    return LocalRunner(model, work, locks or bool(pipeline.rules or pipeline.filler))


def answers(source: Source, runner: Runner) -> Generator[tuple[Rows, Any]]:
    """Each batch with its answer. A fault in the source comes after the rows before it."""
    in_flight: deque[Started] = deque()

    def until(left: int) -> Iterator[tuple[Rows, Any]]:
        while len(in_flight) > left:
            batch, answer = in_flight.popleft()
            yield batch, answer()

    with closing(source), closing(runner):
        while (rows := source.take(idle=not in_flight)) is not None:
            if rows:
                in_flight.extend(runner.start(rows))
            yield from until(runner.max_in_flight if rows else len(in_flight) - 1)
        yield from until(0)
    if source.fault:
        raise source.fault
