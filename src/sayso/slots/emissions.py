"""The concept decoder's probability of a word, given its state and the words before it."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array

PLAIN, DIGITS = "", "digits"
"""The classes of words that no lexical class holds."""


class Observation(NamedTuple):
    """`kind` is the word's lexical class, and `history` the words before it, nearest first."""

    word: str
    kind: str
    history: tuple[str, ...]


type Counts = Counter[tuple[Observation, int]]
"""How often each state gave each word."""


class Emissions:
    """Each estimate leans on a coarser one: history, state, the word's class, all words."""

    def __init__(self, counts: Counts, size: int) -> None:
        items = counts.items()
        self._words = _Table(
            (
                (word.history[:length], word.word, state, count)
                for (word, state), count in items
                for length in range(len(word.history) + 1)
            ),
            size,
        )
        # Which class a state's next new word is of shows in its distinct words, not in all.
        distinct = dict.fromkeys((word.word, word.kind, state) for word, state in counts)
        self._kinds = _Table((((), kind, state, 1) for _, kind, state in distinct), size)
        self._members = Counter(kind for _, kind, _ in distinct)
        self._uses = Counter((word, kind) for word, kind, _ in distinct)
        self._total = len(distinct)

    def log_chances(self, word: Observation) -> Array:
        members = self._members[word.kind] + 1
        of_kind = self._kinds.chances((), word.kind, members / (self._total + 1))
        within_kind = (self._uses[word.word, word.kind] + 1) / (2 * members)
        chances = of_kind * within_kind
        for length in range(len(word.history) + 1):
            chances = self._words.chances(word.history[:length], word.word, chances)
        return np.log(chances)


class _Table:
    """Counts of outcomes by context and state, smoothed as Witten and Bell do."""

    def __init__(self, events: Iterable[tuple[Hashable, str, int, int]], size: int) -> None:
        self._size = size
        self._counts: dict[Hashable, Counter[int]] = {}
        totals: dict[Hashable, Counter[int]] = {}
        varieties: dict[Hashable, Counter[int]] = {}
        for context, outcome, state, count in events:
            seen = self._counts.setdefault((context, outcome), Counter())
            varieties.setdefault(context, Counter())[state] += state not in seen
            totals.setdefault(context, Counter())[state] += count
            seen[state] += count
        self._contexts = {
            context: np.array([[*by_state], [*by_state.values()], [*varieties[context].values()]])
            for context, by_state in totals.items()
        }

    def chances(self, context: Hashable, outcome: str, fallback: Array | float) -> Array:
        """By state. The more kinds of outcome a state has had, the more goes to `fallback`."""
        chances, counts = np.full(self._size, fallback), np.zeros(self._size)
        if context in self._contexts:
            states, totals, varieties = self._contexts[context]
            seen = self._counts.get((context, outcome), Counter())
            counts[list(seen)] = list(seen.values())
            chances[states] = (counts[states] + varieties * chances[states]) / (totals + varieties)
        return chances
