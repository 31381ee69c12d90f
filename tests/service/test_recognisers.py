"""Recognisers' outputs over HTTP give what they give in Python."""

import pytest

from tests.formats.test_recognisers import FINAL, STREAMS, azure


@pytest.fixture(scope="module")
def service(serve, make_bot):
    return serve(make_bot(settings="[retraining]\nautomatic = false").folder)


def parsed(service, body):
    reply = service.client.post("/parse", json=body)
    assert reply.is_success, reply.text
    return reply.json()


def test_every_output_and_stream_is_stored_as_its_words(service):
    cases = [(output, text) for output, text, *_ in FINAL.values()]
    cases += [(stream, "pay my bill") for stream in STREAMS.values()]
    ids = [parsed(service, {"asr": output})["id"] for output, _ in cases]
    stored = {row["id"]: row["text"] for row in service.rows()}
    assert [stored[name] for name in ids] == [text for _, text in cases]


def test_an_unset_confidence_changes_no_answer(service):
    text = "i want to pay my bill"
    plain, unset = (parsed(service, body) for body in ({"text": text}, {"asr": azure((text, 0))}))
    assert (unset["intent"], unset["confidence"]) == ("pay_bill", plain["confidence"])


def test_an_unknown_shape_is_refused(service):
    reply = service.client.post("/parse", json={"asr": {"results": [{"text": "pay"}]}})
    assert reply.status_code == 422 and "is no output of" in reply.text
