"""Finds each intent in the few words that say it, where a whole sentence's vector would blur it.

Each word gets a linear score per intent, and a text gets the soft maximum of its words' scores.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder

_EPOCHS, _BATCH, _FEWEST_STEPS = 10, 32, 150
_RATE, _DROPOUT = 0.03, 0.2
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
    """Of shape (features, intents)."""
    bias: Array

    @classmethod
    def fit(cls, texts: Sequence[Array], targets: Array, trust: Array, seed: int) -> Spotter:
        """`texts` holds `word_features`, and `targets` says which intents each text has."""
        from scipy.special import expit

        random = np.random.default_rng(seed)
        sample = np.concatenate(texts[:: 1 + len(texts) // 2000], dtype=np.float32)
        mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.1 * sample.std() + 1e-6
        scale = _LENGTH / len(mean) ** 0.5 / spread
        table = np.zeros((len(mean) + 1, targets.shape[1]), np.float32)
        weights, bias = table[:-1], table[-1]
        bias += _FIRST_BIAS
        slope, square = np.zeros((2, *table.shape), np.float32)
        epochs = max(_EPOCHS, _FEWEST_STEPS * _BATCH // len(texts))
        order = np.concatenate([random.permutation(len(texts)) for _ in range(epochs)])
        batches = np.array_split(order, len(order) // _BATCH)
        for step, rows in enumerate(batches, 1):
            words = (np.concatenate([texts[row] for row in rows], dtype=np.float32) - mean) * scale
            words *= (random.random(words.shape, np.float32) > _DROPOUT) / np.float32(1 - _DROPOUT)
            sizes = np.array([len(texts[row]) for row in rows])
            scores, shares = _soft_maximum(words @ weights, sizes)
            misses = (expit(scores + bias) - targets[rows]) * trust[rows, None]
            by_weights = words.T @ (shares * np.repeat(misses, sizes, axis=0))
            gradient = np.vstack([by_weights, misses.sum(axis=0)])
            # Adam, at a rate that falls to nothing.
            slope += 0.1 * (gradient - slope)
            square += 0.01 * (gradient**2 - square)
            rate = _RATE * (1.01 - step / len(batches)) / (1 - 0.9**step)
            table -= rate * slope / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
        plain = weights * scale[:, None]
        return cls(plain, bias - mean @ plain)

    def scores(self, texts: Sequence[Array]) -> Array:
        """Log odds. Text by text, since a product's rounding depends on the rows around."""
        by_word = [words.astype(np.float32) @ self.weights for words in texts]
        return (
            _soft_maximum(np.concatenate(by_word), np.array(list(map(len, texts))))[0] + self.bias
        )


def _soft_maximum(scores: Array, sizes: Array) -> tuple[Array, Array]:
    """Over each text's words, and each word's share of it."""
    starts = np.cumsum(sizes) - sizes
    highest = np.maximum.reduceat(scores, starts)
    powers = np.exp(scores - np.repeat(highest, sizes, axis=0))
    totals = np.add.reduceat(powers, starts)
    return highest + np.log(totals), powers / np.repeat(totals, sizes, axis=0)
