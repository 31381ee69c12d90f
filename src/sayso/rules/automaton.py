"""A pattern as a graph without loops, whose sets of places are the bits of an integer."""

from __future__ import annotations

from sayso.rules.tree import All, Either, Gap, Maybe, Node

GAP_WORDS = 3
SKIP = "..."
"""The symbol of a word in a gap."""
END = 1
"""The place after the whole pattern."""
_MAX_REMEMBERED = 1024


class Automaton(dict[int, int]):
    """Each symbol of the pattern is a place. Maps some places to all that can come next."""

    __slots__ = ("_next", "openers", "places", "start")

    def __init__(self, pattern: Node) -> None:
        self.places: dict[str, int] = {}
        """By symbol: a folded word, `stem*`, `{name}` or SKIP."""
        self._next = [0]
        self.start = self._add(pattern, END)
        self.openers = {key for key, places in self.places.items() if places & self.start}

    def _add(self, node: Node, after: int) -> int:
        """The places from which `node` leads to `after`."""
        if isinstance(node, str):
            place = 1 << len(self._next)
            self._next.append(after)
            self.places[node] = self.places.get(node, 0) | place
            return place
        if isinstance(node, All):
            for part in reversed(node.parts):
                after = self._add(part, after)
            return after
        if isinstance(node, Maybe):
            return self._add(node.part, after) | after
        if isinstance(node, Gap):
            return self._add(All((Maybe(SKIP),) * GAP_WORDS), after)
        assert isinstance(node, Either)
        places = 0
        for part in node.parts:
            places |= self._add(part, after)
        return places

    def __missing__(self, places: int) -> int:
        following, left = 0, places
        while left:
            highest = left.bit_length() - 1
            following |= self._next[highest]
            left ^= 1 << highest
        if len(self) < _MAX_REMEMBERED:
            self[places] = following
        return following
