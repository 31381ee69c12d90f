"""A Rasa project's config.yml: its language, and what its pipeline extracts with no examples."""

from collections.abc import Mapping
from typing import Any

from sayso.corpus import Concept
from sayso.formats import checks
from sayso.formats.draft import Draft
from sayso.formats.duckling import DIMENSIONS, UNREAD
from sayso.formats.yamltree import documents

_DUCKLING = ("DucklingEntityExtractor", "DucklingHTTPExtractor")
_LEARNT = ("CRFEntityExtractor", "MitieEntityExtractor", "RegexEntityExtractor")
"""These find only what the examples mark, as the tagger does."""
_NULLS = ("", "~", "null", "Null", "NULL")


def read_config(text: str, file: str, draft: Draft) -> None:
    draft.regexes_are_features = True
    for document in documents(text, file):
        if not isinstance(document, dict):
            continue
        if document.get("language"):
            draft.declare(document["language"], file)
        pipeline = document.get("pipeline")
        for component in pipeline if isinstance(pipeline, list) else ():
            if isinstance(component, dict) and isinstance(name := component.get("name"), str):
                place = f"{file}:{getattr(name, 'line', 1)}"
                with checks.at(place):
                    _component(name, component, place, draft)


def _component(name: str, settings: Mapping[str, Any], place: str, draft: Draft) -> None:
    settings = {key: value for key, value in settings.items() if value not in _NULLS}
    kind = name.rpartition(".")[2]
    if kind in _DUCKLING:
        _duckling(settings, place, draft)
    elif kind not in _LEARNT and ("extractor" in kind.lower() or _is_custom(name)):
        found = f" ({', '.join(_dimensions(settings))})" if "dimensions" in settings else ""
        remark = (
            f"nothing replaces {name}{found}, so its entities are lost unless examples mark them "
            "or --values lists them"
        )
        draft.notes.add(remark, place)


def _is_custom(name: str) -> bool:
    return "." in name and not name.startswith("rasa.")


def _dimensions(settings: Mapping[str, Any]) -> list[str]:
    given = settings.get("dimensions")
    names = [given] if isinstance(given, str) else checks.listed(given, "dimensions")
    return [checks.name(name, "dimensions") for name in names]


def _duckling(settings: Mapping[str, Any], place: str, draft: Draft) -> None:
    asked = _dimensions(settings) or [*DIMENSIONS, *UNREAD]
    draft.concepts += [Concept(name, type=DIMENSIONS[name]) for name in DIMENSIONS if name in asked]
    if lost := [name for name in asked if name not in DIMENSIONS]:
        draft.notes.add(f"nothing replaces these dimensions of Duckling: {', '.join(lost)}", place)
    if "locale" in settings:
        draft.declare(settings["locale"], place)
    if zone := checks.optional_name(settings.get("timezone"), "timezone"):
        draft.notes.add(f"times are read in the machine's zone; serve with TZ={zone}", place)
