"""What a classifier sees of many utterances, with no object per row unless rows have context."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.features.tokens import Tokens, tokenize_many
from sayso.utterance import Hypothesis


class Context(NamedTuple):
    """What is known of a turn besides its best text."""

    nbest: tuple[Hypothesis, ...] = ()
    state: str | None = None
    turn: int | None = None
    cues: tuple[str, ...] = ()
    """Named facts from the rules, such as a concept that they found."""
    asr_confidence: float | None = None


NO_CONTEXT = Context()


@dataclass(frozen=True)
class Batch:
    language: str
    texts: Sequence[str]
    contexts: Sequence[Context] | None = None
    vectors: Array | None = None
    """The encoder's vector for each text, once somebody has needed them."""
    bags: Array | None = None
    """Likewise its `bags`."""

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize_many(self.texts, self.language)

    def take(self, indices: Array) -> Batch:
        chosen = indices.tolist()
        return Batch(
            self.language,
            [self.texts[index] for index in chosen],
            None if self.contexts is None else [self.contexts[index] for index in chosen],
            None if self.vectors is None else self.vectors[indices],
            None if self.bags is None else self.bags[indices],
        )

    def asr_confidences(self) -> Array | None:
        """NaN for a row that has none, and None if no row has."""
        given = [context.asr_confidence for context in self.contexts or ()]
        return None if given.count(None) == len(given) else np.array(given, np.float64)

    def with_vectors(self, vectors: Array) -> Batch:
        return replace(self, vectors=vectors)

    @cached_property
    def hypotheses(self) -> tuple[Tokens, Array, Array]:
        """The tokens of every hypothesis, its share of its row, and each row's bounds."""
        if self.contexts is None or not any(context.nbest for context in self.contexts):
            return self.tokens, np.ones(len(self), np.float32), np.arange(len(self) + 1)
        texts: list[str] = []
        shares: list[float] = []
        bounds = [0]
        for text, context in zip(self.texts, self.contexts, strict=True):
            weighted = hypothesis_shares(text, context.nbest)
            texts += weighted
            shares += weighted.values()
            bounds.append(len(texts))
        return tokenize_many(texts, self.language), np.array(shares, np.float32), np.array(bounds)


_FLATTENING = 0.25  # recognisers are surer of their first hypothesis than they should be


def hypothesis_shares(text: str, nbest: Sequence[Hypothesis]) -> dict[str, float]:
    """Each hypothesis' share of the turn. Scores that are not probabilities give way to rank."""
    scores = [entry.score for entry in nbest if entry.score is not None and 0 <= entry.score <= 1]
    if len(scores) < len(nbest) or not any(scores):
        scores = [1 / rank**2 for rank in range(1, len(nbest) + 1)]
    weights: dict[str, float] = {}
    for entry, score in zip(nbest, scores, strict=True):
        weights[entry.text] = weights.get(entry.text, 0) + score**_FLATTENING
    weights.setdefault(text, max(weights.values(), default=1))
    total = sum(weights.values())
    return {hypothesis: weight / total for hypothesis, weight in weights.items()}
