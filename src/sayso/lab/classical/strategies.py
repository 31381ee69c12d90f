"""The classical orders in which to label rows. Each gives positions, the most wanted first."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.training.recency import seconds
from sayso.utterance import Utterance


class Leaders(NamedTuple):
    """Each row's likeliest class, its chance, and that of the next."""

    best: Array
    first: Array
    second: Array

    @classmethod
    def of(cls, chances: Array) -> Leaders:
        # Copied, or the whole table would stay in memory.
        second, first = np.partition(chances, -2, axis=1)[:, -2:].T.copy()
        return cls(chances.argmax(axis=1), first, second)


def by_committee(one: Leaders, other: Leaders) -> Array:
    """Rows on which two classifiers disagree, then by the product of confidences."""
    return np.lexsort((one.first * other.first, one.best == other.best))


def by_margin(leaders: Leaders) -> Array:
    """By the gap between the two likeliest classes."""
    return np.argsort(leaders.first - leaders.second, kind="stable")


def by_time(rows: Sequence[Utterance], *, newest_first: bool) -> Array:
    """Undated rows come last. Among equals, a row further down counts as newer."""
    sign = -1 if newest_first else 1
    return np.lexsort((sign * np.arange(len(rows)), sign * seconds(rows)))
