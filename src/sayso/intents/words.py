"""The classifier on words, character n-grams, the N-best list and the dialogue's state."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import NO_CONTEXT, Batch, Context
from sayso.features.ngrams import Sparse, Vocabulary
from sayso.intents.classifier import Targets
from sayso.intents.linear import fit_linear, multiply
from sayso.intents.parts import parts_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COST = 2.0
_CUE_WEIGHT = 0.3
_MOST_WEIGHTS = 50_000_000  # 200 MB; past it, the rarest features go
_ALWAYS = "always"


@dataclass(frozen=True)
class Words:
    vocabulary: Vocabulary
    weights: Array
    cues: list[str]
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
    def _cue_columns(self) -> dict[str, int]:
        return {cue: column for column, cue in enumerate(self.cues)}

    def scores(self, batch: Batch) -> Array:
        scores = multiply(*_word_rows(batch, self.vocabulary, spell_all=False), self.weights)
        cues = _cue_rows(batch.contexts or [NO_CONTEXT], self._cue_columns)
        scores += multiply(*cues, self.cue_weights)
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


def word_features(batch: Batch, classes: int) -> tuple[Vocabulary, list[str], csr_array]:
    """The batch's vocabulary and cues, and a matrix of its rows over first one, then the other."""
    from scipy.sparse import hstack

    vocabulary = Vocabulary.fit(batch.hypotheses[0], _MOST_WEIGHTS // classes)
    contexts = batch.contexts or [NO_CONTEXT] * len(batch)
    cues = list(dict.fromkeys([_ALWAYS, *(cue for c in contexts for cue in _cues(c))]))
    columns = {cue: column for column, cue in enumerate(cues)}
    blocks = (
        _matrix(_word_rows(batch, vocabulary, spell_all=True), len(vocabulary.keys)),
        _matrix(_cue_rows(contexts, columns), len(cues)),
    )
    return vocabulary, cues, hstack(blocks, format="csr")


def _word_rows(batch: Batch, vocabulary: Vocabulary, *, spell_all: bool) -> Sparse:
    """Each row is the sum of its hypotheses, weighted by their shares."""
    tokens, shares, bounds = batch.hypotheses
    rows = vocabulary.rows(tokens, shares, spell_all=spell_all)
    return rows._replace(bounds=rows.bounds[bounds])


def _cues(context: Context) -> tuple[str, ...]:
    return _dialogue_cues(context.state, context.turn) + context.cues


@lru_cache(maxsize=4096)
def _dialogue_cues(state: str | None, turn: int | None) -> tuple[str, ...]:
    cues = [_ALWAYS]
    if state is not None:
        cues += [f"state {state}", *(f"state has {part}" for part in parts_of(state))]
    if turn is not None:
        cues.append(f"turn {min(turn.bit_length(), 4)}")
    return tuple(cues)


def _cue_rows(contexts: Sequence[Context], columns: dict[str, int]) -> Sparse:
    found: list[int] = []
    bounds = [0]
    for context in contexts:
        found += [columns[cue] for cue in _cues(context) if cue in columns]
        bounds.append(len(found))
    values = np.full(len(found), _CUE_WEIGHT, np.float32)
    return Sparse(np.array(bounds), np.array(found, np.int32), values)


def _matrix(rows: Sparse, width: int) -> csr_array:
    from scipy.sparse import csr_array

    return csr_array(rows[::-1], shape=(len(rows.bounds) - 1, width))
