"""The chance that a turn of the traffic is out of scope, before and after callers' answers."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from sayso.compiled import Array
from sayso.intents.calibrator import Predictions
from sayso.training.answers import AnswerTable
from sayso.training.graph import NeighbourGraph

_LABEL_ODDS, _LARGEST_ODDS = 4.0, 7.0
_SPREADING, _SPREADING_STEPS = 0.5, 4
_UNSUPPORTED = 2.0
_FIRMING = 1.25
_FLOOR = 0.05
_UNTRIED = 1.5
_FIRST_SAY = 0.5
# The prior of each signal's weight, and how far it may stray: a constant, the first odds, the
# other rows' scores, and the nearest neighbours. The constant sets the share that is out of scope.
_PRIOR, _SPREAD = np.array([0.0, 0.4, 0.8, 0.45]), np.array([2.0, 0.5, 0.6, 0.6])


def first_odds(
    predictions: Predictions,
    support: Array,
    neighbours: NeighbourGraph,
    labelled: Array,
    rejects: Array,
) -> Array:
    """Each row's log odds of being out of scope, from the labels and the rows around it.

    Clusters that no label supports move towards the reject, and the rest away from it. The mean
    stays where the model of the labels has it: with no answers, traffic that is merely worded
    unlike the examples looks just like traffic that is out of scope.
    """
    rival = _FIRST_SAY * predictions.chances[:, 0] + (1 - _FIRST_SAY) * (1 - predictions.reject)
    alone = np.log((predictions.reject + 1e-9) / (rival + 1e-9)).clip(-_LARGEST_ODDS, _LARGEST_ODDS)
    alone[labelled] = np.where(rejects, _LABEL_ODDS, -_LABEL_ODDS)
    odds = alone
    for _ in range(_SPREADING_STEPS):
        odds = alone + _SPREADING * (neighbours.graph @ odds - alone)
        odds[labelled] = alone[labelled]
    odds -= _UNSUPPORTED * _log_score(support[:, :-1].max(axis=1))
    return _FIRMING * (odds + np.delete(alone - odds, labelled).mean())


def first_signals(odds: Array) -> Array:
    """The signals before any row has a posterior, when the first odds stand in for the others."""
    return np.column_stack([np.ones(len(odds)), odds, odds / 2, odds / 2])


def signals(odds: Array, scores: Array, rejects: Array, neighbours: NeighbourGraph) -> Array:
    """`scores` must not have seen a row's own answers. `rejects` is each row's posterior."""
    lead = _log_score(scores[:, -1]) - _log_score(scores[:, :-1].max(axis=1))
    around = logit(0.03 + 0.94 * (neighbours.graph @ rejects).clip(0, 1))
    return np.column_stack([np.ones(len(odds)), odds, lead, around])


def fit_odds(signals: Array, evidence: Array) -> Array:
    """The log odds, before a row's own answers, under which all the answers are likeliest.

    `evidence` is the log of how much likelier each row's answers are if it is out of scope. It is
    0 for a row with none, so it does not matter which turns the bot chose to ask about.
    """
    (asked,) = evidence.nonzero()
    scaled, offsets, evidence = signals[asked] * _SPREAD, signals[asked] @ _PRIOR, evidence[asked]

    def loss(stray: Array) -> tuple[float, Array]:
        odds = offsets + scaled @ stray
        misfit = (np.logaddexp(0, odds) - np.logaddexp(0, odds + evidence)).sum()
        return misfit + stray @ stray / 2, (expit(odds) - expit(odds + evidence)) @ scaled + stray

    return signals @ (_PRIOR + _SPREAD * minimize(loss, np.zeros(len(_PRIOR)), jac=True).x)


def ceilings(answers: AnswerTable, neighbours: NeighbourGraph) -> Array:
    """The most that each row is believed to be out of scope.

    A cluster that has refused just one intent may well mean the next, which it must be offered
    before it talks itself into a reject.
    """
    rows = neighbours.graph.shape[0]
    yeses, noes = (answers.count(rows, yes=yes) for yes in (True, False))
    only_refused = np.full(rows, -1)
    only_refused[answers.rows] = answers.proposed
    only_refused[(noes != 1) | (yeses > 0)] = -1
    links = neighbours.graph.tocoo()
    alike = (only_refused[links.row] >= 0) & (only_refused[links.row] == only_refused[links.col])
    return np.clip(_UNTRIED * (1 - np.bincount(links.row, links.data * alike, rows)), 0, 1)


def with_rejects(chances: Array, rejects: Array) -> Array:
    """`chances`, in place, with `rejects` in the last column and the intents sharing the rest."""
    intents = chances[:, :-1]
    intents += 1e-12
    intents *= ((1 - rejects) / intents.sum(axis=1)).astype(np.float32)[:, None]
    chances[:, -1] = rejects
    return chances


def _log_score(scores: Array) -> Array:
    return np.log(np.maximum(scores, 0) + _FLOOR)
