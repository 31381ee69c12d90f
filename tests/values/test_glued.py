import pytest

import sayso
from sayso.utterance import Slot, Utterance

VALUES = {
    "count": {"type": "number"},
    "time": {"type": "time"},
    "sum": {"type": "amount"},
    "size": {"values": ["small", "large"]},
    "offer": {"values": ["2large4less"]},
    "ref": {"type": "code"},
}


@pytest.fixture(scope="module", params=["dictionary", "tagger"])
def model(request):
    slots = (Slot("count", None, 7, 10), Slot("size", None, 11, 16))
    rows = [
        Utterance("I want two small pizzas", "order", slots if request.param == "tagger" else None),
        Utterance("book a table", "book"),
    ]
    return sayso.train(rows, values=VALUES, language="en", encoder="none")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I want 2large pizzas at7pm", [("2", 2), ("large", "large"), ("7pm", "19:00")]),
        ("pay 35EUR", [("35EUR", {"amount": 35, "currency": "EUR"})]),
        ("pay GBP40", [("GBP40", {"amount": 40, "currency": "GBP"})]),
        ("the code is save20", [("save20", "SAVE20")]),
        ("the offer 2large4less", [("2large4less", "2large4less")]),
    ],
)
def test_a_missing_space_loses_no_value(model, text, expected):
    assert [(text[s.start : s.end], s.value) for s in model.parse(text).slots] == expected
