"""The concept grammar: finds named patterns among words, and skips the rest.

Patterns cannot repeat or recurse, and each is followed for all its paths at once, keeping one
path per state. So the time is polynomial whatever the rules and the utterance.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from sayso.errors import DataError
from sayso.rules.automaton import END, SKIP, Automaton
from sayso.rules.tree import IGNORED, Node, leaves, needs
from sayso.utterance import Value

MAX_STEPS = 200_000
"""Moves through patterns for one utterance. A sentence takes tens, and seven pages thousands."""


@dataclass(slots=True)
class Hit:
    """`name` was said in the words `first:last`."""

    name: str
    first: int
    last: int
    covered: int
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


type _Path = tuple[int, int, int, int, int, tuple[Hit, ...]]
"""The word reached, minus the count of covered words, their bits, its age, states and parts."""


def symbol(name: str) -> str:
    return f"{{{name}}}"


class ParseChart:
    """Everything found in one utterance, overlaps included."""

    __slots__ = ("named", "starting", "steps", "symbols", "words")

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.steps = 0
        self.symbols = set(words)
        self.named: dict[str, dict[tuple[int, int], Hit]] = {}
        """By name and span."""
        self.starting: dict[int, dict[str, dict[int, Hit]]] = {}
        """By first word, then by symbol and end."""

    def enter(self, key: str, hit: Hit) -> None:
        """Of two hits on one span, the one that covers more words stays, or else earlier ones."""
        here = self.starting.setdefault(hit.first, {}).setdefault(key, {})
        held = here.get(hit.last)
        if held is None or (-hit.covered.bit_count(), hit.covered) < (
            -held.covered.bit_count(),
            held.covered,
        ):
            here[hit.last] = self.named.setdefault(hit.name, {})[hit.first, hit.last] = hit
            self.symbols.add(key)


class Matcher:
    def __init__(self, productions: Sequence[Production]) -> None:
        """A production comes after all those of the names that it uses."""
        self._productions = productions
        self._automata: dict[int, Automaton] = {}
        self._symbols = [symbol(production.name) for production in productions]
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

    def chart(self, words: Sequence[str], values: Iterable[Hit]) -> ParseChart:
        """`values` are the listed and spoken values among the words."""
        chart = ParseChart(words)
        for size in self._stem_lengths:
            for at, word in enumerate(words):
                if (stem := word[:size] + "*") in self._stems and size <= len(word):
                    chart.enter(stem, Hit("", at, at + 1, 1))
        for hit in values:
            chart.enter(symbol(hit.name), hit)
        present, triggers = chart.symbols, self._triggers
        waiting: list[tuple[int, frozenset[Hashable]]] = []
        for key in present:
            if key in triggers:
                waiting += triggers[key]
        waiting.sort()
        done = -1
        while waiting:
            position, also_needed = heappop(waiting)
            if also_needed.isdisjoint(present) or position == done:
                continue
            done = position
            key = self._symbols[position]
            was_missing = key not in present
            self._apply(position, key, chart)
            if was_missing and key in triggers and key in present:
                for trigger in triggers[key]:
                    heappush(waiting, trigger)
        return chart

    def _apply(self, position: int, key: str, chart: ParseChart) -> None:
        name, pattern, value = self._productions[position]
        # Built on first use, since most rules wait long for theirs and loading must be quick.
        if position not in self._automata:
            self._automata[position] = Automaton(pattern)
        automaton = self._automata[position]
        openers, starting = automaton.openers, chart.starting
        for first, word in enumerate(chart.words):
            if word not in openers and (
                first not in starting or openers.isdisjoint(starting[first])
            ):
                continue
            for last, covered, parts in _walk(automaton, first, chart):
                hit = Hit(name, first, last, covered, value, parts)
                for part in parts:
                    if hit.value is None and part.value is not None:
                        hit.value, hit.source = part.value, part
                chart.enter(key, hit)
            if chart.steps > MAX_STEPS:
                raise DataError(
                    f"an utterance of {len(chart.words):,} words fits the pattern of {name} "
                    f"in too many ways (over {MAX_STEPS:,} steps). Shorten the utterance, "
                    "or repeat fewer optional words and gaps in the pattern."
                )


def _walk(
    automaton: Automaton, first: int, chart: ParseChart
) -> list[tuple[int, int, tuple[Hit, ...]]]:
    """The best way to each end of the pattern: that end, the words covered and its parts."""
    found = []
    words, starting, states = chart.words, chart.starting, automaton.states
    skips = states.get(SKIP, 0)
    # Paths leave the heap word by word, the best first, and each keeps the states still free.
    paths: list[_Path] = [(first, 0, 0, 0, automaton.start, ())]
    here = taken = age = 0
    while paths:
        at, size, covered, _, wanted, parts = heappop(paths)
        if at != here:
            here, taken = at, wanted
        else:
            wanted &= ~taken
            taken |= wanted
        if wanted & END:
            found.append((at, covered, parts))
        if wanted <= END or at == len(words):
            continue
        age += 1
        if passed := wanted & states.get(words[at], 0):
            more = covered | 1 << (at - first)
            heappush(paths, (at + 1, size - 1, more, age, automaton[passed], parts))
        if passed := wanted & skips:
            heappush(paths, (at + 1, size, covered, age, automaton[passed], parts))
        if at in starting:
            for key, hits in starting[at].items():
                for last, hit in hits.items() if (passed := wanted & states.get(key, 0)) else ():
                    age += 1
                    more = covered | hit.covered << (at - first)
                    path = last, -more.bit_count(), more, age, automaton[passed], (*parts, hit)
                    heappush(paths, path)
    chart.steps += age
    return found


def choose(chart: ParseChart, ranks: Mapping[str, int]) -> list[Hit]:
    """The concept sequence. `ranks` has the names that count as concepts, in order of writing.

    Of hits that want the same word, the longest wins, then the earliest. Hits on exactly the same
    words all stay, and so do the concepts that a winner is built from.
    """
    rivals: dict[tuple[int, int, int], list[Hit]] = {}
    for name, hits in chart.named.items():
        if name in ranks:
            for hit in hits.values():
                rivals.setdefault((-hit.covered.bit_count(), hit.first, hit.covered), []).append(
                    hit
                )
    taken = 0
    pending: list[Hit] = []
    for size, first, covered in sorted(rivals):
        if not (taken >> first) & covered:
            taken |= covered << first
            pending += rivals[size, first, covered]
    chosen: dict[tuple[int, int, int], Hit] = {}
    while pending:
        hit = pending.pop()
        pending += hit.parts
        if hit.name in ranks and hit.name != IGNORED:
            chosen[hit.first, -hit.last, ranks[hit.name]] = hit
    return [chosen[key] for key in sorted(chosen)]
