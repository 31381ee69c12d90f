"""Fills in a rule's label, and lists the labels that it can give."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod

from sayso.rules.conditions import Facts, holds
from sayso.rules.tree import ALWAYS, All, Either, Fact, Name, Node, Not, Predicate, Sum, Test, When

MAX_LABELS = 5_000
"""A rule that can give more labels than this counts as giving any."""


def render(label: Node, facts: Facts) -> str:
    if isinstance(label, str):
        return label
    if isinstance(label, Name):
        hits = facts.get(Fact(label.name, None, False)) or facts.get(Fact(label.name))
        if not hits:
            return ""
        return label.name if hits[0].value is None else str(hits[0].value)
    if isinstance(label, When):
        return render(label.part, facts) if holds(label.condition, facts) else ""
    assert isinstance(label, (Predicate, Sum))
    return _join(label, [render(part, facts) for part in label.parts])


def _join(label: Predicate | Sum, parts: Iterable[str]) -> str:
    if isinstance(label, Sum):
        return "+".join(filter(None, parts))
    arguments = ",".join(filter(None, parts))
    return f"{label.predicate}({arguments})" if arguments else label.predicate


def presence(label: Node | None) -> Node:
    """The condition under which something is left of `label`."""
    if isinstance(label, Name):
        return Test(Fact(label.name), label.place)
    if isinstance(label, When):
        return All((label.condition, presence(label.part)))
    if isinstance(label, Sum):
        return Either(tuple(map(presence, label.parts)))
    return ALWAYS


def outcomes(label: Node, values: Mapping[str, Sequence[str]]) -> list[tuple[str, Node]] | None:
    """Each text that `label` can give, with a condition that it needs; `None` if unbounded.

    `values` lists what each concept can stand for, and leaves out those that have no end.
    """
    if isinstance(label, str):
        return [(label, ALWAYS)]
    if isinstance(label, Name):
        if label.name not in values:
            return None
        found = presence(label)
        return [("", Not(found)), *((value, found) for value in values[label.name])]
    if isinstance(label, When):
        inner = outcomes(label.part, values)
        if inner is None:
            return None
        kept = [(text, All((label.condition, needs))) for text, needs in inner]
        return [("", Not(label.condition)), *kept]
    assert isinstance(label, (Predicate, Sum))
    parts = [outcomes(part, values) or [] for part in label.parts]
    if not 0 < prod(map(len, parts)) <= MAX_LABELS:
        return None
    return [
        (_join(label, (text for text, _ in choice)), All(tuple(needs for _, needs in choice)))
        for choice in product(*parts)
    ]
