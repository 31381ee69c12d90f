"""The classifier on words, character n-grams, the N-best list and the dialogue's state."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.cues import cue_rows
from sayso.features.ngrams import Sparse, Vocabulary, build_table
from sayso.intents.classifier import Targets
from sayso.intents.linear import fit_linear, multiply

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COST = 2.0
_MOST_WEIGHTS = 50_000_000  # 200 MB; past it, the rarest features go


@dataclass(frozen=True)
class Words:
    vocabulary: Vocabulary
    weights: Array
    cues: Array
    cue_weights: Array

    @classmethod
    def fit(cls, batch: Batch, targets: Targets, seed: int = 0) -> Self:
        vocabulary, cues, matrix = word_features(batch, targets.towards.shape[1])
        width = len(vocabulary.keys)
        weights = fit_linear(matrix, targets, COST, seed)
        # Fold each word's spelling into the word's own column.
        words, spellings = vocabulary.spell(batch.hypotheses[0])
        lengths = np.sqrt(np.add.reduceat(spellings.values**2, spellings.bounds[:-1]))
        weights[words] = multiply(*spellings, weights) / lengths[:, None]
        vocabulary.weights[words] = lengths
        # Rounded as in the file, so that a reloaded model gives the same answers.
        weights = weights.astype(np.float16).astype(np.float32)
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
        scores = multiply(*_word_rows(batch, self.vocabulary, spell_all=False), self.weights)
        scores += self._without_context if batch.contexts is None else self._cue_scores(batch)
        return scores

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


def word_features(batch: Batch, classes: int) -> tuple[Vocabulary, Array, csr_array]:
    """The batch's vocabulary and cues, and a matrix of its rows over first one, then the other."""
    from scipy.sparse import hstack

    vocabulary = Vocabulary.fit(batch.hypotheses[0], _MOST_WEIGHTS // classes)
    named, paired = cue_rows(batch)
    cues, counts = np.unique(np.append(named.columns, paired.columns), return_counts=True)
    cues = cues[np.argsort(-counts, kind="stable")[: _MOST_WEIGHTS // 4 // classes]]
    table = build_table(cues)
    blocks = (
        _matrix(_word_rows(batch, vocabulary, spell_all=True), len(vocabulary.keys)),
        _matrix(named.looked_up(table), len(cues)) + _matrix(paired.looked_up(table), len(cues)),
    )
    return vocabulary, cues, hstack(blocks, format="csr")


def _word_rows(batch: Batch, vocabulary: Vocabulary, *, spell_all: bool) -> Sparse:
    """Each row is the sum of its hypotheses, weighted by their shares."""
    tokens, shares, bounds = batch.hypotheses
    rows = vocabulary.rows(tokens, shares, spell_all=spell_all)
    return rows._replace(bounds=rows.bounds[bounds])


def _matrix(rows: Sparse, width: int) -> csr_array:
    from scipy.sparse import csr_array

    return csr_array(rows[::-1], shape=(len(rows.bounds) - 1, width))
