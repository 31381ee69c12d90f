"""`sayso convert`: data of any known format to JSON Lines, CSV or Rasa YAML."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sayso.cli.options import Data, IntentColumn, Language, TextColumn
from sayso.errors import OptionError


def convert(
    data: Data,
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            help="The file to write: .jsonl, .jsonl.gz, .csv, .tsv, or .yml for Rasa.",
        ),
    ],
    text_column: TextColumn = None,
    intent_column: IntentColumn = None,
    language: Language = None,
) -> None:
    """Merge data files and write them as JSON Lines, CSV or Rasa YAML."""
    from sayso.formats import read, write
    from sayso.formats.language import option_code
    from sayso.formats.reading import is_among
    from sayso.formats.writing import check_target

    check_target(out)
    if is_among(out, data):
        raise OptionError(f"{out} is among the inputs, and would be lost. Choose another --out.")
    corpus = read(*data, text_column=text_column, intent_column=intent_column, language=language)
    corpus = replace(corpus, language=option_code(language) or corpus.language)
    losses = write(corpus, out)
    concepts = f" and {len(corpus.concepts):,} concepts" if corpus.concepts else ""
    rows = f"{len(corpus):,} row{'' if len(corpus) == 1 else 's'}"
    typer.echo(f"Converted {rows}{concepts} to {out}{', except as noted' if losses else ''}.")
