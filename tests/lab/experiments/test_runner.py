import csv
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import partial

import pytest
from threadpoolctl import threadpool_info

import sayso
from sayso.lab.experiments import EXPERIMENTS, run
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.experiment import Experiment, setting
from sayso.progress import listening
from sayso.threads import cores

METHOD = "=<script>$a$"


def count(seed, stop):
    if seed == stop:
        raise KeyboardInterrupt
    threads = max(cores(), *(pool["num_threads"] for pool in threadpool_info()))
    for step in 1, 2:
        yield {"method": METHOD, "seed": seed, "step": step, "sum": seed + step, "threads": threads}


@dataclass(frozen=True)
class Counting(Experiment):
    """Adds up."""

    title = "Counting"
    stop: int = setting(-1, int, "2", "The seed to be interrupted at.")

    def jobs(self, study):
        return [partial(count, seed, self.stop) for seed in study.seeds]

    def charts(self):
        return [Chart(y, y, "step", "Step", y, y) for y in ("sum", "absent")]

    def findings(self, rows):
        yield f"{rows[0]['method']} gave {len(rows)} rows."


@pytest.fixture
def counting(monkeypatch, calls, tmp_path):
    monkeypatch.setitem(EXPERIMENTS, "counting", Counting)
    return partial(run, "counting", data=calls, out=tmp_path, encoder="none", language="en")


def table(folder):
    with (folder / "results.csv").open() as file:
        return list(csv.DictReader(file))


def test_a_run_writes_rows_plots_and_a_page_that_stands_alone(counting, tmp_path):
    steps = []
    with listening(lambda *step: steps.append(step)):
        results = counting(runs=3, seed=4)
    assert steps == [("Running counting", done, 3) for done in range(4)]
    assert {path.name for path in tmp_path.iterdir()} == {"results.csv", "sum.png", "report.html"}
    assert [row["sum"] for row in table(tmp_path)] == ["5", "6", "6", "7", "7", "8"]
    assert table(tmp_path)[0]["method"] == f"'{METHOD}"
    assert results.plots[0].read_bytes().startswith(b"\x89PNG")
    page = results.report.read_text()
    assert "6.0 ± 1.0" in page and "&lt;script&gt;$a$ gave 6 rows." in page
    assert "<script" not in page
    assert not re.search(r'(src|href)="(?!#)', page)


def test_a_job_has_one_thread_and_the_caller_keeps_its_own(counting, monkeypatch):
    monkeypatch.setenv("SAYSO_THREADS", "4")
    assert {row["threads"] for row in counting(runs=1).rows} == {1}
    assert cores() == 4


def test_an_interrupted_run_keeps_its_rows_and_no_older_report(counting, tmp_path, caplog):
    counting(runs=1)
    with pytest.raises(KeyboardInterrupt):
        counting(stop="2")
    assert [row["seed"] for row in table(tmp_path)] == ["0", "0", "1", "1"]
    assert [path.name for path in tmp_path.iterdir()] == ["results.csv"]
    assert "Stopped after 2 of 5 jobs" in caplog.text


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"runs": 0}, "from 1 to 1,000"),
        ({"stop": "soon"}, "--stop soon cannot be used"),
        ({"stops": 2}, "Did you mean stop"),
        ({"error_budget": 0.1}, "does not apply"),
        ({"values": "missing.yml"}, "no such file"),
    ],
)
def test_a_bad_option_leaves_earlier_results_alone(counting, tmp_path, given, message):
    (tmp_path / "report.html").write_text(earlier := "<!doctype html><title>A · Sayso</title>")
    with pytest.raises(sayso.SaysoError, match=message):
        counting(**given)
    assert [path.read_text() for path in tmp_path.iterdir()] == [earlier]


def test_an_input_is_never_written_over(counting, calls, tmp_path):
    sayso.write(calls, tmp_path / "results.csv")
    with pytest.raises(sayso.OptionError, match="among the inputs"):
        counting(data=tmp_path / "results.csv")
    with pytest.raises(sayso.OptionError, match="cannot be made"):
        counting(out=tmp_path / "results.csv")


def test_workers_of_a_plain_script_give_the_same_files(calls, tmp_path):
    sayso.write(calls, tmp_path / "calls.jsonl")
    options = {"runs": 2, "sizes": [20, 80], "encoder": "none", "language": "en"}
    run("learning-curve", tmp_path / "calls.jsonl", out=tmp_path / "one", **options)
    (tmp_path / "script.py").write_text(
        "from sayso.lab.experiments import run\n"
        f"run('learning-curve', 'calls.jsonl', out='two', **{options})\n"
    )
    environment = os.environ | {"SAYSO_THREADS": "2"}
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, env=environment, check=True)
    for name in "results.csv", "report.html":
        assert (tmp_path / "one" / name).read_text() == (tmp_path / "two" / name).read_text()
