"""The command line."""

import atexit
import gc
import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperGroup, TyperOption

from sayso.cli import bot, experiment, rules
from sayso.cli.chat import chat
from sayso.cli.convert import convert
from sayso.cli.demo import demo
from sayso.cli.discover import discover
from sayso.cli.evaluate import evaluate
from sayso.cli.lm import adapt, lm
from sayso.cli.parse import parse
from sayso.cli.select import select
from sayso.cli.terminal import reporting
from sayso.cli.train import train
from sayso.errors import OptionError, SaysoError
from sayso.threads import limit_libraries

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="rich")
for function in demo, train, parse, evaluate, select, discover, convert:
    app.command()(function)
_BOT_COMMANDS: dict[str, Callable[..., None]] = {
    "init": bot.init,
    "serve": bot.serve,
    "chat": chat,
    "link": bot.print_link,
    "import": bot.import_rows,
    "retrain": bot.retrain,
    "versions": bot.list_versions,
    "promote": bot.promote,
    "rollback": bot.rollback,
    "export": bot.export,
    "erase": bot.erase,
    "move-store": bot.move_store,
}
for name, bot_command in _BOT_COMMANDS.items():
    app.command(name, rich_help_panel="Running a bot")(bot_command)
app.command(rich_help_panel="Speech")(lm)
app.command(rich_help_panel="Speech")(adapt)
app.add_typer(rules.app, name="rules")
app.add_typer(experiment.app, name="experiment")


def _show_flags_bare(command: Any) -> None:
    """Typer's help would write <bool> beside each flag, as if it took a value."""
    for parameter in command.get_params(command.context_class(command)):  # --help is among them
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
    for subcommand in command.commands.values() if isinstance(command, TyperGroup) else ():
        _show_flags_bare(subcommand)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"sayso {version('sayso')}")
        raise typer.Exit


@app.callback()
def _sayso(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Sayso tells a voice bot what the caller meant: an intent or a reject, and slots."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Exits with status 1 on bad data, 2 on a bad option, and 130 on Ctrl-C."""
    # Imports and rows make many objects and few cycles, so most collections would find nothing.
    gc.set_threshold(100_000, 20, 20)
    atexit.register(gc.freeze)
    limit_libraries()
    command = typer.main.get_command(app)
    _show_flags_bare(command)
    try:
        with reporting():
            command(arguments, prog_name="sayso")
    except SaysoError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, OptionError) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        try:
            sys.stdout.flush()
        except BrokenPipeError:  # the reader has left, as `head` does; Python would flush again
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
