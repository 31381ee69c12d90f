"""Arguments and options that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import Field
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from sayso.errors import OptionError
from sayso.options import check_name
from sayso.settings import LARGEST_BUDGET, SETTINGS

_DATA_HELP = "Files or folders: JSON Lines, CSV, xlsx, text, Rasa, Dialogflow, Snips, fastText."
_READING = "Reading"


def _option(panel: str, metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel=panel)


def _option_for(setting: Field[Any]) -> inspect.Parameter:
    """None stands for an option left out, so that a default need not come from the command."""
    about, default = setting.metadata, setting.default
    kind, _ = _WRITTEN.get(setting.name, (str if default is None else type(default), None))
    option = typer.Option(
        metavar=about["form"],
        help=about["help"] + ("" if default is None else f" Default: {_as_written(default)}."),
        rich_help_panel=about["section"],
        show_default=False,
        # The shell completes the names. Training checks them, as it does for callers in Python.
        autocompletion=(lambda: list(about["choices"])) if about["choices"] else None,
    )
    return inspect.Parameter(
        setting.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind | None, option],
    )


def _as_written(default: object) -> str:
    if isinstance(default, tuple):
        return ",".join(map(str, default))
    return f"{default:.0%}" if isinstance(default, float) else str(default).lower()


Data = Annotated[list[Path], typer.Argument(metavar="DATA...", help=_DATA_HELP)]
OptionalData = Annotated[list[Path] | None, typer.Argument(metavar="DATA...", help=_DATA_HELP)]
TextColumn = Annotated[str | None, _option(_READING, "NAME", "The column with the text.")]
IntentColumn = Annotated[str | None, _option(_READING, "NAME", "The column with the intent.")]
_LANGUAGE = SETTINGS["language"].metadata
Language = Annotated[str | None, _option(_READING, _LANGUAGE["form"], _LANGUAGE["help"])]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def with_training_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command train's options, which it receives as the dictionary `options`.

    One that was left out is missing there, unless its default is None.
    """
    others = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
    parameters = [*(p.replace(kind=p.KEYWORD_ONLY) for p in others), *_TRAINING_OPTIONS.values()]

    @wraps(command)
    def wrapper(**given: Any) -> None:
        options: dict[str, Any] = {}
        for name in _TRAINING_OPTIONS:
            value = given.pop(name)
            _, read = _WRITTEN.get(name, (None, None))
            if value is not None or SETTINGS[name].default is None:
                options |= read(value) if read else {name: value}
        command(**given, options=options)

    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in parameters}
    return wrapper


def _budgets(texts: list[str]) -> dict[str, Any]:
    budgets = dict(map(_budget, texts))
    overall = {"error_budget": budgets.pop("")} if "" in budgets else {}
    return overall | {"intent_budgets": budgets}


def _budget(text: str) -> tuple[str, float]:
    intent, _, amount = text.rpartition("=")
    # A bare 0.5 could be a share or a percentage, so the sign is required.
    if amount.strip().endswith("%"):
        try:
            percent = float(amount.strip()[:-1].replace(",", "."))
        except ValueError:
            percent = 0
        if 0 < percent / 100 <= LARGEST_BUDGET:
            return intent.strip(), percent / 100
    raise OptionError(
        f"--error-budget {text} cannot be used. Give a percentage above 0 and up to "
        f"{100 * LARGEST_BUDGET:.0f}, with its sign, as in 3% or cancel_line=0.5%."
    )


def _lexical_classes(text: str) -> dict[str, Any]:
    check_name("--lexical-classes setting", text, ("true", "false"))
    return {"lexical_classes": text == "true"}


def _markers(text: str) -> dict[str, Any]:
    orders = [part.strip() for part in text.split(",")]
    if text == "manual":
        return {"markers": text}
    if len(orders) != 2 or not all(order.isdecimal() for order in orders):
        raise OptionError(
            f"--markers {text} cannot be used. Give two numbers, as in 2,1, or manual."
        )
    return {"markers": tuple(map(int, orders))}


_WRITTEN: dict[str, tuple[Any, Callable[[Any], dict[str, Any]] | None]] = {
    "error_budget": (list[str], _budgets),
    "lexical_classes": (str, _lexical_classes),
    "markers": (str, _markers),
    "rules": (Path, None),
    "values": (Path, None),
}
"""The settings that are not typed as their defaults are: what is typed, and how it is read."""
_TRAINING_OPTIONS = {
    name: _option_for(setting) for name, setting in SETTINGS.items() if setting.metadata
}
