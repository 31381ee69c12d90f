"""The concept grammar: finds named patterns among words, and skips the rest.

Patterns cannot repeat or recurse, and each is followed for all its paths at once, keeping one
path per place. So the time is polynomial whatever the rules and the utterance.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from sayso.rules.automaton import SKIP, State, automaton
from sayso.rules.tree import Node, leaves, needs
from sayso.utterance import Value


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


_Paths: TypeAlias = dict[int, dict[State, tuple[int, tuple[Hit, ...]]]]
"""By the word and the state reached: the words owned so far, and the named parts passed."""


def symbol(name: str) -> str:
    return f"{{{name}}}"


class Chart:
    """Everything found in one utterance, overlaps included."""

    __slots__ = ("named", "starting", "symbols", "words")

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.symbols = set(words)
        self.named: dict[str, dict[tuple[int, int], Hit]] = {}
        """By name and span."""
        self.starting: dict[int, dict[tuple[str, int], Hit]] = {}
        """By first word, then by symbol and end."""

    def enter(self, key: str, hit: Hit) -> None:
        here = self.starting.setdefault(hit.first, {})
        held = here.get((key, hit.last))
        if held is None or _better(hit.own, held.own):
            here[key, hit.last] = self.named.setdefault(hit.name, {})[hit.first, hit.last] = hit
            self.symbols.add(key)


class Matcher:
    def __init__(self, productions: Sequence[Production]) -> None:
        """A production comes after all those of the names that it uses."""
        self._productions = productions
        self._automata: dict[int, State] = {}
        counts: Counter[Hashable] = Counter(
            leaf
            for production in productions
            for leaf in leaves(production.pattern)
            if isinstance(leaf, str)
        )
        self._stems = {key for key in counts if isinstance(key, str) and key.endswith("*")}
        self._stem_lengths = sorted({len(stem) - 1 for stem in self._stems})
        self._triggers: dict[Hashable, list[tuple[int, frozenset[Hashable]]]] = {}
        for position, production in enumerate(productions):
            rarest, *others = needs(production.pattern, counts)
            trigger = position, frozenset(others[0] if others else rarest)
            for key in set(rarest):
                self._triggers.setdefault(key, []).append(trigger)

    def chart(self, words: Sequence[str], values: Iterable[Hit]) -> Chart:
        """`values` are the listed and spoken values among the words."""
        chart = Chart(words)
        for size in self._stem_lengths:
            for at, word in enumerate(words):
                if (stem := word[:size] + "*") in self._stems and size <= len(word):
                    chart.enter(stem, Hit("", at, at + 1, 1))
        for hit in values:
            chart.enter(symbol(hit.name), hit)
        present = chart.symbols
        waiting = [trigger for key in present for trigger in self._triggers.get(key, ())]
        waiting.sort()
        done = -1
        while waiting:
            position, also_needed = heapq.heappop(waiting)
            if position == done or also_needed.isdisjoint(present):
                continue
            done = position
            key = symbol(self._productions[position].name)
            was_missing = key not in present
            self._apply(position, key, chart)
            if was_missing and key in present:
                for trigger in self._triggers.get(key, ()):
                    heapq.heappush(waiting, trigger)
        return chart

    def _apply(self, position: int, key: str, chart: Chart) -> None:
        name, pattern, value = self._productions[position]
        # Built on first use, since most rules wait long for theirs and loading must be quick.
        start = self._automata.get(position) or self._automata.setdefault(
            position, automaton(pattern)
        )
        for first, word in enumerate(chart.words):
            if word in start.moves or first in chart.starting:
                for last, own, parts in _walk(start, first, chart):
                    hit = Hit(name, first, last, own, value, parts)
                    if value is None:
                        for part in reversed(parts):
                            if part.value is not None:
                                hit.value, hit.source = part.value, part
                    chart.enter(key, hit)


def _walk(start: State, first: int, chart: Chart) -> list[tuple[int, int, tuple[Hit, ...]]]:
    """Each way from `start` to a final state: its end, its own words and its parts."""
    found = []
    words, starting = chart.words, chart.starting
    paths: _Paths = {first: {start: (0, ())}}
    while paths:
        at = min(paths)
        for state, (own, parts) in paths.pop(at).items():
            if state.final:
                found.append((at, own, parts))
            moves = state.moves
            if not moves or at == len(words):
                continue
            if words[at] in moves:
                _reach(paths, at + 1, moves[words[at]], own | 1 << (at - first), parts)
            if SKIP in moves:
                _reach(paths, at + 1, moves[SKIP], own, parts)
            if at in starting:
                for (key, last), hit in starting[at].items():
                    if key in moves:
                        more = hit.own << (at - first)
                        _reach(paths, last, moves[key], own | more, (*parts, hit))
    return found


def _reach(paths: _Paths, at: int, states: list[State], own: int, parts: tuple[Hit, ...]) -> None:
    held = paths.setdefault(at, {})
    for state in states:
        if state not in held or _better(own, held[state][0]):
            held[state] = own, parts


def _better(own: int, other: int) -> bool:
    """Owning more words is better, then owning earlier ones."""
    return (own.bit_count(), -own) > (other.bit_count(), -other)


def choose(chart: Chart, ranks: Mapping[str, int]) -> list[Hit]:
    """The concept sequence. `ranks` has the names that count as concepts, in order of writing.

    Of hits that want the same word, the longest wins, then the earliest. Hits on exactly the same
    words all stay, and so do the concepts that a winner is built from.
    """
    rivals: dict[tuple[int, int, int], list[Hit]] = {}
    for name, hits in chart.named.items():
        if name in ranks:
            for hit in hits.values():
                rivals.setdefault((-hit.own.bit_count(), hit.first, hit.own), []).append(hit)
    taken = 0
    pending: list[Hit] = []
    for size, first, own in sorted(rivals):
        if not (taken >> first) & own:
            taken |= own << first
            pending += rivals[size, first, own]
    chosen: dict[tuple[int, int, int], Hit] = {}
    while pending:
        hit = pending.pop()
        pending += hit.parts
        if hit.name in ranks:
            chosen[hit.first, -hit.last, ranks[hit.name]] = hit
    return [chosen[key] for key in sorted(chosen)]
