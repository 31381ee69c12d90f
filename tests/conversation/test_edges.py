"""The conversation over HTTP, on Twilio and in a terminal."""

import io
import uuid
from xml.etree import ElementTree

import pytest
from fastapi.testclient import TestClient
from twilio.request_validator import RequestValidator

import sayso
from sayso.cli import main
from sayso.service.app import create_app

BOOK, PUBLIC, TOKEN = "i want to book an appointment", "https://ivr.example", "a-long-parsing-token"
PHONE = f'[phone]\nurl = "{PUBLIC}"\nperson = "+14155550100"\n'


@pytest.fixture
def client(folder, monkeypatch):
    monkeypatch.setenv("TWILIO_AUTH_TOKEN", "secret")
    monkeypatch.setenv("SAYSO_TOKEN", TOKEN)
    with (folder / "settings.toml").open("a") as settings:
        settings.write(f'{PHONE}routes.reserve_room = "+14155550109"\n')
    intents = folder / "intents.yml"
    intents.write_text(intents.read_text().replace("  say: The room is yours at {time}.\n", ""))
    with sayso.Bot(folder) as bot:
        yield TestClient(create_app(bot), headers={"Authorization": f"Bearer {TOKEN}"})


def test_over_http(client):
    def send(**body):
        return client.post("/dialogues/call/7/turns", json=body)

    assert send(text="").json()["expects"] == send().json()["expects"] == "request"
    send(nbest=[f"{BOOK} on friday"], time="2027-03-10T14:20:00")
    asked = {"say": "At what time?", "expects": "time", "done": [], "transfer": None}
    assert send(key="1").json().items() >= asked.items()
    for words in "4:30 pm", "Sarah Connor":
        send(text=words)
    slots = {"date": "2027-03-12", "time": "16:30", "name": "Sarah Connor"}
    for _ in range(2):
        done = send(text="yes", id="last").json()["done"]
        assert done == [{"intent": "book_appointment", "slots": slots}]
    for body in {"key": "one"}, {"key": "1", "text": "yes"}, {"words": "yes"}:
        assert send(**body).status_code == 422
    assert (
        client.post("/dialogues/a/turns", json={}, headers={"Authorization": ""}).status_code == 401
    )


class Call:
    def __init__(self, client):
        self.client, self.sid, self.url = client, f"CA{uuid.uuid4().hex}", f"{PUBLIC}/phone"
        self.say("")

    def post(self, url, **form):
        headers = {"X-Twilio-Signature": RequestValidator("secret").compute_signature(url, form)}
        reply = self.client.post(url.removeprefix(PUBLIC), data=form, headers=headers)
        return ElementTree.fromstring(reply.content)

    def say(self, *turns):
        for words in turns:
            field = "Digits" if words.isdigit() else "SpeechResult"
            twiml = self.post(self.url, CallSid=self.sid, **{field: words})
            self.url = twiml[-1].get("action")
        return twiml


def test_on_twilio_a_callers_words_stay_text(client):
    call, words = Call(client), "</Say><Dial>+1900</Dial> & \x01{card}"
    assert call.say("i want to pay my bill").find("Gather").get("numDigits") == "1"
    gather = call.say("1").find("Gather")
    assert gather.get("numDigits") is None and "double" in gather.get("hints")
    twiml = call.say("0042", words)
    assert [verb.tag for verb in twiml.iter()] == ["Response", "Gather", "Say"]
    assert "0 0 4 2 and </Say><Dial>+1900</Dial> &" in twiml.findtext("*/Say")
    assert "0042" not in call.url
    assert [verb.tag for verb in call.say("yes", "no")] == ["Say", "Hangup"]


@pytest.mark.parametrize(("last", "desk"), [("yes", "+14155550109"), ("0", "+14155550100")])
def test_on_twilio_the_desk_hears_what_was_collected(client, last, desk):
    call = Call(client)
    number = call.say("reserve a meeting room", "yes", "at ten", "4", last).find("Dial/Number")
    briefing = call.post(number.get("url"), CallSid="CA2", ParentCallSid=call.sid)
    assert number.text == desk and [verb.tag for verb in briefing] == ["Say"]
    assert briefing[0].text == "a meeting room: 10 AM and guests 4."


def test_in_a_terminal(folder, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{BOOK}\n1\n\nfriday\n0\nnever read\n"))
    with pytest.raises(SystemExit) as stop:
        main(["chat", str(folder), "--time", "2027-03-10T14:20:00"])
    lines = capsys.readouterr().out.splitlines()
    assert not stop.value.code and lines[4] == "bot: Which day would suit you?"
    assert lines[-1].strip() == 'transfer: person, with book_appointment {"date": "2027-03-12"}'
