import io
import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import sayso
from sayso.cli import main

QUICK = "--encoder", "none", "--language", "en"


@pytest.fixture(scope="module")
def model(telephone, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "calls.sayso"
    telephone.model(encoder="none").save(path)
    return path


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, telephone):
    """Gives the exit status, the output and the errors. `rows.jsonl` holds a few labelled rows."""
    monkeypatch.chdir(tmp_path)
    sayso.write(telephone.train[:80:2], "rows.jsonl")

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return stop.value.code, *capsys.readouterr()

    return run


def start(*arguments, **environment):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "sayso", *map(str, arguments)]
    return subprocess.Popen(command, text=True, env=os.environ | environment, **pipes)


def test_train_writes_a_model_and_replaces_it(run):
    status, out, errors = run("train", "rows.jsonl", "--out", "new/m.sayso", *QUICK)
    assert (status, out) == (0, "") and "4 intents, from 40 labelled rows," in errors
    Path("one.csv").write_text("text,intent\npay my bill,pay\n")
    assert (
        "1 intent, from 1 labelled row,"
        in run("train", "one.csv", "--out", "new/m.sayso", *QUICK)[2]
    )
    assert sayso.load("new/m.sayso").intents == ("pay",)


def test_train_takes_rules_alone(run, telephone):
    status, _, errors = run(
        "train", "--rules", telephone.rules, "--classifier", "none", "--out", "m"
    )
    assert status == 0 and " rules, in " in errors
    assert "rules.txt:" in run("parse", "m", "pay my bill", "--explain")[1]


def test_train_replaces_nothing_but_a_model_or_an_empty_file(run):
    Path("notes.txt").write_text("a year of work")
    for name in "notes.txt", "rows.jsonl", ".":
        assert run("train", "rows.jsonl", "--out", name, *QUICK)[0] == 2
    assert Path("notes.txt").read_text() == "a year of work"
    Path("empty").touch()
    assert run("train", "rows.jsonl", "--out", "empty", *QUICK)[0] == 0


def test_error_budgets_reach_the_model(run):
    budgets = "--error-budget", "20%", "--error-budget", "pay_bill=0,1%"
    run("train", "rows.jsonl", "--out", "m", *budgets, *QUICK)
    options = {"error_budget": 0.2, "intent_budgets": {"pay_bill": 0.001}}
    expected = sayso.train("rows.jsonl", encoder="none", language="en", **options)
    assert sayso.load("m").version == expected.version


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("train missing.csv --out m", 1, "missing.csv: there is no such file"),
        ("train --out m", 1, "no rows to learn from"),
        ("train rows.jsonl --out m --classifier boost", 2, "Did you mean boosting?"),
        ("train rows.jsonl --out m --classifier none", 2, "Give --rules"),
        ("train rows.jsonl --out m --error-budget 0.5", 2, "with its sign"),
        ("train rows.jsonl --out m --error-budget nan%", 2, "with its sign"),
        ("train rows.jsonl --out m --markers 2", 2, "two numbers"),
        ("train rows.jsonl --out m --seed -1", 2, "seed"),
        ("parse missing.sayso hello", 1, "missing.sayso: there is no such file"),
        ("parse rows.jsonl hello", 1, "not a Sayso model"),
        ("parse MODEL", 2, "either a text or --file"),
        ("parse MODEL hello --file rows.jsonl", 2, "either a text or --file"),
        ("parse MODEL --file missing.txt", 1, "missing.txt: there is no such file"),
        ("evaluate missing.sayso rows.jsonl", 1, "missing.sayso: there is no such model"),
        ("evaluate MODEL", 2, "give the labelled rows"),
        ("evaluate MODEL rows.jsonl --seed 3", 2, "only when no model is given"),
        ("evaluate MODEL rows.jsonl --report rows.jsonl", 2, "would be lost"),
        ("evaluate rows.jsonl --folds 1", 2, "from 2 to 100"),
        ("demo --language de", 2, "Use en or fr"),
    ],
)
def test_mistakes_get_a_message_and_a_status(run, model, line, status, message):
    result = run(*(model if word == "MODEL" else word for word in line.split()))
    assert result[:2] == (status, "") and message in result[2]
    assert not Path("m").exists()


def test_parse_prints_a_line_for_people_or_json(run, model):
    line = run("parse", model, "pay my bill")[1]
    assert re.fullmatch(r"pay_bill \((accept|confirm), \d+%\)\n", line)
    assert run("parse", model, "")[1] == "reject (100%)\n"
    found = json.loads(run("parse", model, "pay my bill", "--json", "--explain")[1])
    assert list(found) == ["intent", "confidence", "decision", "ranking", "slots", "explanation"]
    assert found["ranking"][0] == {"intent": "pay_bill", "confidence": found["confidence"]}
    assert found["explanation"]["examples"][0]["intent"] == "pay_bill"


def test_parse_answers_every_row_in_order(run, model, telephone):
    texts = [row.text for row in telephone.test] * 25
    rows = "".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts))
    lines = run("parse", model, "--file", "-", "--json", stdin=rows)[1].splitlines()
    expected = enumerate(sayso.load(model).parse_many(texts).intents)
    assert [(int(row["id"]), row["intent"]) for row in map(json.loads, lines)] == list(expected)


def test_a_bad_row_spares_the_answers_before_it(run, model):
    rows = '{"text": "pay my bill"}\n' * 3 + '{"text": 4}\n{"text": "late"}\n'
    status, out, errors = run("parse", model, "--file", "-", stdin=rows)
    assert (status, out.count("\n")) == (1, 3) and "standard input:4" in errors


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("ending", "status"), [("interrupt", 130), ("reader leaves", 1)])
def test_a_live_stream_is_answered_at_once_and_ends_quietly(model, ending, status):
    with ThreadPoolExecutor(1) as reader, start("parse", model, "--file", "-") as process:
        try:
            for text, intent in ("pay my bill", "pay_bill"), ("top up", "top_up"):
                print(text, file=process.stdin, flush=True)
                assert reader.submit(process.stdout.readline).result(120).startswith(intent)
            if ending == "interrupt":
                process.send_signal(signal.SIGINT)
            else:
                process.stdout.close()
                print("pay my bill", file=process.stdin)
                process.stdin.close()
            assert (process.wait(120), process.stderr.read()) == (status, "")
        finally:
            process.kill()


def test_a_failed_download_names_the_way_out(run, tmp_path):
    empty = dict.fromkeys(("SAYSO_CACHE", "HF_HOME", "HF_HUB_CACHE"), str(tmp_path / "empty"))
    process = start(
        "train", "rows.jsonl", "--out", "m", "--language", "en", HF_HUB_OFFLINE="1", **empty
    )
    errors = process.communicate()[1]
    assert process.returncode == 1 and "--encoder none" in errors and "Traceback" not in errors
    assert not Path("m").exists()


def test_evaluate_scores_a_model_or_cross_validates(run, model, telephone):
    test = telephone.folder / "test.jsonl"
    status, out, _ = run("evaluate", model, test, "--json", "--report", "report.html")
    parses = sayso.load(model).parse_many(telephone.test)
    right = [p.ranking[0].intent == r.intent for p, r in zip(parses, telephone.test, strict=True)]
    assert status == 0 and json.loads(out)["accuracy"] == pytest.approx(sum(right) / 2, abs=0.01)
    assert "Top confusions" in Path("report.html").read_text("utf-8")
    assert "Cross-validated in 2 folds" in run("evaluate", "rows.jsonl", "--folds", 2, *QUICK)[1]


def test_the_demo_leaves_a_model_and_a_report(run):
    status, out, _ = run("demo", "--language", "fr", "--encoder", "none", "--no-serve")
    assert status == 0 and "pay_bill (" in out and Path("sayso-demo/report.html").exists()
    assert sayso.load("sayso-demo/router.sayso").language == "fr"


@pytest.mark.parametrize("command", ["", "train", "parse", "evaluate", "demo"])
def test_help_shows_no_value_beside_a_flag(run, command):
    status, out, _ = run(*command.split(), "--help")
    assert status == 0 and "Usage" in out and "bool" not in out and "[[" not in out


def test_parse_takes_a_time_for_rows_that_have_none(run):
    rows = [{"text": text, "intent": text} for text in ("book", "cancel")]
    values = [sayso.Concept("day", type="date")]
    sayso.train(rows, language="en", encoder="none", values=values).save("days.sayso")
    turns = '{"text": "tomorrow"}\n{"text": "tomorrow", "time": "2020-01-01"}\n'
    _, out, _ = run("parse", "days.sayso", "--file", "-", "--time", "2025-03-22", stdin=turns)
    assert re.findall(r'day="(.*?)"', out) == ["2025-03-23", "2020-01-02"]
    status, _, errors = run("parse", "days.sayso", "tomorrow", "--time", "soon")
    assert status and "--time" in errors and "ISO 8601" in errors
