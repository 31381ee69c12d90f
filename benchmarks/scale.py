"""Time and peak memory of the commands, functions and endpoints, as rows, intents and texts grow.

CORPUS is a folder with train.jsonl.gz, from whose words the rows are made. A shape is ROWSxINTENTS,
on five-word turns, or with a final p, on page-long documents. The encoder's cost is linear, so it
is used only up to --encode-up-to words in all. Each case runs in a process of its own with an empty
vector cache. A command's time includes starting Python; a function's is the call alone. The
bot's cases share one bot, and `endpoints` serves it on loopback. A case ends at --cap CPU seconds.
After installing, run `--shapes 50x5` once, to fetch the encoder and compile the loops.
"""

import argparse
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import sayso
from benchmarks.machine import ROOT
from benchmarks.scale_rows import RowGenerator, Shape
from benchmarks.timing import megabytes, timed

SHAPES = "50x5 15000x5 150000x5 15000x2000 50x5p 1500x5p"
SINGLE_CALLS = 50

# TRAINING stands for the language and the encoder. Files are in the shape's own folder.
COMMANDS = {
    "train": "train labelled.jsonl --out model TRAINING",
    "train slots": "train slots.jsonl --out slots.model TRAINING",
    "train slots hmm": "train slots.jsonl --out other --tagger hmm TRAINING",
    "train rules": "train traffic.jsonl --rules rules.txt --out other TRAINING",
    "train unlabelled": "train traffic.jsonl --out other TRAINING",
    "train answers": "train answers.jsonl --out other TRAINING",
    "parse text": "parse model hello",
    "parse file": "parse model --file new.jsonl --json",
    "parse file slots": "parse slots.model --file new.jsonl --json",
    "evaluate": "evaluate model new.jsonl --report report.html",
    "evaluate slots": "evaluate slots.model slots.jsonl --report report.html",
    "select": "select traffic.jsonl --count 100 --json TRAINING",
    "discover": "discover traffic.jsonl --json TRAINING",
    "convert": "convert slots.jsonl --out rows.csv",
    "rules check": "rules check rules.txt labelled.jsonl",
    "lm": "lm labelled.jsonl --out model.arpa --language LANGUAGE",
    "lm hints": "lm labelled.jsonl --hints twilio --language LANGUAGE",
    "init": "init bot --from traffic.jsonl TRAINING",
    "retrain": "retrain bot",
    "endpoints": "serve bot",
    "import": "import bot answers.jsonl",
    "export": "export bot",
    "versions": "versions bot",
    "erase": "erase bot --older-than 0",
}
# The classical methods, and cases that only repeat others, run when they are named.
ON_REQUEST = {
    "train logistic": "train labelled.jsonl --out other --classifier logistic --language LANGUAGE",
    "train boosting": "train labelled.jsonl --out other --classifier boosting --language LANGUAGE",
    "train self-training": "train traffic.jsonl --out other --method self-training TRAINING",
    "train co-training": "train traffic.jsonl --out other --method co-training TRAINING",
    "select margin": "select traffic.jsonl --count 100 --strategy margin --json TRAINING",
    "select committee": "select traffic.jsonl --count 100 --strategy committee --json TRAINING",
    "cross-validate": "evaluate labelled.jsonl TRAINING",
}
MADE_BY = {"model": "train", "slots.model": "train slots", "bot": "init"}


def _texts() -> list[str]:
    return [row.text for row in sayso.read("new.jsonl")]


def _one_by_one(method: str) -> Callable[[], object]:
    return partial(list, map(getattr(sayso.load("model"), method), _texts()[:SINGLE_CALLS]))


def _predict_proba() -> Callable[[], object]:
    rows = sayso.read("labelled.jsonl").rows
    known = rows[: 2 * len({row.intent for row in rows})]
    classifier = sayso.IntentClassifier(language=sayso.load("model").language, encoder="none")
    classifier.fit([row.text for row in known], [row.intent for row in known])
    return partial(classifier.predict_proba, _texts())


# Each prepares a call and returns it. The other functions are their commands, less the printing.
FUNCTIONS: dict[str, Callable[[], Callable[[], object]]] = {
    "read()": lambda: partial(sayso.read, "slots.jsonl"),
    "write()": lambda: partial(sayso.write, sayso.read("slots.jsonl"), "rows.yml"),
    "load()": lambda: partial(sayso.load, "model"),
    "save()": lambda: partial(sayso.load("model").save, "other"),
    "parse_many()": lambda: partial(sayso.load("model").parse_many, _texts()),
    "predict_proba()": _predict_proba,
    f"{SINGLE_CALLS} x parse()": lambda: _one_by_one("parse"),
    f"{SINGLE_CALLS} x explain()": lambda: _one_by_one("explain"),
}


@cache
def encoders_folder() -> Path:
    """Asked of another process, since every child's peak memory starts from that of this one."""
    asking = "from sayso.cache import cache_folder; print(cache_folder())"
    answer = subprocess.check_output([sys.executable, "-c", asking], text=True)
    folder = Path(answer.strip(), "encoders").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def run(case: str, shape: Shape, folder: Path, options: argparse.Namespace) -> list[str]:
    """The case's rows of the table, less their first cell. Only `endpoints` has several."""
    encoded = shape.rows * shape.words <= options.encode_up_to
    if case in FUNCTIONS:
        arguments, needed = ["-m", "benchmarks", "scale", ".", "--call", case], ["model"]
    else:
        line = (COMMANDS | ON_REQUEST)[case]
        line = line.replace("TRAINING", "--language LANGUAGE" + " --encoder none" * (not encoded))
        arguments = needed = ["-m", "sayso", *line.replace("LANGUAGE", options.language).split()]
    for made, maker in MADE_BY.items():
        if made in needed and case != maker and not (folder / made).exists():
            run(maker, shape, folder, options)
    if case == "init":
        shutil.rmtree(folder / "bot", ignore_errors=True)
    if case == "endpoints":
        arguments = ["-m", "benchmarks.scale_endpoints", str(folder)]
    return [
        f"{name} | {cells} | | |"
        if isinstance(cells, str)
        else "{} | {} | {:.2f} | {:.2f} | {:,.0f}".format(name, "yes" if encoded else "no", *cells)
        for name, cells in measure(case, arguments, folder, options.cap)
    ]


def measure(
    case: str, arguments: list[str], folder: Path, cap: int
) -> Iterator[tuple[str, list[float] | str]]:
    """CPU seconds, seconds that passed and peak memory, or else why there are none."""
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    with tempfile.TemporaryDirectory() as scratch, (folder / "errors").open("w+") as errors:
        Path(scratch, "encoders").symlink_to(encoders_folder())
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env=os.environ | {"SAYSO_CACHE": scratch, "PYTHONPATH": path},
            stdout=errors if case == "endpoints" else subprocess.DEVNULL,
            stderr=errors,
            preexec_fn=partial(resource.setrlimit, resource.RLIMIT_CPU, (cap, cap + 1)),
        )
        _, status, usage = os.wait4(process.pid, 0)
        used, passed = usage.ru_utime + usage.ru_stime, time.perf_counter() - started
        errors.seek(0)
        lines = errors.read().strip().split("\n")
    peak = megabytes(usage.ru_maxrss)
    if case == "endpoints":
        timings = (json.loads(line) for line in lines if line.startswith('["'))
        yield from ((name, cells) for name, *cells in timings)
    if os.waitstatus_to_exitcode(status) == -signal.SIGXCPU:
        yield case, f"stopped at {cap} CPU seconds, with {peak:,.0f} MB"
    elif status:
        yield case, f"failed after {used:.1f} CPU seconds: {lines[-1]}"
    elif case in FUNCTIONS:
        yield case, [*map(float, lines[-1].split()), peak]
    elif case != "endpoints":
        yield case, [used, passed, peak]


def call(case: str) -> None:
    sayso.load("model").parse("")  # imports and compiled loops are paid for beforehand
    took = timed(FUNCTIONS[case]())
    print(took.cpu, took.seconds, file=sys.stderr)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=lambda name: Path(name).resolve())
    parser.add_argument("--language", default="en")
    parser.add_argument(
        "--shapes", nargs="+", type=Shape.named, default=[*map(Shape.named, SHAPES.split())]
    )
    parser.add_argument(
        "--cases",
        nargs="+",
        choices=[*COMMANDS, *FUNCTIONS, *ON_REQUEST],
        default=[*COMMANDS, *FUNCTIONS],
    )
    parser.add_argument("--encode-up-to", type=int, default=10_000, metavar="WORDS")
    parser.add_argument("--cap", type=int, default=600, metavar="SECONDS")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the made files here")
    parser.add_argument("--call", help=argparse.SUPPRESS)
    parser.set_defaults(run=print_table)


def print_table(options: argparse.Namespace) -> None:
    if options.call:
        return call(options.call)
    corpus = sayso.read(options.corpus / "train.jsonl.gz")
    print("| Rows | Case | Encoder | CPU seconds | Seconds | Peak MB |\n|" + " --- |" * 6)
    for shape in options.shapes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = (options.keep or Path(scratch)).resolve() / "x".join(map(str, shape))
            if not folder.exists():
                folder.mkdir(parents=True)
                RowGenerator(corpus, shape).write(folder, options.language)
            for case in options.cases:
                for cells in run(case, shape, folder, options):
                    print(f"| {shape} | {cells} |", flush=True)
    return None
