"""Turns the posterior of unlabelled and answered rows into pseudo-labels to learn from."""

import logging
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.slots.sentence import requested
from sayso.training.answers import CHANNELS, AnswerTable
from sayso.training.posterior import Posterior, infer
from sayso.training.propagation import Propagation
from sayso.training.supervision import Supervision
from sayso.training.training_set import PseudoLabels

_SILENT_WEIGHT, _ANSWERED_WEIGHT = 0.2, 0.7
_NEGLIGIBLE, _NEGLIGIBLE_REJECT = 0.1, 0.03
_CONFIRMED, _FORESEEN = 0.8, 0.9
_ROWS_AT_ONCE = 1024

log = logging.getLogger("sayso")


class Inferred(NamedTuple):
    kept: Array
    """The rows of the traffic to learn from."""
    pseudo_labels: PseudoLabels
    weights: Array
    unconfirmed: Array
    """The rows whose intent rests on a single yes."""


def pseudo_label(
    propagation: Propagation, supervision: Supervision, intents: list[str], seed: int
) -> Inferred:
    pool, part = supervision.traffic, propagation.unlabelled
    given = AnswerTable.of(pool.rows, {intent: position for position, intent in enumerate(intents)})
    posterior = infer(
        propagation.neighbours,
        propagation.labels,
        propagation.chances,
        propagation.reject_odds,
        replace(given, rows=given.rows + part.start),
        seed,
    )
    chances = posterior.chances[part]
    _report(given, posterior, float(np.average(chances[:, -1], weights=pool.counts)))
    answers = replace(posterior.answers, rows=posterior.answers.rows - part.start)
    yeses, noes = (answers.count(len(chances), yes=yes) > 0 for yes in (True, False))
    answered = yeses | noes
    kept = np.flatnonzero(yeses | (chances[:, -1] > 0.5) | ~_fills_a_slot(supervision))
    # Guesses count for less, the more callers have said.
    silent_weight = _SILENT_WEIGHT * max(1 - answered.mean(), 0.5)
    weights = np.where(answered, _ANSWERED_WEIGHT, silent_weight) * np.sqrt(pool.counts)
    chances = chances[kept]
    classes = _draw(chances, seed)
    _drop_negligible(chances)
    confirmed = yeses[kept] & (chances[:, :-1].max(axis=1) > _CONFIRMED)
    pseudo_labels = PseudoLabels(chances, classes, confirmed, answered[kept])
    lone = _lone_yeses(answers, posterior.plausibility, pool.wordings)
    return Inferred(kept, pseudo_labels, np.minimum(weights[kept], 1), lone)


def _lone_yeses(answers: AnswerTable, plausibility: Array, wordings: Array) -> Array:
    """Rows with a yes that no other caller gave to the same words, and that was not foreseen."""
    rows, proposed = answers.rows[answers.yes], answers.proposed[answers.yes]
    voters = Counter(
        (wordings[row], intent) for row, intent in set(zip(rows, proposed, strict=True))
    )
    lone = [voters[pair] == 1 for pair in zip(wordings[rows], proposed, strict=True)]
    return np.unique(rows[np.array(lone, bool) & (plausibility[answers.yes] < _FORESEEN)])


def _fills_a_slot(supervision: Supervision) -> Array:
    """Which rows answer the bot's question for a slot, unless the labels give such rows intents."""
    labelled = any(row.intent and requested(row.state) for row in supervision.rows)
    return np.array(
        [bool(requested(row.state)) and not labelled for row in supervision.traffic.rows]
    )


def _drop_negligible(chances: Array) -> None:
    """In place. The table is then sparse, and the chance of the reject stays."""
    intents, rejects = chances[:, :-1], chances[:, -1]
    intents[intents < _NEGLIGIBLE * intents.max(axis=1, keepdims=True)] = 0
    rejects[rejects < _NEGLIGIBLE_REJECT] = 0
    intents *= ((1 - rejects) / np.maximum(intents.sum(axis=1), 1e-30))[:, None]


def _draw(chances: Array, seed: int) -> Array:
    """A column for each row, by its chances."""
    random = np.random.default_rng(seed)
    parts = np.array_split(chances, len(chances) // _ROWS_AT_ONCE + 1)
    noisy = (np.log(part + 1e-12) + random.gumbel(size=part.shape) for part in parts)
    return np.concatenate([part.argmax(axis=1) for part in noisy])


def _report(answers: AnswerTable, posterior: Posterior, out_of_scope: float) -> None:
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
    if len(posterior.answers):
        log.info(f"By the answers, about {out_of_scope:.0%} of the traffic is out of scope.")
