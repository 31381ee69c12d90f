"""`sayso evaluate`."""

import json
import logging
import sys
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
from sayso.errors import ModelError, OptionError, ShortfallError

_OF_A_MODEL = {"encoder", "language"}
_FELL_SHORT = 4  # the exit status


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
    fail_under: Annotated[
        list[str] | None,
        typer.Option(metavar="FIGURE=PERCENT", help="Exit with 4 under it, as in accuracy=90."),
    ] = None,
    fail_over: Annotated[
        list[str] | None,
        typer.Option(metavar="FIGURE=PERCENT", help="Exit with 4 over it, as in ser=10."),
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
    from sayso.evaluation import check_bounds
    from sayso.formats import REPORT, check_output
    from sayso.model import is_model_file
    from sayso.settings import Settings

    floors, ceilings = _bounds(fail_under), _bounds(fail_over)
    check_bounds(floors, ceilings)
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
    try:
        result.check(fail_under=floors, fail_over=ceilings)
    except ShortfallError as shortfall:
        print(f"failed: {shortfall}", file=sys.stderr)
        raise typer.Exit(_FELL_SHORT) from None


def _bounds(given: list[str] | None) -> dict[str, float]:
    bounds = {}
    for entry in given or ():
        name, _, percent = entry.partition("=")
        try:
            bounds[name.strip()] = float(percent.removesuffix("%"))
        except ValueError:
            cause = f"{entry!r} is no bound. Give a figure and a percentage, as in accuracy=90."
            raise OptionError(cause) from None
    return bounds


def _names(paths: list[Path]) -> str:
    return ", ".join(path.name for path in paths)
