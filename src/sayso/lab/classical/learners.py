"""The three classifiers in a form that goes on from its last round instead of starting afresh."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Final

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack

from sayso.compiled import Array
from sayso.features.ngrams import Sparse
from sayso.intents import logistic, words
from sayso.intents.boosting import boost
from sayso.intents.classifier import SparseTargets, Targets, column_blocks
from sayso.intents.limits import check_size
from sayso.intents.linear import fit_linear
from sayso.intents.vectors import VectorClassifier
from sayso.lab.classical.newton import fit_logistic_from
from sayso.lab.classical.pool import NO_CLASS, Pool
from sayso.lab.classical.strategies import Leaders
from sayso.progress import listening
from sayso.training.settings import check_name

_ROWS_AT_ONCE = 1024
# The mix that a model's calibration starts from, which here has to do without held-out rows.
_WORDS, _MEANING, _WORDS_ALONE, _FLOOR = 1.8, 2.8, 7.0, 0.05
_ROUNDS, _FEWEST_ROUNDS = 1000, 400
_KEPT_VOTE = 0.3  # at full strength, stumps fitted to a few early rows crowd out better ones
_WORST_MARGIN = 4.0  # one new row must not take all of boosting's weight


class Learner(ABC):
    """A classifier over the rows of one pool.

    `weights` has a row for each of `features` alone, since most of a pool's are never taught.
    """

    def __init__(self, pool: Pool, seed: int = 0) -> None:
        self.pool = pool
        self.seed = seed
        self.taught = np.full(len(pool.rows), NO_CLASS)
        self.features = np.zeros(0, np.int64)
        self.weights = np.zeros((0, 0), np.float32)

    def update(self, classes: Array) -> None:
        """`classes` has a class or `NO_CLASS` for every row of the pool."""
        places = np.flatnonzero(classes != NO_CLASS)
        width = len(self.pool.names)
        if np.array_equal(classes, self.taught) and width == self.weights.shape[1]:
            return
        rows = self._matrix[places]
        used = np.flatnonzero(np.bincount(rows.indices))
        towards = eye_array(width, dtype=np.float32, format="csr")[classes[places]]
        targets = SparseTargets(towards, np.ones(len(places), np.float32))
        self._learn(places, used, rows[:, used], targets, classes[places] != self.taught[places])
        self.taught = classes.copy()

    def chances(self, places: Array) -> Array:
        """Of shape (places, classes). They order the rows, and are not calibrated."""
        from scipy.special import softmax

        odds = self._odds(places).astype(np.float64)
        odds[:, ~np.isin(np.arange(odds.shape[1]), self.taught)] = -np.inf
        return softmax(odds, axis=1)

    def leaders(self, places: Array) -> Leaders:
        """Part by part, as the chances of many rows by many intents would not fit in memory."""
        parts = np.array_split(places, len(places) // _ROWS_AT_ONCE + 1)
        each = [Leaders.of(self.chances(part)) for part in parts]
        return Leaders(*map(np.concatenate, zip(*each, strict=True)))

    def scores(self, places: Array) -> Array:
        return self._matrix[places][:, self.features] @ self.weights

    @property
    @abstractmethod
    def _matrix(self) -> csr_array: ...

    @abstractmethod
    def _learn(
        self, places: Array, used: Array, rows: csr_array, targets: SparseTargets, new: Array
    ) -> None:
        """`rows` are those at `places`, over the features `used`. `new` ones changed class."""

    def _odds(self, places: Array) -> Array:
        return self.scores(places)

    def _move_to(self, features: Array) -> None:
        """Keep weights for these features and for every class. Those that are new start at 0."""
        weights = np.zeros((len(features), len(self.pool.names)), np.float32)
        _, old, new = np.intersect1d(self.features, features, return_indices=True)
        weights[new, : self.weights.shape[1]] = self.weights[old]
        self.features, self.weights = features, weights


class DefaultLearner(Learner):
    """Words resume from their duals. Meaning has a closed form, so it is solved anew."""

    def __init__(self, pool: Pool, seed: int = 0) -> None:
        super().__init__(pool, seed)
        self._duals = csr_array((0, 0), dtype=np.float32)  # of the taught rows, in order
        self._meaning: VectorClassifier | None = None

    @property
    def _matrix(self) -> csr_array:
        return self.pool.ngrams

    def _learn(
        self, places: Array, used: Array, rows: csr_array, targets: SparseTargets, new: Array
    ) -> None:
        kept = np.flatnonzero(~new)
        before = np.flatnonzero(self.taught != NO_CLASS).searchsorted(places[kept])
        earlier, blocks = self._duals[before], []
        earlier.resize(len(kept), targets.towards.shape[1])
        self.features = used
        self.weights = np.empty((len(used), targets.towards.shape[1]), np.float32)
        for block in column_blocks(targets):
            own = targets.columns(block)
            duals = np.zeros_like(own.towards)
            duals[kept] = earlier[:, block].toarray()
            self.weights[:, block] = fit_linear(rows, own, words.COST, self.seed, duals)
            blocks.append(csr_array(duals))
        self._duals = hstack(blocks, "csr")
        if self.pool.encoded.vectors is not None:
            self._meaning = VectorClassifier.fit(self.pool.encoded.take(places), targets, self.seed)

    def _odds(self, places: Array) -> Array:
        odds = self.scores(places)
        if self._meaning is None or not len(places):
            return _WORDS_ALONE * odds
        vector_classifier = self._meaning.scores(self.pool.encoded.take(places))
        return _WORDS * odds + _MEANING * np.log(np.maximum(vector_classifier, 0) + _FLOOR)


class LogisticLearner(Learner):
    """LIBLINEAR cannot resume, so its objective is minimised by Newton steps of our own."""

    @property
    def _matrix(self) -> csr_array:
        return self.pool.bag_of_words

    def _learn(
        self, places: Array, used: Array, rows: csr_array, targets: SparseTargets, new: Array
    ) -> None:
        self._move_to(used)
        for block in column_blocks(targets):
            start, truth = self.weights[:, block], targets.columns(block).towards
            self.weights[:, block] = fit_logistic_from(start, rows, truth, logistic.COST)


class BoostingLearner(Learner):
    """Keeps its stumps with weaker votes, and adds more in proportion to the new rows."""

    @property
    def _matrix(self) -> csr_array:
        return self.pool.bigrams

    def _learn(
        self, places: Array, used: Array, rows: csr_array, targets: SparseTargets, new: Array
    ) -> None:
        check_size("boosting", *targets.towards.shape)
        self._move_to(self.features)
        self.weights *= _KEPT_VOTE
        scores = self.scores(places).astype(np.float64)
        towards, against = targets.columns()
        weighed = Targets(
            towards * np.exp(np.minimum(-scores, _WORST_MARGIN)),
            against * np.exp(np.minimum(scores, _WORST_MARGIN)),
        )
        features = Sparse(rows.indptr.astype(np.int64), rows.indices.astype(np.int32), rows.data)
        with listening(None):
            chosen, votes = boost(
                features, weighed, max(round(_ROUNDS * new.mean()), _FEWEST_ROUNDS)
            )
        self._move_to(np.union1d(self.features, used[chosen]))
        self.weights[self.features.searchsorted(used[chosen])] += votes

    def _odds(self, places: Array) -> Array:
        return 2 * self.scores(places)


LEARNERS: Final[dict[str, type[Learner]]] = {
    "default": DefaultLearner,
    "logistic": LogisticLearner,
    "boosting": BoostingLearner,
}


def learner(kind: str, pool: Pool, seed: int) -> Learner:
    check_name("classifier", kind, LEARNERS)
    return LEARNERS[kind](pool, seed)


def partner_of(kind: str) -> str:
    """The classifier that is least like `kind`, for a committee or for co-training."""
    return "logistic" if kind == "boosting" else "boosting"
