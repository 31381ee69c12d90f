"""Turns patterns as written into productions, and refuses those past the limits."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from sayso.features.tokens import tokenize
from sayso.rules.automaton import GAP_WORDS
from sayso.rules.findings import Finding, Place, RuleError, error, refusal
from sayso.rules.matcher import Production, symbol
from sayso.rules.tree import All, Definition, Either, Gap, Maybe, Name, Node, leaves

MAX_DEPTH = 20
"""Names inside names."""
MAX_WORDS = 50
"""Words that one pattern can cover; a listed or spoken value counts as one."""


def productions(definitions: Sequence[Definition], language: str | None) -> list[Production]:
    """One production per alternative, each after those of the names that it uses."""
    by_name: defaultdict[str, list[Definition]] = defaultdict(list)
    for definition in definitions:
        by_name[definition.name].append(definition)
    found: list[Production] = []
    errors: list[Finding] = []
    lengths: dict[str, int] = {}
    for name in _ordered(by_name):
        for definition in by_name[name]:
            try:
                pattern = _folded(definition.pattern, language, definition.place)
                length = _checked_length(pattern, lengths, definition.place)
            except RuleError as raised:
                errors += raised.findings
                continue
            lengths[symbol(name)] = max(length, lengths.get(symbol(name), 0))
            choices = pattern.parts if isinstance(pattern, Either) else (pattern,)
            found += [Production(name, choice, definition.value) for choice in choices]
    if errors:
        raise refusal(errors)
    return found


def _ordered(by_name: dict[str, list[Definition]]) -> list[str]:
    uses = {
        name: {
            leaf.name: leaf.place
            for definition in definitions
            for leaf in leaves(definition.pattern)
            if isinstance(leaf, Name) and leaf.name in by_name
        }
        for name, definitions in by_name.items()
    }
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError as cycle:
        names = cycle.args[1][::-1]
        message = (
            f"{names[0]} is defined through itself ({' -> '.join(names[:MAX_DEPTH])}). "
            "Give the inner pattern a name of its own, and write repeats out with [ ]."
        )
        raise error("recursion", uses[names[0]][names[1]], message) from None
    depths: dict[str, int] = {}
    for name in order:
        depths[name] = 1 + max((depths[used] for used in uses[name]), default=0)
        if depths[name] > MAX_DEPTH:
            message = f"names nest more than {MAX_DEPTH} deep here. Use fewer levels of phrases."
            raise error("limit", by_name[name][0].place, message)
    return order


@lru_cache(maxsize=16384)
def _symbols(written: str, language: str | None) -> tuple[str, ...]:
    # Folding a stem without the language keeps "um*" from passing for a hesitation.
    stem = written.endswith("*")
    words = [token.word for token in tokenize(written, None if stem else language)]
    return (*words[:-1], words[-1] + "*") if stem and words else tuple(words)


def _folded(node: Node, language: str | None, place: Place) -> Node:
    if isinstance(node, str):
        words = _symbols(node, language)
        if "*" in node[:-1] or node == "*":
            message = f"{node}: * only ends a word, as in cancel*. Write ... to skip words."
            raise error("syntax", place, message)
        return words[0] if len(words) == 1 else All(words)
    if isinstance(node, Name):
        return symbol(node.name)
    if isinstance(node, Maybe):
        return Maybe(_folded(node.part, language, place))
    if isinstance(node, (All, Either)):
        return type(node)(tuple(_folded(part, language, place) for part in node.parts))
    return node


def _checked_length(pattern: Node, lengths: dict[str, int], place: Place) -> int:
    if _can_be_empty(pattern):
        message = (
            "this pattern can match no word at all (hesitations and punctuation do not count). "
            "Leave a word outside [ ], or put the [ ] where the name is used."
        )
        raise error("empty", place, message)
    if _has_loose_gap(pattern, 1) or _has_loose_gap(pattern, -1):
        message = "... needs a word on each side. Words around a pattern are skipped anyway."
        raise error("syntax", place, message)
    length = _length(pattern, lengths)
    if length > MAX_WORDS:
        message = f"this pattern can cover more than {MAX_WORDS} words. Split it into concepts."
        raise error("limit", place, message)
    return length


def _can_be_empty(node: Node) -> bool:
    if isinstance(node, (All, Either)):
        return (all if isinstance(node, All) else any)(map(_can_be_empty, node.parts))
    return not isinstance(node, str)


def _has_loose_gap(node: Node, direction: int) -> bool:
    """Whether a gap can come first or, with direction -1, last."""
    if isinstance(node, Maybe):
        return _has_loose_gap(node.part, direction)
    if isinstance(node, (All, Either)):
        for part in node.parts[::direction]:
            if _has_loose_gap(part, direction):
                return True
            if isinstance(node, All) and not _can_be_empty(part):
                break
    return isinstance(node, Gap)


def _length(node: Node, lengths: dict[str, int]) -> int:
    if isinstance(node, str):
        return lengths.get(node, 1)
    if isinstance(node, Gap):
        return GAP_WORDS
    if isinstance(node, Maybe):
        return _length(node.part, lengths)
    assert isinstance(node, (All, Either))
    parts = [_length(part, lengths) for part in node.parts]
    return sum(parts) if isinstance(node, All) else max(parts)
