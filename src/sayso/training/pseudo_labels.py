"""Turns the posterior of unlabelled and answered rows into pseudo-labels to learn from."""

from __future__ import annotations

import logging
from dataclasses import replace

import numpy as np

from sayso.compiled import Array
from sayso.training.answers import CHANNELS, AnswerTable
from sayso.training.pool import Pool
from sayso.training.posterior import Posterior, infer
from sayso.training.propagation import Propagation
from sayso.training.training_set import PseudoLabels

_SILENT_WEIGHT, _ANSWERED_WEIGHT = 0.2, 0.7
_TOO_STRANGE = 0.38
_NEGLIGIBLE = 0.1
_CONFIRMED = 0.8
_ROWS_AT_ONCE = 1024

log = logging.getLogger("sayso")


def pseudo_label(
    propagation: Propagation, pool: Pool, intents: list[str], seed: int
) -> tuple[Array, PseudoLabels, Array]:
    """Which rows of the pool to learn from, what is believed of them, and their weights."""
    given = AnswerTable.of(pool.rows, {intent: position for position, intent in enumerate(intents)})
    shifted = replace(given, rows=given.rows + propagation.unlabelled.start)
    posterior = infer(
        propagation.neighbours,
        propagation.labels,
        propagation.chances,
        propagation.support,
        shifted,
        seed,
    )
    _report(given, posterior)
    rows = len(propagation.chances)
    yeses, noes = (posterior.answers.count(rows, yes=yes) > 0 for yes in (True, False))
    around_yes = propagation.neighbours.graph @ yeses
    chances, yeses, noes, around_yes, strange = (
        array[propagation.unlabelled]
        for array in (posterior.chances, yeses, noes, around_yes, propagation.strange)
    )
    rejects = chances[:, -1] > 0.5
    # Speech that the labels do not account for must not be absorbed into their intents.
    kept = np.flatnonzero(yeses | rejects | (strange - 2 * around_yes < _TOO_STRANGE))
    chances, rejects = chances[kept], rejects[kept]
    classes = np.where(rejects, len(intents), _draw(chances[:, :-1], seed))
    chances[chances < _NEGLIGIBLE * chances.max(axis=1, keepdims=True)] = 0
    chances /= chances.sum(axis=1, keepdims=True)
    weights = np.where(yeses | noes, _ANSWERED_WEIGHT, _SILENT_WEIGHT) * np.sqrt(pool.counts)
    confirmed = yeses[kept] & (chances.max(axis=1) > _CONFIRMED)
    return kept, PseudoLabels(chances, classes, confirmed), np.minimum(weights[kept], 1)


def _draw(chances: Array, seed: int) -> Array:
    """A column for each row, by its chances."""
    random = np.random.default_rng(seed)
    parts = np.array_split(chances, len(chances) // _ROWS_AT_ONCE + 1)
    noisy = (np.log(part + 1e-12) + random.gumbel(size=part.shape) for part in parts)
    return np.concatenate([part.argmax(axis=1) for part in noisy])


def _report(answers: AnswerTable, posterior: Posterior) -> None:
    rates = posterior.rates
    for channel in np.unique(answers.channels):
        count = f"{(answers.channels == channel).sum():,} {CHANNELS[channel]} answers"
        if channel in posterior.answers.channels:
            log.info(
                f"Learning from {count}: about {rates.false_no[channel]:.1%} of right proposals "
                f"get a no, and {rates.false_yes[channel]:.1%} of wrong ones a yes."
            )
        else:
            yeses = answers.yes[answers.channels == channel].mean()
            log.warning(
                f"The {count} are left out: they hardly depend on whether the proposal was "
                f"right ({yeses:.0%} are yes)."
            )
