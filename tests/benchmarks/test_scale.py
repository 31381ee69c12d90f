import subprocess
import sys
from pathlib import Path

import sayso

ROOT = Path(__file__).parents[2]


def test_each_case_gets_a_row_of_measurements(telephone, tmp_path):
    sayso.write(telephone.train, tmp_path / "train.jsonl.gz")
    options = ["--shapes", "20x3", "--encode-up-to", "0", "--cases", "rules check", "parse_many()"]
    command = [sys.executable, "-m", "benchmarks", "scale", tmp_path, *options]
    table = subprocess.check_output(command, text=True, cwd=ROOT)
    rows = [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]
    assert [row[:3] for row in rows] == [
        ["20 turns, 3 intents", case, "no"] for case in ("rules check", "parse_many()")
    ]
    assert all(20 < int(row[5]) < 1000 for row in rows)
