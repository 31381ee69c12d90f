"""A classifier of the registry, fitted to the rows of a pool that have a class so far."""

import numpy as np
from scipy.sparse import eye_array
from scipy.special import softmax

from sayso.compiled import Array
from sayso.intents.classifier import Classifier, SparseTargets, classifier_named
from sayso.intents.ensemble import log_scores
from sayso.intents.vectors import VectorClassifier
from sayso.lab.classical.pool import NO_CLASS, LabelPool
from sayso.lab.classical.strategies import Leaders
from sayso.progress import listening
from sayso.training.calibration import PRIOR_MIX

_ROWS_AT_ONCE = 1024


class Learner:
    """No rows are held out here, so scores are mixed as a model's calibration starts out."""

    def __init__(self, kind: str, pool: LabelPool, seed: int = 0) -> None:
        self._kind, self._pool, self._seed = classifier_named(kind), pool, seed
        self._classes, self._width = np.full(len(pool.rows), NO_CLASS), 0
        self._on_words: Classifier | None = None
        self._on_vectors: VectorClassifier | None = None

    def update(self, classes: Array) -> None:
        """Fit anew if need be. `classes` has a class or `NO_CLASS` for every row of the pool."""
        width = len(self._pool.names)
        if np.array_equal(classes, self._classes) and width == self._width:
            return
        positions = np.flatnonzero(classes != NO_CLASS)
        towards = eye_array(width, dtype=np.float32, format="csr")[classes[positions]]
        targets = SparseTargets(towards, np.ones(len(positions), np.float32))
        with listening(None):
            self._on_words = self._kind.fit(self._pool.batch.take(positions), targets, self._seed)
        if not self._kind.baseline and self._pool.encoded.vectors is not None:
            batch = self._pool.encoded.take(positions)
            self._on_vectors = VectorClassifier.fit(batch, targets, self._seed)
        self._classes, self._width = classes.copy(), width

    def chances(self, positions: Array) -> Array:
        """Of shape (positions, classes). They order the rows, and are not calibrated."""
        logits = self._logits(positions).astype(np.float64)
        logits[:, ~np.isin(np.arange(logits.shape[1]), self._classes)] = -np.inf
        return softmax(logits, axis=1)

    def leaders(self, positions: Array) -> Leaders:
        """Part by part, as the chances of many rows by many intents would not fit in memory."""
        parts = np.array_split(positions, len(positions) // _ROWS_AT_ONCE + 1)
        each = [Leaders.of(self.chances(part)) for part in parts]
        return Leaders(*map(np.concatenate, zip(*each, strict=True)))

    def _logits(self, positions: Array) -> Array:
        assert self._on_words is not None
        on_words = self._on_words.scores(self._pool.batch.take(positions))
        if self._on_vectors is None or not len(positions):
            return self._kind.to_log_odds * on_words
        on_vectors = log_scores(self._on_vectors.scores(self._pool.encoded.take(positions)))
        return PRIOR_MIX["words"] * self._kind.scale * on_words + PRIOR_MIX["meaning"] * on_vectors


def partner_of(kind: str) -> str:
    """The classifier that is least like `kind`, for a committee or for co-training."""
    return "logistic" if kind == "boosting" else "boosting"
