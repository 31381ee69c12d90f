"""Encoder vectors kept as small integers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sayso.compiled import Array, compiled

_FEW = 8


@dataclass(frozen=True)
class QuantisedVectors:
    """Products of these integers are exact in float32, so no batch or library changes a cosine."""

    codes: Array

    @classmethod
    def of(cls, vectors: Array) -> QuantisedVectors:
        largest = np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9)
        return cls(np.rint(vectors * (127 / largest)).astype(np.int8))

    @cached_property
    def _values(self) -> Array:
        return self.codes.astype(np.float32)

    @cached_property
    def _scales(self) -> Array:
        squares = np.einsum("ij,ij->i", self.codes, self.codes, dtype=np.int32)
        return 1 / np.sqrt(np.maximum(squares, 1).astype(np.float32))

    def cosines(self, others: QuantisedVectors) -> Array:
        if len(self.codes) > _FEW:
            products = self._values @ others._values.T
        else:  # a few rows wait on memory, and the integers are a quarter of the size
            products = np.empty((len(self.codes), len(others.codes)), np.float32)
            _multiply(
                np.ascontiguousarray(self.codes), np.ascontiguousarray(others.codes), products
            )
        products *= others._scales
        products *= self._scales[:, None]
        return products


@compiled
def _multiply(rows: Array, others: Array, products: Array) -> None:
    for other in range(others.shape[0]):
        for row in range(rows.shape[0]):
            total = np.int32(0)
            for at in range(rows.shape[1]):
                total = np.int32(total + np.int32(rows[row, at]) * np.int32(others[other, at]))
            products[row, other] = total
