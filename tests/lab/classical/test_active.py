from dataclasses import replace
from datetime import datetime
from importlib.resources import files

import numpy as np
import pytest

import sayso
from sayso.lab.classical.active import STRATEGIES, ActiveLearner
from sayso.lab.classical.guessing import Stop
from sayso.lab.classical.strategies import Leaders, by_committee, by_margin, by_time

QUICK = {"encoder": "none", "language": "en"}
EXAMPLE = files("sayso") / "examples/telephone/en"
CALLS = sayso.read(EXAMPLE / "train.jsonl")[::2]
MIXED = [row if place % 3 == 0 else row.observed() for place, row in enumerate(CALLS)]


def test_the_committee_puts_disagreement_first_and_then_low_confidence():
    one = np.array([[0.6, 0.4], [0.9, 0.1], [0.6, 0.4], [0.9, 0.1]])
    other = np.array([[0.6, 0.4], [0.1, 0.9], [0.4, 0.6], [0.9, 0.1]])
    assert by_committee(Leaders.of(one), Leaders.of(other)).tolist() == [2, 1, 0, 3]


def test_the_margin_is_between_the_first_two():
    chances = np.array([[0.4, 0.3, 0.3], [0.02, 0.5, 0.48]])
    assert by_margin(Leaders.of(chances)).tolist() == [1, 0]


def test_time_order_reads_zones_and_puts_undated_rows_last():
    times = ["2025-01-01T10:00", None, "2025-01-01T11:00+02:00", "2025-01-01T10:00"]
    rows = [sayso.Utterance("x", time=time and datetime.fromisoformat(time)) for time in times]
    assert by_time(rows, newest_first=False).tolist() == [2, 0, 3, 1]
    assert by_time(rows, newest_first=True).tolist() == [3, 0, 2, 1]


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("rows", [MIXED, [row.observed() for row in CALLS]], ids=["some", "none"])
def test_every_strategy_gives_distinct_unlabelled_rows_again_and_again(strategy, rows):
    choices = sayso.select(rows, 12, strategy, **QUICK)
    assert len({choice.place for choice in choices}) == 12
    assert all(choice.row == rows[choice.place] and not choice.row.labelled for choice in choices)
    assert all(bool(choice.suggestions) == (rows is MIXED) for choice in choices)
    assert sayso.select(rows, 12, strategy, **QUICK) == choices


@pytest.mark.parametrize("strategy", ["committee", "margin"])
def test_uncertainty_finds_more_mistakes_than_chance(strategy):
    def mistakes(name):
        """Of fifty rows, on average over seeds, as one random draw varies by several."""
        runs = [sayso.select(MIXED, 50, name, seed=seed, **QUICK) for seed in range(6)]
        chosen = [(c.suggestions[0].intent, CALLS[c.place].intent) for run in runs for c in run]
        return sum(guess != (truth or "<reject>") for guess, truth in chosen) / len(runs)

    assert mistakes(strategy) > mistakes("random") + 5


def test_rules_stand_in_for_labels():
    rows = [row.observed() for row in CALLS]
    choices = sayso.select(rows, 3, "margin", rules=EXAMPLE / "rules.txt", **QUICK)
    assert all(choice.suggestions and not choice.row.labelled for choice in choices)


@pytest.mark.parametrize(
    ("strategy", "method", "kind"),
    [
        ("margin", "self-training", "default"),
        ("committee", "co-training", "logistic"),
        ("random", "supervised", "logistic"),
        ("default", "default", "default"),
    ],
)
def test_the_loop_labels_only_what_the_oracle_said(strategy, method, kind):
    loop = ActiveLearner(MIXED, strategy, method, classifier=kind, parts=2, precision=0.8, **QUICK)
    assert loop.run(lambda choice: CALLS[choice.place].intent, [10, 20]) == Stop.BUDGET_SPENT
    labelled = [place for place, row in enumerate(loop.rows) if row.labelled]
    assert len(labelled) == len(MIXED[::3]) + 30
    assert all(loop.rows[place].intent == CALLS[place].intent for place in labelled)
    assert sayso.evaluate(loop.model(), EXAMPLE / "test.jsonl").accuracy.value > 35  # of 25 intents
    assert (loop.guessing_stop is not None) == method.endswith("training")


def test_the_loop_says_why_it_stopped():
    loop = ActiveLearner([replace(row, intent=sayso.UNKNOWN) for row in CALLS[:6]], **QUICK)
    assert loop.run(lambda choice: sayso.UNKNOWN, [2]) == Stop.ORACLE_QUIT
    assert loop.run(lambda choice: None, [4, 4]) == Stop.NO_POOL
    assert [row.intent for row in loop.rows] == [None] * 6


@pytest.mark.parametrize(("count", "strategy"), [(0, "margin"), (1.5, "default"), (3, "margins")])
def test_bad_options_are_refused(count, strategy):
    with pytest.raises(sayso.OptionError):
        sayso.select(MIXED, count, strategy, **QUICK)
