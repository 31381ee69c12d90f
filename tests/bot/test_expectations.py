"""The rows in a bot's `tests` folder."""

import json

import pytest

import sayso
from sayso.bot.expectations import failed_tests, untested
from sayso.bot.folder import BotFolder
from sayso.parse import Parse
from sayso.utterance import Slot, Utterance

INTENTS = "lost_phone", "top_up", "pay_bill"


@pytest.fixture
def bot(telephone, tmp_path):
    rows = [row for row in telephone.train if row.intent in INTENTS]
    with sayso.Bot.create(tmp_path / "bot", rows, language="en", encoder="none") as made:
        (made.folder / "tests").mkdir(exist_ok=True)
        yield made


def test_a_version_that_newly_fails_one_is_blocked_until_it_is_promoted(bot):
    (bot.folder / "tests/a.csv").write_text("text,intent\ni lost my phone at the zoo,Lost_Phone\n")
    assert bot.retrain().report["tests"]["failed"] == 0
    bot.add_traffic([Utterance(f"{a} lost my phone at the zoo", "top_up") for a in ("we", "he")])
    version = bot.retrain()
    assert version.status == "blocked" and "newly fails 1 test (tests/a.csv:2)" in version.reason
    assert version.report["tests"]["failures"][0]["faults"][0] == "gives top_up, not lost_phone"
    bot.promote(version.number)
    version = bot.retrain()
    assert version.status == "live" and "a.csv:2), as the live version did" in version.reason


def test_a_first_version_goes_live_and_never_learns_a_tests_words(bot):
    (bot.folder / "tests/a.csv").write_text("text,intent\nZebra quokka!,top_up\nzebra,pay_bill\n")
    (bot.folder / "examples/more.csv").write_text("text,intent\nzebra quokka,top_up\n")
    bot.add_traffic([Utterance("uh zebra quokka", "top_up"), "zebra"])
    version = bot.retrain()
    assert version.status == "live" and "It fails" in version.reason
    assert version.report["tests"]["left_out"] == 3
    assert set(bot.versions.model().explain("zebra quokka").unknown_words) == {"zebra", "quokka"}


def test_tests_follow_a_rename_and_a_change_to_them_is_noticed(bot):
    folder = BotFolder(bot.folder)
    digests = [folder.sources()]
    (path := bot.folder / "tests/a.csv").write_text("text,intent\npay my bill now,pay_bill\n")
    digests.append(folder.sources())
    bot.retrain()
    bot.intents.rename("pay_bill", "pay")
    assert bot.retrain().report["tests"]["failed"] == 0
    path.rename(bot.folder / "rules/a.csv")
    assert len({*digests, folder.sources()}) == 3


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"text": 3}, "text"),
        ({"text": "hi"}, "no `intent`, `slots`, `decision`"),
        ({"text": "hi", "decision": "acept"}, "must be accept, confirm or reject"),
        ({"text": "hi", "intent": "top_up", "decision": "reject"}, "cannot have the decision"),
    ],
)
def test_a_faulty_test_names_its_place(bot, row, cause):
    (bot.folder / "tests/a.jsonl").write_text(f'{{"text": "a", "intent": null}}\n{json.dumps(row)}')
    with pytest.raises(sayso.SaysoError, match=f"a.jsonl:2: .*{cause}"):
        bot.retrain()


def parse(intent="a", decision="confirm", value="red"):
    return Parse(intent, 0.9, decision, (), (Slot("colour", value),))


@pytest.mark.parametrize(
    ("live", "candidate", "faults", "new"),
    [
        (parse(), parse(), None, None),
        (parse(), parse(value="blue"), ["slot colour: wrong value"], True),
        (parse(), parse(decision="accept"), ["decides accept, not confirm or reject"], True),
        (parse("b"), parse("c"), ["gives c, not a"], False),
        (parse(value="blue"), parse("b"), ["gives b, not a"], True),
    ],
)
def test_each_part_of_a_test_is_judged_apart(live, candidate, faults, new):
    test = Utterance("x", "a", (Slot("colour", "red"),), extra={"decision": ["confirm", "reject"]})
    failed = failed_tests([test], [candidate], [live], "en")
    assert [(test.faults, test.new) for test in failed] == ([(faults, new)] if faults else [])


def test_the_same_words_in_another_state_are_learnt():
    rows = [Utterance("yes", state=state) for state in ("a", "b", None)]
    assert untested(rows, [Utterance("Yes.", "x", state="a")], "en") == [rows[1]]
    assert untested(rows, [Utterance("Yes.", "x")], "en") == []
