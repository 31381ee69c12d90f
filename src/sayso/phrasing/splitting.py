"""Whether a turn makes two requests: the model reads both sides of the likeliest cuts."""

from collections.abc import Iterator, Mapping
from math import log
from typing import NamedTuple

import numpy as np

from sayso.phrasing.cuts import LEAST_ODDS, Scan
from sayso.phrasing.cuts import WEIGHTS as CUT_WEIGHTS
from sayso.phrasing.parts import Guess, Part

WEIGHTS = {
    "one": -1.55,
    "cut": 0.57,
    "surer side": 0.53,
    "surer side's reject": -0.4,
    "other side": 0.07,
    "other side's reject": -0.38,
    "whole": -0.31,
    "whole's reject": 0.5,
    "confusion": -0.34,
    "shortfall": 1.51,
    "longer side": -0.76,
    "shorter side": 1.63,
    "length": 2.25,
    "gain": -0.61,
    "adds": 1.61,
    "joins": 0.0,
    "pause": 0.0,
}
"""The log odds of two requests, by signal. `benchmarks/phrasing.py` fits them."""
_TRIED, _WITHIN = 3, 3.0
_LEAST = 0.003
_IN_SCOPE = 3
"""Beside a request, another is this much likelier than a reject, against what it is alone."""


class Split(NamedTuple):
    left: Part
    right: Part
    signals: dict[str, float]

    @property
    def odds(self) -> float:
        return sum(weight * self.signals[name] for name, weight in WEIGHTS.items())


def splits(whole: Part, scan: Scan, lengths: Mapping[str, float]) -> Iterator[Split]:
    """Those whose sides differ. `lengths` has the usual number of words for each intent."""
    for cut in np.argsort(-scan.odds, kind="stable")[:_TRIED].tolist():
        if scan.odds[cut] < max(LEAST_ODDS, scan.best[0] - _WITHIN):
            return
        left, right = whole[:cut].trimmed(), whole[cut:].trimmed()
        if (
            left
            and right
            and beside_another(left.guess).intent != beside_another(right.guess).intent
        ):
            signals = dict(zip(CUT_WEIGHTS, scan.signals[cut].tolist(), strict=True))
            signals |= {"cut": float(scan.odds[cut])} | _signals(whole.guess, left, right, lengths)
            yield Split(left, right, signals)


def beside_another(guess: Guess) -> Guess:
    """A narrow reject is offered as a request. It is not made any surer than a coin."""
    if guess.intent or _IN_SCOPE * guess.chance <= guess.reject:
        return guess
    return guess._replace(reject=guess.chance, trusted=False)


def _signals(
    whole: Guess, left: Part, right: Part, lengths: Mapping[str, float]
) -> dict[str, float]:
    other, surer = sorted((left.guess, right.guess), key=lambda guess: guess.chance)
    mixed = max(other.chances.get(surer.best or "", 0), surer.chances.get(other.best or "", 0))
    shares = (len(side) / lengths.get(side.guess.best or "", 1) for side in (left, right))
    return {
        "surer side": _log_odds(surer.chance),
        "surer side's reject": _log_odds(surer.reject),
        "other side": log(max(other.chance, _LEAST)),
        "other side's reject": _log_odds(other.reject),
        "whole": _log_odds(whole.chance),
        "whole's reject": _log_odds(whole.reject),
        "confusion": log(max(mixed, _LEAST)),
        "shortfall": log(min(1, *shares)),
        "longer side": log(max(len(left), len(right))),
    }


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _LEAST), 1 - _LEAST)
    return log(chance / (1 - chance))
