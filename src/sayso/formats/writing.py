"""Writing a corpus in the format that a file's extension names."""

import gzip
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from sayso.corpus import Corpus
from sayso.errors import OptionError
from sayso.formats import recordings
from sayso.formats.descriptions import PRIORITY, description_rows, intents_text, is_intents_file
from sayso.formats.files import PathLike, replacing
from sayso.formats.frames import to_corpus
from sayso.formats.jsontext import dumps
from sayso.formats.notes import Notes
from sayso.formats.outputs import OutputKind, check_output
from sayso.formats.rasa_writer import rasa_text
from sayso.formats.rows import concept_to_row, to_row, to_utterance
from sayso.formats.table import table_losses, write_table
from sayso.options import checks_options
from sayso.utterance import Utterance

_JSON_LINES = (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz")
_VALUES_A_LINE = 10_000
_TABLES = (".csv", ".tsv")
_RASA = (".yml", ".yaml")
# A program may rewrite its own data, and only it can know which files those are.
_ANY_FILE = OutputKind("file", lambda _: True, editable=False)


def check_target(path: PathLike) -> str:
    """The extension of `path`, if it can be written."""
    for extension in (*_JSON_LINES, *_TABLES, *_RASA):
        if os.fspath(path).lower().endswith(extension):
            return extension
    raise OptionError(
        f"{path}: the name must end in .jsonl, .jsonl.gz, .csv, .tsv or .yml (for Rasa), "
        "which chooses the format."
    )


@checks_options
def write(corpus: Iterable[str | Mapping[str, Any] | Utterance], path: PathLike) -> tuple[str, ...]:
    """Replace `path` atomically. Returns, and logs, what the format could not hold.

    A file that the rows came from is never replaced at a loss.
    """
    extension = check_target(path)
    folder = recordings.folder_of(path)
    corpus = to_corpus(corpus)
    rows = tuple(recordings.relative(to_utterance(row), folder) for row in corpus)
    corpus = replace(corpus, rows=rows)
    notes = Notes()
    if corpus.priority and extension in (*_TABLES, *_RASA) and not _fits_intents_file(corpus, path):
        notes.add("left out which intents have priority; JSON Lines and intents.yml can say that")
    if corpus.fulfilments and not _fits_intents_file(corpus, path):
        notes.add("left out how intents are served, as only an intents.yml can say that")
    text = _yaml_text(corpus, path, notes) if extension in _RASA else ""
    if extension in _TABLES:
        table_losses(corpus, notes)
    # A YAML file's comments are never read, so rewriting one always risks a loss.
    if notes.lines() or corpus.notes or extension in _RASA:
        check_output(path, _ANY_FILE, source_files(corpus))
    if extension in _TABLES:
        write_table(corpus, path, "\t" if extension == ".tsv" else ",")
    else:
        _write_lines([text] if text else _json_lines(corpus), path, extension.endswith(".gz"))
    notes.warn()
    return notes.lines()


def _fits_intents_file(corpus: Corpus, path: PathLike) -> bool:
    return is_intents_file(path) and bool(corpus.descriptions) and not (corpus or corpus.concepts)


def _yaml_text(corpus: Corpus, path: PathLike, notes: Notes) -> str:
    if _fits_intents_file(corpus, path):
        return intents_text(corpus)
    return rasa_text(corpus, notes)


def source_files(rows: Iterable[Utterance]) -> set[str]:
    return {row.place.rpartition(":")[0] for row in rows if row.place}


def _json_lines(corpus: Corpus) -> Iterator[str]:
    for row in corpus:
        yield dumps(to_row(row), row.place) + "\n"
    # After the rows, so that the first line shows what a row is and line numbers count rows.
    for description in description_rows(corpus.descriptions):
        priority = {PRIORITY: True} if description["intent"] in corpus.priority else {}
        yield dumps(description | priority) + "\n"
    if corpus.language:
        yield dumps({"language": corpus.language}) + "\n"
    for concept in corpus.concepts:
        # Parts of the same name merge on reading, and keep a long list under the limit of a line.
        values = list(concept.values.items())
        for start in range(0, len(values) or 1, _VALUES_A_LINE):
            part = replace(concept, values=dict(values[start : start + _VALUES_A_LINE]))
            yield dumps({"concept": concept_to_row(part)}) + "\n"


def _write_lines(lines: Iterable[str], path: PathLike, packed: bool) -> None:
    with replacing(path) as temporary, temporary.open("wb") as file:
        # With no name or time in its header, the same rows give the same bytes.
        out = gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else file
        out.writelines(line.encode() for line in lines)
        out.close()
