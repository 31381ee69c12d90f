import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import sayso
from sayso.cli.rules import app

EXAMPLES = Path(sayso.__file__).parent / "examples"
ROOT = Path(__file__).parents[2]


def run(*arguments):
    return CliRunner().invoke(app, ["check", *map(str, arguments)], catch_exceptions=False)


def test_errors_are_listed_and_fail_the_command(tmp_path):
    path = tmp_path / "rules.txt"
    path.write_text("concept pay = pay\nif pays -> a\nif pay and bill -> b\nphrase p = unused")
    result = run(path)
    assert result.exit_code == 1
    assert [line.split(": ")[0] for line in result.stdout.splitlines()] == [
        "rules.txt:2:4",
        "rules.txt:3:12",
        "rules.txt:4:12",
    ]
    first = json.loads(run(path, "--json").stdout)["findings"][0]
    assert (first["line"], first["column"], first["kind"]) == (2, 4, "undefined")


def test_data_adds_coverage_precision_and_uncovered_rows(tmp_path):
    (tmp_path / "rules.txt").write_text("concept pay = pay\nif pay -> pay_bill\nif pay -> pay_bill")
    (tmp_path / "calls.csv").write_text(
        "text,intent\npay it,pay_bill\ncannot pay,delay\nmy balance,balance\nmy balance,balance\n"
    )
    result = run(tmp_path / "rules.txt", tmp_path / "calls.csv", "--language", "en")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert lines[0].startswith("rules.txt:3:1: warning: this rule never fires")
    assert "2 50.0% 50.0% rules.txt:2: if pay -> pay_bill" in lines
    assert lines[-1] == "2 'my balance'"


@pytest.mark.parametrize("name", ["telephone/en", "telephone/fr", "trains"])
def test_shipped_rules_are_clean_and_fit_their_training_rows(name):
    folder = EXAMPLES / name
    values = ["--values", folder / "values.yml"] if name == "trains" else []
    report = json.loads(run(folder / "rules.txt", folder / "train.jsonl", *values, "--json").stdout)
    assert report["findings"] == []
    assert report["coverage"] > 0.7
    assert report["precision"] > 0.9


def test_restaurant_rules_are_clean():
    assert run(ROOT / "examples/restaurant/rules").stdout == "No errors or warnings.\n"


def test_the_rules_in_the_manual_are_valid_together(tmp_path):
    blocks = (ROOT / "docs/rules.md").read_text(encoding="utf-8").split("```rules\n")[1:]
    path = tmp_path / "rules.txt"
    path.write_text("".join(block.split("```")[0] for block in blocks), encoding="utf-8")
    assert len(blocks) > 3
    assert run(path).stdout == "No errors or warnings.\n"
