"""From answers and recent traffic to a policy: the lowest thresholds that keep the budgets."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from sayso.bot.budget import curve
from sayso.bot.budget.judged_turns import JudgedTurn, by_caller, capped
from sayso.bot.budget.policy import Policy, SentenceVotes, Threshold
from sayso.compiled import Array

_CREDIBLE = 0.7
"""How sure the posterior must be. Thresholds are set again and again, so their errors average."""
_USUAL_BUDGET = 0.03
"""A stricter one asks for more certainty: its errors are too rare to show a mistake soon."""
_LOWEST, _LEVELS = 0.7, 200
_FEWEST_VOTES, _FEWEST_FOR_SENTENCE = 12, 3
_MOST_INTENTS = 200
_MOST_AUDITED, _LEAST_AUDITED, _AUDIT_VOTES = 0.15, 0.03, 30
_MOST_PROBED, _LEAST_PROBED, _PROBE_VOTES = 0.6, 0.02, 8
_REPEATS = 0.25
"""A sentence counts for less than its repeats, or an easy one would make room for all others."""
_GUARD = 1.3
"""Standard errors by which noes may outnumber the curve's forecast before they overrule it."""
_LATEST = 100
_CAREFUL_CALLERS, _MOST_FALSE_NOES = 30, 0.2


class _Traffic(NamedTuple):
    intent: Array
    chance: Array
    weight: Array
    errors: Array
    """A column for each draw of the posterior."""

    def take(self, positions: Array) -> Self:
        return type(self)(*(array[positions] for array in self))


class _Outcomes(NamedTuple):
    """Turns whose noes can be set against what the curve foretold."""

    intent: Array
    chance: Array
    weight: Array
    no: Array
    foretold: Array

    def take(self, positions: Array | slice) -> Self:
        return type(self)(*(array[positions] for array in self))

    def excess(self, levels: Array) -> Array:
        """For each threshold, the share of errors above it that the curve clearly misses."""
        weights = (self.chance >= levels[:, None]) * self.weight
        surprise = weights @ (self.no - self.foretold)
        spread = np.sqrt(weights**2 @ (self.foretold * (1 - self.foretold)))
        return np.maximum(surprise - _GUARD * spread, 0) / np.maximum(weights.sum(axis=1), 1e-9)


def fit_policy(
    votes: Sequence[JudgedTurn],
    traffic: Sequence[JudgedTurn],
    live: int,
    budget: float,
    intent_budgets: Mapping[str, float],
) -> Policy:
    """`votes` are turns that were asked about or audited, and `traffic` is the latest turns of
    any kind. Both are oldest first."""
    if not votes:
        return Policy(probed=_MOST_PROBED)
    common = dict(Counter(vote.intent for vote in votes).most_common(_MOST_INTENTS))
    others = sorted(common.keys() - intent_budgets.keys())
    index = {intent: at for at, intent in enumerate([*intent_budgets, *others])}
    callers = by_caller(votes)
    judged = curve.VoteArrays(
        *_inputs(votes, index),
        version=np.array([vote.version for vote in votes]),
        right=np.array([vote.right for vote in votes]),
        labelled=np.array([vote.labelled for vote in votes]),
        weight=capped([vote.sentence for vote in votes], callers),
    )
    false_no = _false_no(votes)
    posterior = curve.fit(judged, len(index), live, false_no)
    sentences = _by_sentence(votes, callers, false_no)
    recent = _score(traffic, index, posterior, sentences)

    chance = expit(curve.corrected(posterior.mode, judged.odds, judged.intent))
    sampled = callers / np.array([vote.probability if vote.asked else 1 for vote in votes])
    answers = _Outcomes(judged.intent, chance, sampled, ~judged.right, posterior.fitted)
    checks = [answers, answers.take(slice(-_LATEST, None))]
    checks += _complaints(traffic, recent, live, false_no)

    def threshold(limit: float, group: int) -> Threshold:
        """The intents with budgets come first in `index`, and are a group each."""

        def within(intents: Array) -> Array:
            return np.where(intents < len(intent_budgets), intents, -1) == group

        return _lowest(
            limit,
            recent.take(within(recent.intent)),
            answers._replace(weight=judged.weight).take(within(answers.intent)),
            [check.take(within(check.intent)) for check in checks],
        )

    probes = sum(vote.asked and vote.probability < 1 and not vote.acceptable for vote in votes)
    height, slope, *heights = posterior.mode.tolist()
    return Policy(
        height=height,
        slope=slope,
        heights=dict(zip(index, heights, strict=True)),
        threshold=threshold(budget, -1),
        thresholds={name: threshold(limit, index[name]) for name, limit in intent_budgets.items()},
        probed=float(np.clip(_PROBE_VOTES / max(probes, 1), _LEAST_PROBED, _MOST_PROBED)),
        sentences=sentences,
        proven=frozenset(
            (intent, sentence)
            for (intent, sentence), (total, wrong) in sentences.items()
            if (wrong + 1) / (total + 2) <= intent_budgets.get(intent, budget)
        ),
    )


def _lowest(
    budget: float, traffic: _Traffic, votes: _Outcomes, checks: Sequence[_Outcomes]
) -> Threshold:
    order = np.argsort(-traffic.chance, kind="stable")
    traffic = traffic.take(order[traffic.chance[order] >= _LOWEST])
    if not len(traffic.chance):
        return Threshold(audited=_MOST_AUDITED)
    # A threshold takes all the turns of one confidence, or none.
    ends = np.flatnonzero(np.r_[np.diff(traffic.chance) < 0, True])
    ends = ends[np.unique(np.linspace(0, len(ends) - 1, _LEVELS).astype(int))]
    levels = traffic.chance[ends] - 1e-9
    wrong = np.cumsum(traffic.errors * traffic.weight[:, None], axis=0)[ends]
    credible = 1 - (1 - _CREDIBLE) * min(budget / _USUAL_BUDGET, 1) ** 0.5
    # Where errors are rare the posterior has a long tail, which only its mean takes in.
    error = np.maximum(np.quantile(wrong, credible, axis=1), wrong.mean(axis=1))
    error /= np.cumsum(traffic.weight)[ends]
    error += np.max([check.excess(levels) for check in checks], axis=0)
    support = (votes.chance >= levels[:, None]) @ votes.weight
    if not (safe := (error <= budget) & (support >= _FEWEST_VOTES)).any():
        return Threshold(audited=_MOST_AUDITED)
    audited = np.clip(_AUDIT_VOTES / support[safe][-1], _LEAST_AUDITED, _MOST_AUDITED)
    return Threshold(float(levels[safe][-1]), round(float(audited), 3))


def _false_no(votes: Sequence[JudgedTurn]) -> float:
    """The share of right proposals that callers refuse. Such noes look just like the model's
    confident errors, so a no is taken at its word until audit labels tell the two apart."""
    checked = [vote.mistaken for vote in votes if vote.mistaken is not None]
    return min(sum(checked) / (len(checked) + _CAREFUL_CALLERS), _MOST_FALSE_NOES)


def _inputs(turns: Sequence[JudgedTurn], index: Mapping[str, int]) -> tuple[Array, Array]:
    odds = np.array([turn.odds for turn in turns])
    return odds, np.array([index.get(turn.intent, -1) for turn in turns], int)


def _score(
    traffic: Sequence[JudgedTurn],
    index: Mapping[str, int],
    posterior: curve.Curve,
    sentences: Mapping[tuple[str, str], SentenceVotes],
) -> _Traffic:
    odds, intents = _inputs(traffic, index)
    errors = expit(-curve.corrected(np.vstack([posterior.mode, posterior.draws]), odds, intents))
    for at, turn in enumerate(traffic):
        if said := sentences.get((turn.intent, turn.sentence)):
            errors[:, at] = said.error(errors[:, at])
    weight = capped([turn.sentence for turn in traffic], by_caller(traffic), _REPEATS)
    return _Traffic(intents, 1 - errors[0], weight * [turn.turns for turn in traffic], errors[1:].T)


def _complaints(
    traffic: Sequence[JudgedTurn], scored: _Traffic, live: int, false_no: float
) -> list[_Outcomes]:
    """Noes that callers gave unasked, after an accept. They are no sample, but a lower bound."""
    accepted = [turn.acceptable and not turn.asked and turn.version == live for turn in traffic]
    noes = np.array([turn.right is False for turn in traffic], bool)
    foretold = np.minimum(1 - scored.chance + false_no, 1)
    every = _Outcomes(scored.intent, scored.chance, by_caller(traffic), noes, foretold)
    every = every.take(np.array(accepted, bool))
    return [every, every.take(slice(-_LATEST, None))]


def _by_sentence(
    votes: Sequence[JudgedTurn], weights: Array, false_no: float
) -> dict[tuple[str, str], SentenceVotes]:
    """For the sentences about which several callers were asked."""
    said: defaultdict[tuple[str, str], list[tuple[JudgedTurn, float]]] = defaultdict(list)
    for vote, weight in zip(votes, weights.tolist(), strict=True):
        said[vote.intent, vote.sentence].append((vote, weight))
    found = {}
    for key, pairs in said.items():
        if len({vote.caller for vote, _ in pairs}) >= _FEWEST_FOR_SENTENCE:
            total = sum(weight for _, weight in pairs)
            noes = sum(weight for vote, weight in pairs if not vote.right)
            unlabelled = sum(weight for vote, weight in pairs if not vote.labelled)
            found[key] = SentenceVotes(total, max(noes - false_no * unlabelled, 0))
    return found
