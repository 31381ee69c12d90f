"""The runner and the page, with made-up contenders."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import toy_steps
from toy_steps import crashes, hangs, holds, scores

from benchmarks.comparison import (
    ACCURACY,
    Contender,
    Measure,
    NotApplicable,
    PeerComparison,
    Step,
    ours,
)
from benchmarks.job import PeerOptions
from benchmarks.page import write_page
from benchmarks.results import read_sections
from benchmarks.runner import ComparisonRunner

SPEED = Measure("speed", "Speed", "rows/s", "higher")


OWN = ours("as it comes.", Step(scores, 90, 100))


def peer(name, *steps, **settings):
    return Contender(name, "as its docs advise.", steps, **settings)


class Bench:
    def __init__(self, folder):
        self.folder, self.runs = folder, 0
        self.corpora = [folder / name for name in ("calls", "chats")]
        for corpus in self.corpora:
            corpus.mkdir()
            (corpus / "train.jsonl").write_text('{"text": "hello", "intent": "greet"}\n')

    def run(self, *contenders, prepare=lambda job: "The method.", **settings):
        self.runs += 1
        toy = PeerComparison(
            "toy", "Toy", "others", prepare, lambda _: contenders, [ACCURACY, SPEED]
        )
        run = ComparisonRunner(
            self.folder / "kept", PeerOptions(), "en", started=f"run {self.runs}", **settings
        )
        run.compare(toy, self.corpora)
        self.sections, self.failures = read_sections(run.folder), run.failures
        write_page(self.sections, {"toy": toy}, self.folder / "peers.md")
        self.page = (self.folder / "peers.md").read_text("utf-8")
        return {result.name: result for result in self.sections[0].results}


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(toy_steps.__file__).parent))
    return Bench(tmp_path)


def test_the_page_gives_ratios_and_says_where_sayso_loses(bench):
    results = bench.run(
        OWN, peer("Quick", Step(scores, 80, 400)), peer("Fair", Step(scores, 90, 200))
    )
    losses = bench.page.partition("## Where Sayso loses")[2].partition("\n## ")[0]
    assert "| Toy: calls | Speed: 100 rows/s, against 400 rows/s (Quick) |" in losses
    assert "Accuracy" not in losses
    assert "| Accuracy | 10.0 points better | level |" in bench.page
    assert "| Speed | **4.0× worse** | **2.0× worse** |" in bench.page
    assert "different runs" not in bench.page
    assert (bench.folder / "plots" / "peers-toy-calls.png").read_bytes().startswith(b"\x89PNG")
    assert len({os.getpid(), *(result.figures["process"] for result in results.values())}) == 4


def test_a_crash_or_a_missing_peer_costs_no_other_result(bench):
    results = bench.run(
        peer("Broken", Step(scores, 70), Step(crashes)),
        peer("Missing", Step(scores, 99), packages=["no-such-package"]),
        peer("Misplaced", Step(scores, 99), python=str(bench.folder / "python")),
        OWN,
    )
    assert results["Sayso"].figures["accuracy"] == 90
    assert results["Broken"].figures["accuracy"] == 70
    assert bench.failures == 2
    assert r"- Broken (Toy: calls): failed: ValueError: no \<room\> in model." in bench.page
    assert "- Missing (Toy: calls): no-such-package is not installed." in bench.page
    assert "- Misplaced (Toy: calls): failed: its Python cannot be run" in bench.page
    assert str(bench.folder) not in bench.page


def test_a_step_that_hangs_is_ended_with_what_it_started(bench, monkeypatch):
    note, wait = bench.folder / "kept/work/calls/toy/child.json", subprocess.Popen.wait

    def wait_once_it_hangs(process, timeout=None):
        while timeout == 1 and process.poll() is None and not (note.exists() and note.read_text()):
            time.sleep(0.05)
        return wait(process, timeout)

    monkeypatch.setattr(subprocess.Popen, "wait", wait_once_it_hangs)
    assert bench.run(peer("Stuck", Step(hangs)), timeout=1)["Stuck"].failure == "it took over 1 s"
    with suppress(psutil.NoSuchProcess):
        child, looks = psutil.Process(int(note.read_text())), 600
        while child.status() != psutil.STATUS_ZOMBIE:  # a killed process needs a core to end
            assert (looks := looks - 1), "it is still running"
            time.sleep(0.05)


def test_each_contender_has_its_own_peak_of_memory(bench):
    ballast = b"x" * 300_000_000
    results = bench.run(ours("light.", Step(holds, 1)), peer("Heavy", Step(holds, 200)))
    light, heavy = (result.figures["memory"] for result in results.values())
    assert light < 150 < len(ballast) / 1e6
    assert heavy - light == pytest.approx(200, abs=20)


def test_a_peer_that_is_left_out_keeps_its_result_unless_the_method_changed(bench):
    bench.run(OWN, peer("Slow", Step(scores, 80)))
    left_out = peer("Slow", absent="--slow was not given")
    assert bench.run(OWN, left_out)["Slow"].figures["accuracy"] == 80
    assert "less sure: Sayso at run 2; Slow at run 1." in bench.page
    assert not bench.run(OWN, left_out, prepare=lambda job: "Other rows.")["Slow"].figures
    assert "- Slow (Toy: calls): --slow was not given." in bench.page


def test_a_comparison_takes_the_first_corpus_that_suits_it(bench):
    def needing(name):
        def prepare(job):
            if job.corpus.name != name:
                raise NotApplicable("no slots")
            return "The method."

        return prepare

    bench.run(OWN, prepare=needing("letters"))
    assert "- Toy, beside others: calls has no slots; chats has no slots." in bench.page
    bench.run(OWN, prepare=needing("chats"))
    assert "## Toy: chats" in bench.page
    assert "no slots" not in bench.page
