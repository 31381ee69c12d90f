"""Finds each intent in the few words that say it, where a whole sentence's vector would blur it.

Each word gets a score per intent, from a linear model and a small hidden layer beside it. A text
gets the soft maximum of its words' scores.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder

HIDDEN = 128
_EPOCHS, _BATCH, _FEWEST_STEPS = 10, 32, 150
_RATE, _HIDDEN_RATE, _DROPOUT = 0.015, 0.004, 0.25
_LENGTH = 4.0
"""Of a typical word's features, once they are standardised."""
_FIRST_BIAS = -5.0


def word_features(batch: Batch, encoder: Encoder) -> list[Array]:
    """For each text, a row per word: its state in the sentence, and its vector on its own."""
    states = encoder.word_states(batch.texts, batch.language)
    alone = encoder.word_vectors(batch.texts, batch.language)
    blank = np.zeros((1, 2 * encoder.size), np.float16)
    return [
        np.hstack(pair, dtype=np.float16) if len(pair[0]) else blank
        for pair in zip(states, alone, strict=True)
    ]


@dataclass(frozen=True)
class Spotter:
    weights: Array
    """Of shape (features, intents + hidden units)."""
    offsets: Array
    """One for each of those columns."""
    hidden_weights: Array
    """Of shape (hidden units, intents)."""

    @classmethod
    def fit(cls, texts: Sequence[Array], targets: Array, trust: Array, seed: int) -> Spotter:
        """`texts` holds `word_features`, and `targets` says which intents each text has."""
        from scipy.special import expit

        random, count = np.random.default_rng(seed), targets.shape[1]
        sample = np.concatenate(texts[:: 1 + len(texts) // 2000], dtype=np.float32)
        mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.1 * sample.std() + 1e-6
        scale = _LENGTH / len(mean) ** 0.5 / spread
        weights = random.standard_normal((len(mean), count + HIDDEN), np.float32) / _LENGTH
        weights[:, :count] = 0
        bias, upper = np.full(count, _FIRST_BIAS, np.float32), np.zeros((HIDDEN, count), np.float32)
        rates = np.repeat([_RATE, _HIDDEN_RATE], [count, HIDDEN]).astype(np.float32)
        learners = _Adam(weights, rates), _Adam(bias, _RATE), _Adam(upper, _HIDDEN_RATE)
        epochs = max(_EPOCHS, _FEWEST_STEPS * _BATCH // len(texts))
        order = np.concatenate([random.permutation(len(texts)) for _ in range(epochs)])
        batches = np.array_split(order, len(order) // _BATCH)
        for step, rows in enumerate(batches, 1):
            words = (np.concatenate([texts[row] for row in rows], dtype=np.float32) - mean) * scale
            words *= _dropout(random, words.shape)
            sizes = np.array([len(texts[row]) for row in rows])
            direct, hidden = np.hsplit(words @ weights, [count])
            gates = (hidden > 0) * _dropout(random, hidden.shape)
            hidden *= gates
            scores, shares = _soft_maximum(direct + hidden @ upper, sizes)
            misses = ((expit(scores + bias) - targets[rows]) * trust[rows, None]).astype(np.float32)
            by_word = shares * np.repeat(misses, sizes, axis=0)
            by_weights = words.T @ np.hstack([by_word, by_word @ upper.T * gates])
            gradients = by_weights, misses.sum(axis=0), hidden.T @ by_word
            for learner, gradient in zip(learners, gradients, strict=True):
                learner.descend(gradient, step, len(batches))
        plain = weights * scale[:, None]
        return cls(plain, np.pad(bias, (0, HIDDEN)) - mean @ plain, upper)

    def scores(self, texts: Sequence[Array]) -> Array:
        """Log odds. Text by text, since a product's rounding depends on the rows around."""
        by_word = np.concatenate(list(map(self._word_scores, texts)))
        return _soft_maximum(by_word, np.array(list(map(len, texts))))[0]

    def _word_scores(self, words: Array) -> Array:
        direct, hidden = np.hsplit(
            words.astype(np.float32) @ self.weights + self.offsets, [-HIDDEN]
        )
        return direct + np.maximum(hidden, 0) @ self.hidden_weights


class _Adam:
    """Changes `values` in place, at a rate that falls to nothing."""

    def __init__(self, values: Array, rate: Array | float) -> None:
        self._values, self._rate = values, rate
        self._slope, self._square = np.zeros_like(values), np.zeros_like(values)

    def descend(self, gradient: Array, step: int, steps: int) -> None:
        self._slope += 0.1 * (gradient - self._slope)
        self._square += 0.01 * (gradient**2 - self._square)
        rate = self._rate * ((1.01 - step / steps) / (1 - 0.9**step))
        self._values -= rate * self._slope / (np.sqrt(self._square / (1 - 0.99**step)) + 1e-6)


def _dropout(random: np.random.Generator, shape: tuple[int, ...]) -> Array:
    return (random.random(shape, np.float32) > _DROPOUT) / np.float32(1 - _DROPOUT)


def _soft_maximum(scores: Array, sizes: Array) -> tuple[Array, Array]:
    """Over each text's words, and each word's share of it."""
    starts = np.cumsum(sizes) - sizes
    highest = np.maximum.reduceat(scores, starts)
    powers = np.exp(scores - np.repeat(highest, sizes, axis=0))
    totals = np.add.reduceat(powers, starts)
    return highest + np.log(totals), powers / np.repeat(totals, sizes, axis=0)
