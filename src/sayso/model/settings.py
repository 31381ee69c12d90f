"""The settings that a model keeps, so that it can be trained again in the same way."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from sayso.errors import OptionError
from sayso.settings import SETTINGS, Settings

_KEPT_ELSEWHERE = ("language", "encoder", "rules", "values")
"""The model holds what these gave. As settings, they could be paths of one machine."""


def settings_to_keep(settings: Settings) -> dict[str, Any]:
    kept = {name: getattr(settings, name) for name in SETTINGS if name not in _KEPT_ELSEWHERE}
    kept["intent_budgets"] = dict(settings.intent_budgets)
    if settings.encoder is not None and not Path(settings.encoder).is_dir():
        kept["encoder"] = str(settings.encoder)  # "none", or a name that may choose a revision
    return kept


def settings_of(state: dict[str, Any]) -> dict[str, Any]:
    """Those in a model's state. Up to 0.2.0 none were saved, but the parts show some."""
    saved = state["settings"] if "settings" in state else _shown_by_parts(state)
    known = {name: saved[name] for name in saved if name in SETTINGS}  # a later release has more
    try:
        checked = Settings(**known)
    except OptionError as error:
        raise ValueError(str(error)) from None
    return {name: getattr(checked, name) for name in known}


def _shown_by_parts(state: dict[str, Any]) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    if state["cascade"]:
        shown["classifier"] = state["cascade"]["panel"]["kind"]
        if not state["encoder"] and shown["classifier"] == Settings.classifier:
            shown["encoder"] = "none"
    filler = state["filler"] or {}
    if crf := filler.get("crf"):
        shown |= {"tagger": "crf", "lexical_classes": crf["gazetteer"]["classes"]}
    elif hmm := filler.get("hmm"):
        distances = [distance for role, *_, distance in hmm["states"] if role == "marker"]
        reach = -min([0, *distances]), max([0, *distances])
        shown |= {
            "tagger": "hmm",
            "markers": "manual" if 0 in distances else reach,
            "history": hmm["history"],
            "lexical_classes": hmm["classes"] is not None,
        }
    return shown
