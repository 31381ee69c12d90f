"""Rows as points, each linked to the rows most like it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder
from sayso.features.neighbours import nearest_neighbours, neighbour_graph, unit
from sayso.features.ngrams import Vocabulary
from sayso.intents.words import word_rows
from sayso.model.inputs import as_batch
from sayso.training.cascade import encoded
from sayso.utterance import Utterance

_NEIGHBOURS = 10
_WORD_SHARE = 0.3
_STATE_PULL = 1.0
_SKETCH_SIZE = 512
_MOST_FEATURES = 300_000


@dataclass(frozen=True)
class NeighbourGraph:
    vectors: Array
    """One unit vector per row, words and meaning mixed."""
    graph: csr_array
    smoothed: Array
    """The vectors drawn towards their neighbours, which brings out the clusters."""
    density: Array
    """Each row's mean cosine to its neighbours."""

    @classmethod
    def of(
        cls, rows: Sequence[Utterance], language: str, encoder: Encoder | None, seed: int = 0
    ) -> NeighbourGraph:
        return cls.of_batch(encoded(as_batch(rows, language), encoder), seed)

    @classmethod
    def of_batch(cls, batch: Batch, seed: int) -> NeighbourGraph:
        vectors = _sketch_words(batch, seed)
        if batch.vectors is not None:
            parts = vectors * _WORD_SHARE**0.5, batch.vectors * (1 - _WORD_SHARE) ** 0.5
            vectors = unit(np.hstack(parts))
        positions, cosines = nearest_neighbours(vectors, _NEIGHBOURS, seed)
        cosines = np.where(positions >= 0, cosines, 0)
        graph = neighbour_graph(positions)
        return cls(vectors, graph, unit(vectors + graph @ vectors), cosines.mean(axis=1))


def _sketch_words(batch: Batch, seed: int) -> Array:
    """N-grams folded into a short vector with random signs, which keeps cosines on average."""
    vocabulary, unfolding = Vocabulary.fit(batch.hypotheses[0], _MOST_FEATURES)
    random = np.random.default_rng(seed)
    size = len(vocabulary.keys)
    # Each feature counts by its rarity once more: a word, by its own and not its spelling's.
    signs = random.choice(np.array([-1, 1], np.float32), size)
    signs *= vocabulary.weights * unfolding.diagonal()
    cells = random.integers(_SKETCH_SIZE, size=size)
    folding = unfolding @ csr_array((signs, cells, np.arange(size + 1)), (size, _SKETCH_SIZE))
    sketch = unit((word_rows(batch, vocabulary).matrix(size) @ folding).toarray())
    # Short answers to the same question are alike, though they share no word.
    states = [context.state for context in batch.contexts or ()]
    directions = {state: random.normal(size=_SKETCH_SIZE) for state in dict.fromkeys(states)}
    for row, state in enumerate(states):
        if state is not None:
            words = batch.tokens.bounds[row + 1] - batch.tokens.bounds[row]
            sketch[row] += _STATE_PULL / max(words, 1) / _SKETCH_SIZE**0.5 * directions[state]
    return unit(sketch)
