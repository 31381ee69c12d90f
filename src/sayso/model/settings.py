"""The settings that a model keeps, so that it can be trained again in the same way."""

from pathlib import Path
from typing import Any

from sayso.errors import OptionError
from sayso.settings import SETTINGS, Settings

_KEPT_ELSEWHERE = ("language", "encoder", "rules", "values", "traffic_sample")
"""The model holds what these gave. As settings, they could be paths of one machine."""


def settings_to_keep(settings: Settings) -> dict[str, Any]:
    kept = {name: getattr(settings, name) for name in SETTINGS if name not in _KEPT_ELSEWHERE}
    kept["intent_budgets"] = dict(settings.intent_budgets)
    if settings.encoder is not None and not Path(settings.encoder).is_dir():
        kept["encoder"] = str(settings.encoder)  # "none", or a name that may choose a revision
    return kept


def checked_settings(saved: dict[str, Any]) -> dict[str, Any]:
    """Those in a model file, less any that this release does not know."""
    known = {name: saved[name] for name in saved if name in SETTINGS}
    try:
        checked = Settings(**known)
    except OptionError as error:
        raise ValueError(str(error)) from None
    return {name: getattr(checked, name) for name in known}
