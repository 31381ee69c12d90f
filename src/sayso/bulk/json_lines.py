"""Parses as JSON Lines, straight from their arrays: building objects costs more than parsing."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from sayso.compiled import Array
from sayso.model import Parses
from sayso.model.parses import DECIMALS, slots_to_rows
from sayso.parse import Decision

_STEPS = 10**DECIMALS


def decisions(parses: Parses) -> list[Decision]:
    kinds = np.where(parses.predictions.rejected, 2, parses.accepted)
    return np.array(["confirm", "accept", "reject"], object)[kinds].tolist()


def json_lines(parses: Parses, first: Sequence[Mapping[str, Any]]) -> str:
    """For each parse, the line `json.dumps(own | parse_to_row(parse))`, `own` being in `first`."""
    ranking, chances, _ = parses.predictions
    used, places = np.unique(ranking, return_inverse=True)
    places = places.reshape(ranking.shape)
    names = np.array([json.dumps(parses.names[n]) if n >= 0 else "" for n in used], object)
    entries = np.empty((*ranking.shape, 4), object)
    entries[:, :, 0] = ", "
    entries[:, 0, 0] = ""
    entries[:, :, 1] = ('{"intent": ' + names + ', "confidence": ')[places]
    entries[:, :, 2] = _numbers(chances)
    entries[:, :, 3] = "}"
    entries[ranking < 0] = ""
    columns = zip(
        [_members(own) if own else "" for own in first],
        np.where(parses.predictions.rejected, "null", names[places[:, 0]]).tolist(),
        _numbers(parses.confidences).tolist(),
        decisions(parses),
        map("".join, entries.reshape(len(parses), 4 * ranking.shape[1]).tolist()),
        [json.dumps(slots_to_rows(own)) if own else "[]" for own in parses.slots or ()]
        or ["[]"] * len(parses),
        strict=True,
    )
    return "".join(
        f'{{{own}"intent": {intent}, "confidence": {confidence}, "decision": "{decision}", '
        f'"ranking": [{ranked}], "slots": {slots}}}\n'
        for own, intent, confidence, decision, ranked, slots in columns
    )


def _members(own: Mapping[str, Any]) -> str:
    # `json.dumps` has a short cut for strings, and sets up an encoder for anything else.
    return "".join([f"{json.dumps(key)}: {json.dumps(value)}, " for key, value in own.items()])


@cache
def _spelled() -> Array:
    return np.array([repr(step / _STEPS) for step in range(_STEPS + 1)], object)


def _numbers(chances: Array) -> Array:
    """Each chance as JSON, rounded exactly as `round` does it."""
    scaled = chances.astype(np.float64) * _STEPS
    steps = np.rint(scaled)
    # Near a half, scaling may have moved a number to the other side.
    plain = (np.abs(scaled - steps) < 0.499999) & ~np.signbit(steps) & (steps <= _STEPS)
    spelled = _spelled()[np.where(plain, steps, 0).astype(np.intp)]
    spelled[~plain] = [json.dumps(round(chance, DECIMALS)) for chance in chances[~plain].tolist()]
    return spelled
