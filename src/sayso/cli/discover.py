"""`sayso discover`."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.cli.files import read_data
from sayso.cli.options import AsJson, Data, IntentColumn, Language, TextColumn
from sayso.utterance import as_given

if TYPE_CHECKING:
    from sayso.selection import Group


def discover(
    data: Data,
    model: Annotated[
        Path | None,
        typer.Option("--model", metavar="MODEL", help="Leave out what this model covers."),
    ] = None,
    min_size: Annotated[int, typer.Option(metavar="N", help="The fewest rows in a group.")] = 5,
    as_json: AsJson = False,
    encoder: Annotated[
        str | None,
        typer.Option(metavar="NAME|PATH|none", help="By default, the model's or the language's."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed, the same groups.")] = 0,
    language: Language = None,
    text_column: TextColumn = None,
    intent_column: IntentColumn = None,
) -> None:
    """Group unlabelled or rejected rows into candidate new intents."""
    import sayso
    from sayso.formats import dumps

    loaded = sayso.load(model, encoder=None if encoder == "none" else encoder) if model else None
    language = language or (loaded.language if loaded else None)
    corpus = read_data(data, text_column, intent_column, language)
    groups = sayso.discover(
        corpus, loaded, min_size=min_size, language=language, encoder=encoder, seed=seed
    )
    if not groups:
        logging.getLogger("sayso").info(f"No group of {min_size} rows or more stands out.")
    elif as_json:
        for group in groups:
            print(dumps(_as_json(group)))
    else:
        _print_table(groups)


def _as_json(group: Group) -> dict[str, Any]:
    return {
        "size": group.size,
        "phrases": group.phrases,
        "examples": group.examples,
        "nearest_intent": group.nearest_intent,
        "rows": [as_given(row.id or row.place) for row in group.rows],
    }


def _print_table(groups: Sequence[Group]) -> None:
    from sayso.cli.tables import print_table

    known = any(group.nearest_intent for group in groups)
    print_table(
        ["rows", "key phrases", "typical examples", *["nearest intent"] * known],
        (
            (
                f"{group.size:,}",
                "\n".join(group.phrases),
                "\n".join(group.examples) + "\n",
                *[group.nearest_intent or ""] * known,
            )
            for group in groups
        ),
    )
