"""Which rows are held out together."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np

from sayso.compiled import Array
from sayso.features.descriptions import Description
from sayso.features.tokens import tokenize_many
from sayso.utterance import Utterance


def wordings(texts: Sequence[str], language: str) -> list[bytes]:
    """A key per text, equal for texts that differ only in case, punctuation or fillers."""
    tokens = tokenize_many(texts, language)
    return [tokens.hashes[first:last].tobytes() for first, last in pairwise(tokens.bounds.tolist())]


def group_rows(rows: Sequence[Utterance], language: str) -> Array:
    """A group number per row: its dialogue, or else its wording. A description has -1.

    Joining on both would chain every call together through "yes" and "thank you", which recur
    in live traffic too. A dialogue that holds a fifth of the rows is no use as a group.
    """
    sizes = Counter(row.dialogue for row in rows)
    groups: dict[Hashable, int] = {}
    keys = (
        wording if row.dialogue is None or sizes[row.dialogue] > len(rows) / 5 else row.dialogue
        for row, wording in zip(rows, wordings([row.text for row in rows], language), strict=True)
    )
    numbers = np.array([groups.setdefault(key, len(groups)) for key in keys], np.int64)
    return np.where([isinstance(row, Description) for row in rows], -1, numbers)


def assign_folds(groups: Array, classes: Array, folds: int, seed: int) -> Array:
    """A fold per row, with each class dealt evenly over the folds and no group split."""
    _, first, group_of = np.unique(groups, return_index=True, return_inverse=True)
    shuffled = np.random.default_rng(seed).permutation(len(first))
    dealt = shuffled[np.argsort(classes[first][shuffled], kind="stable")]
    fold_of = np.empty(len(first), np.int64)
    fold_of[dealt] = np.arange(len(first)) % folds
    return fold_of[group_of]
