"""The concept decoder of Maynard and Lefèvre: a hidden Markov model over concepts and markers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from sayso.compiled import Array
from sayso.slots.emissions import DIGITS, PLAIN, Counts, Emissions, Observation
from sayso.slots.gazetteer import Gazetteer
from sayso.slots.lattice import BEAM, best_spans
from sayso.slots.markers import NULL, Markers, State, states_of
from sayso.slots.prior import SlotPrior
from sayso.slots.sentence import Sentence, Tag, bounds_of
from sayso.values import one_per_span

_FORBIDDEN = -200.0
_SMOOTHING = 0.5
_COMMON = 3
# The model takes words for independent and so is too sure; this flattens its chances alone.
_SHARPNESS = 0.7


@dataclass(frozen=True)
class Observer:
    """Turns a sentence into what the decoder observes."""

    null_words: frozenset[str]
    classes: dict[str, str] | None
    """The lexical class of words that training saw in values, or None to use no classes."""
    history: int

    def observe(self, sentence: Sentence) -> tuple[list[int], list[Observation]]:
        """The indexes of the words that stay once null words are removed, and those words."""
        kinds = self._kinds(sentence)
        indexes = [
            at
            for at, word in enumerate(sentence.words)
            if word not in self.null_words or kinds[at] not in (PLAIN, DIGITS)
        ]
        words = [sentence.words[at] for at in indexes]
        return indexes, [
            Observation(words[n], kinds[at], tuple(reversed(words[max(n - self.history, 0) : n])))
            for n, at in enumerate(indexes)
        ]

    def _kinds(self, sentence: Sentence) -> list[str]:
        if self.classes is None:
            return [PLAIN] * len(sentence.words)
        kinds = [self.classes.get(w, DIGITS if w.isdigit() else PLAIN) for w in sentence.words]
        for match in one_per_span(sentence.matches):
            rest = [f"rest of {match.concept}"] * (match.last - match.first - 1)
            kinds[match.first : match.last] = [f"listed {match.concept}", *rest]
        return kinds


class ConceptDecoder:
    """Finds the states that maximise P(words | states) P(states), with a bigram over states."""

    def __init__(
        self, states: list[State], bigrams: Array, counts: Counts, observer: Observer
    ) -> None:
        self.states = states
        self._bigrams, self._counts, self._observer = bigrams, counts, observer
        self._log_chances = lru_cache(8192)(Emissions(counts, len(states)).log_chances)
        self._transitions = _SHARPNESS * _transitions(states, bigrams)
        self._weights = np.exp(self._transitions)
        self._opened = [state.name if state.role == "first" else None for state in states]
        self._inner = np.array([_inner(state, states) for state in states])
        self._knows_polarity = any(state.negated for state in states)

    @classmethod
    def fit(
        cls, sentences: Sequence[Sentence], markers: Markers, history: int, lexical_classes: bool
    ) -> ConceptDecoder:
        paths = [states_of(sentence, markers) for sentence in sentences]
        uses = {
            (word, state == NULL)
            for sentence, path in zip(sentences, paths, strict=True)
            for word, state in zip(sentence.words, path, strict=True)
        }
        null_words = frozenset(word for word, null in uses if null and (word, False) not in uses)
        observer = Observer(null_words, _classes(sentences) if lexical_classes else None, history)
        seen = {NULL, *(state for path in paths for state in path)}
        # A concept that training saw as one word only may still take several.
        states = sorted(seen | {s._replace(role="rest") for s in seen if s.role == "first"})
        numbers = {state: number for number, state in enumerate(states)}
        bigrams = np.zeros((len(states) + 1, len(states) + 1), np.int32)
        counts: Counts = Counter()
        for sentence, path in zip(sentences, paths, strict=True):
            indexes, words = observer.observe(sentence)
            kept = [numbers[path[at]] for at in indexes]
            counts.update(zip(words, kept, strict=True))
            for step in pairwise([len(states), *kept, len(states)]):
                bigrams[step] += 1
        return cls(states, bigrams, counts, observer)

    @property
    def lexical_classes(self) -> bool:
        return self._observer.classes is not None

    def tag(
        self,
        sentences: Sequence[Sentence],
        prior: SlotPrior,
        wide: Sequence[bool],
        quick: bool = False,
    ) -> list[list[Tag]]:
        penalties = prior.penalties(sentences, self._opened)
        return [
            self._decode(sentence, penalties[offset:], is_wide)
            for sentence, offset, is_wide in zip(
                sentences, bounds_of(sentences), wide, strict=False
            )
        ]

    def _decode(self, sentence: Sentence, penalties: Array, wide: bool) -> list[Tag]:
        indexes, words = self._observer.observe(sentence)
        if not words:
            return []
        scores = _SHARPNESS * np.array([*map(self._log_chances, words)], np.float32)
        scores -= penalties[indexes]
        chain = (self._transitions, self._weights, self._inner)
        spans, chances = best_spans(
            scores, np.array([0, len(words)]), *chain, BEAM, np.array([wide])
        )
        tags = []
        for (_, number, first, last), chance in zip(spans.tolist(), chances.tolist(), strict=True):
            state = self.states[number]
            negated = state.negated if self._knows_polarity else None
            tags.append(Tag(state.name, indexes[first], indexes[last - 1] + 1, negated, chance))
        return tags

    def state(self) -> dict[str, Any]:
        return {
            "states": [list(state) for state in self.states],
            "bigrams": self._bigrams,
            "counts": [
                [state, count, word.word, word.kind, *word.history]
                for (word, state), count in self._counts.items()
            ],
            "null_words": sorted(self._observer.null_words),
            "classes": self._observer.classes,
            "history": self._observer.history,
        }

    @classmethod
    def restore(cls, state: dict[str, Any]) -> ConceptDecoder:
        counts: Counts = Counter()
        for number, count, word, kind, *history in state["counts"]:
            counts[Observation(word, kind, tuple(history)), number] = count
        observer = Observer(frozenset(state["null_words"]), state["classes"], state["history"])
        return cls([State(*saved) for saved in state["states"]], state["bigrams"], counts, observer)


def _classes(sentences: Sequence[Sentence]) -> dict[str, str]:
    """Where no list says so, words of `from.city` and `to.city` make the class `city`."""
    usual = Gazetteer.fit(sentences, classes=True).words
    uses = Counter(word for sentence in sentences for word in sentence.words)
    # Rare words stay plain: they show which states give words that training has never seen.
    return {
        word: f"usual {name.rpartition('.')[2]}"
        for word, name in usual.items()
        if name and uses[word] >= _COMMON
    }


def _inner(state: State, states: Sequence[State]) -> int:
    return states.index(state._replace(role="rest")) if state.role == "first" else -1


def _transitions(states: Sequence[State], bigrams: Array) -> Array:
    """Log bigram probabilities, smoothed towards how many states each state has followed."""
    allowed = np.ones(bigrams.shape, bool)
    for number, state in enumerate(states):
        if state.role == "rest":
            allowed[:, number] = False
            allowed[[number, states.index(state._replace(role="first"))], number] = True
    seen = bigrams > 0
    fallback = allowed * (seen.sum(axis=0) + 0.5)
    fallback /= fallback.sum(axis=1, keepdims=True)
    mass = bigrams + _SMOOTHING * np.maximum(seen.sum(axis=1, keepdims=True), 1) * fallback
    chances = mass / mass.sum(axis=1, keepdims=True)
    return np.log(chances, out=np.full(bigrams.shape, _FORBIDDEN), where=allowed)
