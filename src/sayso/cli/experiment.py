"""`sayso experiment`: a command for each experiment, with its own settings as options."""

import inspect
import logging
from collections.abc import Callable
from dataclasses import Field, fields
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from sayso.cli.files import read_data
from sayso.cli.options import Data, IntentColumn, TextColumn, with_training_options
from sayso.cli.parse import Scheduler

# Listed again here, since the Tab key cannot wait for the experiments to be imported.
_NAMES = (
    "learning-curve",
    "markers",
    "semi-supervised",
    "active-learning",
    "recency",
    "rule-writing",
    "feedback",
    "read-backs",
    "line",
    "perceptrons",
    "language-model",
)


class _Experiments(TyperGroup):
    """Builds its commands when asked, so that no other command waits for their imports."""

    def list_commands(self, ctx: Any) -> list[str]:
        from sayso.lab.experiments import EXPERIMENTS

        return list(EXPERIMENTS)

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        words = (*_NAMES, "--help")
        names = TyperGroup(
            commands={word: TyperCommand(word) for word in words}, add_help_option=False
        )
        return names.shell_complete(names.make_context("", [], resilient_parsing=True), incomplete)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        from sayso.lab.experiments import EXPERIMENTS
        from sayso.options import check_name

        check_name("experiment", cmd_name, EXPERIMENTS)
        single = typer.Typer(add_completion=False, rich_markup_mode="rich")
        single.command(cmd_name, help=EXPERIMENTS[cmd_name].__doc__)(_command(cmd_name))
        return typer.main.get_command(single)


app = typer.Typer(
    cls=_Experiments,
    no_args_is_help=True,
    subcommand_metavar="NAME DATA... --out DIR [--test DATA] [--runs N]",
    help="Repeat an experiment on your rows, and write results.csv, plots and a report.",
    epilog="sayso experiment NAME --help lists an experiment's options.",
)


def _command(name: str) -> Callable[..., None]:
    from sayso.cluster import on_cluster
    from sayso.lab.experiments import EXPERIMENTS, run

    kind = EXPERIMENTS[name]
    settings: dict[str, str] = {}

    @with_training_options
    def shared(
        data: Data,
        *,
        out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")],
        test: Annotated[
            list[Path] | None,
            typer.Option(metavar="DATA", help="Rows to score on. By default, a fifth is held out."),
        ] = None,
        runs: Annotated[
            int, typer.Option(metavar="N", help="Repeats, each with its own seed.")
        ] = kind.runs,
        scheduler: Scheduler = None,
        text_column: TextColumn = None,
        intent_column: IntentColumn = None,
        options: dict[str, Any],
    ) -> None:
        reading = (text_column, intent_column, options["language"])
        corpus = read_data(data, *reading)
        intents = {row.intent for row in corpus if isinstance(row.intent, str)}
        held = read_data(test, *reading, intents, "test") if test else None
        used = {option: value for option, value in options.items() if option not in kind.ignores}
        with on_cluster(scheduler):
            results = run(name, corpus, out=out, test=held, runs=runs, **used, **settings)
        print(results)
        logging.getLogger("sayso").info("Wrote %s, beside the rows and plots.", results.report)

    parameters = inspect.signature(shared).parameters.values()
    hidden = {p.name: p.default for p in parameters if p.name in kind.ignores}
    shown = [*(p for p in parameters if p.name not in hidden), *map(_option, fields(kind))]

    def command(**given: Any) -> None:
        texts = {field.name: given.pop(field.name) for field in fields(kind)}
        settings.update((setting, text) for setting, text in texts.items() if text is not None)
        shared(**given, **hidden)

    command.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    command.__annotations__ = {p.name: p.annotation for p in shown}
    return command


def _option(setting: Field[Any]) -> inspect.Parameter:
    option = typer.Option(metavar=setting.metadata["example"], help=setting.metadata["help"])
    annotation = Annotated[str | None, option]
    return inspect.Parameter(
        setting.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
