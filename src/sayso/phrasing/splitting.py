"""Whether a turn makes two requests: the model reads both sides of the likeliest cuts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import batched
from math import inf, log
from typing import NamedTuple

from sayso.phrasing.corrections import find_repairs
from sayso.phrasing.cuts import WEIGHTS as CUT_WEIGHTS
from sayso.phrasing.cuts import Scan
from sayso.phrasing.parts import Guess, Part, phrasing_cues
from sayso.values.negation import find_denials

type Glance = Callable[[list[str]], list[Guess]]
"""Guesses at texts from their words alone, which costs far less than the encoder."""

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
_DOUBTED, _HOPELESS = -1.0, -2.5
_TRIED, _WITHIN = 3, 3.0
_LEAST, _ECHO = 0.003, log(0.1)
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
    def announced(self) -> bool:
        """A joining word leads to words that neither refer back nor echo the other side."""
        signals = self.signals
        return (
            bool(signals["joins"] and not signals["refers back"]) and signals["confusion"] < _ECHO
        )

    @property
    def doubts(self) -> bool:
        """Whether the turn may hold more than one request, known to the model or not."""
        unknown = not (self.left.guess.likely and self.right.guess.likely)
        joined = self.announced and unknown
        return max(self.odds, self.signals["cut"] if joined else -inf) > _DOUBTED


def splits(
    whole: Part, scan: Scan, lengths: Mapping[str, float], glance: Glance | None = None
) -> Iterator[Split]:
    """Those whose sides differ. `lengths` has the usual number of words for each intent.

    A cut that is hopeless at a `glance` is not read in full.
    """

    def split_at(cut: int, guesses: Sequence[Guess]) -> Split:
        signals = dict(zip(CUT_WEIGHTS, scan.signals[cut].tolist(), strict=True))
        signals["cut"] = float(scan.odds[cut])
        signals |= _signals(whole.guess, sides[cut], guesses, lengths, bool(signals["pause"]))
        return Split(*sides[cut], signals)

    sides = _likely_cuts(whole, scan)
    quick = (
        glance([side.said for pair in sides.values() for side in pair]) if glance and sides else ()
    )
    for cut, (one, two) in zip(list(sides), batched(quick, 2, strict=True), strict=False):
        split = split_at(cut, (one, two))
        if (one.likely and one.likely == two.likely) or (
            split.odds < _HOPELESS and not split.announced
        ):
            del sides[cut]
    for cut, (left, right) in sides.items():
        if beside_another(left.guess).intent != beside_another(right.guess).intent:
            yield split_at(cut, (left.guess, right.guess))


def _likely_cuts(whole: Part, scan: Scan) -> dict[int, tuple[Part, Part]]:
    cuts = sorted(scan.promising.tolist(), key=lambda cut: -scan.odds[cut])[:_TRIED]
    about_values = _about_values(whole) if cuts else ()
    sides = {
        cut: (whole[:cut].trimmed(), whole[cut:].trimmed())
        for cut in cuts
        if scan.odds[cut] >= scan.odds[cuts[0]] - _WITHIN and cut not in about_values
    }
    return {cut: pair for cut, pair in sides.items() if all(pair)}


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
    whole: Guess,
    sides: tuple[Part, Part],
    guesses: Sequence[Guess],
    lengths: Mapping[str, float],
    paused: bool,
) -> dict[str, float]:
    left, right = sides
    cues = phrasing_cues(left.language)
    other, surer = sorted(guesses, key=lambda guess: guess.chance)
    mixed = max(other.chances.get(surer.best or "", 0), surer.chances.get(other.best or "", 0))
    shares = (
        len(side) / lengths.get(guess.best or "", 1)
        for side, guess in zip(sides, guesses, strict=True)
    )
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
