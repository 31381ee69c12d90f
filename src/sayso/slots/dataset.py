"""The CRF's training set, as arrays that are dealt out in batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sayso.compiled import Array
from sayso.slots.features import Column, FeatureIndex, columns_of, features_of
from sayso.slots.gazetteer import Gazetteer
from sayso.slots.labels import LabelSet
from sayso.slots.sentence import Sentence, bounds_of

# The predicted intent is sometimes wrong or missing, so training must not count on it.
_WRONG_INTENT, _NO_INTENT = 0.07, 0.13
_LONGEST_USUAL = 40  # words
_TOKENS_AT_ONCE = 20_000


@dataclass(frozen=True)
class SequenceDataset:
    """`columns` and `gold` have a row per token; `bounds` cuts them into sentences."""

    columns: Array
    gold: Array
    bounds: Array

    @classmethod
    def of(
        cls,
        folds: Sequence[Sequence[Sentence]],
        gazetteers: Sequence[Gazetteer],
        labels: LabelSet,
        random: np.random.Generator,
    ) -> SequenceDataset:
        sentences = [sentence for fold in folds for sentence in fold]
        bounds = bounds_of(sentences)
        columns = np.concatenate(list(map(columns_of, folds, gazetteers, strict=True)))
        intents = columns[bounds[:-1], Column.INTENT]
        lots = random.random(len(intents))
        intents = np.where(lots < _WRONG_INTENT, random.permutation(intents), intents)
        intents[lots > 1 - _NO_INTENT] = 0
        columns[:, Column.INTENT] = np.repeat(intents, np.diff(bounds))
        return cls(columns, labels.gold(sentences), bounds)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def numbered(self, read: slice | Sequence[int], least: int) -> tuple[FeatureIndex, Array]:
        """An index of the features `read` that occur `least` times, and each token's numbers."""
        counted = (np.unique(part, return_counts=True) for part in self._features(read))
        enough = [keys.repeat(np.minimum(counts, least)) for keys, counts in counted]
        index = FeatureIndex.fit(np.concatenate(enough), least)
        width = features_of(self.columns[:0], self.bounds[:1])[:, read].shape[1]
        numbers, filled = np.empty((len(self.gold), width), np.int32), 0
        for part in self._features(read):
            numbers[filled : filled + len(part)] = index.numbers(part)
            filled += len(part)
        return index, numbers

    def _features(self, read: slice | Sequence[int]) -> Iterator[Array]:
        """Some sentences at a time: all their hashes would take more room than all else."""
        size = 1 + _TOKENS_AT_ONCE * len(self) // len(self.gold)
        for start in range(0, len(self), size):
            cuts = self.bounds[start : start + size + 1]
            yield features_of(self.columns[cuts[0] : cuts[-1]], cuts - cuts[0])[:, read]

    def batch_size(self, usual: int) -> int:
        """Fewer long documents go together than turns do, or there would be too few steps."""
        return min(usual, 1 + usual * _LONGEST_USUAL * len(self) // max(len(self.gold), 1))

    def batches(self, size: int, random: np.random.Generator) -> Iterator[tuple[Array, Array]]:
        """One shuffled pass. A batch is the numbers of its tokens, and its sentences' bounds."""
        order = random.permutation(len(self))
        lengths = np.diff(self.bounds)[order]
        bounds = np.concatenate([[0], np.cumsum(lengths)])
        tokens = np.arange(bounds[-1]) + np.repeat(self.bounds[order] - bounds[:-1], lengths)
        for start in range(0, len(self), size):
            cuts = bounds[start : start + size + 1]
            yield tokens[cuts[0] : cuts[-1]], cuts - cuts[0]
