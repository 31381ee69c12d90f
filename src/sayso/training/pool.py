"""The rows that have no label, thinned to what is worth the work."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.training.folds import wordings
from sayso.utterance import Utterance

MOST_ROWS = 40_000
_MOST_COPIES, _MOST_ANSWERED_COPIES = 2, 30


class Pool(NamedTuple):
    rows: list[Utterance]
    positions: Array
    """Where each row stands among all the rows given."""
    counts: Array
    """How many of the rows given each stands for."""
    wordings: Array
    """Equal for rows that say the same."""

    @classmethod
    def of(cls, rows: Sequence[Utterance], language: str, seed: int, most: int = MOST_ROWS) -> Pool:
        """Rows that are `superseded` are left out, and a dialogue says each thing once.

        Past `most` rows a sample is kept, in which answered and often said ones come first.
        """
        keys = wordings([row.text for row in rows], language)
        replaced = superseded(rows, keys)
        said: dict[Hashable, tuple[int, Utterance]] = {}
        for position, (row, key) in enumerate(zip(rows, keys, strict=True)):
            if key and not row.labelled and not replaced[position]:
                once = position if row.dialogue is None else (row.dialogue, key, row.state)
                first, earlier = said.setdefault(once, (position, row))
                if first != position and row.feedback:
                    merged = tuple(dict.fromkeys(earlier.feedback + row.feedback))
                    said[once] = first, replace(earlier, feedback=merged)
        random = np.random.default_rng(seed)
        entries = list(said.values())
        totals = Counter(keys[position] for position, _ in entries)
        taken: Counter[bytes] = Counter()
        kept = []
        # The latest answers tell most, as they are about the latest model's proposals.
        for position, row in sorted(entries, key=lambda entry: (not entry[1].feedback, -entry[0])):
            if taken[keys[position]] < (_MOST_ANSWERED_COPIES if row.feedback else _MOST_COPIES):
                taken[keys[position]] += 1
                kept.append((position, row))
        counts = np.array([totals[keys[position]] / taken[keys[position]] for position, _ in kept])
        worth = counts * [10 if row.feedback else 1 for _, row in kept]
        drawn = np.argsort(random.exponential(size=len(kept)) / worth, kind="stable")[:most]
        sample = sorted(drawn.tolist(), key=lambda at: kept[at][0])
        numbers = {key: number for number, key in enumerate(totals)}
        return cls(
            [kept[at][1] for at in sample],
            np.array([kept[at][0] for at in sample], np.int64),
            counts[sample],
            np.array([numbers[keys[kept[at][0]]] for at in sample], np.int64),
        )

    def take(self, kept: Array) -> Pool:
        return Pool(
            [self.rows[at] for at in kept],
            self.positions[kept],
            self.counts[kept],
            self.wordings[kept],
        )


def superseded(rows: Sequence[Utterance], said: Sequence[bytes]) -> Array:
    """Which rows have no label, but a labelled twin that speaks for them.

    `said` holds the rows' `wordings`.
    """
    keyed = list(zip(rows, map(_twin_keys, rows, said, strict=True), strict=True))
    labelled = {key for row, keys in keyed if row.labelled for key in keys}
    return np.array([not (row.labelled or labelled.isdisjoint(keys)) for row, keys in keyed], bool)


def _twin_keys(row: Utterance, wording: bytes) -> list[Hashable]:
    """Recognised turns with the same words may differ in meaning, so more must agree for them."""
    heard = wording, row.state, tuple(hypothesis.text for hypothesis in row.nbest)
    return [heard] if row.id is None else [heard, (wording, row.id)]
