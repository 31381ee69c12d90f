"""The rows that a classical method works through, with their features computed once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Final

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.intents.stumps import BinaryFeatures
from sayso.intents.words import word_features
from sayso.model import Model
from sayso.model.inputs import as_batch
from sayso.rules import Reading
from sayso.training.cascade import encoded
from sayso.training.folds import group_rows, wordings
from sayso.training.pool import twin_keys
from sayso.utterance import UNKNOWN, Utterance

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NO_CLASS: Final = -1
_CLASSES_EXPECTED = 200  # bounds the vocabulary before the labels have shown every intent


class Pool:
    """`labels` has each row's place in `names`, where None is the reject, or else `NO_CLASS`.

    Names are only ever added, so that what was learnt in one round still holds in the next.
    """

    def __init__(self, rows: Iterable[Utterance], base: Model) -> None:
        """`base` gives the language, and the encoder and rules if there are any."""
        self.rows = list(rows)
        self.base = base
        self.names: list[str | None] = []
        self._index: dict[str | None, int] = {}
        self.labels = np.full(len(self.rows), NO_CLASS)
        for place, row in enumerate(self.rows):
            if row.intent is not UNKNOWN:
                self.labels[place] = self.class_of(row.intent)
        self.wordings = wordings([row.text for row in self.rows], base.language)
        twins = list(map(twin_keys, self.rows, self.wordings))
        known = {twin for place in np.flatnonzero(self.labels != NO_CLASS) for twin in twins[place]}
        self._superseded = np.array([not known.isdisjoint(own) for own in twins], bool)

    def waiting(self) -> Array:
        """Which rows have no label, and came with no labelled twin."""
        return (self.labels == NO_CLASS) & ~self._superseded

    def class_of(self, intent: str | None) -> int:
        if intent not in self._index:
            self._index[intent] = len(self.names)
            self.names.append(intent)
        return self._index[intent]

    def label(self, place: int, intent: str | None) -> None:
        self.labels[place] = self.class_of(intent)
        self.rows[place] = replace(self.rows[place], intent=intent)

    @cached_property
    def readings(self) -> Sequence[Reading]:
        rules = self.base.rules
        return [rules.read_row(row) for row in self.rows] if rules else []

    @cached_property
    def ruled(self) -> Array:
        """The class that the rules give each row, or `NO_CLASS`."""
        classes = [self.class_of(r.intent) if r.rule else NO_CLASS for r in self.readings]
        return np.array(classes or [NO_CLASS] * len(self.rows), int)

    @cached_property
    def batch(self) -> Batch:
        return as_batch(self.rows, self.base.language, self.readings)

    @cached_property
    def encoded(self) -> Batch:
        """The batch, with vectors if there is an encoder."""
        return encoded(self.batch, self.base.encoder)

    @cached_property
    def groups(self) -> Array:
        return group_rows(self.rows, self.base.language)

    @cached_property
    def ngrams(self) -> csr_array:
        return word_features(self.batch, max(len(self.names), _CLASSES_EXPECTED))[2]

    @cached_property
    def bag_of_words(self) -> csr_array:
        return _matrix(BinaryFeatures.of(self.batch, order=1, lengths=False))

    @cached_property
    def bigrams(self) -> csr_array:
        return _matrix(BinaryFeatures.of(self.batch, order=2, lengths=True))


def _matrix(features: BinaryFeatures) -> csr_array:
    from scipy.sparse import csr_array

    return csr_array(features.rows[::-1], shape=(len(features.rows.bounds) - 1, len(features.keys)))
