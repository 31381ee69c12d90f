"""Case frames: keywords choose a frame, and markers say which slot each value fills."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, product
from math import inf

from sayso.rules.conditions import ConditionIndex, Facts, holds
from sayso.rules.matcher import Hit, ParseChart
from sayso.rules.tree import CaseMarker, Fact, Program, SlotCase


class Frames:
    def __init__(self, program: Program) -> None:
        self._frames = program.frames
        self._index = ConditionIndex([frame.condition for frame in program.frames])
        self._common = program.cases
        self._orders: dict[Fact, list[int]] = {}
        for order, case in enumerate(program.cases):
            self._orders.setdefault(Fact(case.concept.name), []).append(order)

    def fill(self, facts: Facts, chart: ParseChart) -> tuple[str | None, list[tuple[str, Hit]]]:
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
class _Assignment:
    """The best case for a hit, by its position in the list; -1 if none fits."""

    hit: Hit
    distance: float
    case: int


def _assign(cases: Sequence[SlotCase], facts: Facts, chart: ParseChart) -> list[tuple[str, Hit]]:
    markers = _Markers(chart)
    by_concept: dict[str, list[int]] = {}
    for order, case in enumerate(cases):
        by_concept.setdefault(case.concept.name, []).append(order)
    assignments = []
    for name, orders in by_concept.items():
        assignments += _assignments(orders, facts[Fact(name)], cases, markers)
    assignments.sort(
        key=lambda assignment: (
            assignment.distance,
            assignment.hit.first - assignment.hit.last,
            assignment.case,
        )
    )
    taken: set[int] = set()
    filled = []
    for assignment in assignments:
        words = range(assignment.hit.core.first, assignment.hit.core.last)
        if assignment.case >= 0 and taken.isdisjoint(words):
            taken.update(words)
            filled.append((cases[assignment.case].slot, assignment.hit))
    return sorted(filled, key=lambda pair: pair[1].core.first)


def _assignments(
    orders: Sequence[int], hits: Sequence[Hit], cases: Sequence[SlotCase], markers: _Markers
) -> list[_Assignment]:
    """`orders` are the positions of the cases that take these hits."""
    assignments = [_Assignment(hit, inf, -1) for hit in hits]
    for assignment, order in product(assignments, orders):
        distance = markers.distance(cases[order], assignment.hit)
        if distance is not None and (assignment.case < 0 or distance < assignment.distance):
            assignment.distance, assignment.case = distance, order
    if len(assignments) == 1:
        return assignments
    # A value and its correction share a marker: "not from Paris, Lyon", "two, no, three seats".
    for marked, bare in chain(pairwise(assignments), pairwise(reversed(assignments))):
        if (
            marked.distance < bare.distance == inf
            and (marked.hit.negated or bare.hit.negated)
            and not markers.forbidden(cases[marked.case], bare.hit)
        ):
            bare.distance, bare.case = marked.distance, marked.case
    return assignments


class _Markers:
    """Where the markers of one utterance are."""

    def __init__(self, chart: ParseChart) -> None:
        self._chart = chart
        self._edges: dict[str, list[tuple[int, float]]] = {}

    def distance(self, case: SlotCase, hit: Hit) -> float | None:
        """Words between `hit` and its nearest marker: infinite if it needs none, None if unfit."""
        if not case.markers:
            return inf
        gaps = [self._gap(marker, hit) for marker in case.markers if not marker.forbids]
        if inf in gaps or self.forbidden(case, hit):
            return None
        return min(gaps, default=inf)

    def forbidden(self, case: SlotCase, hit: Hit) -> bool:
        return any(self._gap(marker, hit) < inf for marker in case.markers if marker.forbids)

    def _gap(self, marker: CaseMarker, hit: Hit) -> float:
        """Words in between, plus a fraction by which "to the north of" beats "of"."""
        # Positions of preceding markers are negated, so that one search serves both sides.
        if marker.name not in self._edges:
            self._edges[marker.name] = sorted(
                (-last if marker.precedes else first, 1 / (1 + last - first))
                for first, last in self._chart.named.get(marker.name, ())
            )
        edges = self._edges[marker.name]
        boundary = -hit.first if marker.precedes else hit.last
        nearest = bisect_left(edges, (boundary, 0))
        edge, shortness = edges[nearest] if nearest < len(edges) else (inf, 0)
        return edge - boundary + shortness if marker.distant or edge == boundary else inf
