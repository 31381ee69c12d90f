"""The classifier on words, character n-grams, the N-best list and the dialogue's state."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.cues import cue_rows
from sayso.features.ngrams import Sparse, Vocabulary, build_table
from sayso.intents.classifier import AnyTargets, ExpectedArray, column_blocks
from sayso.intents.linear import fit_linear, multiply

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COST = 2.0
_MOST_WEIGHTS = 50_000_000  # 200 MB; past it, the rarest features go
_DROPPED_BITS = np.finfo(np.float32).nmant - np.finfo(np.float16).nmant
_LEAST_WEIGHT = np.finfo(np.float16).smallest_normal


@dataclass(frozen=True)
class WordClassifier:
    scale: ClassVar[float] = 1.0
    to_log_odds: ClassVar[float] = 7.0
    calibration_rows: ClassVar[int] = 6000
    baseline: ClassVar[bool] = False

    vocabulary: Vocabulary
    weights: Array
    cues: Array
    cue_weights: Array

    @classmethod
    def check_size(cls, rows: int, columns: int) -> None:
        """Any size will do, as the vocabulary shrinks to fit."""

    @classmethod
    def fit(cls, batch: Batch, targets: AnyTargets, seed: int = 0) -> Self:
        vocabulary, cues, matrix, unfolding = word_features(batch, targets.towards.shape[1])
        width = len(vocabulary.keys)
        weights = np.empty((matrix.shape[1], targets.towards.shape[1]), np.float32)
        for block in column_blocks(targets):
            folded = fit_linear(matrix, targets.columns(block), COST, seed)
            weights[:, block] = _as_in_file(unfolding @ folded)
        return cls(vocabulary, weights[:width], cues, weights[width:])

    @cached_property
    def _cue_table(self) -> Array:
        return build_table(self.cues)

    @cached_property
    def _without_context(self) -> Array:
        return self._cue_scores(Batch("", [""]))

    def _cue_scores(self, batch: Batch) -> Array:
        blocks = (block.looked_up(self._cue_table) for block in cue_rows(batch))
        return np.sum([multiply(*block, self.cue_weights) for block in blocks], axis=0)

    def scores(self, batch: Batch) -> Array:
        scores = multiply(*word_rows(batch, self.vocabulary), self.weights)
        scores += self._without_context if batch.contexts is None else self._cue_scores(batch)
        return scores

    def expected(self, columns: int) -> Iterator[ExpectedArray]:
        words, cues = len(self.weights), len(self.cue_weights)
        yield ExpectedArray("vocabulary", self.vocabulary.keys, "u8", (words,))
        yield ExpectedArray("vocabulary's weights", self.vocabulary.weights, "f4", (words,))
        yield ExpectedArray("words' weights", self.weights, "f4", (words, columns))
        yield ExpectedArray("cues", self.cues, "u8", (cues,))
        yield ExpectedArray("cues' weights", self.cue_weights, "f4", (cues, columns))

    def state(self) -> dict[str, Any]:
        return {
            "keys": self.vocabulary.keys,
            "key_weights": self.vocabulary.weights,
            "unseen_weight": self.vocabulary.unseen_weight,
            "weights": self.weights.astype(np.float16),
            "cues": self.cues,
            "cue_weights": self.cue_weights,
        }

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Self:
        vocabulary = Vocabulary(state["keys"], state["key_weights"], state["unseen_weight"])
        weights = state["weights"].astype(np.float32)
        return cls(vocabulary, weights, state["cues"], state["cue_weights"])


def _as_in_file(weights: Array) -> Array:
    """Rounded in place to what float16 can hold, so that a reloaded model answers the same.

    NumPy's own conversion takes ten times as long, and far longer on the tiniest weights.
    """
    weights *= np.abs(weights) >= _LEAST_WEIGHT
    bits = weights.view(np.uint32)
    bits += 1 << (_DROPPED_BITS - 1)
    bits &= 2**32 - (1 << _DROPPED_BITS)
    return weights


def word_features(batch: Batch, classes: int) -> tuple[Vocabulary, Array, csr_array, csr_array]:
    """The batch's vocabulary and cues; its unfolded rows over both; and the unfolding."""
    from scipy.sparse import block_diag, eye_array, hstack

    vocabulary, unfolding = Vocabulary.fit(batch.hypotheses[0], _MOST_WEIGHTS // classes)
    named, paired = cue_rows(batch)
    cues, counts = np.unique(np.append(named.columns, paired.columns), return_counts=True)
    cues = cues[np.argsort(-counts, kind="stable")[: _MOST_WEIGHTS // 4 // classes]]
    table = build_table(cues)
    blocks = (
        word_rows(batch, vocabulary).matrix(len(vocabulary.keys)),
        named.looked_up(table).matrix(len(cues)) + paired.looked_up(table).matrix(len(cues)),
    )
    unfolding = block_diag([unfolding, eye_array(len(cues))], "csr", np.float32)
    return vocabulary, cues, hstack(blocks, format="csr") @ unfolding, unfolding


def word_rows(batch: Batch, vocabulary: Vocabulary) -> Sparse:
    """Each row is the sum of its hypotheses, weighted by their shares."""
    tokens, shares, bounds = batch.hypotheses
    rows = vocabulary.rows(tokens, shares)
    return rows._replace(bounds=rows.bounds[bounds])
