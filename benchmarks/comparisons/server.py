"""`sayso serve` beside `rasa run`, over HTTP on loopback."""

import gc
import itertools
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import psutil
import uvloop

import sayso
from benchmarks.classifiers.diet import FILE
from benchmarks.classifiers.steps import model_folder
from benchmarks.comparison import SAYSO, Contender, Measure, PeerComparison, Step, ours
from benchmarks.comparisons import few_shot
from benchmarks.comparisons.intents import in_scope
from benchmarks.job import SEED, Figures, Job
from benchmarks.load import HOST, Load, Outcome
from benchmarks.serving import free_port, serving, tree_megabytes

ALL_ROWS = "Sayso, all rows"
CONNECTIONS = 32
COMMON_RATE = 50  # requests a second: half of one server's saturation is too much for another
LONGEST_LOAD, LONGEST_WAIT = 90, 180  # seconds
COMMAND = (sys.executable, "-m", "sayso")
FILLERS = {
    "en": (
        "hi|hello|um|uh|so|well|okay|yes|right|sorry|good morning|excuse me|hi there|listen",
        "please|thanks|thank you|if you can|you know|then|actually|if possible|cheers",
    ),
    "fr": (
        "bonjour|allô|euh|alors|donc|oui|bon|pardon|bonsoir|excusez-moi|voilà|écoutez|dites|ben",
        "s'il vous plaît|merci|merci bien|si possible|en fait|quoi|du coup|alors|hein",
    ),
}


def fresh_texts(job: Job, trained: Sequence[sayso.Utterance]) -> Iterator[str]:
    """The texts that the model has not seen, then the same with words said before or after."""
    seen = {row.text.casefold() for row in trained}
    unseen = {row.text.casefold(): row.text for row in (*job.test, *job.train) if row.text.strip()}
    plain = [text for key, text in unseen.items() if key not in seen]
    openings, closings = (
        ["", *choices.split("|")] for choices in FILLERS.get(job.language, FILLERS["en"])
    )
    frames = list(itertools.product(openings, closings))[1:]
    random.Random(SEED).shuffle(frames)
    varied = (
        f"{opening} {text} {closing}".strip()
        for turn in range(len(frames))
        for place, text in enumerate(plain)
        for opening, closing in [frames[(turn + place) % len(frames)]]
    )
    for text in itertools.chain(plain, varied):
        if text.casefold() not in seen:
            seen.add(text.casefold())
            yield text


def under_load(job: Job, load: Load, server: psutil.Process) -> tuple[Figures, list[Outcome]]:
    """The common rate, saturation, then half of that. The outcomes include the warm-up."""
    gc.disable()  # the client's own pauses would count against the server
    seconds = job.options.seconds
    warm_up = uvloop.run(load.saturate(2, 0.5))
    common = uvloop.run(load.arrive(COMMON_RATE, lambda so_far: so_far < seconds))
    used = time.process_time()
    full = uvloop.run(load.saturate(CONNECTIONS, seconds))
    client = (time.process_time() - used) / full.seconds
    if not full.latencies:
        raise RuntimeError(f"none of {full.failed:,} requests was answered")
    memory = tree_megabytes(server)
    half = uvloop.run(load.arrive(full.rate / 2, lambda so_far: so_far < seconds))
    figures = {"rate": full.rate, "client": 100 * client, "half_rate": full.rate / 2}
    figures["server_memory"] = max(memory, tree_megabytes(server))
    figures["main_memory"] = server.memory_info().rss / 1e6
    figures |= latencies("common", common) | latencies("half", half)
    return figures, [warm_up, common, full, half]


def latencies(name: str, outcome: Outcome) -> Figures:
    """Nothing, if the texts had run out."""
    if not outcome.latencies and not outcome.failed:
        return {}
    return {f"{name}_p50": outcome.milliseconds(0.5), f"{name}_p99": outcome.milliseconds(0.99)}


def counts(outcomes: Sequence[Outcome]) -> Figures:
    failed = sum(outcome.failed for outcome in outcomes)
    return {
        "requests": failed + sum(len(outcome.latencies) for outcome in outcomes),
        "failed": failed,
    }


def wait_until_idle(folder: Path) -> None:
    """`sayso retrain` would wait for a background job of the server's, which is not retraining."""
    from sayso.bot.folder import BotFolder
    from sayso.bot.jobs import due

    bot, limit = BotFolder(folder), time.monotonic() + LONGEST_WAIT
    while (due(bot) or bot.store.is_busy()) and time.monotonic() < limit:
        time.sleep(0.25)


def while_retraining(load: Load, rate: float, bot: Path) -> tuple[Figures, Outcome]:
    wait_until_idle(bot)
    started = time.perf_counter()
    with subprocess.Popen([*COMMAND, "retrain", bot]) as retraining:
        outcome = uvloop.run(
            load.arrive(rate, lambda so_far: so_far < LONGEST_LOAD and retraining.poll() is None)
        )
    if retraining.returncode:
        raise RuntimeError(f"sayso retrain exited with status {retraining.returncode}")
    figures = {"retraining": time.perf_counter() - started, "loaded": outcome.seconds}
    return figures | latencies("retraining", outcome), outcome


def run_sayso(job: Job, all_rows: bool) -> Figures:
    from sayso.features.vector_cache import cache_file

    rows = in_scope(job.train) if all_rows else few_shot.few_rows(job)
    bot, data, port = job.folder / "bot", job.folder / "rows.jsonl", free_port()
    shutil.rmtree(bot, ignore_errors=True)
    cache_file().unlink(missing_ok=True)
    texts = tuple(sayso.Utterance(row.text, row.intent) for row in rows)
    sayso.write(sayso.Corpus(texts, job.language), data)
    subprocess.run([*COMMAND, "init", bot, "--from", data], check=True)
    load = Load(port, "/parse", fresh_texts(job, rows))
    with serving([*COMMAND, "serve", bot], port, "/health") as server:
        figures, outcomes = under_load(job, load, server)
        retraining, last = while_retraining(load, figures["half_rate"], bot)
    outcomes.append(last)
    exported = subprocess.run([*COMMAND, "export", bot], check=True, stdout=subprocess.PIPE).stdout
    answered = sum(len(outcome.latencies) for outcome in outcomes)
    stored = min(exported.count(b"\n"), sum(outcome.stored for outcome in outcomes))
    return figures | retraining | counts(outcomes) | {"not_stored": answered - stored}


def diet_model(job: Job) -> Path:
    return model_folder(replace(job, comparison=few_shot.COMPARISON.name), "diet", []) / FILE


def run_rasa(job: Job) -> Figures:
    command = [job.options.rasa, "-m", "rasa", "run", "--enable-api", "--interface", HOST]
    load = Load(port := free_port(), "/model/parse", fresh_texts(job, few_shot.few_rows(job)))
    with serving([*command, "--model", diet_model(job)], port, "/status") as server:
        figures, outcomes = under_load(job, load, server)
    return figures | counts(outcomes)


def prepare(job: Job) -> str:
    return (
        f"Each server in turn gets three loads of {job.options.seconds} s: {COMMON_RATE} requests "
        f"a second, {CONNECTIONS} busy connections, and half the rate that those reached. In the "
        "first and last, requests arrive at random, and each is timed from when it was due. "
        f"Sayso then gets the last load during `sayso retrain`, for up to {LONGEST_LOAD} s. "
        "No text is sent twice: first come the rows that the model did not train on, then those "
        'rows with words like "hello" or "thanks" added. A load ends if they run out. The client '
        "shares the cores, and its timer adds up to 1 ms. Memory is resident memory after a "
        "load, with any background job of the server's own, and before `sayso retrain`."
    )


def contenders(job: Job) -> list[Contender]:
    untrained = None if diet_model(job).exists() else "the few-shot part has not trained its model"
    shots = f"{few_shot.SHOTS} rows per intent"
    return [
        ours(
            f"`sayso serve`, with a model from {shots}. It stores every turn in SQLite. A turn "
            "counts as stored if its answer says so and `sayso export` gives it back.",
            Step(run_sayso, False),
        ),
        ours("the same, from all training rows.", Step(run_sayso, True), name=ALL_ROWS),
        Contender(
            "Rasa DIET",
            f"`rasa run --enable-api`, with the model from the same {shots}, and its default one "
            "worker. `/model/parse` stores nothing.",
            [Step(run_rasa)],
            against=[SAYSO, ALL_ROWS],
            absent=few_shot.without_rasa(job) or untrained,
        ),
    ]


COMPARISON = PeerComparison(
    "server",
    "Over HTTP",
    "Rasa",
    prepare,
    contenders,
    [
        Measure("rate", "Requests at saturation", "a second", "higher", plotted=True),
        Measure("client", "The client's use of a core", "%", None),
        Measure("server_memory", "Memory, all its processes", "MB", "lower", plotted=True),
        Measure("main_memory", "Memory, the process that answers", "MB", "lower"),
        Measure("common_p50", f"Median at {COMMON_RATE} a second", "ms", "lower"),
        Measure("common_p99", f"p99 at {COMMON_RATE} a second", "ms", "lower"),
        Measure("half_rate", "Half its saturation", "a second", None),
        Measure("half_p50", "Median at half its saturation", "ms", "lower"),
        Measure("half_p99", "p99 at half its saturation", "ms", "lower"),
        Measure("retraining_p50", "Median while retraining", "ms", None),
        Measure("retraining_p99", "p99 while retraining", "ms", None),
        Measure("retraining", "Retraining", "s", None),
        Measure("loaded", "Of which under load", "s", None),
        Measure("requests", "Requests", "", None),
        Measure("failed", "Requests that failed", "", "lower"),
        Measure("not_stored", "Turns not stored", "", None),
    ],
)
