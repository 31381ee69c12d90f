"""`sayso evaluate`."""

import json
import logging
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
from sayso.cli.options import AsJson, IntentColumn, TextColumn, with_training_options
from sayso.errors import ModelError, OptionError

_OF_A_MODEL = {"encoder", "language"}


@with_training_options
def evaluate(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="[MODEL] DATA...",
            help="A model and labelled rows. Without a model, the rows are cross-validated.",
        ),
    ],
    *,
    as_json: AsJson = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a self-contained HTML page.")
    ] = None,
    folds: Annotated[
        int | None, typer.Option(metavar="N", help="Folds of cross-validation; 5 by default.")
    ] = None,
    recogniser: RecogniserFolder = None,
    language_model: LanguageModelFile = None,
    dictionary: DictionaryFile = None,
    text_column: TextColumn = None,
    intent_column: IntentColumn = None,
    options: dict[str, Any],
) -> None:
    """Score a model on labelled rows, or cross-validate on them with train's options."""
    import sayso
    from sayso.formats import REPORT, check_output
    from sayso.model import is_model_file
    from sayso.settings import Settings

    speech = recogniser, language_model, dictionary
    if report:
        check_output(report, REPORT, [*paths, *speech])
    if len(paths) > 1 and str(paths[0]) != "-" and not paths[0].exists():
        raise ModelError(f"{paths[0]}: there is no such model or data file. Check the name.")
    if paths[0].suffix == ".sayso" or is_model_file(paths[0]):
        if len(paths) == 1:
            raise OptionError("give the labelled rows to score the model on, after the model.")
        default = Settings()
        changed = [n for n in options.keys() - _OF_A_MODEL if options[n] != getattr(default, n)]
        if changed or folds:
            raise OptionError("training options and --folds apply only when no model is given.")
        model = sayso.load(paths[0], encoder=options["encoder"])
        corpus = read_data(
            paths[1:], text_column, intent_column, model.language, model.intents, "test"
        )
        corpus = heard(corpus, model.language, *speech)
        result = sayso.evaluate(model, corpus, title=f"{paths[0].name} on {_names(paths[1:])}")
    else:
        corpus = read_data(paths, text_column, intent_column, options["language"])
        corpus = heard(corpus, options["language"], *speech)
        result = sayso.cross_validate(
            corpus, 5 if folds is None else folds, title=_names(paths), **options
        )
    print(json.dumps(result.to_json()) if as_json else result)
    if report:
        result.write_report(report)
        logging.getLogger("sayso").info("Wrote %s.", report)


def _names(paths: list[Path]) -> str:
    return ", ".join(path.name for path in paths)
