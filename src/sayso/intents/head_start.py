"""Lets an intent that has a description and few examples compete with those that have many."""

from dataclasses import dataclass

import numpy as np

from sayso.compiled import Array

_NEARNESS = 0.2
_ON_WORDS = 0.13
_HALVING_EXAMPLES = 3


@dataclass(frozen=True)
class HeadStart:
    """One entry per class. Without it, such an intent is seldom proposed, and so never taught."""

    lift: Array
    """A classifier scores a small class low even on its own turns, so those scores are raised."""
    nearness: Array
    """Added to cosines, as turns lie further from a description than from their nearest example."""

    @classmethod
    def of(cls, described: Array, examples: Array, classes: int) -> HeadStart | None:
        """From the class of each description and of each example. The last class is the reject."""
        if not len(described):
            return None
        sizes = np.bincount(examples, minlength=classes)
        is_described = np.isin(np.arange(classes), described)
        shortfall = np.log(np.maximum((1 + sizes[:-1].mean()) / (1 + sizes), 1))
        lift = is_described * shortfall * _HALVING_EXAMPLES / (_HALVING_EXAMPLES + sizes)
        nearness = is_described * _NEARNESS / (1 + sizes)
        return cls(lift.astype(np.float32), nearness.astype(np.float32))

    def raise_word_scores(self, scores: Array) -> None:
        scores[:, : len(self.lift)] += _ON_WORDS * self.lift

    def raise_vector_scores(self, scores: Array) -> None:
        scores[:, : len(self.lift)] *= 1 + self.lift
