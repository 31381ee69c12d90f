"""Keeps each turn to the intents that its row allows.

The turn is first read with all intents, or what clearly means one that is not allowed would pass
for the nearest one that is.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from sayso.errors import DataError, OptionError
from sayso.intents.calibrator import Predictions
from sayso.labels import intents_in
from sayso.model.inputs import Checked
from sayso.model.parses import Extras, Parses, first_intents
from sayso.model.reordering import requests_of, set_requests
from sayso.options import check_name
from sayso.utterance import Utterance

if TYPE_CHECKING:
    from sayso.model.pipeline import Pipeline

_UNEXPECTED = 0.25
"""How likely a caller is to ask for an intent that is not allowed, against one that is."""


def keep_allowed(pipeline: Pipeline, items: Checked, parses: Parses) -> Parses:
    if not items or isinstance(items[0], str):
        return parses
    changed = False
    for index, row in enumerate(items):
        if isinstance(row, Utterance) and row.allowed_intents is not None:
            restrict(pipeline, row, parses, index, _allowing(pipeline, row))
            changed = True
    return replace(parses) if changed else parses


def _allowing(pipeline: Pipeline, row: Utterance) -> Callable[[str], bool]:
    allowed = {*(row.allowed_intents or ()), *pipeline.priority_intents}
    if not pipeline.rules:  # Rules can compose intents that the model does not list.
        _check_names(allowed.difference(pipeline.intents), pipeline.intents, row.place)
    return lambda label: label in allowed or allowed.issuperset(intents_in(label))


def _check_names(names: Collection[str], labels: Collection[str], place: str | None) -> None:
    known = dict.fromkeys(name for label in labels for name in intents_in(label)) if names else {}
    try:
        for label in sorted(names):
            for name in intents_in(label):
                check_name("intent", name, known)
    except OptionError as error:
        raise DataError(f"in `allowed_intents`, {error}", place) from None


def restrict(
    pipeline: Pipeline, row: Utterance, parses: Parses, index: int, allows: Callable[[str], bool]
) -> None:
    """Changes the row in place. Its decision follows when `parses` is next copied."""
    parse, predictions = parses[index], parses.predictions
    ranked = predictions.ranking[index].tolist()
    kept = np.array([intent >= 0 and allows(parses.names[intent]) for intent in ranked])
    _drop(predictions, index, kept)
    asked = requests_of(parse, 0, len(row.text))
    requests = [request for request in asked if allows(request.intent)]
    if requests != asked or not kept[0]:
        parses.trusted[index] = False
    if requests == asked and (asked or predictions.rejected[index]):
        return
    if requests:
        set_requests(parses, index, requests, len(row.text))
        parses.trusted[index] = False  # Something that was asked for is left out.
        return
    parses.extras[index] = parses.extras.get(index, Extras())._replace(
        also=(), start=None, end=None
    )
    if parses.slots:
        intent = first_intents(parses.names, predictions.take(slice(index, index + 1)))
        (parses.slots[index],) = pipeline.slots([row], intent)


def _drop(predictions: Predictions, row: int, kept: np.ndarray) -> None:
    """What spoke for the other intents now speaks for a reject. Only a runner-up can gain."""
    chances = predictions.chances[row].copy()
    lost, count = chances[~kept].sum(), kept.sum()
    weight = 1 if kept[0] or predictions.rejected[row] else _UNEXPECTED
    total = 1 - (1 - weight) * lost
    ranking = predictions.ranking[row, kept]
    predictions.ranking[row], predictions.chances[row] = -1, 0
    predictions.ranking[row, :count], predictions.chances[row, :count] = (
        ranking,
        chances[kept] / total,
    )
    reject = min((predictions.reject[row] + weight * lost) / total, 1)
    stands = kept[0] and not predictions.reject[row] > chances[0]
    predictions.reject[row] = min(reject, chances[0]) if stands else reject
