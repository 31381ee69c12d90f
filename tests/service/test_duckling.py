"""A Rasa project keeps the values that Duckling gave it. The shapes follow Duckling's own types."""

import time
from datetime import datetime

import pytest

import sayso
from sayso.formats import duckling_fields
from sayso.service.rasa_entities import entities

CONFIG = """\
language: en
pipeline:
  - name: RegexFeaturizer
  - name: DucklingEntityExtractor
    locale: en_GB
    dimensions: [amount-of-money, time, number, email, distance]
  - name: SpacyEntityExtractor
    dimensions: [PERSON]
  - name: addons.Sentiment
"""
NLU = """\
nlu:
- intent: send
  examples: |
    - send 20 pounds to [Ada](payee)
    - move fifty euros to [Ben](payee) tomorrow
- intent: claim
  examples: |
    - where is claim [123456](claim)
    - check claim [987654](claim)
- regex: claim
  examples: |
    - \\d{6}
- regex: greeting
  examples: |
    - hel+o+
"""


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rasa")
    (folder / "data").mkdir()
    (folder / "config.yml").write_text(CONFIG)
    (folder / "data" / "nlu.yml").write_text(NLU)
    return sayso.read(folder)


@pytest.fixture
def in_paris(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Europe/Paris")
        time.tzset()
        yield
    time.tzset()


def test_what_cannot_be_replaced_is_named(corpus):
    assert corpus.language == "en-GB"
    names = {concept.name for concept in corpus.concepts}
    assert names == {"amount-of-money", "time", "number", "email", "claim"}
    for lost in "distance", "SpacyEntityExtractor (PERSON)", "addons.Sentiment", "only a feature":
        assert sum(lost in note for note in corpus.notes) == 1


def test_forms_and_actions_get_their_entities(corpus, in_paris):
    model = sayso.train(corpus, encoder="none")

    def found(text):
        slots = model.parse(text, time=datetime(2027, 3, 10, 14, 20)).slots
        return {entity["entity"]: entity for entity in entities(slots, text, model)}

    sent = found("hello send 40 pounds to Ada on Friday")
    assert {name: entity["value"] for name, entity in sent.items()} == {
        "amount-of-money": 40,
        "payee": "Ada",
        "time": "2027-03-12T00:00:00.000+01:00",
    }
    assert sent["amount-of-money"]["additional_info"] == {"value": 40, "unit": "£", "type": "value"}
    assert sent["amount-of-money"]["text"] == "40 pounds"
    assert sent["time"]["additional_info"]["grain"] == "day"
    claim = found("check claim 555123")
    assert (claim["claim"]["value"], claim["number"]["value"]) == ("555123", 555123)
    assert found("it's ann at example dot com")["email"]["value"] == "ann@example.com"


def instant(iso, grain):
    return {"value": f"2027-{iso}:00.000+01:00", "grain": grain}


@pytest.mark.parametrize(
    ("dimension", "value", "info"),
    [
        ("time", "2027-03-11T20:30:00", instant("03-11T20:30", "minute")),
        ("time", {"from": "2027-03-15", "to": "2027-03-21"}, instant("03-15T00:00", "week")),
        ("time", {"from": "2027-02-01", "to": "2027-02-28"}, instant("02-01T00:00", "month")),
        (
            "time",
            {"from": "2027-03-13", "to": "2027-03-15"},
            {"from": instant("03-13T00:00", "day"), "to": instant("03-16T00:00", "day")},
        ),
        ("time", {"from": "2027-03-11T15:00:00"}, {"from": instant("03-11T15:00", "hour")}),
        ("duration", "PT1H30M", {"value": 90, "unit": "minute", "minute": 90}),
        ("duration", "P1.5D", {"value": 36, "unit": "hour", "hour": 36}),
        ("duration", "P1Y6M", {"value": 18, "unit": "month"}),
        ("duration", "P2W", {"value": 2, "normalized": {"value": 1209600, "unit": "second"}}),
        ("amount-of-money", {"amount": 20.5, "currency": "USD"}, {"value": 20.5, "unit": "$"}),
    ],
)
def test_values_have_ducklings_shape(in_paris, dimension, value, info):
    fields = duckling_fields(dimension, value)
    assert info.items() <= fields["additional_info"].items()
    if "value" in info:
        assert (fields["value"], fields["additional_info"]["type"]) == (info["value"], "value")
    else:
        assert fields["value"] == {end: info.get(end, {}).get("value") for end in ("from", "to")}
        assert fields["additional_info"]["type"] == "interval"


def test_a_listed_value_of_another_form_is_not_passed_off_as_ducklings():
    assert duckling_fields("amount-of-money", "minimum balance") is None
    assert duckling_fields("time", "soon") is None
