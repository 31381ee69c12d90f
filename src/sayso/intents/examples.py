"""The labelled rows that a model keeps, to tell familiar speech from strange and to explain."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sayso.compiled import Array, compiled
from sayso.features.batch import Batch
from sayso.features.ngrams import build_table, find_key
from sayso.intents.quantised import QuantisedVectors

_MOST = 20_000


@dataclass(frozen=True)
class Examples:
    """Valid utterances only. `words` holds the hash of every word that any of them used."""

    texts: list[str]
    classes: Array
    vectors: QuantisedVectors | None
    words: Array

    @classmethod
    def fit(cls, batch: Batch, classes: Array, seed: int) -> Examples:
        """Keeps distinct rows; past the limit, the largest classes give theirs up first."""
        pairs = zip(batch.texts, classes.tolist(), strict=True)
        distinct = np.array(
            list({pair: position for position, pair in enumerate(pairs)}.values()), int
        )
        kept = np.random.default_rng(seed).permutation(distinct)
        kept = kept[np.argsort(classes[kept], kind="stable")]
        rank = np.arange(len(kept)) - np.searchsorted(classes[kept], classes[kept])
        kept = kept[np.sort(np.argsort(rank, kind="stable")[:_MOST])]
        return cls(
            [batch.texts[position] for position in kept],
            classes[kept],
            None if batch.vectors is None else QuantisedVectors.of(batch.vectors[kept]),
            np.unique(batch.tokens.hashes),
        )

    @cached_property
    def _table(self) -> Array:
        return build_table(self.words)

    def unknown_share(self, batch: Batch) -> Array:
        """The share of each row's words that no example has; 1 for a row with no words."""
        shares = np.empty(len(batch))
        _fill_unknown_shares(batch.tokens.bounds, batch.tokens.hashes, self._table, shares)
        return shares

    def cosines(self, batch: Batch) -> Array:
        assert self.vectors is not None and batch.vectors is not None
        return QuantisedVectors.of(batch.vectors).cosines(self.vectors)

    def state(self) -> dict[str, Any]:
        codes = None if self.vectors is None else self.vectors.codes
        return {"texts": self.texts, "classes": self.classes, "vectors": codes, "words": self.words}

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Examples:
        vectors = None if state["vectors"] is None else QuantisedVectors(state["vectors"])
        return cls(state["texts"], state["classes"], vectors, state["words"])


@compiled
def _fill_unknown_shares(bounds: Array, hashes: Array, table: Array, shares: Array) -> None:
    for row in range(len(shares)):
        known = 0
        for at in range(bounds[row], bounds[row + 1]):
            if find_key(table, hashes[at]) >= 0:
                known += 1
        shares[row] = 1 - known / max(bounds[row + 1] - bounds[row], 1)
