"""`sayso select`."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.cli.options import AsJson, Data, IntentColumn, TextColumn, with_training_options

if TYPE_CHECKING:
    from sayso.selection import Choice


@with_training_options
def select(
    data: Data,
    *,
    count: Annotated[int, typer.Option(metavar="N", help="How many rows to choose.")],
    strategy: Annotated[
        str,
        typer.Option(metavar="NAME", help="default, committee, margin, random, oldest or newest."),
    ] = "default",
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A sheet to fill in: .xlsx, .csv or .tsv. Or a .jsonl."),
    ] = None,
    as_json: AsJson = False,
    text_column: TextColumn = None,
    intent_column: IntentColumn = None,
    options: dict[str, Any],
) -> None:
    """Choose the unlabelled rows that are most worth labelling."""
    import sayso
    from sayso.cli.worksheet import as_row, check_worksheet, write_worksheet
    from sayso.formats import Draft, dumps, option_code, read_with

    if out is not None:
        check_worksheet(out, [*data, options["rules"], options["values"]])
    draft = Draft(text_column, intent_column, option_code(options["language"]))
    corpus = read_with(draft, list(map(str, data)))
    choices = sayso.select(corpus, count, strategy, **options)
    if out is not None:
        write_worksheet(choices, strategy, out, draft.delimiters)
        logging.getLogger("sayso").info(
            f"Wrote {len(choices):,} rows to {out}. Fill in their intents, with <reject> for what "
            "is off topic, and give the file to train beside the others."
        )
    if as_json:
        for choice in choices:
            print(dumps(as_row(choice, strategy), choice.row.place))
    elif out is None and choices:
        _print_table(choices)


def _print_table(choices: Sequence[Choice]) -> None:
    from sayso.cli.tables import print_table
    from sayso.cli.worksheet import suggested

    print_table(
        ["row", "text", "similar rows", "suggestions"],
        (
            (
                choice.row.id or Path(choice.row.place or "").name,
                choice.row.text,
                f"{choice.weight:,}",
                suggested(choice),
            )
            for choice in choices
        ),
    )
