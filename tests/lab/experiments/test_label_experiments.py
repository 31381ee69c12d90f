from collections import Counter
from datetime import datetime, timedelta

import pytest

import sayso
from sayso.lab.experiments import run
from sayso.lab.experiments.drift import with_drift
from sayso.lab.experiments.study import Study
from sayso.model import pipeline_of, with_parts

QUICK = {"encoder": "none", "language": "en", "runs": 1}


def by(results, *columns):
    return {tuple(row.get(column) for column in columns): row for row in results.rows}


def test_the_gain_is_against_the_same_labels_alone(calls, tmp_path):
    results = run("semi-supervised", calls, out=tmp_path, sizes="60", **QUICK)
    rows = by(results, "method", "labels")
    for method in "default", "self-training", "co-training":
        gain = rows["supervised", 60]["error"] - rows[method, 60]["error"]
        assert rows[method, 60]["gain"] == pytest.approx(gain, abs=1e-3)
    assert rows["co-training", 60]["stop"] and ("all labels", None) in rows
    assert [path.stem for path in results.plots] == ["gain", "intent-error", "ier"]


def test_all_strategies_meet_once_every_row_is_labelled(calls, examples, tmp_path):
    test = examples / "telephone/en/test.jsonl"
    own = {"sizes": [30, len(calls)], "strategies": "margin,default+supervised"}
    results = run("active-learning", calls, test=test, out=tmp_path, **own, **QUICK)
    rows = by(results, "method", "labels")
    for method in "random", "margin", "default+supervised":
        error = rows[method, len(calls)]["error"]
        assert error == pytest.approx(rows["all labels", None]["error"], abs=1.5)
        assert error < rows[method, 30]["error"]
    assert 0 <= rows["margin", len(calls)]["saved"] < 100 * (1 - 30 / len(calls))


def test_the_newest_rows_win_when_the_traffic_has_changed(tmp_path):
    eras = ["fax", "fax", "modem", "fibre", "fibre"]
    rows = [
        {
            "text": f"about my {intent} {day}",
            "intent": intent,
            "time": datetime(2025, 1, 1) + timedelta(days=day),
        }
        for day in range(50)
        for intent in ("bill", eras[day // 10])
    ]
    results = run("recency", rows, out=tmp_path, sizes=[16], **QUICK)
    errors = by(results, "method")
    assert (errors["newest",]["error"], errors["oldest",]["error"]) == (0, 50)
    assert errors["all labels",]["scored_on"] == 20
    dated = [row for row in results.rows if row["method"] == "as dated"]
    assert dated[0]["same_intent"] > dated[-1]["same_intent"]
    assert dated[0]["similarity"] > dated[-1]["similarity"]


def test_simulated_drift_shifts_priors_and_brings_new_intents():
    rows = [
        {"text": f"{intent} {n}", "intent": intent} for intent in "abcdefghij" for n in range(80)
    ]
    study = with_drift(Study.of(rows, rows, 1, {"language": "en"}))
    ordered = sorted(study.corpus, key=lambda row: row.time)
    spring = {row.intent for row in ordered if row.time < datetime(2025, 4, 15)}
    assert (len(ordered), len(spring)) == (800, 8)
    assert min(row.time for row in study.test) >= ordered[-1].time
    early, late, test = (
        Counter(row.intent for row in part) for part in (ordered[:200], ordered[-200:], study.test)
    )
    assert sum(late[i] * test[i] for i in test) > 1.5 * sum(early[i] * test[i] for i in test)


def test_reading_every_row_finds_every_rule_that_fires(calls, examples, tmp_path):
    folder = examples / "telephone/en"
    rules, test = folder / "rules.txt", folder / "test.jsonl"
    own = {"sizes": [10, len(calls)], "rules": rules}
    rows = by(run("rule-writing", calls, test=test, out=tmp_path, **own, **QUICK), "method", "read")
    model = sayso.train(rules=rules, classifier="none", language="en")
    fired = {pipeline_of(model).rules.read_row(row).rule for row in calls} - {None}
    kept = with_parts(model, rules=pipeline_of(model).rules.keeping(rule.index for rule in fired))
    for method in "default", "committee", "random":
        few, every = rows[method, 10], rows[method, len(calls)]
        assert few["rules"] <= 10 < every["rules"] == len(fired)
        assert every["ier"] == pytest.approx(sayso.evaluate(kept, test).ier.value, abs=1e-3)
        assert few["ier"] > every["ier"]


@pytest.mark.parametrize(
    ("name", "own", "message"),
    [
        ("recency", {}, "--drift simulated"),
        ("recency", {"drift": "fake"}, "no drift named"),
        ("rule-writing", {}, "Give --rules"),
        ("active-learning", {"strategies": "margin+magic"}, "no method named"),
        ("active-learning", {"sizes": "5000"}, "goes up to 5,000"),
        ("semi-supervised", {"sizes": "0"}, "above 0"),
    ],
)
def test_what_cannot_be_run_is_refused(calls, tmp_path, name, own, message):
    with pytest.raises(sayso.SaysoError, match=message):
        run(name, calls, out=tmp_path, **own, **QUICK)
