"""Reasoning about conditions without any utterance.

It is sound but bounded: past `MAX_WAYS` it answers "cannot tell", and never takes exponential time.
"""

from typing import NamedTuple

from sayso.rules.conditions import fits, implied, tests
from sayso.rules.tree import STATE, All, Either, Fact, Node, Not, Test, Then

MAX_WAYS = 256


class Conjunction(NamedTuple):
    """One way for a condition to hold: what is then known to be true, and to be false."""

    true: frozenset[Fact] = frozenset()
    false: frozenset[Fact] = frozenset()


def ways(node: Node, wanted: bool = True) -> list[Conjunction] | None:
    """Cases that cover every utterance for which `node` is `wanted`; `None` if too many."""
    if isinstance(node, Not):
        return ways(node.part, not wanted)
    if isinstance(node, Test):
        if not wanted:
            return [Conjunction(false=frozenset([node.fact]))]
        return [Conjunction(implied(*node.fact))]
    if isinstance(node, Then):
        order = frozenset([_order(node)])
        return (
            _combine([Conjunction(order)], ways(All(node.parts)))
            if wanted
            else [Conjunction(false=order)]
        )
    assert isinstance(node, (All, Either))
    needs_all = isinstance(node, All) == wanted
    found: list[Conjunction] | None = [Conjunction()] if needs_all else []
    for part in node.parts:
        more = ways(part, wanted)
        if found is None or more is None:
            return None
        found = _combine(found, more) if needs_all else found + more
        if found and len(found) > MAX_WAYS:
            return None
    return found


def _order(node: Then) -> Fact:
    """A made-up fact that stands for the whole sequence."""
    return Fact(repr([[test.fact for test in tests(step)] for step in node.parts]))


def _combine(left: list[Conjunction], right: list[Conjunction] | None) -> list[Conjunction] | None:
    if right is None or len(left) * len(right) > MAX_WAYS:
        return None
    merged = (
        Conjunction(one.true | other.true, one.false | other.false)
        for one in left
        for other in right
    )
    return [way for way in merged if way.true.isdisjoint(way.false)]


def settled(node: Node, way: Conjunction, wanted: bool = True) -> bool:
    """Whether `node` is sure to be `wanted` whenever `way` is the case."""
    if isinstance(node, Not):
        return settled(node.part, way, not wanted)
    if isinstance(node, Test):
        return node.fact in way.true if wanted else not way.false.isdisjoint(implied(*node.fact))
    if isinstance(node, Then):
        if wanted:
            return _order(node) in way.true
        return _order(node) in way.false or settled(All(node.parts), way, False)
    assert isinstance(node, (All, Either))
    quantifier = all if isinstance(node, All) == wanted else any
    return quantifier(settled(part, way, wanted) for part in node.parts)


def with_states(way: Conjunction, wildcards: list[str]) -> Conjunction:
    """Add the wildcard states that follow from the states that `way` names."""
    named = [fact.value for fact in way.true if fact.name == STATE and fact.value]
    follow = {Fact(STATE, wide) for state in named for wide in wildcards if fits(state, wide)}
    return Conjunction(way.true | follow, way.false)
