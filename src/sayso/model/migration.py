"""Brings the state of an older model file up to today's format. No other code knows of formats."""

from typing import Any

from sayso.intents.cascade import NEVER
from sayso.intents.unconfirmed import Unconfirmed
from sayso.lang import language_of
from sayso.lang.numerals import NumeralRules
from sayso.settings import Settings


def migrate(state: dict[str, Any], file_format: int, checksum: str) -> None:
    """Changes `state` in place, so that the model answers as it did, under the same version."""
    if file_format < 3:
        _to_format_3(state, checksum)


def _to_format_3(state: dict[str, Any], checksum: str) -> None:
    """Format 2 is format 1 with further keys, each of which was left out when unused."""
    state["version"] = checksum[:12]
    rules = language_of(state["language"]).get(NumeralRules)
    spelled = state.pop("spelled", False) and not (rules and rules.first_format > 2)
    state["numerals"] = "words" if spelled else "as written"
    state["dictionary"]["sounds"] = None  # worked out again, as its language may have gained rules
    state.pop("spelled_slots", None)  # true whenever `spelled` was, and the model had slots
    state["act_intents"] = {}
    state["combiner"] = state.pop("arbiter")
    if encoder := state["encoder"]:
        encoder.setdefault("revision", None)
    if cascade := state["cascade"]:
        cascade["asr_calibrator"] = cascade.pop("hearing", None)
        cascade.setdefault("on_sketch", None)
        cascade.setdefault("sketch_settled", NEVER)
        cascade["unconfirmed"] = Unconfirmed().keys
        ensemble = cascade["ensemble"] = cascade.pop("panel")
        ensemble["vector_classifier"] = ensemble.pop("meaning")
        ensemble["examples"]["vectors"] = ensemble["examples"].pop("points")
        ensemble.setdefault("sketcher", None)
        ensemble["head_start"] = None
    if filler := state["filler"]:
        filler["prior"] = filler.pop("agreement")
        filler["calibrator"] = filler.pop("calibration", None)
        filler["lexicon"]["unasked_answers"] = filler["lexicon"].pop("asides")
        filler["lexicon"] |= _unrecorded_habits(filler, state["dictionary"]["concepts"])
    state["settings"] = settings_shown_by_parts(state)


def _unrecorded_habits(filler: dict[str, Any], concepts: list[dict[str, Any]]) -> dict[str, Any]:
    """Any ordinary word may announce a slot, and a tagger of many rows keeps the last word."""
    rows = sum(filler["prior"]["rows"].values())
    return {
        "markers": {word: [] for word in filler["lexicon"]["plain_words"]},
        "passed_over": {concept["name"]: rows // 20 for concept in concepts if concept["type"]},
        "questions": {},
        "removing": list(filler["prior"]["rows"]),
    }


def settings_shown_by_parts(state: dict[str, Any]) -> dict[str, Any]:
    """Formats 1 and 2 saved no settings, but the parts show some."""
    shown: dict[str, Any] = {}
    if state["cascade"]:
        shown["classifier"] = state["cascade"]["ensemble"]["kind"]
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
