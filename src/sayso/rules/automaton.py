"""A pattern as a graph without loops, whose sets of states are the bits of an integer."""

from sayso.rules.tree import All, Either, Gap, Maybe, Node

GAP_WORDS = 3
SKIP = "..."
"""The symbol of a word in a gap."""
END = 1
"""The state after the whole pattern."""
_MAX_REMEMBERED = 1024


class Automaton(dict[int, int]):
    """Each symbol of the pattern is a state. Maps some states to all that can come next."""

    __slots__ = ("_next", "openers", "start", "states")

    def __init__(self, pattern: Node) -> None:
        self.states: dict[str, int] = {}
        """By symbol: a folded word, `stem*`, `{name}` or SKIP."""
        self._next = [0]
        self.start = self._add(pattern, END)
        self.openers = {key for key, states in self.states.items() if states & self.start}

    def _add(self, node: Node, after: int) -> int:
        """The states from which `node` leads to `after`."""
        if isinstance(node, str):
            state = 1 << len(self._next)
            self._next.append(after)
            self.states[node] = self.states.get(node, 0) | state
            return state
        if isinstance(node, All):
            for part in reversed(node.parts):
                after = self._add(part, after)
            return after
        if isinstance(node, Maybe):
            return self._add(node.part, after) | after
        if isinstance(node, Gap):
            return self._add(All((Maybe(SKIP),) * GAP_WORDS), after)
        assert isinstance(node, Either)
        states = 0
        for part in node.parts:
            states |= self._add(part, after)
        return states

    def __missing__(self, states: int) -> int:
        following, left = 0, states
        while left:
            highest = left.bit_length() - 1
            following |= self._next[highest]
            left ^= 1 << highest
        if len(self) < _MAX_REMEMBERED:
            self[states] = following
        return following
