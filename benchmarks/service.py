"""A running bot with no peer to compare: left to improve by itself, and with a full store.

CORPUS is a folder with train.jsonl.gz and test.jsonl.gz.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from sqlalchemy import insert

import sayso
from benchmarks.arguments import positive
from benchmarks.load import HOST
from benchmarks.serving import free_port, serving
from benchmarks.timing import timed
from sayso.bot.creation import create
from sayso.bot.folder import BotFolder
from sayso.bot.store import tables, tallies, turns
from sayso.lab.experiments.callers import percent_wrong, start_and_stream
from sayso.threads import chunks

DAYS = 90


@contextmanager
def running(folder: Path) -> Iterator[httpx.Client]:
    port = free_port()
    with (
        serving([sys.executable, "-m", "sayso", "serve", folder], port, "/health"),
        httpx.Client(base_url=f"http://{HOST}:{port}", timeout=600, trust_env=False) as client,
    ):
        client.headers["Authorization"] = f"Bearer {sayso.Bot(folder).access.admin_token}"
        client.event_hooks["response"] = [httpx.Response.raise_for_status]
        yield client


def settle(client: httpx.Client) -> None:
    """A real line's calls come more slowly than retraining, and these do not."""
    while client.get("/admin/overview").json()["working"]:
        time.sleep(1)
    time.sleep(2)


def callers(corpus: Path, folder: Path, rounds: int) -> None:
    """From two labels per intent, simulated callers say yes or no to the first proposal."""
    start, stream = start_and_stream(sayso.read(corpus / "train.jsonl.gz").rows, 2, 0)
    with running(sayso.Bot.create(folder, start).folder) as client:
        for part in chunks(stream, -(-len(stream) // rounds)):
            proposals = []
            for row in part:
                answer = client.post("/parse", json={"text": row.text}).json()
                proposals.append(proposed := answer["ranking"][0]["intent"])
                said = {"proposed": proposed, "answer": "yes" if proposed == row.intent else "no"}
                client.post(f"/turns/{answer['id']}/feedback", json=said)
            print(f"{len(part)} callers: {percent_wrong(proposals, part):.1f}% said no", flush=True)
            settle(client)
        test = sayso.read(corpus / "test.jsonl.gz").rows
        answers = [
            answer
            for part in chunks([row.text for row in test], 1000)
            for answer in client.post("/parse/batch", json={"rows": part}).json()["answers"]
        ]
    first = percent_wrong([answer["ranking"][0]["intent"] for answer in answers], test)
    decided = percent_wrong([answer["intent"] for answer in answers], test)
    version = answers[-1]["version"]
    print(f"Test rows, version {version}: error {first:.2f}%, or {decided:.2f}% after reject")


def pages(corpus: Path, folder: Path, count: int) -> None:
    """Times what each page asks for. One turn in three has an answer, one in 100 a label."""
    start, stream = start_and_stream(sayso.read(corpus / "train.jsonl.gz").rows, 10, 0)
    bot = create(folder, sayso.Corpus(tuple(start)), encoder="none")
    fill(bot, stream, sayso.train(start, encoder="none"), count)
    with running(folder) as client:
        settle(client)
        print(f"{count:,} turns in {bot.store.file.stat().st_size / 1e6:,.0f} MB")
        requests = [
            ("GET", path, None)
            for path in (
                *("/admin/", "/admin/overview?days=366", "/admin/versions", "/admin/versions/1"),
                *("/admin/clusters", "/admin/intents", "/metrics"),
            )
        ]
        requests += [("POST", "/admin/queue/claim", {"claimant": "timer"})]
        requests += [("POST", "/parse", {"text": stream[0].text})]
        requests += [("PUT", "/dialogues/call-7/label", {"intent": stream[0].intent})]
        for method, path, body in requests:
            first = timed(lambda m=method, p=path, b=body: client.request(m, p, json=b))
            print(f"{method} {path}: {1000 * first.seconds:.0f} ms", flush=True)


def fill(bot: BotFolder, stream: list[sayso.Utterance], model: sayso.Model, count: int) -> None:
    parses, chance = list(model.parse_many(stream)), random.Random(0)
    begun, gap = time.time() - DAYS * 86_400, DAYS * 86_400 / count
    for part in chunks(range(count), 5000):
        new, answers, labels, counted = [], [], [], []
        for n in part:
            row, parse, when = stream[n % len(stream)], parses[n % len(stream)], begun + n * gap
            named = replace(row, id=turns.new_id(), dialogue=f"call-{n // 3}")
            new.append(turns.MaskedTurn.of(named, "en", when, parse, 1))
            stamp = {"turn": n + 1, "time": when}
            if chance.random() < 1 / 3:
                proposed = parse.ranking[0].intent
                said = "yes" if proposed == row.intent else "no"
                answer = {"proposed": proposed, "answer": said, "channel": "explicit"}
                answers.append(stamp | answer | {"counted": True})
                counted.append(tallies.Tally(when, 1, tallies.answer_name("explicit", said)))
            if n % 100 == 0:
                labels.append(stamp | {"intent": row.intent, "audit": False})
        with bot.store.writing() as connection:
            turns.keep(connection, new)
            connection.execute(insert(tables.answers), answers)
            connection.execute(insert(tables.labels), labels)
            tallies.add(connection, counted)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True)
    for measure, option, default in (callers, "rounds", 10), (pages, "turns", 1_000_000):
        command = commands.add_parser(measure.__name__, help=measure.__doc__)
        command.add_argument("corpus", type=Path)
        command.add_argument(
            f"--{option}", dest="count", type=positive, default=default, help="(%(default)s)"
        )
        command.set_defaults(run=partial(on_new_bot, measure))


def on_new_bot(measure: Callable[[Path, Path, int], None], given: argparse.Namespace) -> None:
    with TemporaryDirectory() as scratch:
        measure(given.corpus, Path(scratch, "bot"), given.count)
