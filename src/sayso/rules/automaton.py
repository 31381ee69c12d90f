"""A pattern as a graph without loops or empty moves."""

from __future__ import annotations

from dataclasses import dataclass, field

from sayso.rules.tree import All, Either, Gap, Maybe, Node

GAP_WORDS = 3
SKIP = "..."
"""The move over a word in a gap."""


@dataclass(slots=True, eq=False)
class State:
    moves: dict[str, list[State]] = field(default_factory=dict)
    """By symbol: a folded word, `stem*`, `{name}` or SKIP."""
    final: bool = False


def automaton(node: Node, after: State | None = None) -> State:
    """The state from which `node` leads to `after`, which by default is the end."""
    after = after or State(final=True)
    if isinstance(node, str):
        return State({node: [after]})
    if isinstance(node, All):
        for part in reversed(node.parts):
            after = automaton(part, after)
        return after
    if isinstance(node, Gap):
        state = after
        for _ in range(GAP_WORDS):
            state = _union([State({SKIP: [state]}), after])
        return state
    if isinstance(node, Maybe):
        return _union([automaton(node.part, after), after])
    assert isinstance(node, Either)
    return _union([automaton(part, after) for part in node.parts])


def _union(states: list[State]) -> State:
    moves: dict[str, dict[State, None]] = {}
    for state in dict.fromkeys(states):
        for key, targets in state.moves.items():
            moves.setdefault(key, {}).update(dict.fromkeys(targets))
    final = any(state.final for state in states)
    return State({key: list(targets) for key, targets in moves.items()}, final)
