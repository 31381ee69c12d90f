"""Conditions over concepts: whether one holds, and which of many are worth trying."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import product

from sayso.rules.matcher import Hit
from sayso.rules.tree import All, Either, Fact, Node, Not, Test, Then, leaves, needs

type Facts = Mapping[Fact, Sequence[Hit]]
"""What is true of an utterance, each with the hits that make it so, in order."""


def fits(text: str, wildcard: str) -> bool:
    """Whether `text` is `wildcard`, in which `*` stands for anything."""
    return fnmatchcase(text, wildcard.replace("[", "[[]").replace("?", "[?]"))


@lru_cache(maxsize=16384)
def implied(name: str, value: str | None, negated: bool | None) -> frozenset[Fact]:
    """A fact and its vaguer forms."""
    return frozenset(Fact(name, *rest) for rest in product((value, None), (negated, None)))


def holds(node: Node, facts: Facts) -> bool:
    if isinstance(node, Test):
        return node.fact in facts
    if isinstance(node, Not):
        return not holds(node.part, facts)
    if isinstance(node, Then):
        return _in_order(node, facts)
    assert isinstance(node, (All, Either))
    decisive = isinstance(node, Either)
    for part in node.parts:
        if holds(part, facts) is decisive:
            return decisive
    return not decisive


def tests(node: Node) -> list[Test]:
    return [leaf for leaf in leaves(node) if isinstance(leaf, Test)]


def _in_order(node: Then, facts: Facts) -> bool:
    reached = 0
    for step in node.parts:
        hits = (hit for test in tests(step) for hit in facts.get(test.fact, ()))
        # Ending as early as possible leaves the most room for the later steps.
        reached = min((hit.last for hit in hits if hit.first >= reached), default=-1)
        if reached < 0:
            return False
    return True


class ConditionIndex:
    """Finds the few conditions that can hold, by the rarest fact that each of them needs."""

    def __init__(self, conditions: Sequence[Node]) -> None:
        counts: Counter[Hashable] = Counter(
            test.fact for node in conditions for test in tests(node)
        )
        self._anchored: defaultdict[Hashable, list[int]] = defaultdict(list)
        self._unanchored: list[int] = []
        for position, node in enumerate(conditions):
            groups = needs(node, counts)
            if not groups:
                self._unanchored.append(position)
            for fact in groups[0] if groups else ():
                self._anchored[fact].append(position)

    def candidates(self, facts: Iterable[Fact]) -> list[int]:
        """Positions in the list of conditions, in order."""
        found = set(self._unanchored)
        for fact in facts:
            if fact in self._anchored:
                found.update(self._anchored[fact])
        return sorted(found)
