"""`sayso train`."""

import logging
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from sayso.cli.files import (
    DictionaryFile,
    LanguageModelFile,
    RecogniserFolder,
    heard,
    read_data,
)
from sayso.cli.options import IntentColumn, OptionalData, TextColumn, with_training_options
from sayso.corpus import Corpus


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
    recogniser: RecogniserFolder = None,
    language_model: LanguageModelFile = None,
    dictionary: DictionaryFile = None,
    text_column: TextColumn = None,
    intent_column: IntentColumn = None,
    options: dict[str, Any],
) -> None:
    """Learn intents and slots from rows, rules or both, and write the model."""
    import sayso
    from sayso.formats import MODEL, check_output

    started = time.monotonic()
    check_output(out, MODEL, [*(data or ()), options["traffic_sample"]])
    corpus = read_data(data, text_column, intent_column, options["language"])
    corpus = heard(corpus, options["language"], recogniser, language_model, dictionary)
    model = sayso.train(corpus, method=method, **options)
    model.save(out)
    counts = {"labelled row": sum(row.known for row in corpus)}
    counts["unlabelled row"] = _unlabelled(corpus, model.language)
    counts["description"] = len(corpus.descriptions)
    counts["rule"] = model.rule_count
    sources = " and ".join(_counted(count, noun) for noun, count in counts.items() if count)
    logging.getLogger("sayso").info(
        f"Wrote {out}: {_counted(len(model.intents), 'intent')}, from {sources or 'no rows'}, "
        f"in {time.monotonic() - started:.1f} s."
    )
    if options["traffic_sample"] is None:
        logging.getLogger("sayso").info(
            "The error budget is an estimate, and real callers can exceed it several times over. "
            "To measure it, give --traffic-sample some labelled turns, or serve a bot."
        )


def _unlabelled(corpus: Corpus, language: str) -> int:
    """But for those that a filled row supersedes."""
    from sayso.training import superseded, wordings

    if all(row.known for row in corpus):
        return 0
    replaced = superseded(corpus, wordings([row.text for row in corpus], language))
    return sum(not (row.known or twin) for row, twin in zip(corpus, replaced, strict=True))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
