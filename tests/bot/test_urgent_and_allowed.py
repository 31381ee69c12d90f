"""Priority intents and a turn's own context, through a bot, its service and the command."""

import json
from dataclasses import replace

import pytest

import sayso
from sayso.bot.budget.deciding import decide
from sayso.bot.budget.measurement import Measurement
from sayso.bot.budget.policy import Policy
from sayso.bot.store.renames import Renames
from sayso.cli import main
from sayso.utterance import Utterance

EXAMPLES = {
    "emergency": ["I have chest pain", "I can't breathe", "this is an emergency"],
    "book": ["book an appointment", "can I book a visit", "I need to book a check-up"],
    "cancel": ["cancel my appointment", "please cancel", "I need to cancel my visit"],
}
BOTH = "I need to cancel my appointment and I have chest pain"
OFFERED = {"doctor": ["Dr Patel", "Dr Kowalski", "Dr Nakamura"]}


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    rows = [{"text": text, "intent": name} for name, texts in EXAMPLES.items() for text in texts]
    folder = tmp_path_factory.mktemp("clinic") / "bot"
    with sayso.Bot.create(folder, rows, language="en", encoder="none") as bot:
        (folder / "intents.yml").write_text("emergency:\n  priority: true\n")
        bot.intents.rename("emergency", "urgent")
        bot.retrain()
        bot.intents.rename("book", "visit")
        yield bot


def test_priority_comes_from_the_intents_file_and_follows_a_rename(bot):
    answer = bot.parse(BOTH)
    assert [answer.intent, answer.also[0].intent] == ["urgent", "cancel"]


def test_no_measured_policy_rejects_a_priority_intent(bot):
    sceptical = replace(Measurement(), policy=Policy(height=-9))
    rows = [Utterance("he has stopped breathing"), Utterance("please cancel")]
    decided = decide(rows, [True, True], bot.live.model, Renames(), sceptical)
    assert (decided[0].parse.intent, decided[0].parse.decision) == ("urgent", "confirm")
    assert decided[1].parse.decision != "accept"


def test_allowed_intents_go_by_todays_names(bot, caplog):
    for allowed in ["visit"], ["book"], ["visit", "not_trained_yet"]:
        assert bot.parse("book an appointment", allowed_intents=allowed).intent == "visit"
        assert bot.parse("cancel my appointment", allowed_intents=allowed).intent is None
    assert "not_trained_yet" in caplog.text


def test_the_service_takes_a_callers_values_and_keeps_only_the_one_picked(bot, serve):
    service = serve(bot.folder)
    turn = {"text": "the last one", "state": "request(doctor)", "allowed_intents": []}
    reply = service.client.post("/parse", json=turn | {"caller_values": OFFERED}).json()
    assert (reply["act"], reply["slots"][0]["value"]) == ("answer", "Dr Nakamura")
    assert service.client.post("/parse", json=turn).json()["slots"] == []
    assert "Kowalski" not in json.dumps(service.rows())
    refused = service.client.post("/parse", json=turn | {"caller_values": {"a": ["b", "b"]}})
    assert refused.is_client_error and "twice" in refused.text


def test_the_command_takes_both(bot, tmp_path, capfd):
    bot.live.model.save(path := tmp_path / "model")
    options = ["--allow", "book", "--offer", "doctor=Dr Patel", "--offer", "doctor=Dr Wu", "--json"]
    with pytest.raises(SystemExit, match="0"):
        main(["parse", str(path), "cancel my appointment with the second doctor", *options])
    parse = json.loads(capfd.readouterr().out)
    assert (parse["intent"], parse["slots"][0]["value"]) == (None, "Dr Wu")
