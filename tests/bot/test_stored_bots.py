"""Bots made by released versions keep their turns and answers. Add files; never rewrite one."""

import json
import shutil
from pathlib import Path

import pytest

from sayso.bot import jobs, live, retraining
from sayso.bot.creation import add_traffic
from sayso.bot.folder import BotFolder
from sayso.bot.store import evidence, versions
from sayso.utterance import Utterance

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def bot(tmp_path):
    shutil.unpack_archive(STORED / "format-1.zip", tmp_path)
    opened = BotFolder(tmp_path)
    yield opened
    opened.store.close()


def answer(bot, text):
    version = live.from_store(bot, None)
    parse = version.names.parse(version.model.parse(text))
    return version.number, parse.intent, [(slot.name, slot.value) for slot in parse.slots]


def test_it_exports_the_same_rows(bot):
    lines = (STORED / "format-1.jsonl").read_text("utf-8").splitlines()
    assert list(evidence.export(bot.store)) == list(map(json.loads, lines))


def test_both_versions_answer_under_the_new_name(bot):
    assert answer(bot, "send me 3 sim cards") == (2, "order", [("count", 3)])
    assert answer(bot, "cancel my contract") == (2, "leave", [])
    with bot.store.writing() as connection:
        versions.roll_back(connection)
    assert answer(bot, "cancel my contract") == (1, "leave", [])


def test_it_goes_on_learning(bot):
    assert add_traffic(bot, [Utterance("i am moving abroad", "leave")]) == 1
    with jobs.working(bot, 0):
        version = retraining.retrain(bot)
    assert (version.number, version.report["compared_with"]) == (3, 2)
    assert (version.report["data"]["labels"], version.report["data"]["yeses"]) == (2, 1)
