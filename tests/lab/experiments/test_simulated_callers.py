from collections import Counter

import pytest

import sayso
from sayso import DataError, OptionError, Utterance
from sayso.lab.experiments import run
from sayso.lab.experiments.callers import SimulatedCallers, start_and_stream, with_label

QUICK = {"encoder": "none", "language": "en", "runs": 1}


def test_callers_err_and_keep_silent_as_often_as_asked_and_leak_no_label():
    callers = SimulatedCallers(wrong=0.13, answered=0.5)
    rows = [callers.ask(Utterance("x", "pay", (), transcript="pay"), "pay") for _ in range(4000)]
    answers = [answer.answer for row in rows for answer in row.feedback]
    assert len(answers) / len(rows) == pytest.approx(0.5, abs=0.03)
    assert answers.count("no") / len(answers) == pytest.approx(0.13, abs=0.03)
    assert not any(row.labelled or row.transcript or row.slots is not None for row in rows)


def test_the_start_has_so_many_rows_per_intent_and_no_reject(calls):
    start, stream = start_and_stream(calls, 2, 0)
    assert Counter(row.intent for row in start) == {row.intent: 2 for row in calls if row.intent}
    assert Counter(start + stream) == Counter(map(with_label, calls))
    assert start != start_and_stream(calls, 2, 1)[0]


def test_feedback(calls, examples, tmp_path):
    test = sayso.read(examples / "telephone/en/test.jsonl")
    results = run("feedback", calls, test=test, out=tmp_path, rounds=2, turns=60, **QUICK)
    rows = {(row["method"], row["turns"]): row for row in results.rows}
    assert len(rows) == 6 * 3
    assert len(results.plots) == 3
    assert all("simulated" in finding for finding in results.findings)
    start, stream = start_and_stream(calls, 2, 0)
    options = {"encoder": "none", "language": "en"}
    measured = sayso.evaluate(sayso.train(start + stream[:60], **options), test)
    last = rows["default, true labels", 60]
    assert last["error"] == pytest.approx(100 - measured.accuracy.value, abs=1e-3)
    assert last["ier"] == pytest.approx(measured.ier.value, abs=1e-3)
    # The first round is served by the first model, before any answer.
    first = sayso.evaluate(sayso.train(start, **options), stream[:30])
    assert rows["default", 30]["misunderstood"] == pytest.approx(100 - first.accuracy.value, 1e-3)


def test_silent_callers_teach_the_oracle_nothing(calls, tmp_path):
    results = run("feedback", calls, out=tmp_path, rounds=2, methods="B", answered="0", **QUICK)
    assert len({row["error"] for row in results.rows}) == 1


def test_perceptrons(examples, tmp_path):
    data = examples / "telephone/en/train.jsonl"
    results = run("perceptrons", data, out=tmp_path, runs=2, classes=3, sizes="1,60", language="en")
    errors = {(row["method"], row["turns"], row["seed"]): row["error"] for row in results.rows}
    assert len(errors) == 6 * 2 * 2
    assert errors["true labels", 60, 0] < errors["Lazy II", 60, 0]
    assert errors["true labels", 60, 0] < errors["true labels", 1, 0]
    mean = (errors["Banditron", 60, 0] + errors["Banditron", 60, 1]) / 2
    assert f"Banditron {mean:.1f}%" in results.findings[-1]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("feedback", {"wrong": "13"}, "0.13 means 13%"),
        ("feedback", {"methods": "defualt"}, "Did you mean default"),
        ("feedback", {"rounds": 0}, "--rounds"),
        ("perceptrons", {"sizes": "5000"}, "only"),
        ("perceptrons", {"classes": 1}, "two or more"),
        ("perceptrons", {"exploration": "2"}, "up to 1"),
    ],
)
def test_bad_settings(name, options, cause, calls, tmp_path):
    with pytest.raises((DataError, OptionError), match=cause):
        run(name, calls, out=tmp_path, language="en", **options)


def test_read_backs(examples, tmp_path):
    rows = sayso.read(examples / "trains/train.jsonl")
    options = QUICK | {"language": "fr", "shots": 2, "rounds": 1, "wrong": 0.1}
    results = run("read-backs", rows[::3], test=rows[1::3], out=tmp_path, **options)
    first, last, labels = results.rows
    assert (first["turns"], last["turns"]) == (0, 138)
    assert first["slot_f1"] < last["slot_f1"] < labels["slot_f1"]
    assert "of the gap" in results.findings[-1] and len(results.plots) == 2


def test_read_backs_need_slots(calls, tmp_path):
    with pytest.raises(DataError, match="intents and slots"):
        run("read-backs", calls, out=tmp_path, **QUICK)
