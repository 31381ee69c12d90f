"""Runs Sayso beside its peers on a corpus, and writes the page of figures."""

import argparse
import shutil
from dataclasses import asdict, fields
from functools import partial
from pathlib import Path

import platformdirs

from benchmarks.arguments import positive
from benchmarks.comparisons.catalogue import COMPARISONS
from benchmarks.comparisons.labels import STRATEGIES
from benchmarks.job import PeerOptions, split_file
from benchmarks.machine import ROOT
from benchmarks.page import write_page
from benchmarks.results import read_sections
from benchmarks.runner import ComparisonRunner


def corpus_folder(name: str) -> Path:
    folder = Path(name).resolve()
    for split in "train", "test":
        if split_file(folder, split) is None:
            raise argparse.ArgumentTypeError(f"{name} is not a folder with a {split}.* file")
    return folder


def program(name: str) -> str:
    if (found := shutil.which(name)) is None:
        raise argparse.ArgumentTypeError(f"{name} is not a program that can be run")
    # Not resolved: a virtual environment's Python is a link, and must be run through it.
    return str(Path(found).absolute())


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora",
        nargs="*",
        type=corpus_folder,
        metavar="CORPUS",
        help="a folder with a train and a test file, such as train.jsonl.gz. Each part takes the "
        "first corpus that suits it. With none, the page is written from the kept results",
    )
    add = parser.add_argument
    parts = {"nargs": "+", "choices": COMPARISONS, "metavar": "PART"}
    add("--only", **parts, default=list(COMPARISONS), help=f"of {', '.join(COMPARISONS)}")
    add("--skip", **parts, default=[], help="leave these parts out")
    add("--contender", metavar="WORD", default="", help="run only those with this in their name")
    add("--out", type=Path, default=ROOT / "docs" / "peers.md", help="the page (docs/peers.md)")
    kept = platformdirs.user_cache_path("sayso-benchmarks")
    add("--results", type=Path, default=kept, help="where results and models stay (%(default)s)")
    add("--language", help="by default, each corpus's own")
    add(
        "--timeout",
        type=positive,
        default=ComparisonRunner.timeout,
        help="seconds for one step (%(default)s)",
    )
    add = parser.add_argument_group("peers that are installed apart").add_argument
    add("--rasa", type=program, metavar="PYTHON", help="a Python 3.10 that has Rasa 3.6")
    add("--setfit", type=program, metavar="PYTHON", help="a Python that has SetFit")
    add("--icsiboost", type=program, metavar="PROGRAM", help="if it is not on PATH")
    add = parser.add_argument_group("sizes").add_argument
    add("--sample", type=positive, metavar="ROWS", help="use only this many rows of each file")
    add("--diet-epochs", type=positive, metavar="N", help="few-shot (%(default)s, as in Rasa)")
    add("--setfit-iterations", type=positive, metavar="N", help="few-shot (%(default)s)")
    add("--seconds", type=positive, metavar="N", help="server: of each load (%(default)s)")
    add("--error", type=float, metavar="PERCENT", help="labels: the error to reach (%(default)s)")
    add("--budget", type=positive, metavar="N", help="labels: the most labels (%(default)s)")
    names = {"nargs": "+", "choices": STRATEGIES, "metavar": "NAME"}
    add("--strategies", **names, help=f"labels: small-text's, of {', '.join(STRATEGIES)}")
    add("--turns", type=positive, metavar="N", help="feedback: the callers' turns (%(default)s)")
    parser.set_defaults(**asdict(PeerOptions()), run=partial(compare, parser))


def compare(parser: argparse.ArgumentParser, given: argparse.Namespace) -> int:
    """The status is 1 if a contender failed. The page is written whatever happens."""
    folder = given.results.resolve()
    if not given.corpora and not read_sections(folder):
        parser.error(f"{folder} holds no results yet. Give a corpus folder.")
    options = PeerOptions(
        **{field.name: getattr(given, field.name) for field in fields(PeerOptions)}
    )
    word = given.contender.casefold()
    run = ComparisonRunner(
        folder, options, given.language, given.timeout, lambda c: word in c.name.casefold()
    )
    try:
        for name, comparison in COMPARISONS.items():
            if given.corpora and name in given.only and name not in given.skip:
                run.compare(comparison, given.corpora)
    finally:
        if sections := read_sections(folder):
            write_page(sections, COMPARISONS, given.out)
            print(given.out)
    return int(run.failures > 0)
