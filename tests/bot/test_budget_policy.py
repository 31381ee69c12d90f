"""The budget's statistics, on simulated callers whose true error is known."""

import random

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression

from sayso.bot.budget import curve
from sayso.bot.budget.judged_turns import JudgedTurn
from sayso.bot.budget.policy import Policy, log_odds
from sayso.bot.budget.status import measured_error
from sayso.bot.budget.thresholds import fit_policy

BUDGET = 0.03


def line(truth, turns, seed=0, false_no=0.0, audits=0.0, budgets=None):
    """`truth(odds, intent, at)` is the chance of being right. Gives each turn, and that chance."""
    rng, votes, traffic, chances = random.Random(seed), [], [], []
    policy, fitted = Policy(), 0
    for at in range(turns):
        if len(votes) >= max(fitted + 5, 1.1 * fitted) or at % 200 == 0:
            policy = fit_policy(votes, traffic[-1000:], 1, BUDGET, budgets or {})
            fitted = len(votes)
        odds, intent = min(rng.gauss(3.5, 2), 8), rng.choice("abc")
        chances.append(truth(odds, intent, at))
        verdict = policy.judge(intent, str(at), expit(odds), 0, True)
        asked, right = rng.random() < verdict.probability, rng.random() < chances[-1]
        said = (right and rng.random() >= false_no) if asked else None
        accepts = verdict.decision == "accept"
        traffic.append(
            JudgedTurn(1, intent, odds, str(at), at, accepts, verdict.probability, asked, said)
        )
        if rng.random() < audits:
            mistaken = not said if asked and right else None
            traffic[-1] = traffic[-1]._replace(right=right, labelled=True, mistaken=mistaken)
        votes += traffic[-1:] if asked or traffic[-1].labelled else []
    return list(zip(traffic, chances, strict=True))


def outcome(turns):
    """The true error of accepted turns, and the share that was accepted."""
    errors = [1 - chance for turn, chance in turns if not turn.asked]
    return (np.mean(errors) if errors else 0), len(errors) / len(turns)


@pytest.mark.parametrize(("shift", "least"), [(-1.5, 0.15), (0, 0.55), (1.5, 0.8)])
def test_the_budget_is_kept_and_used_however_the_model_misjudges_itself(shift, least):
    runs = [line(lambda odds, *_: expit(odds + shift), 2000, seed) for seed in range(3)]
    error, accepted = outcome([turn for run in runs for turn in run])
    assert error <= BUDGET and accepted >= least


def test_it_stops_accepting_when_the_traffic_changes():
    turns = line(lambda odds, _, at: expit(odds) * (1 if at < 1500 else 0.7), 3500)
    assert outcome(turns[1000:1500])[1] > 0.5
    assert outcome(turns[2200:])[1] < 0.05


def test_confident_errors_that_the_curve_cannot_follow_are_not_accepted():
    turns = line(lambda odds, *_: 0.75 if odds > 5 else expit(2 * odds), 3000)
    assert outcome(turns[500:])[1] < 0.05


def test_audit_labels_show_that_callers_refuse_by_mistake():
    turns = line(lambda odds, *_: expit(2 * odds - 1), 5000, false_no=0.1, audits=0.05)
    error, accepted = outcome(turns[-1000:])
    assert error <= BUDGET and accepted > 0.5


def test_an_intent_keeps_its_own_budget():
    runs = [
        line(lambda odds, *_: expit(odds), 4000, seed, budgets={"a": 0.008}) for seed in range(8)
    ]
    turns = [turn for run in runs for turn in run]
    strict, usual = (
        outcome([t for t in turns if (t[0].intent == "a") == a]) for a in (True, False)
    )
    assert strict[0] <= 0.008 < usual[0] <= BUDGET and strict[1] > 0.1


def yeses(count, sentence=None, caller=None):
    return [
        JudgedTurn(1, "a", 4.0, sentence or str(at), caller or at, asked=True, right=True)
        for at in range(count)
    ]


def decision(votes, sentence="new", traffic=None):
    policy = fit_policy(votes, traffic or votes, 1, BUDGET, {})
    return policy.judge("a", sentence, expit(4.0), 0, True).decision


def test_only_many_callers_and_sentences_earn_accepts():
    assert decision(yeses(60)) == "accept"
    assert decision(yeses(5)) == "confirm"
    assert decision(yeses(500, caller="one")) == "confirm"
    assert decision(yeses(500, sentence="same")) == "confirm"
    assert decision(yeses(500, sentence="same"), "same") == "accept"
    assert decision(yeses(500, "same", "one"), "same") == "confirm"


def test_a_sentence_that_callers_refuse_is_no_longer_accepted():
    votes = yeses(300) + [vote._replace(right=False) for vote in yeses(303, "trap")[300:]]
    assert (decision(votes), decision(votes, "trap")) == ("accept", "confirm")


def test_complaints_about_accepted_turns_count_once_they_exceed_the_budget():
    def accepted(every):
        turns = [turn._replace(acceptable=True, asked=False, right=None) for turn in yeses(300)]
        return [t._replace(right=False) if t.caller % every == 0 else t for t in turns]

    assert decision(yeses(100), traffic=accepted(every=70)) == "accept"
    assert decision(yeses(100), traffic=accepted(every=8)) == "confirm"


def test_with_many_labels_the_curve_is_a_logistic_regression(monkeypatch):
    monkeypatch.setattr(curve, "_DRIFT", (0.01, 0.01))
    rng, count = np.random.default_rng(0), 5000
    odds = rng.normal(2, 2, count)
    right, ones = rng.random(count) < expit(0.7 * odds - 1), np.ones(count)
    found = curve.fit(
        curve.VoteArrays(odds, -ones.astype(int), ones, right, ones > 0, ones), 0, 1, 0
    )
    reference = LogisticRegression(alpha=1e-6).fit(odds[:, None], right)
    probes = np.array([0.0, 2.0, 5.0])
    ours = curve.corrected(found.mode, probes, np.full(3, -1))
    np.testing.assert_allclose(ours, reference.decision_function(probes[:, None]), atol=0.02)


def test_with_no_answers_the_confidence_is_the_models():
    assert Policy().chance("a", "", 0.9) == pytest.approx(0.9) and log_odds(1) < 10


def test_the_measured_error_weighs_each_turn_by_its_chance():
    def drawn(count, wrong, probability):
        turns = [turn._replace(acceptable=True, probability=probability) for turn in yeses(count)]
        return [t._replace(right=t.caller >= wrong, caller=(t.caller, probability)) for t in turns]

    found, reference = measured_error(drawn(200, 6, 0.1)), binomtest(6, 200)
    assert (found.value, found.checked) == (pytest.approx(0.03), 200)
    assert (found.low, found.high) == pytest.approx(reference.proportion_ci(method="wilson"), 1e-3)
    # 100 accepted turns with 10 wrong, and 900 with none.
    assert measured_error(drawn(100, 10, 0.5) + drawn(100, 0, 0.1)).value == pytest.approx(0.01)
