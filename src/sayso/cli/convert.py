"""`sayso convert`: data of any known format to JSON Lines, CSV or Rasa YAML."""

import os
from codecs import BOM_UTF8
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from sayso.cli.options import Data, IntentColumn, Language, TextColumn
from sayso.corpus import Corpus
from sayso.errors import DataError
from sayso.progress import quietly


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
    from sayso.formats import (
        OutputKind,
        check_output,
        check_target,
        output,
        read,
        stated_language,
        write,
    )

    check_target(out)
    # Until the rows are read, a file of which there is no record has the benefit of the doubt.
    kind = OutputKind(
        "conversion of these files", lambda _: True, doubtful=True, merges_inputs=True
    )
    check_output(out, kind, data)
    corpus = read(*data, text_column=text_column, intent_column=intent_column, language=language)
    corpus = replace(corpus, language=stated_language(language, corpus.language))
    with output(out, replace(kind, recognise=partial(_was_converted, corpus, data)), data):
        losses = write(corpus, out)
    others = {"concepts": corpus.concepts, "descriptions": corpus.descriptions}
    rest = "".join(f" and {len(items):,} {noun}" for noun, items in others.items() if items)
    rows = f"{len(corpus):,} row{'' if len(corpus) == 1 else 's'}"
    typer.echo(f"Converted {rows}{rest} to {out}{', except as noted' if losses else ''}.")


def _was_converted(corpus: Corpus, inputs: list[Path], path: Path) -> bool:
    """Whether `path` holds these rows, or did until one of the inputs was changed."""
    from sayso.formats import read

    old, new = _lines(path), _lines_of(corpus, path)
    if old <= new:
        return True
    files = [file for source in inputs for file in (source, *source.rglob("*")) if file.exists()]
    written = path.stat().st_mtime_ns
    if not old & new or all(file.stat().st_mtime_ns <= written for file in files):
        return False
    try:
        with quietly():
            labelled_before, texts_before = _texts(read(path))
    except DataError:
        return False
    labelled, texts = _texts(corpus)
    if labelled_before & (texts - labelled):  # Somebody filled these in.
        return False
    valued = labelled_before or texts_before
    return 2 * len(valued & texts) >= len(valued) > 0


def _texts(corpus: Corpus) -> tuple[set[str], set[str]]:
    """Those of the labelled rows, and those of all rows."""
    labelled = {row.text.strip() for row in corpus if row.labelled}
    return labelled, {row.text.strip() for row in corpus}


def _lines(path: Path) -> set[bytes]:
    from sayso.formats import opened

    with opened(path) as file:
        return {line.removeprefix(BOM_UTF8) for line in file}


def _lines_of(corpus: Corpus, path: Path) -> set[bytes]:
    """As they would be in `path`. The draft lies beside it, since audio paths are relative."""
    from sayso.formats import write

    draft = path.with_name(f".sayso-{os.urandom(6).hex()}-{path.name}")
    try:
        with quietly():
            write(corpus, draft)
        return _lines(draft)
    finally:
        draft.unlink(missing_ok=True)
