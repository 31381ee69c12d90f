"""Sayso's boosting beside icsiboost: 1,000 rounds on bigrams, from rows to a trained model."""

import os
import shutil
import subprocess
import tempfile
from functools import partial

import sayso
from benchmarks.comparison import (
    ACCURACY,
    MEMORY,
    SAYSO,
    TRAINING,
    Contender,
    PeerComparison,
    Step,
    ours,
)
from benchmarks.comparisons.intents import in_scope, keep_rows
from benchmarks.job import Figures, Job, percent_right
from benchmarks.timing import timed

FIRST_USE = "Sayso, first use"


def prepare(job: Job) -> str:
    from sayso.features.tokens import tokenize

    method = keep_rows(job, in_scope(job.train))
    # icsiboost's files have no quoting, so classes get plain names.
    intents = dict.fromkeys(job.kept("train")[1])
    names = {intent: f"c{place}" for place, intent in enumerate(intents)}

    def line(text: str, intent: str) -> str:
        words = " ".join(token.word for token in tokenize(text, job.language))
        return f"{words.replace(',', '') or '?'}, {names.get(intent, 'c0')}.\n"

    (job.folder / "rows.names").write_text(f"{', '.join(names.values())}.\nwords: text.\n")
    for split, file in ("train", "rows.data"), ("test", "rows.unseen"):
        (job.folder / file).write_text("".join(map(line, *job.kept(split), strict=True)), "utf-8")
    return f"1,000 rounds of boosted stumps on words and bigrams. {method}"


def run_sayso(job: Job) -> Figures:
    rows, (texts, truths) = (
        list(map(sayso.Utterance, *job.kept("train"), strict=True)),
        job.kept("test"),
    )
    run = timed(partial(sayso.train, rows, classifier="boosting", language=job.language))
    answers = [parse.ranking[0].intent for parse in run.result.parse_many(texts)]
    return {**run.figures("training"), "accuracy": percent_right(answers, truths)}


def run_first_use(job: Job) -> Figures:
    with tempfile.TemporaryDirectory() as empty:
        os.environ["NUMBA_CACHE_DIR"] = empty  # read when Numba is imported, which is yet to come
        return run_sayso(job)


def warm_up(job: Job) -> None:
    rows = list(map(sayso.Utterance, *job.kept("train"), strict=True))
    sayso.train(rows[:300], classifier="boosting", language=job.language)


def run_icsiboost(job: Job, program: str) -> Figures:
    command = [program, "-S", "rows", "-N", "ngram", "-W", "2"]
    call = partial(subprocess.run, cwd=job.folder, check=True, stdout=subprocess.PIPE)
    run = timed(partial(call, [*command, "-n", "1000"]))
    intents = list(dict.fromkeys(job.kept("train")[1]))
    lines = call([*command, "-C"], input=(job.folder / "rows.unseen").read_bytes()).stdout
    # Each line has a flag for each class, then a score for each.
    scores = (map(float, line.split()[len(intents) :]) for line in lines.splitlines())
    answers = [max(zip(row, intents, strict=True))[1] for row in scores]
    return {**run.figures("training"), "accuracy": percent_right(answers, job.kept("test")[1])}


def contenders(job: Job) -> list[Contender]:
    program = job.options.icsiboost or shutil.which("icsiboost")
    said = program and subprocess.run([program, "--version"], capture_output=True, text=True)
    version = (said.stdout + said.stderr).partition(",")[0].strip() if said else "icsiboost"
    return [
        ours(
            "`--classifier boosting`. Its time includes calibration, which is a second fit.",
            Step(warm_up),
            Step(run_sayso),
        ),
        ours("the same, with its loops still to compile.", Step(run_first_use), name=FIRST_USE),
        Contender(
            "icsiboost",
            f"{version} with `-N ngram -W 2 -n 1000`, on its default one thread and Sayso's words.",
            [Step(run_icsiboost, program)],
            against=[SAYSO, FIRST_USE],
            absent=None if program else "it is not on PATH, and --icsiboost was not given",
        ),
    ]


COMPARISON = PeerComparison(
    "boosting", "Boosting", "icsiboost", prepare, contenders, [ACCURACY, *TRAINING, MEMORY]
)
