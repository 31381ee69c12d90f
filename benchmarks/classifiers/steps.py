"""The steps that measure any classifier. Runs under the peers' Pythons too.

A classifier is a module of this package. `fit(job, texts, intents, model)` trains it and saves it
in the folder `model`, and `load(job, model)` returns a `Parser`. It may also have `warm_up(job)`,
for what is paid only once, and `command(model, text)`, if it has a command that parses.
"""

import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.job import Figures, Job, percent_right
from benchmarks.timing import peak_megabytes, timed

SINGLE_PARSES = 1000
FIRST_TEXT = "i would like to speak to somebody about my account"


class Parser(NamedTuple):
    many: Callable[[Any], Any]
    """Parses prepared texts in the library's own quickest way."""
    intents: Callable[[Any], list[str]] = list
    """The first-ranked intents in what `many` gave. Not timed."""
    one: Callable[[Any], Any] | None = None
    prepare: Callable[[str], Any] = str
    """Not timed."""
    forget: Callable[[], object] = lambda: None
    """Empties any cache of parsed texts."""

    def single(self, text: Any) -> Any:
        return self.one(text) if self.one else self.many([text])


def model_folder(job: Job, name: str, variant: list[str]) -> Path:
    return job.folder / "-".join(["model", name, *variant]).replace("/", "-")


def _module(name: str) -> Any:
    return import_module(f"benchmarks.classifiers.{name}")


def warm_up(job: Job, name: str, variant: list[str]) -> None:
    _module(name).warm_up(job, *variant)


def train(job: Job, name: str, variant: list[str]) -> Figures:
    texts, intents = job.kept("train")
    model = model_folder(job, name, variant)
    shutil.rmtree(model, ignore_errors=True)
    model.mkdir()
    run = timed(lambda: _module(name).fit(job, texts, intents, model, *variant))
    return {**run.figures("training"), "training_memory": peak_megabytes()}


def _load(job: Job, name: str, variant: list[str]) -> Parser:
    return _module(name).load(job, model_folder(job, name, variant), *variant)


def parse(job: Job, name: str, variant: list[str]) -> Figures:
    loading = timed(partial(_load, job, name, variant))
    parser = loading.result
    texts, truths = job.kept("test")
    distinct = list(dict.fromkeys(texts))
    prepared = [parser.prepare(text) for text in distinct]
    known = [parser.prepare(text) for text in job.kept("train")[0][:100]]
    parser.many(known)
    parser.single(known[0])
    singles = [
        1e3 * timed(partial(parser.single, text)).seconds for text in prepared[:SINGLE_PARSES]
    ]
    bulk = timed(partial(parser.many, prepared), runs=9, before=parser.forget)
    answers = dict(zip(distinct, parser.intents(bulk.result), strict=True))
    return {
        "accuracy": percent_right([answers[text] for text in texts], truths),
        "loading": loading.seconds,
        "single": statistics.median(singles),
        "single_mean": statistics.mean(singles),
        **bulk.rates("bulk", len(distinct)),
        "parsing_memory": peak_megabytes(),
    }


def start_cold(job: Job, name: str, variant: list[str], has_command: bool) -> Figures:
    command = [sys.executable, "-m", __name__, job.dumps(), name, *variant]
    if has_command:
        command = _module(name).command(model_folder(job, name, variant), FIRST_TEXT)
    return timed(partial(subprocess.run, command, check=True), runs=5).figures("cold")


def _answer_once(job: str, name: str, *variant: str) -> None:
    parser = _load(Job.loads(job), name, list(variant))
    print(parser.single(parser.prepare(FIRST_TEXT)), flush=True)
    os._exit(0)  # the answer is out, so a peer is not charged for shutting down


if __name__ == "__main__":
    _answer_once(*sys.argv[1:])
