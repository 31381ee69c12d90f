"""Sayso's boosting against icsiboost: 1,000 rounds on bigrams, from rows to a trained model.

    python benchmarks/boosting.py CORPUS [--language en]

CORPUS is a folder with train.jsonl.gz and test.jsonl.gz. icsiboost is timed when it is on PATH,
on one thread and on Sayso's words. Sayso's times include its calibration, which is a second fit.
It trains twice: first with its loops still to compile, as after installing, then with them
compiled. Accuracy is on the rows that have an intent, before any reject.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    answers: Sequence[str | None]


def timed(work: Callable[[], Any]) -> tuple[Any, float, float]:
    """The result, the seconds that passed, and the CPU seconds of all threads and children."""
    started, used = time.perf_counter(), sum(os.times()[:4])
    result = work()
    return result, time.perf_counter() - started, sum(os.times()[:4]) - used


def run_sayso(train: Sequence[Any], test: Sequence[Any], language: str) -> Run:
    import sayso

    model, *times = timed(partial(sayso.train, train, classifier="boosting", language=language))
    return Run(*times, [parse.ranking[0].intent for parse in model.parse_many(test)])


def run_icsiboost(train: Sequence[Any], test: Sequence[Any], language: str, folder: Path) -> Run:
    from sayso.features.tokens import tokenize

    # Its files have no quoting, so classes get plain names; words hold no comma or full stop.
    intents = list(dict.fromkeys(row.intent for row in train))
    names = {intent: f"c{place}" for place, intent in enumerate(intents)}

    def lines(rows: Sequence[Any]) -> str:
        texts = (" ".join(token.word for token in tokenize(row.text, language)) for row in rows)
        labels = (names.get(row.intent, "c0") for row in rows)
        return "".join(f"{a or '?'}, {b}.\n" for a, b in zip(texts, labels, strict=True))

    (folder / "rows.names").write_text(f"{', '.join(names.values())}.\nwords: text.\n", "utf-8")
    (folder / "rows.data").write_text(lines(train), "utf-8")
    command = ["icsiboost", "-S", "rows", "-N", "ngram", "-W", "2"]
    run = partial(subprocess.run, cwd=folder, check=True, capture_output=True, encoding="utf-8")
    _, *times = timed(partial(run, [*command, "-n", "1000"]))
    answers = []
    for line in run([*command, "-C"], input=lines(test)).stdout.splitlines():
        scores = zip(map(float, line.split()[len(intents) :]), intents, strict=True)
        answers.append(max(pair for pair in scores if pair[1] is not None)[1])
    return Run(*times, answers)


def compare(corpus: Path, language: str, folder: Path) -> None:
    import sayso

    train = sayso.read(corpus / "train.jsonl.gz")
    test = [row for row in sayso.read(corpus / "test.jsonl.gz") if row.intent]
    runs = {name: run_sayso(train, test, language) for name in ("sayso, cold", "sayso, compiled")}
    if shutil.which("icsiboost"):
        runs["icsiboost"] = run_icsiboost(train, test, language, folder)
    print(f"{'':16}{'seconds':>9}{'CPU':>9}{'accuracy':>10}")
    for name, run in runs.items():
        right = sum(answer == row.intent for answer, row in zip(run.answers, test, strict=True))
        print(f"{name:16}{run.seconds:9.2f}{run.cpu_seconds:9.2f}{100 * right / len(test):10.2f}")
    peer = runs.pop("icsiboost", None)
    if peer is None:
        print("icsiboost is not on PATH, so there is no ratio.")
        return
    for name, run in runs.items():
        wall, cpu = peer.seconds / run.seconds, peer.cpu_seconds / run.cpu_seconds
        print(f"{name}: {wall:.1f} times as fast as icsiboost, {cpu:.1f} in CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # Numba reads this on import, which is why Sayso is imported late.
        os.environ["NUMBA_CACHE_DIR"] = folder
        compare(arguments.corpus, arguments.language, Path(folder))


if __name__ == "__main__":
    main()
