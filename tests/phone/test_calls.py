"""Whole calls to a real service, from a stand-in for Twilio that signs by the published rule."""

import base64
import hmac
import json
import re
import shutil
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path
from string import Template
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest

TOKEN, PUBLIC = "secret", "https://ivr.example/bots/one"
PERSON, CALLER = "+14155550100", "+14155559876"
UNROUTED, ODD = "talk_to_agent", "Manage(cancel,line)"
ODD_ABOUT = 'R&D </Say><Hangup/> "{0}"'
PAY, INTERNET = "i want to pay my bill", "my internet is down"


def signature(url, form, token=TOKEN, digest="sha1"):
    signed = url + "".join(name + value for name, value in sorted(form.items()))
    return base64.b64encode(hmac.digest(token.encode(), signed.encode(), digest)).decode()


def test_the_stand_in_signs_as_twilio_does():
    form = {"CallSid": "CA1", "Confidence": "0.8", "SpeechResult": "pay my bill"}
    assert signature("https://ivr.example/turn?step=2", form) == "HX8YtdBFlN5MilbaDtvnRiMAwdo="


class Call:
    def __init__(self, service):
        self.service, self.sid, self.url = service, f"CA{uuid.uuid4().hex}", f"{PUBLIC}/phone"
        self.send(CallStatus="ringing")

    def send(self, **fields):
        form = {"CallSid": self.sid, "From": CALLER, "CallStatus": "in-progress", "ToZip": ""}
        self.last = self.url, form | fields
        return self.retry()

    def retry(self):
        url, form = self.last
        headers = {"X-Twilio-Signature": signature(url, form), "X-Forwarded-For": "203.0.113.1"}
        reply = self.service.client.post(url.removeprefix(PUBLIC), data=form, headers=headers)
        assert reply.status_code == 200 and reply.headers["content-type"].startswith("text/xml")
        self.twiml = ElementTree.fromstring(reply.content)
        self.heard = " ".join(say.text for say in self.twiml.iter("Say"))
        self.dialled = self.twiml.findtext("Dial/*")
        self.url = self.twiml[-1].get("action")
        return self

    def say(self, words, confidence="0.9"):
        return self.send(SpeechResult=words, Confidence=confidence)

    def rows(self):
        return [row for row in self.service.rows() if row.get("dialogue") == self.sid]

    def answers(self):
        said = (entry for row in self.rows() for entry in row.get("feedback", ()))
        return [(one["proposed"], one["answer"], one.get("channel", "explicit")) for one in said]


def desk(intent):
    return f"sip:{intent}@desks.example"


@pytest.fixture(scope="module")
def bot(make_bot, telephone):
    intents = {row.intent for row in telephone.train} - {None, UNROUTED, ODD, "pay_bill"}
    lines = [
        "error_budget = 0.15",  # so that this small model is sure of some requests
        *("[budget]", "measured = false"),
        *("[retraining]", "automatic = false"),
        *("[phone]", f'url = "{PUBLIC}/"', f'person = "{PERSON}"', "[phone.routes]"),
        'pay_bill = "+1 (415) 555-0101"',
        'pay_bil = "+14155550102"',
        f'"{ODD}" = {{ to = "{desk(ODD)}", about = {json.dumps(ODD_ABOUT)} }}',
        *(f'"{name}" = {{ to = "{desk(name)}", about = "<{name}>" }}' for name in sorted(intents)),
    ]
    return make_bot(every=1, settings="\n".join(lines))


@pytest.fixture(scope="module")
def service(serve, bot):
    return serve(bot.folder, TWILIO_AUTH_TOKEN=TOKEN, TWILIO_SHARED_KEY="old-key, new-key")


@pytest.fixture(scope="module")
def parsed(service, telephone):
    texts = [row.text for row in (*telephone.test, *telephone.train)]
    rows = [{"text": text, "asr_confidence": 0.9} for text in texts]
    answers = service.client.post("/parse/batch", json={"rows": rows}).json()["answers"]
    return list(zip(texts, answers, strict=True))


@pytest.fixture(scope="module")
def unsure(parsed):
    """A request that needs confirming, with its first and second guess."""
    for text, answer in parsed:
        guesses = [guess["intent"] for guess in answer["ranking"][:2]]
        apart = {UNROUTED, ODD, "pay_bill", "internet_fault"}.isdisjoint(guesses)
        if answer["decision"] == "confirm" and apart:
            return text, *guesses
    pytest.fail("the model is sure of everything")


@pytest.fixture(scope="module")
def sure_of(parsed):
    decided = [(text, parse["intent"]) for text, parse in parsed if parse["decision"] != "confirm"]
    return {intent: text for text, intent in reversed(decided)}


def test_a_new_router_confirms_beside_a_client_that_never_answers(serve, bot, tmp_path, telephone):
    settings = (bot.folder / "settings.toml").read_text().replace("measured = false", "")
    folder = shutil.copytree(bot.folder, tmp_path / "new", ignore=shutil.ignore_patterns(".sayso"))
    (folder / "settings.toml").write_text(settings)
    service = serve(folder, TWILIO_AUTH_TOKEN=TOKEN)
    service.client.post("/parse/batch", json={"rows": [row.text for row in telephone.test]})
    assert service.admin.get("/admin/overview").json()["budget"]["state"] == "unverified"
    assert service.client.post("/parse", json={"text": PAY}).json()["decision"] == "accept"
    call = Call(service).say(PAY)
    assert call.dialled is None and call.say("yes").dialled == "+14155550101"
    budget = service.admin.get("/admin/overview").json()["budget"]
    assert (budget["state"], budget["answers"], budget["unverified_turns"]) == ("confirming", 1, 1)
    service.stop()


def test_a_call_opens_with_a_question(service):
    gather = Call(service).twiml.find("Gather")
    assert "what are you calling about" in gather.findtext("Say")
    assert gather.get("input") == "dtmf speech" and gather.get("language") == "en-US"
    assert gather.get("actionOnEmptyResult") == "true"
    assert "voicemail" in gather.get("hints").split(", ")


def test_a_clear_request_is_put_through(service):
    call = Call(service).say(PAY, "0.87")
    assert call.twiml.findtext("Dial/Number") == "+14155550101" and "pay bill" in call.heard
    assert [verb.tag for verb in call.send(DialCallStatus="completed").twiml] == ["Hangup"]
    (row,) = call.rows()
    assert (row["text"], row["asr_confidence"], call.answers()) == (PAY, 0.87, [])


@pytest.mark.parametrize("confidence", ["", "0.0", "nan", "high", "87"])
def test_a_senseless_confidence_is_left_out(service, confidence):
    (row,) = Call(service).say(PAY, confidence).rows()
    assert "asr_confidence" not in row


@pytest.mark.parametrize("yes", [{"Digits": "1"}, {"SpeechResult": "Yeah, that's right."}])
def test_a_yes_is_recorded_and_put_through(service, unsure, yes):
    text, first, _ = unsure
    call = Call(service).say(text)
    assert f"<{first}>" in call.heard and not call.dialled
    assert call.send(**yes).twiml.findtext("Dial/Sip") == desk(first)
    assert call.answers() == [(first, "yes", "explicit")]


@pytest.mark.parametrize(("key", "answer"), [("1", "yes"), ("2", "no")])
def test_the_second_guess_follows_a_no_and_retries_count_once(service, unsure, key, answer):
    text, first, second = unsure
    call = Call(service).say(text).retry().say("no").retry()
    assert f"<{second}>" in call.heard
    assert call.send(Digits=key).retry().dialled == (desk(second) if key == "1" else PERSON)
    assert len(call.rows()) == 1
    assert call.answers() == [(first, "no", "explicit"), (second, answer, "explicit")]


def test_a_correction_is_a_new_request(service, unsure):
    call = Call(service).say(unsure[0]).say(f"No, {PAY}").retry()
    assert call.dialled == "+14155550101"
    assert [row["text"] for row in call.rows()] == [unsure[0], PAY]
    assert call.answers() == [(unsure[1], "no", "explicit")]


def test_a_refused_intent_is_not_offered_again(service, unsure, sure_of):
    text, first, second = unsure
    call = Call(service).say(text).say(f"no no, {sure_of[first]}")
    assert f"<{second}>" in call.heard and not call.dialled


def test_a_change_of_subject_is_followed_and_is_no_answer(service, unsure):
    call = Call(service).say(unsure[0]).say(PAY)
    assert (call.dialled, call.answers()) == ("+14155550101", [])


def test_an_unclear_answer_is_asked_for_once_more(service, unsure):
    call = Call(service).say(unsure[0]).say("maybe")
    assert f"<{unsure[1]}>" in call.heard and "press 1" in call.heard
    assert (call.send(Digits="7").dialled, call.answers()) == (PERSON, [])


def test_silence_or_a_reject_is_asked_again_once(service, sure_of):
    call = Call(service).send()
    assert "didn't get that" in call.heard and call.rows() == []
    assert call.say(sure_of[None]).dialled == PERSON
    assert Call(service).say(sure_of[None]).say(PAY).dialled == "+14155550101"


def test_a_person_takes_what_has_no_route(service, sure_of, unsure):
    assert Call(service).say(sure_of[UNROUTED]).dialled == PERSON
    assert Call(service).send(Digits="0").dialled == PERSON
    assert Call(service).say(unsure[0]).send(Digits="0").dialled == PERSON


@pytest.mark.parametrize("status", ["busy", "no-answer", "failed"])
def test_a_failed_transfer_goes_to_a_person_who_is_tried_three_times(service, status):
    call = Call(service).say(PAY)
    assert [call.send(DialCallStatus=status).dialled for _ in range(4)] == [PERSON] * 3 + [None]
    assert "call again later" in call.heard and call.answers() == []


def test_a_hang_up_is_a_no_only_straight_after_an_unconfirmed_transfer(service, unsure):
    gone = {"CallStatus": "completed", "DialCallStatus": "no-answer"}
    assert Call(service).say(PAY).send(**gone).retry().answers() == [("pay_bill", "no", "implicit")]
    assert Call(service).say(PAY).send(**gone | {"DialCallStatus": "completed"}).answers() == []
    assert Call(service).say(unsure[0]).send(CallStatus="completed").answers() == []
    confirmed = Call(service).say(unsure[0]).say("yes").send(**gone)
    assert confirmed.answers() == [(unsure[1], "yes", "explicit")]
    late = Call(service).say(PAY)
    address, _, announced = late.url.partition("announced=")
    late.url = f"{address}announced={float(announced) - 25}"
    assert late.send(**gone).answers() == []


def test_descriptions_stay_text(service, sure_of):
    call = Call(service).say(sure_of[ODD])
    assert ODD_ABOUT in call.heard and call.dialled == desk(ODD)
    assert call.twiml.find("Hangup") is None


def test_nothing_of_the_caller_is_in_the_url_store_or_log(service, bot):
    call = Call(service).say(f"{PAY} with zébulon 4111 1111 1111 1111", "0.1")
    (bookmark,) = parse_qs(urlsplit(call.url).query)["bookmark"]
    state = call.url + base64.urlsafe_b64decode(bookmark + "==").decode()
    assert "bulon" not in state and CALLER[2:] not in state
    assert call.rows()[0]["text"].endswith("zébulon #### #### #### ####")
    for path in service.log, *bot.private.glob("store.sqlite*"):
        assert CALLER[2:].encode() not in path.read_bytes()
        assert b"4111 1111" not in path.read_bytes()


def test_only_twilio_may_call(service):
    url, form = Call(service).url, {"CallSid": "CA1", "SpeechResult": PAY}
    path = url.removeprefix(PUBLIC)
    for signed in (
        "",
        signature(url, form, "another token"),
        signature(url, form | {"SpeechResult": INTERNET}),
        signature(f"{PUBLIC}/phone", form),
        signature(service.url + path, form),
    ):
        reply = service.client.post(path, data=form, headers={"X-Twilio-Signature": signed})
        assert reply.status_code == 403
    assert service.client.post(path, content=b"\xff=%ff&&=").status_code == 403
    assert not any(row.get("dialogue") == "CA1" for row in service.rows())
    assert service.log.read_text().count("no valid signature") == 1
    with_port = {"X-Twilio-Signature": signature(url.replace(".example", ".example:443"), form)}
    assert service.client.post(path, data=form, headers=with_port).status_code == 200


@pytest.mark.parametrize(
    ("secret", "digest", "algorithm", "status"),
    [
        ("new-key", "sha256", "HMAC_SHA256", 200),
        ("old-key", "sha256", "HMAC_SHA256", 200),
        ("new-key", "sha1", "HMAC_SHA1", 200),
        ("new-key", "sha1", "HMAC_SHA256", 403),
        ("new-key", "md5", "HMAC_MD5", 403),
        ("new-key", "sha1", None, 403),
        (TOKEN, "sha256", "HMAC_SHA256", 403),
        ("", "sha256", "HMAC_SHA256", 403),
    ],
)
def test_a_shared_key_signs_as_its_header_says(service, secret, digest, algorithm, status):
    form = {"CallSid": "CA2"}
    headers = {"X-Twilio-Signature": signature(f"{PUBLIC}/phone", form, secret, digest)}
    if algorithm:
        headers["X-Twilio-Webhooks-Signature-Settings"] = f"key=key_1,algorithm={algorithm}"
    assert service.client.post("/phone", data=form, headers=headers).status_code == status


def test_an_anonymous_caller_is_put_through_under_the_number_that_they_called(service):
    call = Call(service).send(Digits="0", From="anonymous", To="+14155550199")
    assert (call.dialled, call.twiml.find("Dial").get("callerId")) == (PERSON, "+14155550199")


def test_any_error_ends_with_a_person(service):
    assert Call(service).say("long " * 5000).dialled == PERSON
    call = Call(service)
    call.url = f"{PUBLIC}/phone?state=damaged"
    assert call.say(PAY).dialled == PERSON


def test_a_call_goes_on_with_the_store_stuck(service, bot, unsure):
    text, first, second = unsure
    begun = Call(service).say(text)
    with closing(sqlite3.connect(bot.private / "store.sqlite", timeout=30)) as store:
        store.execute("BEGIN IMMEDIATE")
        assert begun.say("yes").dialled == desk(first)
        assert Call(service).say(text).say("no").say("yes").dialled == desk(second)
    assert "answer was not kept" in service.log.read_text()
    service.until(lambda: service.client.post("/parse", json={"text": PAY}).json()["stored"])


def test_the_requests_of_the_asterisk_dialplan(service, unsure):
    text, _, second = unsure
    page = (Path(__file__).parents[2] / "docs/phone.md").read_text("utf-8")
    body = Template(re.search(r"Set\(body=(.*)\)", page)[1])
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    said = ("text", ""), ("text", text), ("text", "no"), ("key", "1")
    for turn, (field, words) in enumerate(said):
        content = body.substitute(field=field, words=words, turn=turn)
        reply = service.client.post("/dialogues/1798902000.42/turns", content=content, headers=form)
    assert reply.json()["transfer"] == desk(second)
    assert '"expects":null' in reply.text  # the dialplan looks for it so


def test_a_route_to_no_intent_is_reported_at_start(service):
    Call(service)
    assert "no intent named 'pay_bil'. Did you mean 'pay_bill'?" in service.log.read_text()
    assert service.log.read_text().count("no intent named") == 1


def test_another_replica_takes_the_call_over(serve, service, bot, unsure):
    call = Call(service).say(unsure[0])
    call.service = serve(bot.folder, TWILIO_AUTH_TOKEN=TOKEN)
    assert call.say("yes").dialled == desk(unsure[1])
    assert call.answers() == [(unsure[1], "yes", "explicit")]
    call.service.stop()


def test_a_bot_with_no_model_hands_every_call_on(serve, bot, tmp_path):
    shutil.copy(bot.folder / "settings.toml", tmp_path)
    assert Call(serve(tmp_path, TWILIO_AUTH_TOKEN=TOKEN)).dialled == PERSON


def test_routes_follow_a_rename_even_in_mid_call(service, unsure):
    text, first, _ = unsure
    call = Call(service).say(text)
    renamed = service.admin.post("/admin/intents/rename", json={"intent": first, "to": "new_name"})
    assert renamed.is_success
    assert call.say("yes").dialled == desk(first)
    assert call.answers() == [("new_name", "yes", "explicit")]
    assert Call(service).say(text).say("yes").dialled == desk(first)
