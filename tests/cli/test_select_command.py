import csv
import json
from importlib.resources import files
from pathlib import Path

import pytest

import sayso
from sayso.cli import main

QUICK = "--encoder none --language en"
CALLS = sayso.read(files("sayso") / "examples/telephone/en/train.jsonl")[::5]
ODD = {
    "id": "odd",
    "text": "=SUM(1) [bold]café\x1b[2J",
    "nbest": [{"text": "some café", "score": 0.5}],
    "state": "welcome",
    "time": "2030-01-01T00:00:00",
    "caller": {"line": 3},
}


@pytest.fixture
def sayso_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = [
        {"id": str(place), "text": row.text} | ({"intent": row.intent} if place % 2 else {})
        for place, row in enumerate(CALLS)
    ]
    Path("calls.jsonl").write_text("".join(json.dumps(row) + "\n" for row in [*rows, ODD]))

    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(f"{line} {QUICK}".split())
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("strategy", ["default", "margin"])
def test_json_keeps_the_row_and_puts_the_guess_aside(sayso_run, strategy):
    status, out, err = sayso_run(f"select calls.jsonl --count 500 --json --strategy {strategy}")
    rows = {row["id"]: row for row in map(json.loads, out.splitlines())}
    assert (status, len(out.splitlines()), len(rows)) == (0, 56, 56)
    assert "only 56" in err
    assert not any("intent" in row for row in rows.values())
    guess = rows["odd"].pop("predicted")
    assert rows["odd"] == ODD
    assert guess["method"] == strategy
    assert guess["ranking"][0] == {"intent": guess["intent"], "confidence": guess["confidence"]}


def test_no_labels_means_no_guess_rather_than_a_reject(sayso_run):
    Path("raw.txt").write_text("pay my bill\nmy line is dead\n")
    _, out, _ = sayso_run("select raw.txt --count 1 --json")
    assert "intent" not in json.loads(out)["predicted"]


@pytest.mark.parametrize("strategy", ["default", "oldest"])
def test_a_filled_sheet_goes_back_beside_the_original_and_is_never_overwritten(sayso_run, strategy):
    command = "select calls.jsonl --count 3 --strategy newest --out todo.csv"
    assert sayso_run(command)[:2] == sayso_run(command)[:2] == (0, "")
    with Path("todo.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *lines = csv.reader(file)
    assert header[:3] == ["text", "intent", "suggestions"]
    assert [line[1] for line in lines] == [""] * 3
    assert lines[0][0].startswith("'=") and "%" in lines[0][2]
    lines[0][1] = "order_coffee"
    with Path("todo.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows([header, *lines])
    filled = sayso.read("todo.csv")[0]
    assert filled.observed() == sayso.read("calls.jsonl")[-1].observed()

    before = Path("todo.csv").read_bytes()
    status, _, err = sayso_run(command)
    assert (status, "has been changed" in err, Path("todo.csv").read_bytes()) == (2, True, before)
    assert sayso_run("train calls.jsonl todo.csv --out model")[0] == 0
    assert "order_coffee" in sayso.load("model").intents
    _, out, _ = sayso_run(f"select calls.jsonl todo.csv --count 53 --json --strategy {strategy}")
    assert "odd" not in [json.loads(line)["id"] for line in out.splitlines()]


@pytest.mark.parametrize("name", ["calls.jsonl", "notes.csv", "todo.ods"])
def test_other_files_are_left_alone(sayso_run, name):
    Path("notes.csv").write_text("text,mine\nhello,greeting\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert sayso_run(f"select calls.jsonl --count 3 --out {name}")[0] == 2
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_table_shows_callers_words_as_text(sayso_run):
    _, out, _ = sayso_run("select calls.jsonl --count 1 --strategy newest")
    assert "[bold]café" in out and "\x1b" not in out


def test_train_takes_a_method(sayso_run):
    status, _, err = sayso_run("train calls.jsonl --out model --method self-training")
    assert (status, "stopped as" in err) == (0, True)
    status, _, err = sayso_run("train calls.jsonl --out model --method cotraining")
    assert (status, "Did you mean co-training" in err) == (2, True)


def test_discover_prints_groups(sayso_run):
    things = ["lawn", "garden", "grass", "verge", "field", "meadow", "yard", "park"]
    Path("new.txt").write_text("".join(f"somebody should mow the {it}\n" for it in things))
    _, out, _ = sayso_run("discover calls.jsonl new.txt --json")
    (group,) = (g for g in map(json.loads, out.splitlines()) if "mow" in g["examples"][0])
    assert group["size"] == len(group["rows"]) == 8
    assert group["examples"][0] in sayso_run("discover calls.jsonl new.txt")[1]
