"""What a bot keeps, decides and learns of turns that join or refuse requests."""

from dataclasses import replace

import pytest

import sayso
from sayso.bot.budget.deciding import decide
from sayso.bot.budget.measurement import Measurement
from sayso.bot.budget.policy import Policy, Threshold
from sayso.bot.store.renames import Renames
from sayso.utterance import Utterance

EXAMPLES = {
    "cancel": ["I want to cancel my appointment", "cancel my booking", "I need to cancel"],
    "move": ["I'd like to move my appointment", "reschedule my visit", "change the day"],
    "pay": ["pay my bill", "I want to make a payment", "I'd like to settle my invoice"],
}
ROWS = [{"text": text, "intent": name} for name, texts in EXAMPLES.items() for text in texts]
BOTH = "pay my bill and also cancel my booking tomorrow"
REFUSAL = "please don't cancel my booking"


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("requests") / "bot"
    with sayso.Bot.create(folder, ROWS, language="en", encoder="none") as bot:
        (folder / "values.yml").write_text("day: {type: date}")
        bot.retrain()
        yield bot


def exported(bot, answer):
    return next(row for row in bot.export() if row["id"] == answer.id)


def test_each_answer_is_about_the_words_of_its_own_request(bot):
    answer = bot.parse(BOTH)
    assert bot.feedback(answer.id, "no").next.intent == "move"
    assert bot.feedback(answer.id, "no", proposed="cancel").next is None
    spans = [BOTH[entry["start"] : entry["end"]] for entry in exported(bot, answer)["feedback"]]
    assert spans == ["pay my bill", "cancel my booking tomorrow"]


def test_a_declined_intent_is_not_offered_after_a_no(bot):
    answer = bot.parse("I don't want to cancel, I'd like to move my appointment")
    assert bot.feedback(answer.id, "no").next.intent == "pay"


@pytest.mark.parametrize(("text", "key"), [(BOTH, "also"), (REFUSAL, "declined"), ("wait", "act")])
def test_the_store_and_a_retry_give_the_whole_parse_back(bot, text, key):
    answer = bot.parse(text, id=key)
    assert getattr(answer, key) and key in exported(bot, answer)["predicted"]
    assert bot.parse(text, id=key) == replace(answer, retry=True)


def test_a_turn_is_accepted_whole_or_not_at_all(bot):
    def decisions(**fields):
        measured = replace(Measurement(), policy=Policy(threshold=Threshold(0.0), **fields))
        rows = [Utterance(BOTH.removesuffix(" tomorrow")), Utterance(REFUSAL)]
        both, refusal = decide(rows, [True, True], bot.live.model, Renames(), measured)
        return [one.decision for one in (both.unasked, *both.unasked.also, refusal.parse)]

    assert decisions() == ["accept", "accept", "reject"]
    assert decisions(thresholds={"cancel": Threshold()}) == ["confirm", "confirm", "reject"]


def test_rasa_gets_the_same_keys(bot, serve):
    client = serve(bot.folder).client
    both, refusal, wait = (
        client.post("/model/parse", json={"text": text}).json() for text in (BOTH, REFUSAL, "wait")
    )
    assert (both["intent"]["name"], both["entities"]) == ("pay", [])
    assert [(one["name"], one["entities"][0]["entity"]) for one in both["also"]] == [
        ("cancel", "day")
    ]
    assert (refusal["intent"]["name"], refusal["declined"]) == ("nlu_fallback", ["cancel"])
    assert "cancel" not in [entry["name"] for entry in refusal["intent_ranking"]]
    assert wait["act"] == "wait"


def test_a_joined_label_makes_no_intent_and_follows_a_rename(tmp_path):
    with sayso.Bot.create(tmp_path / "bot", ROWS, language="en", encoder="none") as bot:
        bot.retrain()
        answer = bot.parse(BOTH)
        bot.label(answer.id, "Cancel+pay")
        bot.intents.rename("cancel", "drop")
        row = exported(bot, answer)
        assert (row["intent"], row["predicted"]["also"][0]["intent"]) == ("drop+pay", "drop")
        bot.retrain()
        assert sorted(bot.live.intents) == ["drop", "move", "pay"]
