"""Posts to the bot's URL, retries, replicas, and what the store keeps."""

import json
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from sqlalchemy import select, text, update
from standardwebhooks import Webhook

import sayso
from sayso.bot.folder import BotFolder
from sayso.bot.store import tables

BOOK, CARD = "i want to book an appointment", "4111111111111111"
BOOKED = {"date": "2027-03-12", "time": "16:30", "name": "Sarah Connor"}


@pytest.fixture
def bot(folder, backend):
    backend.serve(folder)
    with sayso.Bot(folder) as opened:
        yield opened


@pytest.fixture(params=["sqlite", "postgres"])
def anywhere(request, folder, backend, monkeypatch):
    backend.serve(folder)
    if request.param == "postgres":
        monkeypatch.setenv("SAYSO_DATABASE_URL", request.getfixturevalue("postgres").new_database())
    with sayso.Bot(folder) as opened:
        if request.param == "postgres":
            opened.move_store()
        yield opened


def run(bot, statement):
    store = BotFolder(bot.folder).store
    with store.writing() as connection:
        result = connection.execute(statement)
        rows = result.all() if result.returns_rows else []
    store.close()
    return rows


def test_a_post_is_signed_and_has_whole_what_the_store_masks(bot, backend, caller_of, caplog):
    caller, note = caller_of(bot), 'the "x", \\ {card} </Say> bill'
    backend.replies = [{"say": "Paid {card}\x00 with 4111 1111."}]
    turn = caller.say("i want to pay my bill", "yes", CARD, note, "yes")
    assert turn.say == "Paid {card} with 4111 1111. Is there anything else?"
    ((headers, body),) = backend.posts
    slots = {"card": CARD, "note": note}
    sent = Webhook(bot.access.post_secret).verify(body, headers)
    assert sent == {"intent": "pay", "slots": slots, "dialogue": caller.id}
    assert headers["Idempotency-Key"] == headers["webhook-id"] and caller.done == [("pay", slots)]
    for path in (bot.folder / ".sayso").glob("store.sqlite*"):
        assert CARD[:8].encode() not in path.read_bytes() and b"4111 1111" not in path.read_bytes()
    assert CARD not in caplog.text


@pytest.mark.parametrize(
    ("answer", "time"), [("the second one", "17:15"), ("three", "15:00"), ("at noon", "12:00")]
)
def test_a_refused_value_brings_offers(bot, backend, caller_of, answer, time):
    backend.replies = [{"refuse": "time", "offer": ["15:00", "17:15"]}, {"say": "Booked."}]
    caller = caller_of(bot).reach_read_back()
    turn = caller.say("yes")
    assert turn.say.startswith("Sorry, 4:30 PM is not possible. I can offer 3 PM or 5:15 PM.")
    assert (turn.expects, turn.done) == ("time", ())
    assert caller.say(answer).expects == "yes_no" and caller.say("yes").say.startswith("Booked.")
    assert caller.done == [("book_appointment", BOOKED | {"time": time})]
    assert len({headers["Idempotency-Key"] for headers, _ in backend.posts}) == 2


def test_a_single_offer_takes_a_yes_or_no(bot, backend, caller_of):
    backend.replies = [{"say": "We're full.", "refuse": "date", "offer": ["2027-03-15"]}]
    assert "Monday, March 15th at" in caller_of(bot).reach_read_back().say("yes", "yes").say
    assert caller_of(bot).reach_read_back().say("yes", "no").say == "Which day would suit you?"


def test_a_failed_post_leads_to_a_person_and_claims_nothing(bot, backend, caller_of, caplog):
    replies = [
        *((500, {"say": "Booked."}), (307, {"say": "Booked."}), (204, ""), "<html>OK</html>"),
        *({"error": "no doctor"}, {"say": "Taken.", "refused": "time"}, {"say": " "}, [], "null"),
        *({"refuse": "colour"}, {"say": "Taken.", "offer": ["17:00"]}, " " * 70_000),
    ]
    for reply in replies:
        backend.replies, backend.posts = [reply], []
        turn = caller_of(bot).say(f"{BOOK} on friday at 4:30 pm", "#1", "Sarah Connor", "yes")
        assert (turn.transfer, turn.done, len(backend.posts)) == ("person", (), 1), reply
        assert "ooked" not in turn.say and turn.collected[0].slots == BOOKED
    assert caplog.text.count("goes to a person") == len(replies)


def test_a_post_has_a_time_limit(folder, backend, caller_of, caplog):
    backend.serve(folder)
    settings, released = folder / "settings.toml", threading.Event()
    settings.write_text(settings.read_text().replace("# post_seconds = 5", "post_seconds = 0.2"))
    backend.replies = [lambda: released.wait(60) and {"say": "Booked."}]
    with sayso.Bot(folder) as bot:
        turn = caller_of(bot).reach_read_back().say("yes")
    released.set()
    assert (turn.transfer, turn.done) == ("person", ()) and "over 0.2 s" in caplog.text


def test_replicas_take_turns_and_serve_a_retry_once(anywhere, backend, caller_of):
    caller = caller_of(anywhere)
    backend.replies = [lambda: time.sleep(0.2) or {"say": "Booked."}]
    with sayso.Bot(anywhere.folder) as other, ThreadPoolExecutor(4) as pool:
        for place, words in enumerate([BOOK, "yes", "friday", "4:30 pm", "Sarah Connor", "yes"]):
            known = {"turn": place} if place % 2 else {"id": f"t{place}"}
            sent = [
                pool.submit(bot.converse, caller.id, words, time="2027-03-10T14:20:00", **known)
                for bot in (anywhere, other) * 2
            ]
            turns = [each.result() for each in sent]
            assert len({turn.say for turn in turns}) == sum(not turn.retry for turn in turns) == 1
    assert turns[0].done[0].slots == BOOKED and len(backend.posts) == 1 and len(caller.rows()) == 4
    assert caller.say("friday", id="t2").expects == "time" and caller.last.retry
    with pytest.raises(sayso.ConflictError, match="already names"):
        caller.say("monday", id="t2")


def test_other_words_supersede_a_turn_and_what_it_taught(anywhere, backend, caller_of):
    caller = caller_of(anywhere)
    caller.say("i want to cancel", BOOK, turn=0)
    caller.say("no", "yes", turn=1)
    caller.say("friday", "friday at 4:30 pm", turn=2)
    assert [row["text"] for row in caller.rows()] == [BOOK, "friday at 4:30 pm"]
    first = caller.rows()[0]
    assert [each["answer"] for each in first["feedback"] + first["slot_feedback"]] == [
        "yes",
        "given",
    ]
    counts = run(anywhere, select(tables.tallies.c.name, tables.tallies.c["count"]))
    assert Counter(name for name, n in counts for _ in range(n)) == {
        "confirm": 1,
        "explicit yes": 1,
    }
    caller.say("Sarah Connor", turn=3)
    assert caller.say("yes", "yes, no wait", turn=4).done and len(backend.posts) == 1
    with pytest.raises(sayso.ConflictError, match="has been posted"):
        caller.say("Ann Lee", turn=3)


def test_a_post_that_a_crash_cut_short_is_made_again_under_its_key(
    bot, backend, caller_of, monkeypatch
):
    caller = caller_of(bot).reach_read_back()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("sayso.bot.conversation.posting._read", crash)
        caller.say("yes", turn=9)
    later = time.time() + 10
    monkeypatch.setattr("time.time", lambda: later)
    with sayso.Bot(bot.folder) as caller.bot:
        assert caller.say("yes", turn=9).say.startswith("Booked.")
    (first, body), (second, again) = backend.posts
    assert (first["Idempotency-Key"], json.loads(body)) == (
        second["Idempotency-Key"],
        json.loads(again),
    )


def crash(*_):
    raise KeyboardInterrupt


def test_erasure_and_retention_reach_a_call(anywhere, caller_of):
    def kept():
        return [
            len(run(anywhere, select(table))) for table in (tables.dialogues, tables.slot_answers)
        ]

    def begin():
        (caller := caller_of(anywhere)).say(BOOK, "yes", "friday")
        assert kept() == [1, 1]
        return caller

    for which in (
        lambda caller: {"dialogue": caller.id},
        lambda caller: {"turn": caller.rows()[1]["id"]},
        lambda _: {"before": datetime.now(UTC)},
    ):
        anywhere.erase(sweep=False, **which(begin()))
        assert kept() == [0, 0]
    caller = begin()
    run(anywhere, update(tables.dialogues).values(time=time.time() - 4000))
    assert caller.say("").say.startswith("Hello.")
    run(anywhere, update(tables.dialogues).values(time=time.time() - 4000))
    anywhere._upkeep.run(anywhere._replica.follow())
    assert kept()[0] == 0


def test_a_store_of_format_1_gains_conversations(anywhere, caller_of):
    anywhere.parse("my old turn")
    for change in "DROP TABLE dialogues", "DROP TABLE slot_answers":
        run(anywhere, text(change))
    run(anywhere, text("UPDATE sayso_version SET version_num = '1'"))
    with sayso.Bot(anywhere.folder) as bot:
        caller_of(bot).reach_read_back()
        assert next(bot.export())["text"] == "my old turn"


def test_a_replica_with_another_token_hands_over(bot, caller_of, monkeypatch, caplog):
    caller = caller_of(bot).reach_read_back()
    monkeypatch.setenv("SAYSO_ADMIN_TOKEN", "another-token-altogether")
    with sayso.Bot(bot.folder) as caller.bot:
        assert caller.say("yes").transfer == "person" and "SAYSO_ADMIN_TOKEN" in caplog.text


def test_a_faulty_file_is_refused_and_calls_go_on(bot, caller_of, caplog):
    caller, path = caller_of(bot).reach_read_back(), bot.folder / "intents.yml"
    path.write_text("book_appointment:\n  collect:\n    date: When?\n  say: See you {day}.\n")
    assert caller.say("yes").say.startswith("Booked.") and "intents.yml:4: " in caplog.text
    with pytest.raises(sayso.SaysoError, match=r"intents\.yml:4: "):
        bot.retrain()
    with sayso.Bot(bot.folder) as restarted:
        waiting = caller_of(restarted).reach_read_back()
        path.write_text("book_appointment:\n  collect:\n    date: When?\n  say: See you {date}.\n")
        assert caller_of(restarted).say(BOOK, "yes").say == "When?"
        assert waiting.say("yes").say.startswith("See you Friday")
