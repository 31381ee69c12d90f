"""A running bot with the real recogniser, and synthetic speech."""

import pytest
from sqlalchemy import func, select

import sayso
from sayso.bot import recognition
from sayso.bot.candidate import build
from sayso.bot.holdout import Holdout
from sayso.bot.store import evidence, files, tables, versions
from sayso.bot.store.renames import Renames

SETTINGS = "[retraining]\nautomatic = false\n[speech]\nkeep_audio = true"


@pytest.fixture(scope="module")
def bot(make_bot, examples):
    return make_bot(rows=sayso.read(examples).rows, settings=SETTINGS)


@pytest.fixture(scope="module")
def service(serve, bot):
    return serve(bot.folder)


def live(bot):
    with bot.store.reading() as connection:
        return versions.live(connection)


def language_model(bot, folder):
    return files.fetch(bot.store, live(bot).files[recognition.LANGUAGE_MODEL], folder).read_text()


def test_an_upload_is_heard_and_both_pairs_are_judged_on_it(service, bot, voice):
    audio = voice.call("i have lost my phone").read_bytes()
    answer = service.client.post("/parse/audio?id=heard", content=audio).json()
    assert (answer["intent"], answer["id"]) == ("lost_phone", "heard") and "phone" in answer["text"]
    service.client.post("/turns/heard/feedback", json={"answer": "yes"})
    known = evidence.gather(bot.store)
    candidate = build(bot, known, Holdout([], known, 0), Renames(), live(bot))
    assert candidate.comparison.recordings[:3] == (1, 0, 0)


@pytest.mark.parametrize("audio", [b"", b"RIFF not a recording"])
def test_a_damaged_upload_is_told_so(service, audio):
    reply = service.client.post("/parse/audio", content=audio)
    assert reply.status_code == 422 and "audio" in reply.json()["error"]


def test_confirmed_words_enter_the_language_model_and_leave_on_erasure(service, bot, tmp_path):
    for name, answer in ("walrus", "yes"), ("penguin", "no"):
        turn = {"text": f"pay my {name} bill", "id": name, "dialogue": name}
        service.client.post("/parse", json=turn)
        said = {"answer": answer, "proposed": "pay_bill"}
        service.client.post(f"/turns/{name}/feedback", json=said)
    service.admin.post("/admin/retrain")
    service.until(lambda: live(bot).number == 2)
    assert "my walrus bill" in language_model(bot, tmp_path)
    assert "penguin" not in language_model(bot, tmp_path)
    service.until(lambda: service.admin.delete("/dialogues/walrus").json()["swept"])
    assert "walrus" not in language_model(bot, tmp_path)


def test_sound_is_not_kept_unless_asked(serve, make_bot, examples, voice):
    bot = make_bot(rows=sayso.read(examples).rows, settings="[speech]")
    audio = voice.call("i have lost my phone").read_bytes()
    assert serve(bot.folder).client.post("/parse/audio", content=audio).json()["stored"]
    with bot.store.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(tables.recordings)) == 0


def test_a_bot_listens_in_python(make_bot, examples, voice):
    made = make_bot(rows=sayso.read(examples).rows, settings="[speech]\nkeep_audio = true")
    recording = voice.call("i have lost my phone")
    with sayso.Bot(made.folder) as bot:
        bot.retrain()
        text, answer = bot.parse_audio(recording, dialogue="d")
        assert "phone" in text and answer.intent == "lost_phone"
        assert [(row["text"], row["dialogue"]) for row in bot.export()] == [(text, "d")]
    with made.store.reading() as connection:
        assert connection.scalar(select(tables.recordings.c.audio)) == recording.read_bytes()
