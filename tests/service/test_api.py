"""The HTTP API of a real `sayso serve`."""

import json
import re
import subprocess
import sys

import pytest
from prometheus_client.parser import text_string_to_metric_families

from sayso.service.bodies import MAX_BATCH
from sayso.service.guard import MAX_BODY
from sayso.utterance import MAX_NBEST, MAX_TEXT, Slot, Utterance

MANUAL = "[retraining]\nautomatic = false"
TOKEN = "a-long-enough-parsing-token"


@pytest.fixture(scope="module")
def service(serve, make_bot, telephone):
    rows = [*telephone.train[::2]]
    for city in "Lyon", "Nice", "Paris", "Lille":
        slot = Slot("city.to", city, 10, 10 + len(city))
        rows += [Utterance(f"trains to {city}", "train", (slot,))]
        rows += [Utterance(f"opening hours in {city}", "faq/hours", ())]
    bot = make_bot(rows=rows, settings=MANUAL)
    (bot.folder / "values.yml").write_text("city: {values: [Lyon, Nice], slots: [city.to]}")
    return serve(bot.folder)


@pytest.fixture(scope="module")
def guarded(serve, make_bot):
    return serve(make_bot(every=5, settings=MANUAL).folder, SAYSO_TOKEN=TOKEN)


def parse(service, text="I want to pay my bill", headers=None, **fields):
    reply = service.client.post("/parse", json={"text": text, **fields}, headers=headers)
    assert reply.status_code == 200, reply.text
    return reply.json()


def stored(service, **wanted):
    return [row for row in service.rows() if wanted.items() <= row.items()]


def test_a_turn_is_answered_and_kept_with_its_guess_apart(service):
    answer = parse(service, state="open", nbest=[{"text": "I want to pay my bill", "score": 0.8}])
    assert (answer["intent"], answer["stored"], answer["version"]) == ("pay_bill", True, 1)
    (row,) = stored(service, id=answer["id"])
    assert "intent" not in row and row["predicted"]["ranking"] == answer["ranking"]


def test_a_slot_says_why_only_when_asked(service):
    turn = {"text": "trains to Lyon"}
    [slot] = service.client.post("/parse?explain=true", json=turn).json()["slots"]
    assert slot.pop("why").startswith("in the list city; the tagger gives it")
    assert [slot] == parse(service, **turn)["slots"]


def test_a_batch_gets_the_same_answers_in_order(service):
    texts = ["my phone was stolen", "", "top up please"]
    rows = [texts[0], *({"text": text} for text in texts[1:])]
    answers = service.client.post("/parse/batch", json={"rows": rows}).json()["answers"]
    assert [answer["ranking"] for answer in answers] == [
        parse(service, t)["ranking"] for t in texts
    ]


def test_a_recognisers_own_json_is_taken(service):
    asr = {"results": [{"alternatives": [{"transcript": "Pay my bill.", "confidence": 0.9}]}]}
    answer = service.client.post("/parse", json={"asr": asr}).json()
    assert answer["intent"] == "pay_bill"
    assert stored(service, id=answer["id"])[0]["asr_confidence"] == 0.9


@pytest.mark.parametrize(
    "naming",
    [{"id": "retried"}, {"headers": {"Idempotency-Key": "k"}}, {"dialogue": "d", "turn": 2}],
)
def test_a_retry_is_not_counted_twice(service, naming):
    text = f"pay my bill {next(iter(naming))}"
    assert parse(service, text, **naming) == parse(service, text, **naming)
    assert len(stored(service, text=text)) == 1


def test_an_id_comes_back_with_its_type(service):
    assert [parse(service, id=name)["id"] for name in (17, "18", 2**63 - 1)] == [
        17,
        "18",
        2**63 - 1,
    ]
    assert service.client.post("/parse", json={"text": "hi", "id": 2**64}).is_client_error


def test_an_id_cannot_name_two_turns(service):
    parse(service, id="taken")
    assert service.client.post("/parse", json={"text": "other", "id": "taken"}).status_code == 409
    batch = {"rows": ["never kept", {"text": "other", "id": "taken"}]}
    assert service.client.post("/parse/batch", json=batch).status_code == 409
    assert not stored(service, text="never kept")


def test_a_spoken_correction_names_the_next_intent(service):
    path = f"/turns/{parse(service, id='SIP/100-01')['id']}/feedback"
    unclear = service.client.post(path, json={"text": "hmm maybe"}).json()
    assert (unclear["answer"], unclear["recorded"]) == ("unclear", False)
    reply = service.client.post(path, json={"text": "no, my phone was stolen"}).json()
    assert reply["next"]["intent"] == reply["correction"]["intent"] == "lost_phone"
    assert service.client.post(path, json={"text": "yes"}).json()["proposed"] == "lost_phone"


def test_a_dialogue_can_end_and_be_labelled_later(service):
    parse(service, dialogue="+33612345678")
    ending = service.client.post("/dialogues/+33612345678/outcome", json={"outcome": "hung_up"})
    assert ending.json() == {"recorded": 1}
    label = {"intent": "check_balance", "labeller": "agent desk"}
    turn = service.admin.put("/dialogues/+33612345678/label", json=label).json()["id"]
    (row,) = stored(service, id=turn, **label)
    assert row["feedback"] == [{"proposed": "pay_bill", "answer": "no", "channel": "implicit"}]


def test_card_numbers_reach_neither_the_disk_nor_the_log(service):
    spoken = "four nine two nine eight seven six five four three two one"
    parse(service, "pay with 4929 8765 4321 0987", nbest=[spoken], dialogue="+14155550199")
    service.client.post("/turns/4929876543210987/feedback", json={"answer": "no"})
    for path in [service.log, *(p for p in service.folder.rglob("*") if p.is_file())]:
        assert not re.search(rb"8765 ?4321|eight seven six|4155550199", path.read_bytes()), path


def test_a_rename_takes_effect_at_once(guarded):
    guarded.admin.post("/admin/intents/rename", json={"intent": "pay_bill", "to": "settle"})
    answer = guarded.admin.post("/parse", json={"text": "I want to pay my bill"}).json()
    assert answer["intent"] == "settle"
    guarded.admin.post("/admin/intents/restore", json={"intent": "pay_bill"})
    assert stored(guarded, id=answer["id"])[0]["predicted"]["intent"] == "pay_bill"


def test_metrics_are_prometheus_text_and_hold_no_id(service):
    service.client.post(
        f"/turns/{parse(service, id='private')['id']}/feedback", json={"answer": "no"}
    )
    text = service.client.get("/metrics").text
    found = {family.name: family.samples for family in text_string_to_metric_families(text)}
    assert {sample.labels["kind"] for sample in found["sayso_drift"]} == {
        "rejects",
        "noes",
        "cluster",
    }
    assert sum(sample.value for sample in found["sayso_turns"]) >= 1 and "private" not in text


def test_rasas_clients_get_rasas_shapes(service):
    def ask(text, **fields):
        return service.client.post("/model/parse", content=json.dumps({"text": text, **fields}))

    reply = ask("trains to Nice", message_id="sender", token=None).json()
    assert reply["intent"] == reply["intent_ranking"][0] and reply["intent"]["name"] == "train"
    entity = {"entity": "city", "role": "to", "value": "Nice", "start": 10, "end": 14}
    assert entity.items() <= reply["entities"][0].items()
    ask("trains to Nice", message_id="sender")
    assert len(stored(service, dialogue="sender")) == 2
    fallback = ask([""]).json()
    assert fallback["intent"] == {"name": "nlu_fallback", "confidence": 0.3}
    assert fallback["intent_ranking"][1]["name"] != "nlu_fallback"
    faq = ask("opening hours in Lyon").json()
    assert faq["intent"]["name"] == "faq"
    assert faq["response_selector"]["faq"]["response"]["utter_action"] == "utter_faq/hours"
    button = ask('/greet{"name": "Ada"}').json()
    assert (button["intent"]["name"], button["entities"][0]["value"]) == ("greet", "Ada")
    assert {"status": "failure", "code": 400}.items() <= ask(None).json().items()
    assert ask('/a{"x": ' + "[" * 300 + "]" * 300 + "}").status_code == 400
    assert service.client.get("/status").json()["num_active_training_jobs"] == 0
    assert service.client.get("/version").json()["version"].startswith("3.")


def test_rasas_token_may_be_in_the_query_or_the_body(guarded):
    post = guarded.client.post
    assert post("/model/parse", json={"text": "hi"}).json()["reason"] == "NotAuthenticated"
    assert post("/model/parse", json={"text": "hi", "token": TOKEN}).is_success
    assert post("/model/parse", json={"text": "hi"}, params={"token": TOKEN}).is_success


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/parse", b"{", 422, "not JSON"),
        ("/parse", b"\xff\xfe{", 400, "UTF-8"),
        ("/parse", b"[" * 100_000, 400, "nested"),
        ("/parse", b'{"text": "\\ud800"}', 422, "`text`"),
        ("/parse", b'{"text": "a", "asr_confidence": NaN}', 422, "asr_confidence"),
        ("/parse", b'{"asr": ' + b"[" * 500 + b"]" * 500 + b"}", 422, "asr"),
        ("/parse", {}, 422, "no `text`"),
        ("/parse", {"text": "a", "intent": "b"}, 422, "`intent` is not a key"),
        ("/parse", {"audio": "call.wav"}, 422, "`audio` is not a key"),
        ("/parse", {"text": "a", "dialogue": "a\0"}, 422, "control characters"),
        ("/parse", {"text": "a", "time": "soon"}, 422, "ISO 8601"),
        ("/parse", {"text": "a" * (MAX_TEXT + 1)}, 422, str(MAX_TEXT)),
        ("/parse", {"nbest": ["a"] * (MAX_NBEST + 1)}, 422, str(MAX_NBEST)),
        ("/parse", b" " * (MAX_BODY + 1), 413, "2 MB"),
        ("/parse/batch", {"rows": ["a"] * (MAX_BATCH + 1)}, 422, str(MAX_BATCH)),
        ("/parse/batch", {"rows": ["a", {"state": "b"}]}, 422, "rows.1"),
        ("/turns/x/feedback", {"answer": "yes"}, 404, "no such turn"),
        ("/turns/x/feedback", {"answer": "yes", "text": "no"}, 422, "just one"),
        ("/turns/x/feedback", {"answer": "maybe"}, 422, "'yes' or 'no'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_request_is_told_its_cause(service, path, body, status, cause):
    content = body if isinstance(body, bytes) else json.dumps(body)
    reply = service.client.post(path, content=content)
    assert reply.status_code == status and cause in reply.json()["error"]


def test_only_the_calls_are_open_to_this_machine_or_to_the_parsing_token(service, guarded):
    calls = {"/parse", "/parse/batch", "/parse/audio", "/model/parse", "/status", "/metrics"}
    calls |= {"/turns/{id}/feedback", "/dialogues/{id}/outcome", "/dialogues/{id}/turns"}
    calls |= {"/v1/chat/completions", "/v1/models"}
    paths = service.client.get("/openapi.json").json()["paths"] | {"/admin/": ["get"]}
    bearer = {"Authorization": f"Bearer {TOKEN}"}
    for path in paths.keys() - {"/health", "/version"}:
        for method in paths[path]:
            given = method, re.sub(r"\{\w+\}", "1", path)
            assert guarded.client.request(*given).status_code == 401
            replies = service.client.request(*given), guarded.client.request(*given, headers=bearer)
            assert [reply.status_code == 401 for reply in replies] == [path not in calls] * 2, given
    assert service.client.delete("/turns/1/feedback").status_code == 401


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "tunnel.example"}, 401),
        ({"X-Forwarded-For": "192.0.2.1"}, 401),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Host": "[::1]:5005"}, 200),
    ],
)
def test_strangers_who_look_local_are_refused(service, headers, status):
    assert service.client.post("/parse", json={"text": "hi"}, headers=headers).status_code == status


def test_serve_refuses_other_machines_without_a_token_and_a_port_in_use(service):
    def refusal(*options):
        command = [sys.executable, "-m", "sayso", "serve", service.folder, *options]
        return subprocess.run(command, capture_output=True, text=True, timeout=120).stderr

    assert "SAYSO_TOKEN" in refusal("--host", "0.0.0.0")
    assert "in use" in refusal("--port", service.url.rpartition(":")[2])
