"""What goes from a user's files through the commands, and back to their spreadsheet or program."""

import csv
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import sayso
from sayso.cli import main
from sayso.formats.cells import write_workbook

QUICK = "--encoder none --language en"
IDS = [17, 0, -3, 1.5, 2**70, "18", "007", "a"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        printed = capsys.readouterr()
        assert not stop.value.code, printed.err
        return printed

    return command


def save_lines(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def calls(run, telephone):
    rows = zip(IDS, telephone.test[::7], strict=False)
    save_lines("calls.jsonl", ({"id": key, "dialogue": key, "text": r.text} for key, r in rows))


def test_ids_come_back_with_the_type_that_they_were_given(run, calls, telephone):
    telephone.model(encoder="none", every=5).save("m")
    run("convert calls.jsonl --out copy.jsonl")
    copy = lines(Path("copy.jsonl").read_text())
    assert [(row["id"], row["dialogue"]) for row in copy] == [(key, key) for key in IDS]
    for options in "--json", "--json --explain":
        assert [row["id"] for row in lines(run(f"parse m --file calls.jsonl {options}").out)] == IDS
    chosen = lines(run(f"select calls.jsonl --count 8 --json {QUICK}").out)
    assert {row["id"] for row in chosen} == set(IDS)
    assert [row.id for row in sayso.read("calls.jsonl")] == list(map(str, IDS))


def test_discover_names_its_rows_by_their_own_ids(run, telephone):
    save_lines("calls.jsonl", ({"id": n, "text": r.text} for n, r in enumerate(telephone.test)))
    groups = lines(run(f"discover calls.jsonl --json {QUICK}").out)
    assert {type(name) for group in groups for name in group["rows"]} == {int}


def test_slots_that_a_model_finds_are_rounded_and_a_users_own_are_not(run):
    towns = "Lyon", "Nice", "Metz", "Caen"
    slot = {"name": "to", "start": 10, "end": 14, "confidence": 0.123456789}
    rows = [{"text": f"trains to {town}", "slots": [slot]} for town in towns]
    save_lines("a.jsonl", [*rows, {"text": "trains to come", "slots": []}])
    run("convert a.jsonl --out b.jsonl")
    assert lines(Path("b.jsonl").read_text())[0]["slots"][0]["confidence"] == 0.123456789
    assert "from 5 labelled rows, in" in run(f"train a.jsonl --out m {QUICK}").err
    exact = sayso.load("m").parse("trains to Lyon").slots[0].confidence
    for options in "--json", "--json --explain":
        found = lines(run(f"parse m --file a.jsonl {options}").out)[0]["slots"][0]["confidence"]
        assert found == round(exact, 4) != exact


@pytest.mark.parametrize(
    ("inputs", "out", "delimiter", "encoding"),
    [
        ({"a.csv": ","}, "out.csv", ",", "utf-8-sig"),
        ({"a.csv": ";"}, "out.csv", ";", "utf-8-sig"),
        ({"a.csv": "|"}, "out.csv", ",", "utf-8-sig"),
        ({"a.tsv": "\t"}, "out.csv", "\t", "utf-16"),
        ({"a.csv": ",", "b.csv": ";", "c.tsv": "\t"}, "out.csv", ";", "utf-8-sig"),
        ({"a.csv": ";"}, "out.tsv", "\t", "utf-8-sig"),
    ],
)
def test_a_sheet_has_the_separator_of_the_users_own(run, inputs, out, delimiter, encoding):
    text = "un café; oui, merci"
    for name, separator in inputs.items():
        with Path(name).open("w", encoding="cp1252", newline="") as file:
            csv.writer(file, delimiter=separator).writerows([("id", "text"), (1, text)])
    for _ in range(2):  # it knows its own sheet again
        run(f"select {' '.join(inputs)} --count 1 --out {out} {QUICK}")
    with Path(out).open(encoding=encoding, newline="") as file:
        assert [row["text"] for row in csv.DictReader(file, delimiter=delimiter)] == [text]


def test_a_filled_workbook_supersedes_its_twins(run, calls):
    run(f"select calls.jsonl --count 5 --out todo.xlsx {QUICK}")
    book = openpyxl.load_workbook("todo.xlsx")
    for place, cells in enumerate(book.active.iter_rows(min_row=2)):
        cells[1].value = "ab"[place % 2]
    book.save("todo.xlsx")
    told = run(f"train calls.jsonl todo.xlsx --out m {QUICK}").err
    assert "from 5 labelled rows and 3 unlabelled rows" in told and "warning: todo" not in told


def test_a_workbook_holds_text_as_text_or_refuses(tmp_path):
    texts = ["=SUM(1)", "007", "https://example.org", "é\x1b[2J", "<r>a</r>", "_x0041_", "'=1"]
    write_workbook(path := tmp_path / "a.xlsx", ["text"], ([text] for text in texts))
    assert [row.text for row in sayso.read(path)] == texts
    assert {cell.data_type for cell in openpyxl.load_workbook(path).active["A"]} == {"s"}
    with pytest.raises(sayso.DataError, match=r"xlsx:2: `text` does not fit"):
        write_workbook(path, ["text"], [["a" * 40_000]])


@pytest.mark.parametrize(
    ("name", "cell", "rows", "noted"),
    [
        ("Thème", lambda n: ["facture", "panne"][n % 2], 50, True),
        ("Thème", lambda n: ["facture", "panne"][n % 2], 2, True),
        ("y", lambda n: n % 4, 50, True),
        ("N°", lambda n: n, 50, False),
        ("N°", lambda n: n, 3, False),
        ("Début", lambda n: f"0{n % 3 + 1}/03/2026 10:15", 50, False),
        ("Coût", lambda n: f"1,{n % 3}", 50, False),
        ("Durée (s)", lambda n: n % 9, 50, False),
        ("Nom du conseiller", lambda n: ["Anne", "Luc"][n % 2], 50, False),
        ("Dossier", lambda n: f"AB-{n}", 50, False),
        ("Source", lambda n: "serveur vocal", 50, False),
        ("Remarque", lambda n: "", 50, False),
    ],
)
def test_a_missing_intent_column_is_noted_if_another_looks_like_one(
    tmp_path, name, cell, rows, noted
):
    frame = pd.DataFrame({name: map(cell, range(rows)), "text": "bonjour"})
    frame.to_csv(tmp_path / "a.csv", sep=";", index=False)
    notes = sayso.read(tmp_path / "a.csv").notes
    assert [f"no intent column among {name!r}" in note for note in notes] == [True] * noted
