"""The concept grammar: finds named patterns among words, and skips the rest.

Patterns cannot repeat or recurse, and each is followed for all its paths at once, keeping one
path per place. So the time is polynomial whatever the rules and the utterance.
"""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from sayso.rules.tree import All, Either, Gap, Maybe, Node, anchors, leaves
from sayso.utterance import Value

GAP_WORDS = 3


@dataclass(slots=True)
class Hit:
    """`name` was said in the words `first:last`."""

    name: str
    first: int
    last: int
    own: int
    """A bit for each word from `first` on, set unless a gap skipped it."""
    value: Value | None = None
    parts: tuple[Hit, ...] = ()
    source: Hit | None = None
    """The part that the value came from."""
    negated: bool = False

    @property
    def core(self) -> Hit:
        """The words that hold the value: "two" in "two tickets"."""
        return self.source.core if self.source else self


class Production(NamedTuple):
    """A pattern whose leaves are all symbols: folded words, `prefix*` and `{name}`."""

    name: str
    pattern: Node
    value: Value | None


Chart: TypeAlias = dict[str, dict[int, dict[int, Hit | None]]]
"""By symbol, first word and end: what was found. A plain word needs no hit."""

_Paths: TypeAlias = dict[int, tuple[int, tuple[Hit, ...]]]
"""By the word reached: the words owned so far, and the named parts passed."""


def symbol(name: str) -> str:
    return f"{{{name}}}"


class Matcher:
    def __init__(self, productions: Sequence[Production]) -> None:
        """A production comes after all those of the names that it uses."""
        self._productions = productions
        counts: Counter[str] = Counter()
        for production in productions:
            counts.update(leaf for leaf in leaves(production.pattern) if isinstance(leaf, str))
        self._prefix_lengths = sorted({len(word) - 1 for word in counts if word.endswith("*")})
        self._openers = [frozenset(openers(production.pattern)[0]) for production in productions]
        self._triggers: dict[str, list[int]] = {word: [] for word in counts}
        for position, production in enumerate(productions):
            for word in set(anchors(production.pattern, counts.__getitem__) or ()):
                self._triggers[word].append(position)

    def chart(self, words: Sequence[str], values: Iterable[Hit]) -> Chart:
        """Everything that can be found in `words`, given the listed and spoken values there."""
        chart: Chart = {}
        for at, word in enumerate(words):
            prefixes = [word[:size] + "*" for size in self._prefix_lengths if size <= len(word)]
            for key in (word, *prefixes):
                if key in self._triggers:
                    chart.setdefault(key, {})[at] = {at + 1: None}
        for hit in values:
            _enter(chart, hit)
        waiting = sorted({position for key in chart for position in self._triggers.get(key, ())})
        done = -1
        while waiting:
            position = heapq.heappop(waiting)
            if position == done:
                continue
            done = position
            key = symbol(self._productions[position].name)
            was_missing = key not in chart
            self._apply(position, chart)
            if was_missing and key in chart:
                for later in self._triggers.get(key, ()):
                    heapq.heappush(waiting, later)
        return chart

    def _apply(self, position: int, chart: Chart) -> None:
        name, pattern, value = self._productions[position]
        for first in {at for key in chart.keys() & self._openers[position] for at in chart[key]}:
            for last, (own, parts) in _follow(pattern, {first: (0, ())}, chart, first).items():
                hit = Hit(name, first, last, own, value, parts)
                if value is None:
                    hit.source = next((part for part in parts if part.value is not None), None)
                    hit.value = hit.source.value if hit.source else None
                _enter(chart, hit)


def openers(node: Node) -> tuple[list[str | None], bool]:
    """The symbols that a pattern can start with (`None` for a gap), and whether it can be empty."""
    if isinstance(node, str):
        return [node], False
    if isinstance(node, Gap):
        return [None], True
    if isinstance(node, Maybe):
        return openers(node.part)[0], True
    assert isinstance(node, (All, Either))
    found: list[str | None] = []
    empty = isinstance(node, All)
    for part in node.parts:
        more, part_empty = openers(part)
        found += more
        if isinstance(node, All) and not part_empty:
            return found, False
        empty |= part_empty
    return found, empty


def _better(own: int, other: int) -> bool:
    """Owning more words is better, then owning earlier ones."""
    return (own.bit_count(), -own) > (other.bit_count(), -other)


def _enter(chart: Chart, hit: Hit) -> None:
    ends = chart.setdefault(symbol(hit.name), {}).setdefault(hit.first, {})
    held = ends.get(hit.last)
    if held is None or _better(hit.own, held.own):
        ends[hit.last] = hit


def _follow(node: Node, paths: _Paths, chart: Chart, first: int) -> _Paths:
    if isinstance(node, All):
        for part in node.parts:
            if not (paths := _follow(part, paths, chart, first)):
                break
        return paths
    reached: _Paths = {}
    if isinstance(node, str):
        for at, (own, parts) in paths.items() if node in chart else ():
            for last, hit in chart[node].get(at, {}).items():
                more = (hit.own if hit else 1) << (at - first)
                _keep(reached, last, own | more, (*parts, hit) if hit else parts)
    elif isinstance(node, Gap):
        for at, path in paths.items():
            for skipped in range(GAP_WORDS + 1):
                _keep(reached, at + skipped, *path)
    else:
        assert isinstance(node, (Maybe, Either))
        if isinstance(node, Maybe):
            reached = dict(paths)
        for part in (node.part,) if isinstance(node, Maybe) else node.parts:
            if not isinstance(part, str) or part in chart:
                for last, path in _follow(part, paths, chart, first).items():
                    _keep(reached, last, *path)
    return reached


def _keep(paths: _Paths, last: int, own: int, parts: tuple[Hit, ...]) -> None:
    if last not in paths or _better(own, paths[last][0]):
        paths[last] = own, parts


def hits_of(chart: Chart, name: str) -> list[Hit]:
    starts = chart.get(symbol(name), {})
    return [hit for ends in starts.values() for hit in ends.values() if hit]


def choose(chart: Chart, ranks: Mapping[str, int]) -> list[Hit]:
    """The concept sequence. `ranks` has the names that count as concepts, in order of writing.

    Of hits that want the same word, the longest wins, then the earliest. Hits on exactly the same
    words all stay, and so do the concepts that a winner is built from.
    """
    names = [key[1:-1] for key in chart if key[0] == "{" and key[1:-1] in ranks]
    rivals: defaultdict[tuple[int, int, int], list[Hit]] = defaultdict(list)
    for name in names:
        for hit in hits_of(chart, name):
            rivals[-hit.own.bit_count(), hit.first, hit.own].append(hit)
    taken = 0
    pending: list[Hit] = []
    for (_, first, own), hits in sorted(rivals.items()):
        if not (taken >> first) & own:
            taken |= own << first
            pending += hits
    chosen: dict[tuple[int, int, int], Hit] = {}
    while pending:
        hit = pending.pop()
        pending += hit.parts
        if hit.name in ranks:
            chosen[hit.first, -hit.last, ranks[hit.name]] = hit
    return [chosen[key] for key in sorted(chosen)]
