"""Versions that harm one intent are blocked, and changes made on purpose are not."""

import random
import shutil
from dataclasses import replace

import pytest

import sayso
from sayso.cli import main
from sayso.utterance import Feedback, Utterance

VICTIM, TAKER = "lost_phone", "top_up"
INTENTS = VICTIM, TAKER, "pay_bill", "book_technician", "Manage(cancel,line)", "tv_fault", None
SENTENCE = "please cancel my appointment"
PHRASES = [
    f"{opening} {event} {place}"
    for opening in ("i think", "i'm afraid", "hello", "it seems", "sorry")
    for event in ("i lost my phone", "my mobile was stolen", "someone took my handset")
    for place in ("at the market", "in a cab", "at the gym", "near the river")
]
random.Random(0).shuffle(PHRASES)


@pytest.fixture(scope="module")
def examples(telephone):
    return [row for row in telephone.train if row.intent in INTENTS]


@pytest.fixture(scope="module")
def first(telephone, examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    traffic = [row.observed() for row in telephone.test if row.intent in INTENTS]
    with sayso.Bot.create(folder, [*examples, *traffic], language="en", encoder="none") as bot:
        bot.retrain()
    return folder


@pytest.fixture
def bot(first, tmp_path):
    with sayso.Bot(shutil.copytree(first, tmp_path / "bot")) as opened:
        yield opened


def write(bot, rows, name="examples/examples.jsonl"):
    (path := bot.folder / name).unlink(missing_ok=True)
    sayso.write([replace(row, place=None) for row in rows], path)


def said(texts, *answers, dialogue=None):
    feedback = tuple(Feedback(*answer) for answer in answers)
    return [Utterance(text, feedback=feedback, dialogue=dialogue) for text in texts]


def share(bot, number=None):
    return bot.versions.model(number).parse_many(PHRASES).intents.count(VICTIM) / len(PHRASES)


def blamed(bot, version):
    assert version.status == "blocked", version.reason
    harmed = bot.versions.harmed(version.number)
    assert all(harm.intent in version.reason for harm in harmed)
    return {harm.intent: [turn.text for turn in harm.turns] for harm in harmed}


@pytest.mark.parametrize("confirmed", [False, True])
def test_intents_whose_examples_vanished(bot, examples, confirmed):
    bot.add_traffic(said(PHRASES[:3], (VICTIM, "yes")) * confirmed)
    write(bot, [row for row in examples if row.intent not in (VICTIM, "tv_fault")])
    found = blamed(bot, bot.retrain())
    assert found.keys() == {VICTIM, "tv_fault"} and found["tv_fault"]
    assert bot.retrain().status == "blocked"
    for intent in found:
        bot.intents.rename(intent, None)
    assert bot.retrain().status == "live"


@pytest.mark.parametrize(
    ("label", "answers"), [(TAKER, []), (None, []), (TAKER, [(VICTIM, "yes")])]
)
def test_thirty_wrong_labels(bot, label, answers):
    bot.add_traffic([replace(row, intent=label) for row in said(PHRASES[::2], *answers)])
    version = bot.retrain()
    assert share(bot, 1) > 0.9 and share(bot, version.number) < 0.3
    assert set(PHRASES[::2]) <= set(blamed(bot, version)[VICTIM])


def test_a_slow_run_of_wrong_yeses_is_stopped_and_undone(bot):
    bot.add_traffic(PHRASES)
    for start in range(0, 40, 2):
        bot.add_traffic(said([f"uh {text}" for text in PHRASES[start : start + 2]], (TAKER, "yes")))
        if (version := bot.retrain()).status != "live":
            break
    assert VICTIM in blamed(bot, version) and share(bot) > 0.7
    earlier = version.report["comparison"]["regressions"][0]["version"]
    assert earlier < version.report["compared_with"]
    bot.add_traffic([Utterance(f"{word} the ferry", "ferry") for word in ("book", "catch")])
    version = bot.retrain()
    assert version.status == "live" and "an earlier version was blocked for" in version.reason
    assert share(bot) > 0.9 and "ferry" in bot.versions.model().intents
    assert bot.retrain().status == "blocked"


@pytest.mark.parametrize("known_as", ["example", "traffic", "label"])
def test_a_new_example_that_turns_a_sentence(bot, examples, known_as):
    right = Utterance(SENTENCE, "book_technician")
    standing = [*examples, right] if known_as == "example" else examples
    write(bot, standing)
    bot.add_traffic({"traffic": said([SENTENCE]), "label": [right]}.get(known_as, []))
    bot.retrain()
    wrong = Utterance(SENTENCE, "Manage(cancel,line)")
    write(
        bot,
        [
            wrong,
            *(
                replace(wrong, text=f"{SENTENCE} {end}")
                for end in ("now", "too", "today", "for me")
            ),
        ],
        "examples/new.jsonl",
    )
    assert SENTENCE in blamed(bot, bot.retrain())["book_technician"]
    assert bot.versions.model().parse(SENTENCE).intent == "book_technician"


def test_a_long_dialogue_is_one_vote(bot):
    bot.add_traffic(said([f"{text} again" for text in PHRASES], (VICTIM, "yes")))
    bot.add_traffic(said(["the zebra is purple"] * 500, (TAKER, "no"), dialogue="long"))
    write(bot, [Utterance("the zebra is purple", TAKER)], "examples/new.jsonl")
    comparison = bot.retrain().report["comparison"]
    assert comparison["answers"]["turns"] > 500
    assert comparison["answers"]["wins"] + comparison["answers"]["losses"] <= 13
    assert bot.live.number == 2


def test_promoting_overrules_the_gate_for_good(bot):
    bot.add_traffic([Utterance(text, TAKER) for text in PHRASES[::2]])
    bot.promote(bot.retrain().number)
    bot.add_traffic([Utterance(text, TAKER) for text in PHRASES[1::2]])
    assert [bot.retrain().status for _ in range(2)] == ["live"] * 2 and share(bot) < 0.3


def test_turns_that_callers_refuse_may_go(bot, examples):
    # These make the callers credible. They are reworded, since an example outranks its twins.
    bot.add_traffic(
        Utterance(f"well {row.text} thanks", feedback=(Feedback(row.intent, "yes"),))
        for row in examples
        if row.intent
    )
    bot.add_traffic(said(PHRASES[:40], (VICTIM, "no"), (TAKER, "yes")) + said(PHRASES[40:]))
    assert bot.retrain().status == "live" and share(bot) < 0.55


def test_a_young_bot_may_change_a_great_deal(telephone, tmp_path):
    rest = [row for place, row in enumerate(telephone.train) if place % 4]
    rows = [*telephone.train[::4], *(row.observed() for row in rest)]
    with sayso.Bot.create(tmp_path, rows, language="en", encoder="none") as young:
        young.retrain()
        young.add_traffic(rest[::3])
        version = young.retrain()
    assert version.status == "live" and version.report["changed"]["changed"] > 100


def test_a_new_intent_may_take_turns_from_a_neighbour(bot):
    bot.add_traffic([Utterance(text, "lost_outside") for text in PHRASES[::2]])
    assert bot.retrain().status == "live" and share(bot) < 0.3


@pytest.mark.parametrize("new", ["missing_phone", TAKER])
@pytest.mark.parametrize("in_files", [False, True])
def test_an_intent_may_be_renamed_or_merged(bot, examples, new, in_files):
    bot.add_traffic(PHRASES)
    if in_files:
        write(bot, [replace(row, intent=new) if row.intent == VICTIM else row for row in examples])
    else:
        bot.intents.rename(VICTIM, new)
    assert [bot.retrain().status for _ in range(2)] == ["live"] * 2


def test_an_example_may_be_relabelled(bot, examples):
    text = "cancel the engineer's visit"
    bot.add_traffic(said([text] * 6, ("book_technician", "yes")))
    write(bot, [replace(row, intent=TAKER) if row.text == text else row for row in examples])
    assert bot.retrain().status == "live"


def test_the_command_names_turns_until_they_are_erased(bot, capsys):
    def printed(*arguments):
        with pytest.raises(SystemExit):
            main([arguments[0], str(bot.folder), *arguments[1:]])
        return capsys.readouterr().out

    secret = Utterance("i lost my phone in zanzibar", TAKER, dialogue="d")
    bot.add_traffic([*(Utterance(text, TAKER) for text in PHRASES[::2]), secret])
    assert "zanzibar" in printed("retrain") and "zanzibar" in printed("versions")
    bot.erase(dialogue="d")
    assert "zanzibar" not in (shown := printed("versions", "2"))
    assert PHRASES[-2] in shown and "promote" in shown
    files = [path for path in bot.folder.rglob("*") if path.is_file()]
    assert not any(b"zanzibar" in path.read_bytes() for path in files)
