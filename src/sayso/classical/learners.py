"""The three classifiers in a form that goes on from its last round instead of starting afresh."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Final

import numpy as np

from sayso.classical.newton import fit_logistic_from
from sayso.classical.pool import NO_CLASS, Pool
from sayso.compiled import Array
from sayso.features.ngrams import Sparse
from sayso.intents import logistic, words
from sayso.intents.boosting import boost
from sayso.intents.classifier import Targets
from sayso.intents.linear import fit_linear
from sayso.intents.meaning import Meaning
from sayso.learning.settings import check_name
from sayso.progress import listening

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ROWS_AT_ONCE = 4096
# The mix that a model's calibration starts from, which here has to do without held-out rows.
_WORDS, _MEANING, _WORDS_ALONE, _FLOOR = 1.8, 2.8, 7.0, 0.05
_ROUNDS, _FEWEST_ROUNDS = 1000, 400
_KEPT_VOTE = 0.3  # at full strength, stumps fitted to a few early rows crowd out better ones
_WORST_MARGIN = 4.0  # one new row must not take all of boosting's weight


class Learner(ABC):
    """A classifier over the rows of one pool."""

    def __init__(self, pool: Pool, seed: int = 0) -> None:
        self.pool = pool
        self.seed = seed
        self.taught = np.full(len(pool.rows), NO_CLASS)
        self.weights = np.zeros((0, 0), np.float32)

    def update(self, classes: Array) -> None:
        """`classes` has a class or `NO_CLASS` for every row of the pool."""
        places = np.flatnonzero(classes != NO_CLASS)
        width = len(self.pool.names)
        if np.array_equal(classes, self.taught) and width == self.weights.shape[1]:
            return
        self.weights = _widened(self.weights, self._matrix.shape[1], width)
        towards = (classes[places, None] == np.arange(width)).astype(np.float32)
        self._learn(places, Targets(towards, 1 - towards), classes[places] != self.taught[places])
        self.taught = classes.copy()

    def chances(self, places: Array) -> Array:
        """Of shape (places, classes). They order the rows, and are not calibrated."""
        from scipy.special import softmax

        unseen = ~np.isin(np.arange(self.weights.shape[1]), self.taught)
        parts = np.array_split(places, len(places) // _ROWS_AT_ONCE + 1)
        odds = np.concatenate([self._odds(part) for part in parts], dtype=np.float64)
        odds[:, unseen] = -np.inf
        return softmax(odds, axis=1)

    @property
    @abstractmethod
    def _matrix(self) -> csr_array: ...

    @abstractmethod
    def _learn(self, places: Array, targets: Targets, new: Array) -> None: ...

    def _odds(self, places: Array) -> Array:
        return self._matrix[places] @ self.weights

    def _used(self, places: Array) -> tuple[Array, csr_array]:
        """The features that these rows have, and the rows over those alone."""
        rows = self._matrix[places]
        used = np.unique(rows.indices)
        return used, rows[:, used]


class DefaultLearner(Learner):
    """Words resume from their duals. Meaning has a closed form, so it is solved anew."""

    def __init__(self, pool: Pool, seed: int = 0) -> None:
        super().__init__(pool, seed)
        self._duals = np.zeros((0, 0), np.float32)
        self._meaning: Meaning | None = None

    @property
    def _matrix(self) -> csr_array:
        return self.pool.ngrams

    def _learn(self, places: Array, targets: Targets, new: Array) -> None:
        self._duals = _widened(self._duals, len(self.taught), self.weights.shape[1])
        duals = self._duals[places]
        duals[new] = 0
        self.weights = fit_linear(self._matrix[places], targets, words.COST, self.seed, duals)
        self._duals[places] = duals
        if self.pool.encoded.vectors is not None:
            self._meaning = Meaning.fit(self.pool.encoded.take(places), targets, self.seed)

    def _odds(self, places: Array) -> Array:
        odds = super()._odds(places)
        if self._meaning is None or not len(places):
            return _WORDS_ALONE * odds
        meaning = self._meaning.scores(self.pool.encoded.take(places))
        return _WORDS * odds + _MEANING * np.log(np.maximum(meaning, 0) + _FLOOR)


class LogisticLearner(Learner):
    """LIBLINEAR cannot resume, so its objective is minimised by Newton steps of our own."""

    @property
    def _matrix(self) -> csr_array:
        return self.pool.bag_of_words

    def _learn(self, places: Array, targets: Targets, new: Array) -> None:
        used, rows = self._used(places)
        start, self.weights = self.weights[used], np.zeros_like(self.weights)
        self.weights[used] = fit_logistic_from(start, rows, targets.towards, logistic.COST)


class BoostingLearner(Learner):
    """Keeps its stumps with weaker votes, and adds more in proportion to the new rows."""

    @property
    def _matrix(self) -> csr_array:
        return self.pool.bigrams

    def _learn(self, places: Array, targets: Targets, new: Array) -> None:
        used, rows = self._used(places)
        self.weights *= _KEPT_VOTE
        scores = (rows @ self.weights[used]).astype(np.float64)
        weighed = Targets(
            targets.towards * np.exp(np.minimum(-scores, _WORST_MARGIN)),
            targets.against * np.exp(np.minimum(scores, _WORST_MARGIN)),
        )
        facts = Sparse(rows.indptr.astype(np.int64), rows.indices.astype(np.int32), rows.data)
        with listening(None):
            chosen, votes = boost(facts, weighed, max(round(_ROUNDS * new.mean()), _FEWEST_ROUNDS))
        self.weights[used[chosen]] += votes

    def _odds(self, places: Array) -> Array:
        return 2 * super()._odds(places)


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


def _widened(array: Array, height: int, width: int) -> Array:
    return np.pad(array, ((0, height - array.shape[0]), (0, width - array.shape[1])))
