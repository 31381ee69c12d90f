"""A bot under load, through crashes, swaps and outages, and left to improve by itself."""

import itertools
import os
import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import datetime

import httpx
import psutil

from sayso.bot import jobs
from sayso.bot.creation import add_traffic
from sayso.bot.folder import BotFolder
from sayso.bot.store import versions
from sayso.features.encoder import default_encoder
from sayso.utterance import Utterance

KILLS = int(os.environ.get("SAYSO_TEST_KILLS", 4))
MANUAL = "[retraining]\nautomatic = false"


@contextmanager
def load(call, threads=4):
    """Run `call(n)` over and over while the block runs."""
    over, numbers = threading.Event(), itertools.count()

    def keep_calling():
        while not over.is_set():
            call(next(numbers))

    with ThreadPoolExecutor(threads) as pool:
        runs = [pool.submit(keep_calling) for _ in range(threads)]
        try:
            yield
        finally:
            over.set()
    for run in runs:
        run.result()


def listed(service):
    return service.admin.get("/admin/versions").json()["versions"]


def retrained(service):
    count = len(listed(service))
    service.admin.post("/admin/retrain")
    service.until(lambda: len(listed(service)) > count)


def version(service):
    return service.client.get("/health").json()["version"]


def test_nothing_acknowledged_is_lost_to_kill_9(serve, make_bot, telephone):
    bot, chance = make_bot(every=5, settings=MANUAL), random.Random(0)
    turns, answers, labels = set(), set(), set()

    def call(number):
        row = telephone.train[number % len(telephone.train)]
        with suppress(httpx.TransportError):
            answer = service.client.post("/parse", json={"text": row.text}).json()
            assert answer["stored"]
            turns.add(turn := answer["id"])
            proposed = answer["ranking"][0]["intent"]
            said = {"proposed": proposed, "answer": "yes" if proposed == row.intent else "no"}
            service.client.post(f"/turns/{turn}/feedback", json=said).raise_for_status()
            answers.add(turn)
            service.admin.put(
                f"/turns/{turn}/label", json={"intent": row.intent}
            ).raise_for_status()
            labels.add(turn)

    for kill in range(KILLS):
        service, before = serve(bot.folder), len(labels)
        with load(call):
            if kill % 2:
                service.admin.post("/admin/retrain")
                service.until(bot.store.is_busy)
            service.until(lambda before=before: len(labels) > before)
            time.sleep(chance.random() * (3 if kill % 2 else 0.5))
            server = psutil.Process(service.process.pid)
            for process in [server, *server.children()]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        service.stop()
    service = serve(bot.folder)
    rows = service.rows()
    assert turns <= {row["id"] for row in rows}
    assert answers <= {row["id"] for row in rows if "feedback" in row}
    assert labels <= {row["id"] for row in rows if "intent" in row}
    retrained(service)
    assert listed(service)[0]["status"] != "failed"
    print(f"{len(turns)} turns, {len(answers)} answers and {len(labels)} labels, {KILLS} kills")


def test_no_request_fails_across_twenty_swaps(serve, make_bot):
    service, seen = serve(make_bot(every=5, settings=MANUAL).folder), []
    service.admin.post("/admin/intents/rename", json={"intent": "top_up", "to": "refill"})
    service.until(lambda: version(service) == 2)

    def call(number):
        answer = service.client.post("/parse", json={"text": "pay my bill"}).raise_for_status()
        assert answer.json()["intent"] == "pay_bill" and answer.json()["stored"]
        seen.append(answer.json()["version"])

    with load(call):
        for number in [1, 2] * 10:
            service.admin.post(f"/admin/versions/{number}/promote").raise_for_status()
            service.until(lambda number=number: seen[-8:] == [number] * 8)
    assert len(service.rows()) == len(seen)
    print(f"{len(seen)} requests")


def test_callers_answers_alone_improve_a_bot(serve, make_bot, telephone):
    by_intent = {}
    for row in telephone.train:
        by_intent.setdefault(row.intent, []).append(row)
    by_intent.pop(None, None)
    bot = make_bot(
        rows=[row for rows in by_intent.values() for row in rows[:2]], encoder=default_encoder("en")
    )
    stream = [row for rows in by_intent.values() for row in rows[2:]]
    random.Random(0).shuffle(stream)
    service, test = serve(bot.folder), [row for row in telephone.test if row.intent]

    def right():
        batch = service.client.post("/parse/batch", json={"rows": [row.text for row in test]})
        pairs = zip(batch.json()["answers"], test, strict=True)
        return sum(answer["ranking"][0]["intent"] == row.intent for answer, row in pairs)

    before = right()
    with jobs.working(bot, 120):  # or the machine's speed would decide what each version learns
        for row in stream:
            answer = service.client.post("/parse", json={"text": row.text}).json()
            for proposed in (guess["intent"] for guess in answer["ranking"][:2]):
                said = {"proposed": proposed, "answer": "yes" if proposed == row.intent else "no"}
                service.client.post(f"/turns/{answer['id']}/feedback", json=said).raise_for_status()
                if proposed == row.intent:
                    break
    service.until(lambda: service.admin.get("/admin/overview").json()["evidence"]["new"] < 100)
    service.until(lambda: version(service) == listed(service)[0]["number"] > 1)
    assert right() > 1.1 * before
    shown = service.admin.get(f"/admin/versions/{version(service)}").json()
    assert shown["report"]["data"]["yeses"] and shown["changes"]
    assert shown["report"]["compared_with"] == shown["replaced"]


def test_a_bot_with_only_traffic_is_labelled_into_life(serve, make_bot, telephone):
    truth = {row.text: row.intent for row in telephone.train[::3]}
    service = serve(make_bot(rows=list(map(Utterance, truth))).folder)
    assert service.client.post("/parse", json={"text": "hi"}).status_code == 503
    claim = {"claimant": "me", "count": 30}
    rows = service.until(
        lambda: service.admin.post("/admin/queue/claim", json=claim).json()["rows"]
    )
    given = [{"id": row["id"], "intent": truth[row["text"]]} for row in rows]
    assert service.admin.post("/labels", json={"labels": given}).json() == {"recorded": 30}
    service.until(lambda: service.client.get("/health").is_success)


def test_an_edited_example_is_learnt_and_an_erased_turn_forgotten(serve, make_bot):
    bot = make_bot(every=5, settings="[store]\nkeep_days = 30")
    add_traffic(bot, [Utterance("zanzibar of old", time=datetime(2020, 1, 1))])
    service = serve(bot.folder)
    turn = {"text": "zanzibar quokka owes money", "dialogue": "d", "id": "z"}
    service.client.post("/parse", json=turn)
    service.admin.put("/turns/z/label", json={"intent": "pay_bill"})
    (whole := service.folder / "more.csv").write_text("text,intent\norder pizza,pizza\n")
    whole.rename(service.folder / "examples" / whole.name)  # so that it is noticed only once
    service.until(lambda: version(service) == 2)
    assert service.client.post("/parse", json={"text": "order pizza"}).json()["intent"] == "pizza"
    assert service.admin.delete("/dialogues/d").json()["erased"] == 1
    service.until(lambda: service.admin.delete("/dialogues/d").json()["swept"])
    for path in service.folder.rglob("*"):
        with suppress(FileNotFoundError, IsADirectoryError):
            assert b"zanzibar" not in path.read_bytes(), path


def test_parsing_goes_on_while_sqlite_is_locked_or_full(serve, make_bot):
    bot = make_bot(every=5, settings=MANUAL)
    service = serve(bot.folder)

    def stored():
        answer = service.client.post("/parse", json={"text": "pay my bill"}).json()
        assert answer["intent"] == "pay_bill"
        return answer["stored"]

    service.client.post("/parse", json={"text": "pay my bill", "id": "a"})
    with closing(sqlite3.connect(bot.store.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert not stored()
    service.until(stored)
    server = psutil.Process(service.process.pid)
    limits = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (1000, limits[1]))  # no write past a file's first bytes
    assert not stored()
    refused = service.client.post("/turns/a/feedback", json={"answer": "yes"})
    assert refused.status_code == 503 and "store" in refused.json()["error"]
    assert service.client.get("/health").json()["status"] == "degraded"
    server.rlimit(psutil.RLIMIT_FSIZE, limits)
    service.until(stored)


def test_replicas_share_one_postgresql_and_outlive_it(serve, make_bot, postgres, monkeypatch):
    monkeypatch.setenv("SAYSO_DATABASE_URL", postgres.new_database())
    folders = [make_bot(every=5, settings=MANUAL).folder for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        one, two = pool.map(serve, folders)
    turn = one.client.post("/parse", json={"text": "pay my bill"}).json()["id"]
    assert two.client.post(f"/turns/{turn}/feedback", json={"answer": "yes"}).json()["recorded"]
    retrained(two)
    one.until(lambda: version(one) == version(two) == 2)
    with BotFolder(folders[0]).store.reading() as connection:
        assert len(versions.newest(connection, 10)) == 2
    postgres.stop()
    try:
        two.stop()
        for service in one, serve(folders[1]):
            answer = service.client.post("/parse", json={"text": "pay my bill"}).json()
            assert (answer["intent"], answer["version"], answer["stored"]) == ("pay_bill", 2, False)
        assert one.admin.put(f"/turns/{turn}/label", json={"intent": "a"}).status_code == 503
    finally:
        postgres.start()
    one.until(lambda: one.client.post("/parse", json={"text": "hi"}).json()["stored"])
    assert one.rows()[0]["feedback"]
