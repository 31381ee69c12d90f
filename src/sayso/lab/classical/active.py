"""Choosing rows to label, once or in a loop, by any strategy and with any way of training."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Final

import numpy as np

from sayso.compiled import Array
from sayso.formats.rows import REJECT, to_utterance
from sayso.lab.classical.guessing import PARTS, PRECISION, Guessers, Stop
from sayso.lab.classical.learners import Learner, partner_of
from sayso.lab.classical.methods import (
    GUESSING,
    METHODS,
    guessers_of,
    retaught,
    supervised,
    train_by,
)
from sayso.lab.classical.pool import NO_CLASS, LabelPool
from sayso.lab.classical.strategies import by_committee, by_margin, by_time
from sayso.model import Model
from sayso.options import check_name
from sayso.parse import Candidate
from sayso.selection.choice import Choice, check_count, choose
from sayso.settings import Settings
from sayso.training.evidence import Data, as_corpus
from sayso.training.resources import Resources
from sayso.utterance import UNKNOWN, Unknown, Utterance

STRATEGIES: Final = ("default", "committee", "margin", "random", "oldest", "newest")
_SUGGESTED = 3

log = logging.getLogger("sayso")


def choose_by(strategy: str, data: Data, count: int, **options: Any) -> list[Choice]:
    """The `count` unlabelled rows most worth labelling, by one of `STRATEGIES`."""
    check_count(count)
    return ActiveLearner(data, strategy, **options).choose(count)


class ActiveLearner:
    """Choose, label, and choose again. The rows are tokenised and encoded once.

    `method` is one of `METHODS`. With self-training or co-training, a classical strategy asks
    classifiers that have also learnt from guesses. `partner` is the second classifier of the
    committee and of co-training.
    """

    def __init__(
        self,
        data: Data,
        strategy: str = "committee",
        method: str = "supervised",
        *,
        partner: str | None = None,
        precision: float = PRECISION,
        parts: int = PARTS,
        **options: Any,
    ) -> None:
        check_name("strategy", strategy, STRATEGIES)
        check_name("method", method, METHODS)
        settings = Settings.of(options)
        self._strategy, self._method, self._seed = strategy, method, settings.seed
        self._corpus = as_corpus(data, settings.language)
        self._pool = pool = LabelPool(self._corpus, Resources.of(self._corpus, settings))
        self._options = options | {
            "language": settings.language or pool.resources.dictionary.language
        }
        kind = "default" if settings.classifier == "none" else settings.classifier
        kinds = [kind, partner or partner_of(kind)] if strategy == "committee" else [kind]
        self._learners = [Learner(kind, pool, self._seed) for kind in kinds]
        self._guessers = None
        if method in GUESSING:
            guessing = guessers_of(method, settings.classifier, partner)
            self._guessers = Guessers(pool, guessing, precision, parts, self._seed)
        self._guessed = False
        self._shuffle = np.random.default_rng(self._seed).permutation(len(pool.rows))
        self.guessing_stop: Stop | None = None
        """Why the latest round of self-training or co-training ended."""

    @property
    def rows(self) -> Sequence[Utterance]:
        """The rows with the labels given so far, and no guess."""
        return tuple(self._pool.rows)

    def label(self, place: int, intent: str | None) -> None:
        """`place` is a `Choice`'s, and None is the reject."""
        row = to_utterance(replace(self._pool.rows[place], intent=intent))
        self._pool.label(place, None if row.intent == REJECT else intent)
        self._guessed = False

    def choose(self, count: int) -> list[Choice]:
        check_count(count)
        if self._strategy == "default":
            return choose(replace(self._corpus, rows=tuple(self.rows)), count, **self._options)
        pool = self._pool
        # Shuffled, so that ties do not follow the order of the file.
        unlabelled = self._shuffle[pool.labels[self._shuffle] == NO_CLASS]
        if not len(unlabelled):
            return []
        informed = self._update()
        ranked = self._order(unlabelled, informed)
        # Twins of labelled rows come only when nothing else is left.
        chosen = ranked[np.argsort(~pool.waiting()[ranked], kind="stable")[:count]]
        chances = self._learners[0].chances(chosen) if informed else np.zeros((len(chosen), 0))
        said = Counter(pool.wordings)
        return [
            Choice(
                position,
                pool.rows[position],
                self._suggestions(row_chances),
                said[pool.wordings[position]],
            )
            for position, row_chances in zip(chosen.tolist(), chances, strict=True)
        ]

    def run(self, oracle: Callable[[Choice], str | Unknown | None], batches: Iterable[int]) -> Stop:
        """Ask `oracle` for each batch's labels, until it answers `UNKNOWN` or rows run out."""
        for count in batches:
            choices = self.choose(count)
            for choice in choices:
                if (intent := oracle(choice)) is UNKNOWN:
                    return Stop.ORACLE_QUIT
                self.label(choice.place, intent)
            if len(choices) < count:
                return Stop.NO_POOL
        return Stop.BUDGET_SPENT

    def model(self) -> Model:
        """An ordinary, calibrated model from all that is known so far."""
        corpus = replace(self._corpus, rows=tuple(self.rows))
        if self._guessers is None:
            return train_by(self._method, corpus, **self._options)
        model = supervised(corpus, **self._options)
        return retaught(model, self._pool, self._classes(0), self._seed)

    def _classes(self, which: int) -> Array:
        if self._guessers is None:
            return self._pool.labels.copy()
        if not self._guessed:
            self.guessing_stop, self._guessed = self._guessers.run(), True
        return self._guessers.classes(min(which, len(self._guessers.guesses) - 1))

    def _update(self) -> bool:
        """Whether there are two classes to tell apart. What a rule reads stands in for a label."""
        ruled = self._pool.ruled
        targets = [self._classes(which) for which in range(len(self._learners))]
        targets = [np.where(classes == NO_CLASS, ruled, classes) for classes in targets]
        if len(set(targets[0].tolist()) - {NO_CLASS}) < 2:
            return False
        for learner, classes in zip(self._learners, targets, strict=True):
            learner.update(classes)
        return True

    def _order(self, waiting: Array, informed: bool) -> Array:
        if self._strategy in ("oldest", "newest"):
            waiting = np.sort(waiting)
            rows = [self._pool.rows[position] for position in waiting]
            if not any(row.time for row in rows):
                log.warning("No row has a `time`, so a row further down counts as newer.")
            return waiting[by_time(rows, newest_first=self._strategy == "newest")]
        if self._strategy == "random":
            return waiting
        if not informed:
            log.warning("%s needs labels of two intents, so this choice is random.", self._strategy)
            return waiting
        leaders = [learner.leaders(waiting) for learner in self._learners]
        return waiting[by_committee(*leaders) if leaders[1:] else by_margin(leaders[0])]

    def _suggestions(self, chances: Array) -> tuple[Candidate, ...]:
        best = np.argsort(-chances, kind="stable")[:_SUGGESTED]
        return tuple(Candidate(self._pool.names[at] or REJECT, float(chances[at])) for at in best)
