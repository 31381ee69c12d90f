"""One intent has one spelling in a bot and a model, and two that they already have stay two."""

import pytest

import sayso
from sayso.bot.creation import add_traffic
from sayso.bot.models import fetch_model, put_model
from sayso.bot.retraining import retrain
from sayso.bot.store import evidence, tables
from sayso.utterance import Feedback, Utterance

ROWS = [Utterance("pay my bill", "pay_bill"), Utterance("cancel my line", "cancel")]
TWINS = sayso.Corpus((*ROWS, Utterance("settle the invoice", "Pay_Bill")))
OPTIONS = {"language": "en", "encoder": "none"}


@pytest.fixture
def bot(make_bot):
    made = make_bot(rows=ROWS)
    yield made
    made.store.close()


def retrained_intents(bot):
    return sorted(fetch_model(bot, retrain(bot).files).intents)


def test_new_examples_and_imports_take_the_bots_spelling(bot):
    retrain(bot)
    (bot.folder / "examples/test.csv").write_text("text,intent\na,Pay Bill\nb,Pay Bill\nhi,greet")
    add_traffic(bot, [Utterance("pay it", "PAY-BILL", feedback=(Feedback("Cancel", "no"),))])
    [row] = evidence.export(bot.store)
    assert (row["intent"], row["feedback"][0]["proposed"]) == ("pay_bill", "cancel")
    assert retrained_intents(bot) == ["cancel", "greet", "pay_bill"]


def test_a_label_from_the_page_takes_it_too(bot, serve):
    add_traffic(bot, [Utterance("pay it", id="a")])
    service = serve(bot.folder)
    service.admin.post("/labels", json={"labels": [{"id": "a", "intent": "Pay Bill"}]})
    assert service.rows()[0]["intent"] == "pay_bill"


def test_twins_in_the_live_model_stay(bot):
    retrain(bot)
    sayso.write(TWINS, bot.folder / "examples/examples.jsonl")
    earlier = put_model(bot, sayso.train(TWINS, **OPTIONS))  # as release 0.2.0 trained it
    with bot.store.writing() as connection:
        connection.execute(tables.versions.update().values(files={"model": earlier}))
    assert retrained_intents(bot) == ["Pay_Bill", "cancel", "pay_bill"]


def test_twins_in_the_store_stay(bot):
    add_traffic(bot, [Utterance("pay it", "pay_bill"), Utterance("settle it", "other")])
    with bot.store.writing() as connection:
        label = tables.labels.update().where(tables.labels.c.intent == "other")
        connection.execute(label.values(intent="Pay_Bill"))
    assert retrained_intents(bot) == ["Pay_Bill", "cancel", "pay_bill"]


def test_training_and_scoring(tmp_path):
    model = sayso.train([*ROWS, *TWINS], **OPTIONS)
    assert sorted(model.intents) == ["cancel", "pay_bill"]
    (tmp_path / "train.csv").write_text("text,intent\npay my bill,cancel")
    (tmp_path / "test.csv").write_text("text,intent\npay my bill,Pay Bill")
    for data in tmp_path, sayso.read(tmp_path / "test.csv"):
        assert sayso.evaluate(model, data).accuracy.value == 100


def test_another_spelling_in_the_rules_is_named(tmp_path, caplog):
    (rules := tmp_path / "rules.txt").write_text(
        "concept invoice = invoice\nif invoice -> PayBill\n"
    )
    sayso.train(ROWS, rules=rules, **OPTIONS)
    assert "`PayBill` and `pay_bill` are two intents" in caplog.text
