"""What the budget needs to know of a turn, and how much each turn counts."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array


class JudgedTurn(NamedTuple):
    version: int
    intent: str
    """The first in the ranking, under today's name."""
    odds: float
    """The model's log odds for it, at the time."""
    sentence: str
    caller: Hashable
    acceptable: bool = False
    """It was accepted, or would have been but for the draw."""
    probability: float = 1.0
    """That the bot would ask."""
    asked: bool = False
    right: bool | None = None
    labelled: bool = False
    mistaken: bool | None = None
    """Whether the caller said no, where an audit label shows that yes was the truth."""
    turns: float = 1.0
    """How many turns it stands for, in a sample of traffic."""


def sentence_of(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(" .!?")


def capped(keys: Sequence[Hashable], weights: Array, power: float = 1) -> Array:
    """Scale the weights so that those of one key sum to 1 at most, or with a `power` of a half,
    to the root of their sum."""
    sums: Counter[Hashable] = Counter()
    for key, weight in zip(keys, weights.tolist(), strict=True):
        sums[key] += weight
    return weights / np.array([max(sums[key], 1) for key in keys]) ** power


def by_caller(turns: Sequence[JudgedTurn]) -> Array:
    """One caller is one vote, however long the dialogue."""
    return capped([turn.caller for turn in turns], np.ones(len(turns)))
