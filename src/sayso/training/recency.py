"""How much more recent rows should count, if at all."""

import logging
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.threads import spread
from sayso.training.training_set import TrainingSet
from sayso.utterance import Utterance

_FEWEST_DATED = 100
_NEWEST = 0.2
_HALF_LIVES = (1 / 4, 1 / 8, 1 / 16)  # as shares of the dated rows
_LEAST_WEIGHT = 0.02  # old rows may be all that is known of a rare intent
_STANDARD_ERRORS = 2
_DRIFT = 0.15


def seconds(rows: Sequence[Utterance]) -> Array:
    """Each row's time, or NaN."""
    return np.array([row.seconds for row in rows], float)


def ages(rows: Sequence[Utterance]) -> Array | None:
    """The share of dated rows newer than each row; an undated row counts as middle-aged."""
    stamps = seconds(rows)
    dated = np.sort(stamps[~np.isnan(stamps)])
    if len(dated) < _FEWEST_DATED or dated[0] == dated[-1]:
        return None
    return np.where(np.isnan(stamps), 0.5, 1 - np.searchsorted(dated, stamps, "right") / len(dated))


def recency_weights(rows: Sequence[Utterance], seen: Batch, seed: int) -> Array:
    """Decay with age only where that does clearly better on the newest labelled rows."""
    even = np.ones(len(rows))
    age = ages(rows)
    if age is None or (age < _NEWEST).all() or len({row.intent for row in rows}) < 2:
        return even
    # Half of the newest rows stay in, as a change may have come with them.
    held = (age < _NEWEST) & (np.random.default_rng(seed).random(len(rows)) < 0.5)
    candidates = [even, *(_decay(age, half_life) for half_life in _HALF_LIVES)]

    def right(weights: Array) -> Array:
        training_set = TrainingSet.of(rows, seen, weights)
        taught = np.flatnonzero(
            ~np.isin(training_set.groups, training_set.groups[: len(rows)][held])
        )
        scores = (
            training_set.take(taught)
            .fit_ensemble("default", seed)
            .words.scores(seen.take(positions))
        )
        return (
            scores[:, : training_set.reject + 1].argmax(axis=1) == training_set.classes[positions]
        )

    positions = np.flatnonzero(held)
    outcomes = np.array(list(spread(right, candidates)), np.int64)
    gains = outcomes - outcomes[0]
    best = int(gains.sum(axis=1).argmax())
    if gains[best].sum() <= _STANDARD_ERRORS * np.sqrt(np.abs(gains[best]).sum()):
        return even
    logging.getLogger("sayso").info("Recent rows count for more, as that helps on the newest.")
    return candidates[best]


def drift_weights(rows: Sequence[Utterance], graph: csr_array) -> Array:
    """Favours recent rows as far as rows that are alike are also close in time."""
    even = np.ones(len(rows))
    if (age := ages(rows)) is None:
        return even
    one, other = graph[: len(rows), : len(rows)].nonzero()
    dialogues = np.array([row.dialogue or position for position, row in enumerate(rows)], object)
    apart = dialogues[one] != dialogues[other]
    centred = (age - age.mean()) / age.std()
    likeness = (centred[one[apart]] * centred[other[apart]]).sum() / max(apart.sum(), 1)
    return _decay(age, 0.1 / likeness) if likeness > _DRIFT else even


def _decay(age: Array, half_life: float) -> Array:
    weights = np.maximum(0.5 ** (age / half_life), _LEAST_WEIGHT)
    return weights / weights.mean()
