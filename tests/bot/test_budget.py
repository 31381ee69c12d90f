"""A bot earns its accepts from simulated callers, and keeps what it has earned."""

import random
import shutil
from collections import Counter
from datetime import UTC, datetime

import pytest
from prometheus_client.parser import text_string_to_metric_families

import sayso
from sayso import Bot
from sayso.bot import monitor
from sayso.bot.store import Store

SURE = "activate my line"
MANUAL = "[retraining]\nautomatic = false\n"


def call(bot, rows, name, agrees=lambda answer, row: answer.intent == row.intent):
    answers = []
    for at, row in enumerate(rows):
        answers.append(answer := bot.parse(row.text, dialogue=f"{name}-{at}", turn=0))
        if answer.decision == "confirm":
            bot.feedback(answer.id, "yes" if agrees(answer, row) else "no")
    return answers


def decisions(answers):
    return Counter(answer.decision for answer in answers)


def sure(bot, count=30, **fields):
    rows = [{"text": SURE, "id": f"sure-{random.random()}", **fields} for _ in range(count)]
    return decisions(bot.parse_many(rows))


@pytest.fixture(scope="module")
def rows(telephone):
    return random.Random(0).sample(list(telephone.test), len(telephone.test))


@pytest.fixture(scope="module")
def folders(make_bot, rows, tmp_path_factory):
    """A new bot, and the same once its callers have answered."""
    new = make_bot(every=1, settings=MANUAL).folder
    with Bot(new) as bot:
        bot.retrain()
    earned = shutil.copytree(new, tmp_path_factory.mktemp("earned") / "line")
    with Bot(earned) as bot:
        call(bot, rows, "first")
        call(bot, rows, "second")
    return new, earned


@pytest.fixture
def new(folders, tmp_path):
    with Bot(shutil.copytree(folders[0], tmp_path / "new")) as bot:
        yield bot


@pytest.fixture
def earned(folders, tmp_path):
    with Bot(shutil.copytree(folders[1], tmp_path / "earned")) as bot:
        yield bot


def test_a_new_bot_confirms_what_its_model_would_accept(new):
    assert new.live.model.parse(SURE).decision == "accept"
    assert sure(new) == {"confirm": 30}
    assert (new.budget().state, new.budget().error) == ("confirming", None)


def test_answers_earn_accepts_and_some_are_still_confirmed_at_random(earned):
    budget = earned.budget()
    assert budget.state == "measured" and 0.03 <= budget.audited <= 0.15
    assert budget.error.low <= budget.error.value < budget.error.high and budget.error.checked
    answers = earned.parse_many([{"text": SURE, "id": f"turn-{at}"} for at in range(400)])
    assert decisions(answers)["confirm"] == pytest.approx(400 * budget.audited, rel=0.5)
    drawn = next(answer for answer in answers if answer.decision == "confirm")
    earned.feedback(drawn.id, "yes")
    (row,) = (row for row in earned.export() if row["id"] == drawn.id)
    assert row["feedback"][0]["probability"] == budget.audited


def test_a_retry_gets_the_first_decision_after_the_thresholds_have_moved(new, rows):
    assert new.parse(SURE, id="again").decision == "confirm"
    call(new, rows, "call")
    assert sure(new)["accept"] > 15
    assert new.parse(SURE, id="again").decision == "confirm"


def test_it_holds_across_replicas_retraining_rollback_and_renaming(earned):
    with Bot(earned.folder) as replica:
        assert replica.budget() == earned.budget()
    earned.retrain()
    earned.promote(2) if earned.live.number == 1 else None
    assert sure(earned)["accept"] > 15
    earned.rollback()
    earned.intents.rename("Manage(activate,line)", "activate")
    assert sure(earned)["accept"] > 15 and earned.parse(SURE).intent == "activate"


def test_erased_answers_no_longer_count(earned):
    earned.erase(before=datetime.now(UTC), sweep=False)
    assert sure(earned) == {"confirm": 30} and earned.budget().answers == 0


def test_noes_take_the_accepts_away_and_lower_the_confidence(earned, rows):
    before = earned.parse(SURE).confidence
    call(earned, rows, "later", agrees=lambda *_: False)
    assert earned.budget().state == "confirming"
    assert earned.parse("could you activate the line").ranking[0].confidence < before - 0.1


def test_labels_outrank_answers(earned):
    earned.label_many(
        [sayso.Label(row["id"], None) for row in earned.export() if "feedback" in row]
    )
    assert earned.budget().state == "confirming"


def test_implicit_answers_neither_earn_accepts_nor_lose_them(new, earned, rows):
    for bot, outcome in (new, "completed"), (earned, "hung_up"):
        for answer in bot.parse_many(row.text for row in rows[:80]):
            bot.feedback(answer.id, outcome=outcome)
    assert (new.budget().state, earned.budget().state) == ("confirming", "measured")


def test_badly_heard_words_are_never_accepted(earned):
    assert "accept" not in sure(earned, asr_confidence=0.5)


def test_the_last_thresholds_hold_while_the_store_is_down(earned, monkeypatch):
    def down(self):
        raise sayso.StoreError("it is down")

    earned.budget()
    monkeypatch.setattr(Store, "reading", down)
    monkeypatch.setattr(Store, "writing", down)
    with Bot(earned.folder) as restarted:
        for bot in earned, restarted:
            assert sure(bot) == {"accept": 30}


def test_a_client_that_never_answers_gets_the_models_thresholds_until_it_does(new, rows):
    texts = [row.text for row in rows]
    assert "accept" not in decisions(new.parse_many(texts))
    answers = new.parse_many(texts)
    assert [answer.decision for answer in answers] == new.live.model.parse_many(texts).decisions
    assert new.budget().state == "unverified"
    new.feedback([a for a in answers if a.decision == "confirm"][-1].id, "yes")
    assert new.budget().state == "confirming"


def test_one_setting_keeps_the_models_thresholds(new):
    with (new.folder / "settings.toml").open("a") as file:
        file.write("[budget]\nmeasured = false\n")
    with Bot(new.folder) as bot:
        assert sure(bot) == {"accept": 30} and bot.budget().state == "unverified"


def test_it_asks_about_some_unsure_rejects_and_never_about_silence(new, rows):
    cut = [" ".join(row.text.split()[:words]) for row in rows for words in (2, 3)]
    parses = new.live.model.parse_many(cut)
    unsure = [t for t, p in zip(cut, parses, strict=True) if not p.intent and p.ranking[0][1] > 0.3]
    turns = [{"text": text, "id": f"turn-{at}"} for at, text in enumerate((unsure * 200)[:200])]
    answers = new.parse_many([*turns, *[""] * 50])
    assert 90 <= decisions(answers[:200])["confirm"] <= 150
    assert decisions(answers[200:]) == {"reject": 50}
    new.feedback(next(answer for answer in answers if answer.intent).id, "no")
    assert new.history().totals["explicit no"] == 0


def test_asking_less_is_no_rise_in_noes_but_a_worse_version_is():
    def counts(confirms, noes):
        accepts = {"accept": 1000 - confirms, "measured accept": 1000 - confirms}
        said = {"explicit no": noes, "explicit yes": confirms - noes}
        return Counter({"confirm": confirms} | accepts | said)

    assert monitor._rise(counts(200, 101), counts(1000, 100)) is None
    assert monitor._rise(counts(1000, 120), counts(200, 100)) is None
    assert monitor._rise(counts(1000, 300), counts(200, 100))


def test_rasa_gets_the_models_thresholds_and_the_service_says_so(serve, new):
    service = serve(new.folder)

    def metrics():
        families = text_string_to_metric_families(service.client.get("/metrics").text)
        return {sample.name: sample.value for family in families for sample in family.samples}

    assert service.client.post("/parse", json={"text": SURE}).json()["decision"] == "confirm"
    assert (metrics()["sayso_budget_unverified"], metrics()["sayso_budget_accepting"]) == (0, 0)
    service.client.post("/model/parse", json={"text": SURE})
    assert [row["predicted"]["decision"] for row in new.export()] == ["confirm", "accept"]
    assert metrics()["sayso_budget_unverified"] == 1
    service.stop()


def test_noes_to_turns_that_may_not_be_accepted_leave_the_threshold(earned):
    before = earned.budget()
    for at in range(12):
        answer = earned.parse(f"{SURE} and also order me pizza {at}", dialogue=f"pizza-{at}")
        assert answer.decision == "confirm"
        earned.feedback(answer.id, "no")
    assert earned.budget().answers == before.answers
