"""Whether a turn makes two requests: the model reads both sides of the likeliest cuts."""

from collections.abc import Iterator, Mapping
from math import inf, log
from typing import NamedTuple

from sayso.phrasing.corrections import find_repairs
from sayso.phrasing.cuts import WEIGHTS as CUT_WEIGHTS
from sayso.phrasing.cuts import Scan
from sayso.phrasing.parts import Guess, Part, cues_of
from sayso.values.negation import find_denials

WEIGHTS = {
    "one": -1.15,
    "cut": 0.65,
    "surer side": 0.38,
    "surer side's reject": -0.51,
    "other side's reject": -0.55,
    "whole": 0.16,
    "whole's reject": 0.85,
    "confusion": -0.6,
    "shortfall": 0.95,
    "longer side": -0.61,
    "shorter side": -1.53,
    "length": 1.48,
    "gain": -0.63,
    "adds": 2.0,
    "joins": -0.32,
    "little substance": -1.76,
    "subordinate": -1.33,
    "refers back": -1.49,
    "story first": -1.41,
}
"""The log odds of two requests, by signal. `benchmarks/phrasing.py` fits them."""
_DOUBTED = -1.0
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

    @property
    def doubts(self) -> bool:
        """Whether the turn may hold more than one request, known to the model or not."""
        joined = self.signals["joins"] and not self.signals["refers back"]
        return max(self.odds, self.signals["cut"] if joined else -inf) > _DOUBTED


def splits(whole: Part, scan: Scan, lengths: Mapping[str, float]) -> Iterator[Split]:
    """Those whose sides differ. `lengths` has the usual number of words for each intent."""
    if not (cuts := sorted(scan.promising.tolist(), key=lambda cut: -scan.odds[cut])[:_TRIED]):
        return
    about_values = _about_values(whole)
    for cut in cuts:
        if scan.odds[cut] < scan.odds[cuts[0]] - _WITHIN:
            return
        if cut in about_values:
            continue
        left, right = whole[:cut].trimmed(), whole[cut:].trimmed()
        if (
            left
            and right
            and beside_another(left.guess).intent != beside_another(right.guess).intent
        ):
            signals = dict(zip(CUT_WEIGHTS, scan.signals[cut].tolist(), strict=True))
            signals |= {"cut": float(scan.odds[cut])} | _signals(
                whole.guess, left, right, lengths, bool(signals["pause"])
            )
            yield Split(left, right, signals)


def _about_values(whole: Part) -> set[int]:
    """The gaps in "and not from Paris" or "sorry I mean Friday", where no request begins."""
    denials = find_denials(whole.text, whole.tokens, whole.language)
    spans = [(one.first - 1, one.scope.start) for one in denials if one.kind == "contrasts"]
    spans += [(repair.first, repair.last) for repair in find_repairs(whole) if repair.clear]
    return {cut for first, last in spans for cut in range(first, last + 1)}


def beside_another(guess: Guess) -> Guess:
    """A narrow reject is offered as a request. It is not made any surer than a coin."""
    if guess.intent or _IN_SCOPE * guess.chance <= guess.reject:
        return guess
    return guess._replace(reject=guess.chance, trusted=False)


def _signals(
    whole: Guess, left: Part, right: Part, lengths: Mapping[str, float], paused: bool
) -> dict[str, float]:
    cues = cues_of(left.language)
    other, surer = sorted((left.guess, right.guess), key=lambda guess: guess.chance)
    mixed = max(other.chances.get(surer.best or "", 0), surer.chances.get(other.best or "", 0))
    shares = (len(side) / lengths.get(side.guess.best or "", 1) for side in (left, right))
    return {
        "surer side": _log_odds(surer.chance),
        "surer side's reject": _log_odds(surer.reject),
        "other side's reject": _log_odds(other.reject),
        "whole": _log_odds(whole.chance),
        "whole's reject": _log_odds(whole.reject),
        "confusion": log(max(mixed, _LEAST)),
        "shortfall": log(min(1, *shares)),
        "longer side": log(max(len(left), len(right))),
        "little substance": 1 / max(min(left.substance, right.substance), 0.5),
        "subordinate": left.words[0] in cues.subordinates,
        "refers back": not cues.refers.isdisjoint(right.words),
        "story first": paused and left.words[0] in cues.speaker,
    }


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _LEAST), 1 - _LEAST)
    return log(chance / (1 - chance))
