"""The CRF's labels, and the units through which they share what is learnt."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from sayso.compiled import Array
from sayso.slots.sentence import Sentence, Tag, bounds_of

OUTSIDE = 0
_FORBIDDEN = -200.0


class LabelSet:
    """Label 0 is outside any slot; each slot then has one for its first word and one for the rest.

    A label's score is the sum of its units' scores. Besides a unit of its own, the first word of
    `from.city` has one for first words, one for the slot, and one each for `from` and `city`, so
    a rare slot borrows from its relatives. `concepts` gives the concept of each slot that has one.
    """

    def __init__(self, names: Iterable[str], concepts: dict[str, str]) -> None:
        self.names = sorted(names)
        self.concepts = concepts
        self.opening = {name: 1 + 2 * number for number, name in enumerate(self.names)}
        self.size = 1 + 2 * len(self.names)
        self.inner = np.array([-1, *(2 + (label & ~1) for label in range(self.size - 1))])
        self.opened = [None, *(opened for name in self.names for opened in (name, None))]
        self.units = self._units()
        self.members = self._members()
        self.barriers = self._barriers()

    def gold(self, sentences: Sequence[Sentence]) -> Array:
        bounds = bounds_of(sentences)
        labels = np.full(bounds[-1], OUTSIDE)
        for offset, sentence in zip(bounds.tolist(), sentences, strict=False):
            for tag in sentence.tags:
                labels[offset + tag.first] = self.opening[tag.name]
                labels[offset + tag.first + 1 : offset + tag.last] = self.opening[tag.name] + 1
        return labels

    def fix(self, tag: Tag, scores: Array) -> None:
        """Changes a sentence's scores so that every path has this span, or no slot if it is new."""
        opening = self.opening.get(tag.name)
        scores[tag.first : tag.last] = _FORBIDDEN
        scores[tag.first, opening or OUTSIDE] = 0
        scores[tag.first + 1 : tag.last, opening + 1 if opening else OUTSIDE] = 0
        if opening:
            scores[tag.last : tag.last + 1, opening + 1] = _FORBIDDEN

    def _units(self) -> Array:
        """A matrix of units by labels, with 1 where the label has the unit."""
        members: dict[tuple[str, str], set[int]] = {("outside", ""): {OUTSIDE}}
        for name, opening in self.opening.items():
            parts = {*re.split(r"[._:/ ]", name), self.concepts.get(name, name)}
            for position, label in (("first", opening), ("rest", opening + 1)):
                shared = [(position, name), ("position", position), ("slot", name)]
                for unit in (*shared, *(("part", part) for part in sorted(parts))):
                    members.setdefault(unit, set()).add(label)
        distinct = dict.fromkeys(tuple(sorted(labels)) for labels in members.values())
        units = np.zeros((len(distinct), self.size), np.float32)
        for row, labels in zip(units, distinct, strict=True):
            row[list(labels)] = 1
        return units

    def _members(self) -> Array:
        """A row of units for each label, filled up with the number after the last unit."""
        counts = self.units.sum(axis=0).astype(int)
        members = np.full((self.size, counts.max()), len(self.units), np.uint32)
        for label, count in enumerate(counts):
            members[label, :count] = np.flatnonzero(self.units[:, label])
        return members

    def _barriers(self) -> Array:
        """Transition scores that let a slot go on only once it has begun."""
        barriers = np.zeros((self.size + 1, self.size + 1))
        for opening in self.opening.values():
            barriers[:, opening + 1] = _FORBIDDEN
            barriers[opening : opening + 2, opening + 1] = 0
        return barriers
