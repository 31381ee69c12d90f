import json

import pytest

import sayso
from sayso.bot.holdout import split
from sayso.bot.store.evidence import Evidence
from sayso.cli import main
from sayso.utterance import Utterance

DESCRIBED = {
    "book": "The caller wants a new visit",
    "pay_bill": "",
    "cancel": "Calling off a visit",
}


@pytest.fixture
def bot(tmp_path):
    start = sayso.Corpus((), descriptions=DESCRIBED)
    with sayso.Bot.create(tmp_path / "bot", start, language="en", encoder="none") as bot:
        yield bot


def test_a_bot_starts_from_descriptions_and_asks(bot):
    assert sayso.read(bot.folder / "intents.yml").descriptions == DESCRIBED
    assert {summary.intent: summary.sample or "" for summary in bot.intents.all()} == DESCRIBED
    assert bot.retrain().status == "live"
    answer = bot.parse("pay my bill")
    assert (answer.intent, answer.decision) == ("pay_bill", "confirm")


def test_descriptions_follow_renames_into_training_and_export(bot, capfd):
    bot.intents.rename("book", "visit")
    bot.intents.rename("cancel", None)
    assert bot.versions.model(bot.retrain().number).intents == ("pay_bill", "visit")
    with pytest.raises(SystemExit, match="0"):
        main(["export", str(bot.folder), "--examples"])
    assert list(map(json.loads, capfd.readouterr().out.splitlines())) == [
        {"intent": "visit", "description": DESCRIBED["book"]},
        {"intent": "pay_bill", "description": ""},
    ]
    with pytest.raises(sayso.SaysoError, match=r"still named in intents\.yml"):
        bot.intents.free("book")


def test_importing_adds_intents_and_keeps_what_the_file_has(bot):
    path = bot.folder / "intents.yml"
    path.write_text(before := f"# Ours\n{path.read_text()}")
    bot.add_traffic([{"intent": name, "description": "Other words"} for name in ("Book", "hours")])
    assert path.read_text().startswith(before)
    assert bot.examples().descriptions == DESCRIBED | {"hours": "Other words"}


def test_a_key_that_is_not_served_fails_the_retraining(bot):
    (bot.folder / "intents.yml").write_text("book:\n  urgent: true\n")
    with pytest.raises(sayso.SaysoError, match=r"intents\.yml:2.*`urgent`"):
        bot.retrain()


def test_a_bot_of_traffic_waits_for_two_intents_and_then_retrains_early(tmp_path):
    texts = ["pay my bill", "settle the bill", "book a visit", "a new visit", "opening hours"]
    rows = [{"text": text, "id": str(number)} for number, text in enumerate([*texts, "when open"])]
    with sayso.Bot.create(tmp_path / "bot", rows, language="en", encoder="none") as bot:
        bot.label("0", "pay")
        assert "retrain" in bot.maintain()
        assert bot.live is None
        bot.label("2", "book")
        bot.maintain()
        assert bot.versions.model().intents == ("book", "pay")
        bot.label("4", "hours")
        bot.label("5", "hours")
        assert "retrain" in bot.maintain()


def test_the_first_audit_row_of_an_intent_with_no_other_label_is_learnt():
    intents = ["new", "new", "written", "labelled", None]
    audits = [Evidence(seq, Utterance("words", name), True) for seq, name in enumerate(intents)]
    parts = split([*audits, Evidence(9, Utterance("words", "labelled"), False)], 0, {"written"})
    assert [turn.seq for turn in parts.training] == [0, 9]
    assert [turn.seq for turn in parts.held_out] == [1, 2, 3, 4]
