from dataclasses import replace

import pytest

import sayso
from sayso.cli import main
from sayso.lab.experiments import EXPERIMENTS, run
from sayso.model import pipeline_of

QUICK = {"encoder": "none", "language": "fr"}


def test_markers_measures_what_train_and_evaluate_do(trains, trains_test, tmp_path):
    own = {"orders": "0,0 2,1", "share": 1}
    results = run("markers", trains, test=trains_test, out=tmp_path, runs=1, **own, **QUICK)
    rows = {row.get("markers", row["method"]): row for row in results.rows}
    assert list(rows) == ["0,0", "2,1", "manual", "CRF"]
    assert rows["0,0"]["states"] < rows["manual"]["states"] < rows["2,1"]["states"]
    model = sayso.train(trains, tagger="hmm", markers=(2, 1), **QUICK)
    assert rows["2,1"]["states"] == pipeline_of(model).filler.state_count
    error = sayso.evaluate(model, trains_test).concept_error_rate.value
    assert rows["2,1"]["concept_error_rate"] == pytest.approx(error, abs=1e-3)
    assert f"2,1: {error:.1f}% concept error" in results.findings[0]
    assert [path.name for path in results.plots] == ["concept-error.png", "states.png"]


def test_markers_needs_no_manual_markers_and_no_intents(trains, tmp_path):
    rows = [replace(row, markers=(), intent=sayso.UNKNOWN) for row in trains[:20]]
    results = run("markers", rows, out=tmp_path, runs=1, orders=[(1, 0)], **QUICK)
    assert [row.get("markers") for row in results.rows] == ["1,0", None]


def test_the_learning_curve_has_intents_and_slots(trains, trains_test, examples, tmp_path):
    options = QUICK | {"tagger": "hmm", "values": examples / "trains/values.yml"}
    results = run("learning-curve", trains, test=trains_test, out=tmp_path, runs=1, **options)
    rows = {(row["method"], row["labels"]): row for row in results.rows}
    assert {size for _, size in rows} == {18, 37, 75}
    assert rows["intent model", 75]["error"] < rows["intent model", 18]["error"]
    for method, classes in ("with", True), ("without", False):
        model = sayso.train(trains, lexical_classes=classes, **options)
        error = sayso.evaluate(model, trains_test).concept_error_rate.value
        row = rows[f"{method} lexical classes", 75]
        assert row["concept_error_rate"] == pytest.approx(error, abs=1e-3)
    assert len(results.plots) == 3


@pytest.mark.parametrize(
    ("plain", "finding"),
    [
        (20, "about 150 labels do as well as 200 do without"),
        (40, "at most 100 labels do as well"),
        (10, "save no labels at 200"),
        (5, "save no labels at 200"),
    ],
)
def test_labels_saved_by_lexical_classes(plain, finding):
    points = [("with", 100, 30), ("with", 200, 10), ("without", 100, 50), ("without", 200, plain)]
    rows = [
        {"method": f"{method} lexical classes", "labels": labels, "concept_error_rate": error}
        for method, labels, error in points
    ]
    first, _, last = EXPERIMENTS["learning-curve"]().findings(rows)
    assert first.endswith("is 30.0% with 100 labels and 10.0% with 200.")
    assert finding in last


@pytest.fixture
def command(calls, tmp_path, capsys):
    def command(name, *options):
        sayso.write(calls, data := tmp_path / "calls.jsonl")
        with pytest.raises(SystemExit) as end:
            main(["experiment", name, str(data), "--out", str(tmp_path / "out"), *options])
        return end.value.code, "".join(capsys.readouterr())

    return command


def test_the_command_on_rows_without_slots(command, tmp_path):
    status, text = command("learning-curve", "--encoder", "none", "--runs", "1", "--sizes", "1,80")
    assert status == 0
    assert "Intent error is" in text and "lexical" not in text
    names = {path.name for path in (tmp_path / "out").iterdir()}
    assert names == {"results.csv", "intent-error.png", "ier.png", "report.html"}


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["marker"], 2, "Did you mean markers?"),
        (["markers"], 1, "markers concern slots"),
        (["markers", "--orders", "9,9"], 2, "from 0 to 5"),
        (["markers", "--orders", "1"], 2, "pairs of numbers"),
        (["markers", "--share", "90"], 2, "up to 1"),
        (["markers", "--tagger", "hmm"], 2, "No such option"),
        (["learning-curve", "--sizes", "5000"], 2, "only 88 labelled rows"),
        (["learning-curve", "--sizes", "0"], 2, "above 0"),
        (["learning-curve", "--sizes", "few"], 2, "like 50,100,400"),
    ],
)
def test_the_command_refuses(command, arguments, status, message):
    code, text = command(*arguments)
    assert code == status
    assert message in text


def test_help_lists_the_experiments(capsys):
    with pytest.raises(SystemExit):
        main(["experiment", "--help"])
    assert set(EXPERIMENTS) <= set(capsys.readouterr().out.split())
