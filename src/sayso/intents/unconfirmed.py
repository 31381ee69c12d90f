"""Sentences whose intent rests on one caller's yes, and which are therefore never accepted.

Classifiers are sure of any sentence that they have learnt, so one wrong yes would otherwise be
acted on for everybody. The next caller who says it is asked, and settles the matter.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.ngrams import build_table, look_up


@dataclass(frozen=True)
class Unconfirmed:
    keys: Array = field(default_factory=lambda: np.zeros(0, np.uint64))

    @classmethod
    def of(cls, batch: Batch) -> Unconfirmed:
        return cls(np.unique(_keys(batch)))

    @cached_property
    def _table(self) -> Array:
        return build_table(self.keys)

    def holds(self, batch: Batch) -> Array:
        """For each row, whether it is one of them."""
        return look_up(self._table, _keys(batch)) >= 0


def _keys(batch: Batch) -> Array:
    """The sum of each row's words' hashes, so that their order does not matter."""
    sums = np.zeros(len(batch.tokens.hashes) + 1, np.uint64)
    np.cumsum(batch.tokens.hashes, out=sums[1:])
    at_bounds = sums[batch.tokens.bounds]
    return at_bounds[1:] - at_bounds[:-1]
