"""Callers' details come out whole in a parse, and none of them is kept."""

import re

import pytest

import sayso
from sayso.masking import Masker, with_stand_ins
from sayso.utterance import Utterance

TYPES = {"who": "name", "day": "birth_date", "line": "phone", "reply_to": "email", "ok": "yes_no"}
SIGNS = {"at", "dot", "it", "s", "my", "name", "is"}


@pytest.fixture(scope="module")
def model():
    texts = {"book": ["book a visit", "I need a visit"], "pay": ["pay my bill", "make a payment"]}
    rows = [Utterance(text, intent) for intent in texts for text in texts[intent]]
    values = {name: {"type": type} for name, type in TYPES.items()}
    return sayso.train(rows, values=values, language="en-US", encoder="none")


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ("who", "my name is Sarah Connor", "Sarah Connor"),
        ("who", "Smith, S M Y T H", "Smyth"),
        ("day", "March third 2019", "2019-03-03"),
        ("day", "oh four twelve eighty five", "1985-04-12"),
        ("line", "it's four one five five five five oh one nine for", "+14155550194"),
        ("line", "415 555 0199", "+14155550199"),
        ("reply_to", "john smith all one word at hot mail dot com", "johnsmith@hotmail.com"),
        ("reply_to", "b as in boy o b 85 at example dot org", "bob85@example.org"),
    ],
)
def test_a_detail_is_given_whole_and_kept_masked(model, slot, text, value):
    row = Utterance(text, state=f"request({slot})")
    found = model.parse(text, state=row.state).slots
    assert [(one.name, one.value) for one in found] == [(slot, value)]
    masker = Masker.of("en-US", concepts=model.concepts)
    kept = masker.row(row, found)
    assert set(re.findall(r"[^\W_]+", kept.text)) <= SIGNS
    assert not re.search(
        r"\d|smyth|bob|connor", str(masker.values(found, kept.text)[0].value), re.I
    )
    assert masker.row(kept) == kept
    assert len(with_stand_ins([kept], "en")[0].text) == len(text)


def test_a_no_is_a_value(model):
    [slot] = model.parse("no thanks", state="request(ok)").slots
    assert (slot.name, slot.value, slot.negated) == ("ok", False, False)
    assert not model.parse("no I want to pay").slots
