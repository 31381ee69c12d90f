"""Case frames: keywords choose a frame, and markers say which slot each value fills."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from math import inf

from sayso.rules.conditions import ConditionIndex, Facts, holds
from sayso.rules.matcher import Chart, Hit, hits_of
from sayso.rules.tree import Case, Fact, Marker, Program


class Frames:
    def __init__(self, program: Program) -> None:
        self._frames = program.frames
        self._index = ConditionIndex([frame.condition for frame in program.frames])
        self._common: dict[str, list[Case]] = {}
        for case in program.cases:
            self._common.setdefault(case.concept.name, []).append(case)

    def fill(
        self, hits: Sequence[Hit], facts: Facts, chart: Chart
    ) -> tuple[str | None, list[tuple[str, Hit]]]:
        """The name of the first frame that fits, and each filled slot with its hit, in order."""
        frames = (self._frames[position] for position in self._index.candidates(facts))
        frame = next((frame for frame in frames if holds(frame.condition, facts)), None)
        names = dict.fromkeys(hit.name for hit in hits)
        cases = [*(frame.cases if frame else ())]
        cases += [case for name in names for case in self._common.get(name, ())]
        cases = [
            case for case in cases if case.concept.name in names and holds(case.condition, facts)
        ]
        return frame.name if frame else None, _assign(cases, facts, chart) if cases else []


def _assign(cases: Sequence[Case], facts: Facts, chart: Chart) -> list[tuple[str, Hit]]:
    markers = _Markers(chart)
    offers: list[tuple[float, int, int, str, Hit]] = []
    for name in dict.fromkeys(case.concept.name for case in cases):
        own = [(order, case) for order, case in enumerate(cases) if case.concept.name == name]
        previous: tuple[int, Hit] | None = None
        for hit in facts[Fact(name)]:
            fitting = [
                (distance, order)
                for order, case in own
                if (distance := markers.distance(case, hit)) is not None
            ]
            distance, order = min(fitting, default=(inf, -1))
            # "Not from Paris, Lyon": a correction needs no marker of its own.
            if distance == inf and previous and previous[1].negated != hit.negated:
                corrected = cases[previous[0]]
                if corrected.markers and not markers.forbidden(corrected, hit):
                    order = previous[0]
            previous = (order, hit) if order >= 0 else None
            if previous:
                offers.append((distance, hit.first - hit.last, order, cases[order].slot, hit))
    taken: set[int] = set()
    filled = []
    for *_, slot, hit in sorted(offers, key=lambda offer: offer[:3]):
        words = range(hit.core.first, hit.core.last)
        if taken.isdisjoint(words):
            taken.update(words)
            filled.append((slot, hit))
    return sorted(filled, key=lambda pair: pair[1].core.first)


class _Markers:
    """Where the markers of one utterance are."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._edges: dict[str, list[int]] = {}

    def distance(self, case: Case, hit: Hit) -> float | None:
        """Words between `hit` and its nearest marker: infinite if it needs none, None if unfit."""
        gaps = [self._gap(marker, hit) for marker in case.markers if not marker.forbids]
        if inf in gaps or self.forbidden(case, hit):
            return None
        return min(gaps, default=inf)

    def forbidden(self, case: Case, hit: Hit) -> bool:
        return any(self._gap(marker, hit) < inf for marker in case.markers if marker.forbids)

    def _gap(self, marker: Marker, hit: Hit) -> float:
        # Positions of preceding markers are negated, so that one search serves both sides.
        if marker.name not in self._edges:
            self._edges[marker.name] = sorted(
                -found.last if marker.precedes else found.first
                for found in hits_of(self._chart, marker.name)
            )
        edges = self._edges[marker.name]
        edge = -hit.first if marker.precedes else hit.last
        nearest = bisect_left(edges, edge)
        gap = edges[nearest] - edge if nearest < len(edges) else inf
        return gap if marker.distant or gap == 0 else inf
