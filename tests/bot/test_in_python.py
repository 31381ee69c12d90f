"""The whole learning loop through `sayso.Bot`, with no service."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import numpy as np
import pytest

import sayso
from sayso import Bot

PAYING = "I want to pay my bill"


@pytest.fixture(scope="module")
def trained(telephone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "line"
    with Bot.create(folder, telephone.train[::5], language="en", encoder="none") as bot:
        with pytest.raises(sayso.UnavailableError, match="no model yet"):
            bot.parse(PAYING)
        assert bot.retrain().status == "live"
    return folder


@pytest.fixture
def bot(trained, tmp_path):
    with Bot(shutil.copytree(trained, tmp_path / "line")) as opened:
        yield opened


def test_labels_teach_a_new_intent_and_a_rollback_forgets_it(bot):
    texts = [f"{start} a pet giraffe" for start in ("I want", "send me", "can I have", "order")]
    answers = bot.parse_many(texts)
    assert bot.label_many([sayso.Label(answer.id, "giraffe") for answer in answers]) == 4
    assert bot.label(answers[0].id, "giraffe") == (answers[0].id, "giraffe", False)
    assert bot.retrain().number == 2
    assert (answer := bot.parse("a pet giraffe please")).intent == "giraffe" and answer.version == 2
    assert [turn.after for turn in bot.versions.changes(2)] == ["giraffe"] * 4
    assert bot.rollback().number == 1 and bot.overview().caution == "held"
    assert bot.parse("a pet giraffe please").intent != "giraffe"
    assert bot.promote(np.int64(2)).status == "live"


def test_answers_are_kept_once_and_exported(bot):
    answer = bot.parse(PAYING, dialogue=7, turn=0, time="2027-01-04T10:00:00")
    assert (answer.intent, answer.stored, answer.retry) == ("pay_bill", True, False)
    assert bot.parse(PAYING, dialogue=7, turn=0).retry
    receipt = bot.feedback(answer.id, text="no, I want to top up my credit")
    assert (receipt.answer, receipt.next.intent, receipt.recorded) == ("no", "top_up", True)
    assert bot.feedback(answer.id, text="hmm").answer == "unclear"
    assert bot.label_dialogue(7, "top_up", slots=[sayso.Slot("what", "bill", 17, 21)]).recorded
    (row,) = bot.export()
    assert (row["intent"], row["feedback"][0]["answer"]) == ("top_up", "no")
    assert row["slots"][0]["value"] == "bill" and row["time"].startswith("2027-01-04T10:00")
    assert bot.history().totals["explicit no"] == 1


def test_it_notices_a_version_that_another_process_promoted(bot):
    bot.retrain()
    assert bot.parse(PAYING).version == 2
    command = [sys.executable, "-m", "sayso", "promote", bot.folder, "1"]
    subprocess.run(command, check=True, capture_output=True)
    assert bot.parse(PAYING).version == 1


def test_threads_lose_nothing_while_it_retrains(bot):
    def call(number):
        if number == 0:
            return bot.retrain().status == "live"
        return bot.feedback(bot.parse(PAYING, id=number).id, "yes").recorded

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(call, range(61)))
    answered = sorted(int(row["id"]) for row in bot.export() if row["feedback"])
    assert answered == list(range(1, 61))


def test_maintenance_does_what_is_due_and_fills_the_queue(bot, telephone):
    assert bot.maintain() == []
    assert bot.add_traffic([row.text for row in telephone.train[1::10]]) > 20
    assert bot.maintain() == ["survey"]
    bot.request_retraining()
    assert bot.maintain() == ["retrain"]
    mine, theirs = ({turn.id for turn in bot.queue.claim(name, 5)} for name in "ab")
    assert len(mine | theirs) == 10


def test_a_rename_shows_at_once(bot):
    bot.intents.rename("pay_bill", "settle")
    assert bot.parse(PAYING).intent == "settle" and bot.intents.former() == {"pay_bill": "settle"}
    assert "settle" in bot.live.intents & {row.intent for row in bot.intents.examples()}


def test_erasure_reaches_the_disk_and_the_model_in_memory(bot):
    answer = bot.parse(secret := "zanzibar quokka owes money", dialogue="d")
    bot.label(answer.id, "pay_bill")
    bot.retrain()
    assert "quokka" in str(bot.live.model.explain("owes money").to_json())
    assert bot.erase(dialogue="d") == 1
    assert "quokka" not in str(bot.live.model.explain("owes money").to_json())
    files = [path for path in bot.folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if secret.encode() in path.read_bytes()] == []


WRONG = [
    (sayso.OptionError, lambda bot: Bot(3)),
    (sayso.DataError, lambda bot: Bot(bot.folder / "examples")),
    (sayso.OptionError, lambda bot: Bot.create(bot.folder)),
    (sayso.OptionError, lambda bot: bot.parse()),
    (sayso.OptionError, lambda bot: bot.parse(None)),
    (sayso.OptionError, lambda bot: bot.parse("hi", dialog="a")),
    (sayso.OptionError, lambda bot: bot.parse("hi", id="x" * 201)),
    (sayso.DataError, lambda bot: bot.parse("hi", time="noon")),
    (sayso.DataError, lambda bot: bot.parse_many("hi")),
    (sayso.DataError, lambda bot: bot.parse_many([3.5, None])),
    (sayso.ConflictError, lambda bot: bot.parse("other words", id="t")),
    (sayso.ConflictError, lambda bot: bot.parse_audio(b"")),
    (sayso.OptionError, lambda bot: bot.feedback("t")),
    (sayso.OptionError, lambda bot: bot.feedback("t", True)),
    (sayso.OptionError, lambda bot: bot.feedback("t", outcome="left")),
    (sayso.MissingError, lambda bot: bot.feedback("t", "yes", proposed="pay_bil")),
    (sayso.MissingError, lambda bot: bot.feedback("gone", "yes")),
    (sayso.DataError, lambda bot: bot.feedback("\ud800", "yes")),
    (sayso.OptionError, lambda bot: bot.end_dialogue("d", "went_back")),
    (sayso.OptionError, lambda bot: bot.label("t", 3)),
    (sayso.OptionError, lambda bot: bot.label("t", "a\0b")),
    (sayso.DataError, lambda bot: bot.label("t", " ")),
    (sayso.DataError, lambda bot: bot.label("t", "a", slots=[sayso.Slot("s", "v", 0, 999)])),
    (sayso.OptionError, lambda bot: bot.label_many([("t", "a")])),
    (sayso.OptionError, lambda bot: sayso.Label(None, "a")),
    (sayso.OptionError, lambda bot: bot.unlabel(["t"])),
    (sayso.DataError, lambda bot: bot.add_traffic({"text": "hi"})),
    (sayso.OptionError, lambda bot: bot.promote("2")),
    (sayso.OptionError, lambda bot: bot.promote(10**30)),
    (sayso.MissingError, lambda bot: bot.promote(9)),
    (sayso.OptionError, lambda bot: bot.retrain(force=True)),
    (sayso.OptionError, lambda bot: bot.erase()),
    (sayso.OptionError, lambda bot: bot.erase(turn="t", before=datetime.now(UTC))),
    (sayso.OptionError, lambda bot: bot.erase(before="yesterday")),
    (sayso.OptionError, lambda bot: bot.history(0)),
    (sayso.OptionError, lambda bot: bot.queue.claim("a", -1)),
    (sayso.MissingError, lambda bot: bot.clusters.turns(1)),
    (sayso.MissingError, lambda bot: bot.intents.rename("nothing", "a")),
]


def test_wrong_arguments_give_saysos_errors_and_change_nothing(bot):
    bot.parse(PAYING, id="t")
    before = list(bot.export())
    for error, call in WRONG:
        with pytest.raises(error):
            call(bot)
    assert list(bot.export()) == before
