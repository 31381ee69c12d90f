"""The classifiers of one model, and their scores of a batch before any calibration."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.intents.classifier import Classifier, classifier_named
from sayso.intents.examples import Examples
from sayso.intents.head_start import HeadStart
from sayso.intents.sketch import Sketcher
from sayso.intents.vectors import VectorClassifier

_FLOOR = 0.05


def log_scores(scores: Array) -> Array:
    """A `VectorClassifier`'s scores behave like probabilities, so their logarithm adds up."""
    return np.log(np.maximum(scores, 0) + _FLOOR)


class Scores(NamedTuple):
    """`views` are named scores of shape (rows, classes); the last class is the reject."""

    views: dict[str, Array]
    unknown_share: Array
    nearest: Array
    """The cosine to the nearest example; 0 where the encoder was not asked."""

    def take(self, positions: Array) -> Scores:
        views = {name: view[positions] for name, view in self.views.items()}
        return Scores(views, self.unknown_share[positions], self.nearest[positions])

    @classmethod
    def joined(cls, parts: Sequence[Scores]) -> Scores:
        return cls(
            {name: np.concatenate([part.views[name] for part in parts]) for name in parts[0].views},
            np.concatenate([part.unknown_share for part in parts]),
            np.concatenate([part.nearest for part in parts]),
        )


@dataclass(frozen=True)
class Ensemble:
    kind: str
    words: Classifier
    vector_classifier: VectorClassifier | None
    examples: Examples
    parts: Array
    """Classes by shared parts. A classifier's columns are the classes and then these parts."""
    sketcher: Sketcher | None = None
    head_start: HeadStart | None = None

    def on_words(self, batch: Batch) -> Scores:
        scores = self.words.scores(batch)
        scores *= self.words.scale
        if self.head_start:
            self.head_start.raise_word_scores(scores)
        views = {"words": scores[:, : len(self.parts)]} | self._by_parts("word parts", scores)
        return Scores(views, self.examples.unknown_share(batch), np.zeros(len(batch)))

    def with_sketch(self, bags: Array, on_words: Scores) -> Scores:
        """Sketches all lie near the examples, so how near says nothing."""
        assert self.sketcher is not None
        return self._with_vectors(self.sketcher.sketches(bags), on_words)

    def with_encoder(self, batch: Batch, on_words: Scores) -> Scores:
        """Add the views that need `batch.vectors`."""
        assert batch.vectors is not None
        cosines = self.examples.cosines(batch)
        if self.head_start:
            cosines += self.head_start.nearness[self.examples.classes]
        nearest = cosines.max(axis=1, initial=0)
        return self._with_vectors(batch.vectors, on_words)._replace(nearest=nearest)

    def _with_vectors(self, vectors: Array, on_words: Scores) -> Scores:
        assert self.vector_classifier is not None
        scores = self.vector_classifier.scores_of(vectors)
        if self.head_start:
            self.head_start.raise_vector_scores(scores)
        logs = log_scores(scores[:, : len(self.parts)])
        views = {"meaning": logs} | self._by_parts("meaning parts", 2 * scores - 1)
        return on_words._replace(views=on_words.views | views)

    def _by_parts(self, name: str, odds: Array) -> dict[str, Array]:
        """Summing its parts' log odds ranks a class by the product of their confidences."""
        if not self.parts.size:
            return {}
        sums = odds[:, len(self.parts) :].astype(np.float64) @ self.parts.T
        return {name: sums.astype(np.float32)}

    def state(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "words": self.words.state(),
            "vector_classifier": self.vector_classifier and self.vector_classifier.state(),
            "examples": self.examples.state(),
            "parts": self.parts,
            "sketcher": self.sketcher and self.sketcher.state(),
            "head_start": self.head_start and asdict(self.head_start),
        }

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Ensemble:
        return cls(
            state["kind"],
            classifier_named(state["kind"]).restore(state["words"]),
            state["vector_classifier"] and VectorClassifier.restore(state["vector_classifier"]),
            Examples.restore(state["examples"]),
            state["parts"],
            state["sketcher"] and Sketcher.restore(state["sketcher"]),
            state["head_start"] and HeadStart(**state["head_start"]),
        )
