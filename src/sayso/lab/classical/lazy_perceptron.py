"""The Lazy Perceptron learns from virtual examples: sums of rows that the model gets wrong."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from scipy.sparse import csr_array

from sayso.compiled import Array
from sayso.errors import DataError
from sayso.intents.limits import check_size
from sayso.lab.classical.asking import Confusion, Memberships, memberships, named_intent
from sayso.lab.classical.scoring import check_count, rows_and_language
from sayso.lab.classical.word_weights import WordWeights
from sayso.options import check_name
from sayso.progress import track
from sayso.training.evidence import Data
from sayso.utterance import Utterance

type Variant = Literal["I", "II", "III"]

_STEPS_PER_INTENT = 50
_MOST_INTENTS = 300  # each step meets every intent, so the time grows with their square


class LazyPerceptron(WordWeights):
    """Variant I learns from yeses, II from noes, and III from the steadiest mix of the two."""

    @classmethod
    def fit(
        cls,
        data: Data,
        variant: Variant = "III",
        *,
        confusion: Confusion | None = None,
        steps: int | None = None,
        language: str | None = None,
        seed: int = 0,
    ) -> Self:
        """Each answer's proposal was drawn with its logged `probability`, or else uniformly.

        Give `confusion` where the proposals were a model's plain best guesses. Labels count in
        full. Rejects, and rows with neither a label nor an answer, are passed over.
        """
        check_name("variant", variant, ("I", "II", "III"))
        every, language = rows_and_language(data, language)
        rows = [row for row in every if (row.intent if row.labelled else row.feedback)]
        model = cls(_intents(rows, confusion), language)
        count = len(model.intents)
        check_size("the Lazy Perceptron", len(rows), count)
        if steps is None and count > _MOST_INTENTS:
            raise DataError(
                f"{count:,} intents are too many for the Lazy Perceptron, whose limit is "
                f"{_MOST_INTENTS}. Use another learner, or give a number of `steps`."
            )
        steps = _STEPS_PER_INTENT * count if steps is None else steps
        check_count("steps", steps)
        examples = VirtualExamples(
            model.matrix(rows, grow=True), memberships(rows, model.intents, confusion), variant
        )
        drawn = np.random.default_rng(seed).integers(count, size=steps)
        for right in track(drawn.tolist(), "Learning from virtual examples", steps):
            _correct(model.weights, right, examples)
        return model


def _correct(weights: Array, right: int, examples: VirtualExamples) -> None:
    for wrong in range(weights.shape[1]):
        if wrong == right:
            continue
        lead = weights[:, right] - weights[:, wrong]
        example = examples.make(right, lead)
        # Noise in the noes can put an example on the right side. A perceptron only corrects
        # errors; adding such examples would push the weights off for good.
        if example @ lead <= 0:
            weights[:, right] += example
            weights[:, wrong] -= example


class VirtualExamples:
    def __init__(self, matrix: csr_array, shares: Memberships, variant: Variant) -> None:
        self._variant = variant
        self._rows, self._columns = matrix, matrix.T
        self._yeses, self._noes = (np.ascontiguousarray(side.T) for side in shares)

    def make(self, intent: int, lead: Array) -> Array:
        """Estimates the sum of the intent's rows that a rival scores as high, over all rows' count.

        `lead` is the intent's weights less the rival's.
        """
        margins = self._rows @ lead
        yeses, noes = self._yeses[intent], self._noes[intent]
        if self._variant == "III":
            behind = np.minimum(margins, 0)
            shares = yeses + steadiest_mix(yeses * behind, noes * behind) * (noes - yeses)
        else:
            shares = yeses if self._variant == "I" else noes
        return self._columns @ (shares * (margins <= 0)) / len(margins)


def steadiest_mix(first: Array, second: Array) -> float:
    """The share of `second`, from 0 to 1, that gives a mix of the two the least variance."""
    gap = first - second
    gap -= gap.mean()
    spread = gap @ gap
    return min(max(float(first @ gap / spread), 0), 1) if spread else 0


def _intents(rows: Sequence[Utterance], confusion: Confusion | None) -> list[str]:
    if not rows:
        raise DataError(
            "no row has an intent or an answer, so there is nothing to learn. Add feedback."
        )
    return sorted({*map(named_intent, rows), *(confusion or ())})
