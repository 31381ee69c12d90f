"""How the budget stands: whether it is verified, and the measured error of accepted turns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from sayso.bot.budget.judged_turns import JudgedTurn, by_caller
from sayso.bot.budget.policy import Threshold
from sayso.bot.budget.reading import RECENT, RecentTurn
from sayso.evaluation.intervals import wilson

_UNANSWERED, _UNANSWERED_AT_ONCE = 30, 120
_TIME_TO_ANSWER = 30  # seconds
_TURNS_PER_VOTE = 5


@dataclass(frozen=True)
class MeasuredError:
    """The share of accepted turns that are wrong, with its 95% interval."""

    value: float
    low: float
    high: float
    checked: int
    """The turns behind it: those confirmed at random, and those with an audit label."""


@dataclass(frozen=True)
class Budget:
    """How a bot's error budget stands. Shares are from 0 to 1."""

    allowed: float
    state: Literal["confirming", "measured", "unverified"]
    """`confirming` until answers show that accepting is safe. `unverified` if no answers come."""
    threshold: float | None
    """The confidence from which turns are accepted, if the answers support one."""
    audited: float
    """The share of would-be accepts that are confirmed at random."""
    error: MeasuredError | None
    answers: int
    """The answers and audit labels that the threshold rests on."""
    unverified_turns: int
    """How many of the last 1,000 turns were decided by the model's own thresholds."""
    intents: Mapping[str, Budget] = field(default_factory=dict)
    """Those that have budgets of their own. The figures above are for all the others."""


def budget_of(
    allowed: float,
    threshold: Threshold,
    votes: Sequence[JudgedTurn],
    unverified_turns: int,
    unverified: bool,
) -> Budget:
    accepts = threshold.level <= 1 and not unverified
    return Budget(
        allowed,
        "measured" if accepts else "unverified" if unverified else "confirming",
        threshold.level if accepts else None,
        0.0 if unverified else threshold.audited if accepts else 1.0,
        measured_error(votes),
        len(votes),
        unverified_turns,
    )


def measured_error(votes: Sequence[JudgedTurn]) -> MeasuredError | None:
    """A turn that was confirmed at random stands for the accepted ones that were not."""
    checked = [vote for vote in votes if vote.acceptable]
    if not checked:
        return None
    asked = np.array([vote.asked for vote in checked])
    weights = np.array([1 / vote.probability - 1 if vote.asked else 1 for vote in checked])
    if asked.any():  # labels are a second sample of the same turns
        weights[asked] /= weights[asked].mean()
    weights *= by_caller(checked)
    value = float(weights @ [not vote.right for vote in checked] / weights.sum())
    effective = min(weights.sum() ** 2 / (weights @ weights), len({v.caller for v in checked}))
    return MeasuredError(value, *wilson(value, float(effective)), len(checked))


def is_silent(recent: Sequence[RecentTurn], votes: int, now: float) -> bool:
    """Whether confirms have gone unanswered for so long that no answer is to be expected.

    The more answers a bot has had, the longer it keeps to what they showed.
    """
    run = []
    for turn in reversed(recent):
        if turn.basis.answers is None:
            if turn.answered:
                break
            run.append(turn)
    # The model's own thresholds may confirm very little, which must not end the silence.
    waiting = [turn.time for turn in run if turn.decision == "confirm" or turn.basis.silent]
    overdue = sum(time < now - _TIME_TO_ANSWER for time in waiting)
    long = len(run) >= min(_TURNS_PER_VOTE * votes, RECENT // 2)
    return long and (overdue >= _UNANSWERED or len(waiting) >= _UNANSWERED_AT_ONCE)
