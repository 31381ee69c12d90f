"""How far each rule is to be trusted, and rules as the teacher of unlabelled rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sayso.compiled import Array
from sayso.intents.arbiter import REJECTS, SILENT, Arbiter, Votes, signals, support
from sayso.intents.judge import Verdicts
from sayso.learning.calibration import fit_logistic
from sayso.rules import Rules
from sayso.utterance import Utterance

_UNTESTED = 0.98
"""The precision of a rule that no label bears on: its author is taken at their word."""
_UNCOVERED = 0.5
_RULE_PRIOR_ROWS, _SHARED_PRIOR_ROWS = 3, 20
_WEIGHTS, _SPREAD = np.array([1.0, 0.7, 0.4]), np.array([0.7, 0.3, 0.2])
_TAUGHT_WEIGHT = 0.5


def agrees(votes: Votes, classes: Array) -> Array:
    """`classes` has `REJECTS` for a reject. A silent vote stands for rejecting."""
    return np.maximum(votes.intents, REJECTS) == classes


def measure_rules(rules: Rules, votes: Votes, classes: Array) -> tuple[Array, Array]:
    """Each rule's precision (last, that of silence), and each row's with that row left out."""
    size = max((rule.index for rule in rules.rules), default=-1) + 2
    silent = votes.intents == SILENT
    which, right = np.where(silent, size - 1, votes.rules), agrees(votes, classes)
    shared = (right[~silent].sum() + _SHARED_PRIOR_ROWS * _UNTESTED) / (
        (~silent).sum() + _SHARED_PRIOR_ROWS
    )
    prior = np.append(np.full(size - 1, shared), _UNCOVERED)
    hits = np.bincount(which, right, size) + _RULE_PRIOR_ROWS * prior
    fired = np.bincount(which, minlength=size) + _RULE_PRIOR_ROWS
    return hits / fired, (hits[which] - right) / (fired[which] - 1)


def untested_arbiter(precision: Array) -> Arbiter:
    return Arbiter(precision, _WEIGHTS)


def fit_arbiter(
    precision: Array, left_out: Array, verdicts: Verdicts, votes: Votes, classes: Array
) -> Arbiter:
    """All but `precision` concern held-out rows."""
    open_votes = (votes.intents != SILENT) & ~votes.certain
    seen = signals(left_out, support(verdicts, votes))
    weights = fit_logistic(seen, agrees(votes, classes), open_votes * 1.0, _WEIGHTS, _SPREAD)
    return Arbiter(precision, weights)


def taught_rows(
    rules: Rules, rows: Sequence[Utterance], precision: Array
) -> tuple[list[Utterance], Array]:
    """The rows that a rule reads, as it labels them, and a weight for each.

    These labels live only inside training. A row that no rule covers stays unlabelled: it is
    where the classifiers are meant to go past the rules.
    """
    taught, weights = [], []
    for row in rows:
        spoken = row if row.transcript is None else replace(row, text=row.transcript, nbest=())
        reading = rules.read_row(spoken)
        if reading.rule is not None:
            taught.append(replace(row, intent=reading.intent))
            trust = 1 if reading.rule.certain else precision[reading.rule.index]
            weights.append(_TAUGHT_WEIGHT * trust)
    return taught, np.array(weights)
