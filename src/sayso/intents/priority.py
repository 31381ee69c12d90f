"""A classifier of their own for the intents that must not be missed.

The main classifiers ask which intent is likeliest. This one asks of each priority intent whether
the words could mean it at all.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder
from sayso.intents.vectors import VectorClassifier
from sayso.intents.words import WordClassifier

type Scorer = VectorClassifier | WordClassifier


def scores_of(scorer: Scorer, batch: Batch) -> Array:
    """Near 1 among a column's rows, and near 0 elsewhere."""
    scores = scorer.scores(batch)
    return np.clip((scores + 1) / 2 if isinstance(scorer, WordClassifier) else scores, 0, 1)


@dataclass(frozen=True)
class PriorityDetector:
    intents: tuple[str, ...]
    scorer: Scorer
    levels: Array
    """The score from which each intent is plausible."""

    def scores(self, batch: Batch, encoder: Encoder | None) -> Array:
        if encoder and isinstance(self.scorer, VectorClassifier):
            batch = batch.with_vectors(encoder.embed(batch.texts, batch.language))
        return scores_of(self.scorer, batch)

    def state(self) -> dict[str, Any]:
        kind = "words" if isinstance(self.scorer, WordClassifier) else "vectors"
        return {"intents": list(self.intents), kind: self.scorer.state(), "levels": self.levels}

    @classmethod
    def restore(cls, state: dict[str, Any]) -> PriorityDetector:
        scorer: Scorer = (
            WordClassifier.restore(state["words"])
            if "words" in state
            else VectorClassifier.restore(state["vectors"])
        )
        return cls(tuple(state["intents"]), scorer, state["levels"])
