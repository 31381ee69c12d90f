"""`sayso train`."""

import logging
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from sayso.cli.options import IntentColumn, OptionalData, TextColumn, with_training_options
from sayso.corpus import Corpus
from sayso.errors import OptionError


@with_training_options
def train(
    data: OptionalData = None,
    *,
    out: Annotated[Path, typer.Option(metavar="MODEL", help="The model file to write.")],
    method: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="How unlabelled rows are used: default, supervised (not at all), self-training "
            "or co-training.",
        ),
    ] = "default",
    text_column: TextColumn = None,
    intent_column: IntentColumn = None,
    options: dict[str, Any],
) -> None:
    """Learn intents and slots from rows, rules or both, and write the model."""
    from sayso.classical.methods import train_by

    started = time.monotonic()
    check_output(out, [*(data or ()), options["rules"], options["values"]])
    corpus = read_data(data, text_column, intent_column, options["language"])
    model = train_by(method, corpus, **options)
    model.save(out)
    labelled = sum(row.labelled for row in corpus)
    logging.getLogger("sayso").info(
        f"Wrote {out}: {len(model.intents):,} intents, from {labelled:,} labelled and "
        f"{len(corpus) - labelled:,} unlabelled rows, in {time.monotonic() - started:.1f} s."
    )


def read_data(
    paths: list[Path] | None, text: str | None, intent: str | None, language: str | None
) -> Corpus:
    from sayso.formats import read

    if not paths:
        return Corpus(())
    names = map(str, paths)
    return read(*names, text_column=text, intent_column=intent, language=language)


def check_output(out: Path, inputs: list[Path | None]) -> None:
    """Refuse before the work is done, and never write over what the work was made from."""
    if out.is_dir():
        raise OptionError(f"{out} is a folder. Give a file name.")
    for path in filter(None, inputs):
        if out.exists() and path.exists() and out.samefile(path):
            raise OptionError(f"{out} is one of the inputs, and would be lost. Give another name.")
