"""Encoder vectors kept as small integers."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sayso.compiled import Array


@dataclass(frozen=True)
class Points:
    """Products of these integers are exact in float32, so no batch or library changes a cosine."""

    codes: Array

    @classmethod
    def of(cls, vectors: Array) -> Points:
        largest = np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9)
        return cls(np.rint(vectors * (127 / largest)).astype(np.int8))

    @cached_property
    def _values(self) -> Array:
        return self.codes.astype(np.float32)

    @cached_property
    def _scales(self) -> Array:
        return 1 / np.sqrt(np.maximum(np.einsum("ij,ij->i", self._values, self._values), 1))

    def cosines(self, others: Points) -> Array:
        products = self._values @ others._values.T
        products *= others._scales
        products *= self._scales[:, None]
        return products
