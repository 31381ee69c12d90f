"""A sketch: a guess at the encoder's vector of a text, for a thirtieth of the work.

Within one bot's subject, most of that vector is a linear function of the text's bag, the mean of
its word pieces' own vectors. The function needs no labels, only texts that were encoded anyway.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sayso.compiled import Array
from sayso.intents.quantised import QuantisedVectors

_RIDGE = 0.3


@dataclass(frozen=True)
class Sketcher:
    """Each of `directions`, times its length, gives one coordinate of the sketch."""

    usual_bag: Array
    directions: QuantisedVectors
    lengths: Array
    offset: Array

    @classmethod
    def fit(cls, bags: Array, vectors: Array) -> Sketcher:
        usual = bags.mean(axis=0)
        inputs = bags - usual
        inputs /= np.maximum(np.linalg.norm(inputs, axis=1, keepdims=True), 1e-9)
        centre = inputs.mean(axis=0)
        inputs -= centre
        gram = inputs.T @ inputs + _RIDGE * np.eye(len(usual))
        matrix = np.linalg.solve(gram, inputs.T @ vectors).astype(np.float32)
        offset = vectors.mean(axis=0) - centre @ matrix
        return cls(
            usual, QuantisedVectors.of(matrix.T.copy()), np.linalg.norm(matrix, axis=0), offset
        )

    def sketches(self, bags: Array) -> Array:
        """Not of length 1: only their direction counts."""
        cosines = QuantisedVectors.of(bags - self.usual_bag).cosines(self.directions)
        return cosines * self.lengths + self.offset

    def state(self) -> dict[str, Any]:
        return vars(self) | {"directions": self.directions.codes}

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Sketcher:
        return cls(
            state["usual_bag"],
            QuantisedVectors(state["directions"]),
            state["lengths"],
            state["offset"],
        )
