"""small-text's side of the comparison on labels."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import small_text
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances_argmin

from benchmarks.job import SEED


class OnVectors(small_text.SklearnClassifier):
    """The rows are vectors already, which is what the embedding strategies ask a classifier for."""

    def embed(self, dataset: Any, return_proba: bool = False, **_: Any) -> Any:
        return (dataset.x, self.predict_proba(dataset)) if return_proba else dataset.x


def best_cost(vectors: np.ndarray, intents: list[str]) -> int:
    cut = min(1500, len(intents) // 2)

    def accuracy(cost: int) -> float:
        model = LogisticRegression(alpha=1 / cost, max_iter=500).fit(vectors[:cut], intents[:cut])
        return model.score(vectors[cut:], intents[cut:])

    return max((1, 10, 100, 1000, 10_000), key=accuracy)


def rounds(
    strategy: str,
    settings: dict[str, Any],
    vectors: np.ndarray,
    intents: list[str],
    test: np.ndarray,
    cost: int,
    step: int,
) -> Iterator[list[str]]:
    """The answers to the `test` vectors after each round. An empty intent is a reject."""
    np.random.seed(SEED)  # small-text draws from NumPy's global state
    chooser = getattr(small_text, strategy)(**settings)
    centres = KMeans(step, n_init=1, random_state=SEED).fit(vectors).cluster_centers_
    labelled = np.unique(pairwise_distances_argmin(centres, vectors))
    # The pool's labels are blanked, so no strategy can see them.
    pool = small_text.SklearnDataset(vectors, np.zeros(len(vectors), int))
    while True:
        names, classes = np.unique(np.array(intents)[labelled], return_inverse=True)
        model = OnVectors(LogisticRegression(alpha=1 / cost, max_iter=500), len(names))
        model.fit(small_text.SklearnDataset(vectors[labelled], classes))
        chances = model.model.predict_proba(test) * (names != "")
        yield names[chances.argmax(axis=1)].tolist()
        waiting = np.setdiff1d(np.arange(len(vectors)), labelled)
        chosen = chooser.query(model, pool, waiting, labelled, classes, n=step)
        labelled = np.union1d(labelled, chosen)
