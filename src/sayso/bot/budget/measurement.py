"""The budget as a replica last measured it, and when to measure again.

Nothing is stored but turns, answers and labels. Every replica reaches the same policy from them, so
it follows restarts, rollbacks, renames and erasure.
"""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection

from sayso.bot.budget import reading
from sayso.bot.budget.policy import Policy, Threshold
from sayso.bot.budget.status import Budget, budget_of, is_silent
from sayso.bot.budget.thresholds import fit_policy
from sayso.bot.store.renames import Renames

_GROWTH, _FEWEST_TURNS = 0.05, 10
_QUICK = 500
"""With fewer votes than this, measuring takes no time to speak of."""
_REST, _STALE = 20, 5
"""Otherwise it rests this many times as long as it took. Any change counts after `_STALE` s."""
_SPARE = 10
"""Seconds of that rest that are waived when somebody asks how the budget stands."""


@dataclass(frozen=True)
class Measurement:
    policy: Policy = field(default_factory=Policy)
    silent: bool = False
    """Clients that are not known to report answers do not."""
    budget: Budget | None = None

    def state(self) -> dict[str, Any]:
        """For starting while the store is down. It holds none of the callers' words."""
        kept = vars(self.policy).keys() - {"sentences", "proven"}
        return {"silent": self.silent, **{name: getattr(self.policy, name) for name in kept}}

    @classmethod
    def restore(cls, state: Mapping[str, Any] | None) -> Measurement:
        if state is None:
            return cls()
        values = {name: value for name, value in state.items() if name != "silent"}
        values["threshold"] = Threshold(*state["threshold"])
        values["thresholds"] = {name: Threshold(*t) for name, t in state["thresholds"].items()}
        return cls(Policy(**values), state["silent"])


def measure(
    connection: Connection,
    live: int,
    names: Renames,
    allowed: float,
    intent_budgets: Mapping[str, float],
    enabled: bool,
) -> Measurement:
    votes, traffic, recent = reading.read(connection, names)
    policy = fit_policy(votes, traffic, live, allowed, intent_budgets) if enabled else Policy()
    silent = is_silent(recent, len(votes), time.time())
    answering = Counter(
        not silent if turn.basis.answers is None else turn.basis.answers for turn in recent
    )
    unverified = not enabled or (bool(recent) and not answering[True])
    by_model = sum(not turn.basis.measured for turn in recent)

    def budget(limit: float, threshold: Threshold, intent: str | None) -> Budget:
        own = [v for v in votes if (v.intent if v.intent in intent_budgets else None) == intent]
        return budget_of(limit, threshold, own, by_model, unverified)

    intents = {
        intent: budget(limit, policy.threshold_of(intent), intent)
        for intent, limit in intent_budgets.items()
    }
    whole = replace(budget(allowed, policy.threshold, None), intents=intents)
    return Measurement(policy, silent, whole)


class Schedule:
    """Measuring is due when the evidence or the traffic has grown by a twentieth."""

    def __init__(self) -> None:
        self._evidence = self._turns = self._votes = 0
        self._ended = self._took = 0.0

    def is_quick(self) -> bool:
        return self._votes < _QUICK

    def is_due(self, evidence: int, turns: int, eager: bool = False) -> bool:
        """`turns` is the number of the newest. With `eager`, any change will do."""
        answers, traffic = evidence - self._evidence, turns - self._turns
        rested = time.monotonic() - self._ended
        rest = max(_REST * self._took - _SPARE, 0) if eager else _REST * self._took
        if not (answers or traffic) or (rested < rest and not self.is_quick()):
            return False
        enough = max(_FEWEST_TURNS, _GROWTH * min(self._turns, 4 * reading.RECENT))
        return eager or rested > _STALE or answers >= _GROWTH * self._votes > 0 or traffic >= enough

    def note(self, evidence: int, turns: int, found: Measurement, took: float) -> None:
        assert found.budget
        self._evidence, self._turns = evidence, turns
        self._votes = 1 + sum(b.answers for b in (found.budget, *found.budget.intents.values()))
        self._ended, self._took = time.monotonic(), took
