"""Former names that other intents take, and audits of imported traffic, on a real service."""

import json
from collections import Counter

import pytest

from sayso.bot import intents, jobs, retraining
from sayso.bot.candidate import current_examples
from sayso.bot.store import evidence, renames
from sayso.errors import ConflictError
from sayso.utterance import Utterance

PAYING, TOPPING = "I want to pay my bill", "I want to top up my credit"


def retrain(bot):
    with jobs.working(bot, 300):
        return retraining.retrain(bot)


@pytest.fixture(scope="module")
def bot(make_bot):
    made = make_bot(traffic=True, settings="[retraining]\nautomatic = false")
    retrain(made)
    return made


@pytest.fixture(scope="module")
def service(serve, bot):
    return serve(bot.folder)


def post(service, path, status=204, **body):
    reply = service.admin.post(path, json=body)
    assert reply.status_code == status, reply.text
    return reply.json() if reply.content else None


def test_audits_of_imported_turns_check_the_live_version(service, bot, telephone):
    def errors():
        totals = service.admin.get("/admin/overview").json()["totals"]
        return [totals.get(name, 0) for name in ("audit right", "audit wrong")]

    drawn = [turn.row for turn in evidence.gather(bot.store) if turn.audit]
    truth = {row.text: row.intent for row in telephone.train}
    answers = {row.text: post(service, "/parse", 200, text=row.text) for row in drawn}
    # An answer with a request that the label lacks is wrong, even if its first one is right.
    right = Counter(
        answers[row.text]["intent"] == truth[row.text] and not answers[row.text].get("also")
        for row in drawn
    )
    labels = [{"id": row.id, "intent": truth[row.text]} for row in drawn]
    post(service, "/labels", 200, labels=labels)
    assert errors() == [right[True], right[False]] and right[True]
    post(service, "/labels", 200, labels=[label | {"intent": "odd"} for label in labels])
    assert errors() == [0, len(drawn)]
    post(service, "/labels/remove", 200, ids=[row.id for row in drawn])
    assert errors() == [0, 0]


def test_two_intents_swap_names_and_all_that_is_older_follows(service, bot):
    def answers():
        return [post(service, "/parse", 200, text=text)["intent"] for text in (PAYING, TOPPING)]

    def sizes():
        found = service.admin.get("/admin/intents").json()["intents"]
        counts = {entry["intent"]: (entry["examples"], entry["labels"]) for entry in found}
        return [counts["pay_bill"], counts["top_up"]]

    post(service, "/parse", 200, text=PAYING, id=1)
    post(service, "/labels", 200, labels=[{"id": 1, "intent": "pay_bill"}])
    before = sizes()
    assert answers() == ["pay_bill", "top_up"]
    with jobs.working(bot, 300):  # so that the first model still answers
        for old, new in ("pay_bill", "spare"), ("top_up", "pay_bill"), ("spare", "top_up"):
            post(service, "/admin/intents/rename", intent=old, to=new)
        assert answers() == ["top_up", "pay_bill"] and sizes() == before[::-1]
        assert post(service, "/turns/1/feedback", 200, answer="yes")["proposed"] == "top_up"
    assert retrain(bot).status == "live"
    service.until(lambda: service.client.get("/health").json()["version"] > 1)
    assert answers() == ["top_up", "pay_bill"]
    assert post(service, "/parse", 200, text=PAYING, id=1)["intent"] == "top_up"  # a retry
    post(service, "/admin/rollback", 200, to=1)
    assert answers() == ["top_up", "pay_bill"]


def test_examples_written_after_a_name_is_freed_are_the_new_intents(service, bot):
    def meanings():
        with bot.store.reading() as connection:
            return {row.text: row.intent for row in current_examples(bot, renames.read(connection))}

    old = next(row.text for row in bot.examples() if row.intent == "move_home")
    with jobs.working(bot, 300):
        post(service, "/admin/intents/rename", intent="move_home", to="relocate")
        (rules := bot.folder / "rules" / "a.txt").write_text("concept m = move\nif m -> move_home")
        refusal = post(service, "/admin/intents/free", 409, intent="move_home")["error"]
        assert "a.txt:2. First write 'relocate' instead" in refusal
        rules.unlink()
        post(service, "/admin/intents/free", intent="move_home")
        post(service, "/admin/intents/free", 404, intent="move_home")
        new = {"text": "go back to the first menu", "intent": "move_home"}
        (bot.folder / "examples" / "more.jsonl").write_text(json.dumps(new))
        assert [meanings()[old], meanings()[new["text"]]] == ["relocate", "move_home"]


def test_a_name_that_a_setting_has_is_not_freed(make_bot):
    bot = make_bot(rows=[Utterance("pay", "pay")], settings="intent_budgets = {pay = 0.01}")
    with bot.store.writing() as connection:
        renames.rename(connection, "pay", None, ["pay"])
        with pytest.raises(ConflictError, match=r"settings\.toml\. First take it out, and restart"):
            intents.freeing(bot, "pay")(connection)
