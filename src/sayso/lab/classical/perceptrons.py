"""The multiclass perceptron and the Banditron, which learn one row at a time.

Neither has a reject, so rows labelled as one are passed over.
"""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from sayso.compiled import Array, compiled
from sayso.errors import DataError, OptionError
from sayso.formats.rows import to_utterance
from sayso.lab.classical.scoring import check_count, known_intent, known_intents, rows_and_language
from sayso.lab.classical.word_weights import WordWeights
from sayso.lang import DEFAULT_LANGUAGE
from sayso.model.inputs import Item
from sayso.training.evidence import Data


class Perceptron(WordWeights):
    """Learns from labels, and from yeses as if they were labels. A no teaches it nothing."""

    @classmethod
    def fit(
        cls, data: Data, *, passes: int = 10, language: str | None = None, seed: int = 0
    ) -> Self:
        """Go over the rows `passes` times, each in a new random order."""
        check_count("passes", passes)
        rows, language = rows_and_language(data, language)
        model = cls(known_intents(rows), language)
        known = [(row, intent) for row in rows if (intent := known_intent(row))]
        matrix = model.matrix([row for row, _ in known], grow=True)
        classes = np.array([model._place(intent) for _, intent in known])
        random = np.random.default_rng(seed)
        for _ in range(passes):
            model._correct(matrix.indptr, matrix.indices, classes, random.permutation(len(known)))
        return model

    def learn(self, item: Item) -> None:
        """One update. The row's intent and words may be new."""
        row = to_utterance(item)
        if intent := known_intent(row):
            columns = np.array(self._columns(row, grow=True), np.int32)
            bounds, classes = np.array([0, len(columns)], np.int32), np.array([self._place(intent)])
            self._correct(bounds, columns, classes, np.arange(1))

    def _correct(self, bounds: Array, columns: Array, classes: Array, order: Array) -> None:
        _correct(bounds, columns, classes, order, self.weights, np.empty(self.weights.shape[1]))


@compiled
def _correct(
    bounds: Array, columns: Array, classes: Array, order: Array, weights: Array, scores: Array
) -> None:
    """Add each row to its class, at the even cost of the classes that score at least as much."""
    for row in order:
        right, rivals = classes[row], -1
        for k in range(len(scores)):
            scores[k] = 0
            for at in range(bounds[row], bounds[row + 1]):
                scores[k] += weights[columns[at], k]
        for k in range(len(scores)):
            rivals += scores[k] >= scores[right]
        for k in range(len(scores)):
            if rivals and scores[k] >= scores[right]:
                for at in range(bounds[row], bounds[row + 1]):
                    weights[columns[at], k] += 1 if k == right else -1 / rivals


class Proposal(NamedTuple):
    intent: str
    probability: float
    """The chance that this intent was the one proposed, to be logged with the answer."""


class Banditron(WordWeights):
    """Asks about its best intent or, a share `exploration` of the time, about any at random."""

    def __init__(
        self,
        intents: Iterable[str],
        language: str = DEFAULT_LANGUAGE,
        *,
        exploration: float = 0.15,
        seed: int = 0,
    ) -> None:
        super().__init__(intents, language)
        if not self.intents:
            raise OptionError("the Banditron has no intent to ask about. Give it the list.")
        if not 0 < exploration <= 1:
            raise OptionError(f"exploration is {exploration}. Give a share above 0, up to 1.")
        self.exploration = exploration
        self._random = np.random.default_rng(seed)

    def propose(self, item: Item) -> Proposal:
        asked = best = self._best(self._columns(to_utterance(item), grow=False))
        if self._random.random() < self.exploration:
            asked = int(self._random.integers(len(self.intents)))
        return Proposal(self.intents[asked], self._chance(asked, best))

    def learn(self, item: Item) -> None:
        """One update, from the row's label or else its first answer.

        An answer without a `probability` is taken to follow `propose` with no update in between.
        """
        row = to_utterance(item)
        if row.labelled:
            intent, agreed, chance = row.intent, True, 1.0
        elif row.feedback:
            first = row.feedback[0]
            intent, agreed, chance = first.proposed, first.answer == "yes", first.probability or 0
        else:
            return
        if not intent:
            return
        if intent not in self.intents:
            raise DataError(f"the Banditron has no intent {intent!r}. Give it at first.", row.place)
        columns = self._columns(row, grow=True)
        asked, best = self._place(intent), self._best(columns)
        self.weights[columns, best] -= 1
        if agreed:
            self.weights[columns, asked] += 1 / (chance or self._chance(asked, best))

    def _best(self, columns: list[int]) -> int:
        return int(self.weights[columns].sum(axis=0).argmax())

    def _chance(self, asked: int, best: int) -> float:
        return (1 - self.exploration) * (asked == best) + self.exploration / len(self.intents)
