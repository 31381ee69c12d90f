"""Case frames: keywords choose a frame, and markers say which slot each value fills."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, product
from math import inf

from sayso.rules.conditions import ConditionIndex, Facts, holds
from sayso.rules.matcher import Chart, Hit
from sayso.rules.tree import Case, Fact, Marker, Program


class Frames:
    def __init__(self, program: Program) -> None:
        self._frames = program.frames
        self._index = ConditionIndex([frame.condition for frame in program.frames])
        self._common = program.cases
        self._orders: dict[Fact, list[int]] = {}
        for order, case in enumerate(program.cases):
            self._orders.setdefault(Fact(case.concept.name), []).append(order)

    def fill(self, facts: Facts, chart: Chart) -> tuple[str | None, list[tuple[str, Hit]]]:
        """The name of the first frame that fits, and each filled slot with its hit, in order."""
        name, cases = None, []
        for position in self._index.candidates(facts) if self._frames else ():
            if holds((frame := self._frames[position]).condition, facts):
                name = frame.name
                cases = [case for case in frame.cases if Fact(case.concept.name) in facts]
                break
        if said := self._orders.keys() & facts.keys():
            orders = sorted([order for fact in said for order in self._orders[fact]])
            cases += [self._common[order] for order in orders]
        if not cases:
            return name, []
        return name, _assign([case for case in cases if holds(case.condition, facts)], facts, chart)


@dataclass(slots=True)
class _Offer:
    """The best case for a hit, by its position in the list; -1 if none fits."""

    hit: Hit
    distance: float
    case: int


def _assign(cases: Sequence[Case], facts: Facts, chart: Chart) -> list[tuple[str, Hit]]:
    markers = _Markers(chart)
    by_concept: dict[str, list[int]] = {}
    for order, case in enumerate(cases):
        by_concept.setdefault(case.concept.name, []).append(order)
    offers = []
    for name, own in by_concept.items():
        offers += _offers(own, facts[Fact(name)], cases, markers)
    offers.sort(key=lambda offer: (offer.distance, offer.hit.first - offer.hit.last, offer.case))
    taken: set[int] = set()
    filled = []
    for offer in offers:
        words = range(offer.hit.core.first, offer.hit.core.last)
        if offer.case >= 0 and taken.isdisjoint(words):
            taken.update(words)
            filled.append((cases[offer.case].slot, offer.hit))
    return sorted(filled, key=lambda pair: pair[1].core.first)


def _offers(
    own: Sequence[int], hits: Sequence[Hit], cases: Sequence[Case], markers: _Markers
) -> list[_Offer]:
    """`own` are the positions of the cases that take these hits."""
    offers = [_Offer(hit, inf, -1) for hit in hits]
    for offer, order in product(offers, own):
        distance = markers.distance(cases[order], offer.hit)
        if distance is not None and (offer.case < 0 or distance < offer.distance):
            offer.distance, offer.case = distance, order
    if len(offers) == 1:
        return offers
    # A value and its correction share a marker: "not from Paris, Lyon", "two, no, three seats".
    for marked, bare in chain(pairwise(offers), pairwise(reversed(offers))):
        if (
            marked.distance < bare.distance == inf
            and (marked.hit.negated or bare.hit.negated)
            and not markers.forbidden(cases[marked.case], bare.hit)
        ):
            bare.distance, bare.case = marked.distance, marked.case
    return offers


class _Markers:
    """Where the markers of one utterance are."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._edges: dict[str, list[tuple[int, float]]] = {}

    def distance(self, case: Case, hit: Hit) -> float | None:
        """Words between `hit` and its nearest marker: infinite if it needs none, None if unfit."""
        if not case.markers:
            return inf
        gaps = [self._gap(marker, hit) for marker in case.markers if not marker.forbids]
        if inf in gaps or self.forbidden(case, hit):
            return None
        return min(gaps, default=inf)

    def forbidden(self, case: Case, hit: Hit) -> bool:
        return any(self._gap(marker, hit) < inf for marker in case.markers if marker.forbids)

    def _gap(self, marker: Marker, hit: Hit) -> float:
        """Words in between, plus a fraction by which "to the north of" beats "of"."""
        # Positions of preceding markers are negated, so that one search serves both sides.
        if marker.name not in self._edges:
            self._edges[marker.name] = sorted(
                (-last if marker.precedes else first, 1 / (1 + last - first))
                for first, last in self._chart.named.get(marker.name, ())
            )
        edges = self._edges[marker.name]
        own = -hit.first if marker.precedes else hit.last
        nearest = bisect_left(edges, (own, 0))
        edge, shortness = edges[nearest] if nearest < len(edges) else (inf, 0)
        return edge - own + shortness if marker.distant or edge == own else inf
