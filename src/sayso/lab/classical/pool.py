"""The rows that a classical method works through, tokenised and encoded once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Final

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.model.inputs import as_batch
from sayso.rules import Reading
from sayso.training.cascade import encoded
from sayso.training.folds import group_rows, wordings
from sayso.training.masking import safe_rows
from sayso.training.pool import superseded
from sayso.training.resources import Resources
from sayso.utterance import UNKNOWN, Utterance

NO_CLASS: Final = -1


class LabelPool:
    """`labels` has each row's position in `names`, where None is the reject, or else `NO_CLASS`.

    Names are only ever added, so that what was learnt in one round still holds in the next.
    """

    def __init__(self, rows: Iterable[Utterance], resources: Resources) -> None:
        self.rows = list(rows)
        self.resources = resources
        self.names: list[str | None] = []
        self._index: dict[str | None, int] = {}
        self.labels = np.full(len(self.rows), NO_CLASS)
        for position, row in enumerate(self.rows):
            if row.intent is not UNKNOWN:
                self.labels[position] = self.class_of(row.intent)
        self.wordings = wordings([row.text for row in self.rows], resources.language)
        self._superseded = superseded(self.rows, self.wordings)

    def waiting(self) -> Array:
        """Which rows have no label, and came with no labelled twin."""
        return (self.labels == NO_CLASS) & ~self._superseded

    def class_of(self, intent: str | None) -> int:
        if intent not in self._index:
            self._index[intent] = len(self.names)
            self.names.append(intent)
        return self._index[intent]

    def label(self, position: int, intent: str | None) -> None:
        self.labels[position] = self.class_of(intent)
        self.rows[position] = replace(self.rows[position], intent=intent)

    @cached_property
    def readings(self) -> Sequence[Reading]:
        rules = self.resources.rules
        return [rules.read_row(row) for row in self.rows] if rules else []

    @cached_property
    def ruled(self) -> Array:
        """The class that the rules give each row, or `NO_CLASS`."""
        classes = [self.class_of(r.intent) if r.rule else NO_CLASS for r in self.readings]
        return np.array(classes or [NO_CLASS] * len(self.rows), int)

    @cached_property
    def batch(self) -> Batch:
        return as_batch(
            safe_rows(self.rows, self.resources), self.resources.language, self.readings
        )

    @cached_property
    def encoded(self) -> Batch:
        """The batch, with vectors if there is an encoder."""
        return encoded(self.batch, self.resources.encoder)

    @cached_property
    def groups(self) -> Array:
        return group_rows(self.rows, self.resources.language)
