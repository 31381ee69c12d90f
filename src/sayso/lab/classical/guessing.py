"""Self-training and co-training: classifiers that learn from confident guesses.

One classifier feeds itself, or two feed each other. Each threshold is fitted again for every part
of the pool, on labelled rows that no classifier is taught, because confidence grows with guesses.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from sayso.compiled import Array
from sayso.errors import OptionError
from sayso.lab.classical.learners import Learner
from sayso.lab.classical.pool import NO_CLASS, LabelPool
from sayso.progress import track

PRECISION = 0.99
PARTS = 10
_HELD_SHARE = 0.25
_FEWEST_HELD = 10
_FEWEST_PASSING = 5  # a shorter run of right answers is luck


class Stop(StrEnum):
    """Why a method ended."""

    POOL_USED = "it went through all the unlabelled rows"
    NO_POOL = "no unlabelled row was left"
    FEW_LABELS = "there are too few labels to fit a threshold on"
    NO_THRESHOLD = "no threshold reaches the target precision on held-out labels"
    BUDGET_SPENT = "the budget of labels was spent"
    ORACLE_QUIT = "the oracle gave no more labels"


@dataclass(frozen=True)
class GuessedPart:
    """One part of the pool. Per classifier: its threshold, and how many guesses passed it."""

    rows: int
    thresholds: tuple[float, ...]
    passed: tuple[int, ...]


def fit_threshold(confidences: Array, right: Array, precision: float) -> float:
    """The lowest confidence from which at least `precision` of the rows are right, or infinity."""
    order = np.argsort(-confidences, kind="stable")
    ranked, counts = confidences[order], np.arange(1, len(order) + 1)
    last_of_ties = np.append(ranked[1:] < ranked[:-1], True)
    precise = np.cumsum(right[order]) / counts >= precision
    good = np.flatnonzero(precise & last_of_ties & (counts >= _FEWEST_PASSING))
    return float(ranked[good[-1]]) if len(good) else np.inf


class Guessers:
    """`guesses[n]` is the class that classifier `n` was handed for each row, or `NO_CLASS`."""

    def __init__(
        self, pool: LabelPool, kinds: Sequence[str], precision: float, parts: int, seed: int
    ) -> None:
        if not (isinstance(precision, int | float) and 0 < precision <= 1):
            raise OptionError(
                f"the precision {precision!r} cannot be used. Give a share like 0.99."
            )
        if not (isinstance(parts, int) and parts >= 1):
            raise OptionError(f"the pool cannot be cut into {parts!r} parts. Give 1 or more.")
        self._pool, self._precision, self._parts = pool, precision, parts
        self._learners = [Learner(kind, pool, seed) for kind in kinds]
        self._random = np.random.default_rng(seed)
        # Drawn once for all rows, so that a label that comes later never changes sides.
        self._held = (self._random.random(len(pool.rows)) < _HELD_SHARE)[pool.groups]
        self.guesses = np.full((len(kinds), len(pool.rows)), NO_CLASS)
        self.history: list[GuessedPart] = []

    def classes(self, which: int) -> Array:
        """The labels, and for other rows the guesses handed to classifier `which`."""
        labels = self._pool.labels
        return np.where(labels == NO_CLASS, self.guesses[which], labels)

    def run(self) -> Stop:
        """Go once through the unlabelled rows. A later run resumes, and may revise a guess."""
        labelled = self._pool.labels != NO_CLASS
        held = np.flatnonzero(labelled & self._held)
        waiting = self._random.permutation(np.flatnonzero(self._pool.waiting()))
        if not len(waiting):
            return Stop.NO_POOL
        if len(held) < _FEWEST_HELD or len(set(self._pool.labels[labelled & ~self._held])) < 2:
            return Stop.FEW_LABELS
        parts = np.array_split(waiting, min(self._parts, len(waiting)))
        for part in track(parts, "Guessing", len(parts)):
            if not self._guess(part, held):
                return Stop.NO_THRESHOLD
        return Stop.POOL_USED

    def _guess(self, part: Array, held: Array) -> bool:
        thresholds, handed = [], []
        for which, learner in enumerate(self._learners):
            classes = self.classes(which)
            # A guess from an earlier run would otherwise vouch for itself.
            classes[held] = classes[part] = NO_CLASS
            learner.update(classes)
            on_held, guessed = learner.leaders(held), learner.leaders(part)
            right = on_held.best == self._pool.labels[held]
            thresholds.append(fit_threshold(on_held.first, right, self._precision))
            handed.append(np.where(guessed.first >= thresholds[-1], guessed.best, NO_CLASS))
        self.guesses[:, part] = handed[::-1]
        passed = tuple(int((guesses != NO_CLASS).sum()) for guesses in handed)
        self.history.append(GuessedPart(len(part), tuple(thresholds), passed))
        return bool(np.isfinite(thresholds).any())
