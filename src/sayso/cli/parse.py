"""`sayso parse`."""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.cli.options import AsJson, TextColumn
from sayso.errors import OptionError
from sayso.parse import Parse
from sayso.utterance import Slot, Utterance

if TYPE_CHECKING:
    from sayso.model import Model

_MOST_WAITING = 2048


def parse(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A file that train wrote.")],
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="What was said.")] = None,
    file: Annotated[
        str | None, typer.Option(metavar="ROWS", help="Parse each row; - is standard input.")
    ] = None,
    state: Annotated[
        str | None, typer.Option(metavar="S", help="The dialogue state, for rows that have none.")
    ] = None,
    as_json: AsJson = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the words, examples and rule behind it.")
    ] = False,
    encoder: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Where the model's encoder is now.")
    ] = None,
    text_column: TextColumn = None,
) -> None:
    """Say what a text means, or each row of a file."""
    if (text is None) == (file is None):
        raise OptionError("give either a text or --file.")
    from sayso.formats import stream
    from sayso.formats.rows import to_utterance
    from sayso.model import load

    loaded = load(model, encoder=encoder)
    rows: Iterable[Utterance] = (
        [to_utterance(text or "")]
        if file is None
        else stream(file, text_column, None, loaded.language)
    )
    if state := to_utterance({"text": "", "state": state}).state:
        rows = (replace(row, state=row.state or state) for row in rows)
    answer = partial(_answer, loaded, as_json=as_json, explain=explain, echo=file is not None)
    _as_they_come(rows, answer)


def _as_they_come(rows: Iterable[Utterance], answer: Callable[[list[Utterance]], None]) -> None:
    """Answer all the rows that have come so far, while this thread reads on.

    So a program that waits for each answer gets it, a file is still parsed in bulk, and the rows
    before a bad one are answered.
    """
    waiting: deque[Utterance] = deque()
    jobs: deque[Future[None]] = deque()

    def drain() -> None:
        while waiting:
            answer([waiting.popleft() for _ in range(len(waiting))])

    with ThreadPoolExecutor(1) as worker:
        for row in rows:
            waiting.append(row)
            if len(waiting) == 1:
                jobs.append(worker.submit(drain))
            while jobs and (jobs[0].done() or len(waiting) >= _MOST_WAITING):
                jobs.popleft().result()
        for job in jobs:
            job.result()


def _answer(
    model: "Model", rows: list[Utterance], *, as_json: bool, explain: bool, echo: bool
) -> None:
    from sayso.model.parses import parse_to_row

    for row, answer in zip(rows, model.parse_many(rows), strict=True):
        explanation = model.explain(row) if explain else None
        if as_json:
            fields: dict[str, Any] = {} if row.id is None else {"id": row.id}
            fields |= parse_to_row(answer)
            if explanation:
                fields["explanation"] = explanation.to_json()
            print(json.dumps(fields))
        else:
            print(describe(answer) + (f"  <- {row.text!r}" if echo else ""))
            for line in explanation.lines() if explanation else ():
                print(f"  {line}")
    sys.stdout.flush()


def describe(answer: Parse) -> str:
    """A parse in one line, for people."""
    line = f"{answer.intent} ({answer.decision}, {answer.confidence:.0%})"
    if answer.intent is None:
        line = f"reject ({answer.confidence:.0%})"
    return line + "".join(f" {_slot(slot)}" for slot in answer.slots)


def _slot(slot: Slot) -> str:
    value = json.dumps(slot.value, ensure_ascii=False)
    return f"{slot.name}{'!=' if slot.negated else '='}{value}{' (as said)' * slot.as_said}"
