"""`sayso parse`."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.cli.options import AsJson, TextColumn
from sayso.errors import OptionError
from sayso.parse import Parse
from sayso.utterance import Slot, Utterance

if TYPE_CHECKING:
    from sayso.model import Model

_ROWS_AT_ONCE = 8192


def parse(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A file that train wrote.")],
    text: Annotated[str | None, typer.Argument(metavar="[TEXT]", help="What was said.")] = None,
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
    from sayso.model.parses import parse_to_row

    loaded = load(model, encoder=encoder)
    rows: Iterable[Utterance] = (
        [to_utterance(text or "")]
        if file is None
        else stream(file, text_column, None, loaded.language)
    )
    if state is not None:
        rows = (replace(row, state=row.state or state) for row in rows)
    for row, answer in _answers(loaded, iter(rows)):
        explanation = loaded.explain(row) if explain else None
        if as_json:
            fields: dict[str, Any] = {} if row.id is None else {"id": row.id}
            fields |= parse_to_row(answer)
            print(
                json.dumps(
                    fields | {"explanation": explanation.to_json()} if explanation else fields
                )
            )
        else:
            print(describe(answer) + ("" if file is None else f"  <- {row.text!r}"))
            for line in explanation.lines() if explanation else ():
                print(f"  {line}")


def _answers(model: "Model", rows: Iterator[Utterance]) -> Iterator[tuple[Utterance, Parse]]:
    while part := list(islice(rows, _ROWS_AT_ONCE)):
        yield from zip(part, model.parse_many(part), strict=True)


def describe(answer: Parse) -> str:
    """A parse in one line, for people."""
    line = f"{answer.intent} ({answer.decision}, {answer.confidence:.0%})"
    if answer.intent is None:
        line = f"reject ({answer.confidence:.0%})"
    return line + "".join(f" {_slot(slot)}" for slot in answer.slots)


def _slot(slot: Slot) -> str:
    value = json.dumps(slot.value, ensure_ascii=False)
    return f"{slot.name}{'!=' if slot.negated else '='}{value}{' (as said)' * slot.as_said}"
