from datetime import datetime

import numpy as np
import pytest

from sayso.corpus import Concept
from sayso.errors import DataError
from sayso.formats.rows import concept_to_row, slot_to_row, to_concept, to_row, to_utterance
from sayso.utterance import MAX_NBEST, MAX_TEXT, UNKNOWN, Slot, Utterance

FULL = {
    "id": "7",
    "text": "not from Lyon",
    "intent": "book",
    "slots": [{"name": "from", "value": "LYS", "start": 9, "end": 13, "negated": True, "by": "x"}],
    "markers": [{"name": "from", "start": 4, "end": 8}],
    "slot_feedback": [
        {"slots": [{"name": "to", "value": "Nice", "negated": False}], "answer": "given"}
    ],
    "feedback": [{"proposed": "book", "answer": "no", "channel": "implicit", "probability": 0.5}],
    "transcript": "not from Lyons",
    "nbest": [{"text": "not from Lyon", "score": 0.9}, {"text": "not from lion"}],
    "state": "request(from)",
    "dialogue": "d1",
    "turn": 0,
    "time": "2025-03-22T09:30:00+01:00",
    "audio": "a.wav",
    "predicted": {"intent": "cancel"},
}


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def span(name, start, end):
    return {"name": name, "start": start, "end": end}


def test_every_key_round_trips():
    assert to_row(to_utterance(FULL)) == FULL


@pytest.mark.parametrize(
    ("row", "field", "expected"),
    [
        ({"text": ""}, "intent", UNKNOWN),
        ({"text": "", "intent": " "}, "intent", UNKNOWN),
        ({"text": "", "intent": None}, "intent", None),
        ({"text": "", "intent": "<reject>"}, "intent", None),
        ({"text": "", "intent": "out_of_scope"}, "intent", "out_of_scope"),
        ({"text": "", "intent": 0}, "intent", "0"),
        ({"text": "", "intent": np.int64(3)}, "intent", "3"),
        ({"text": "", "predicted": {"intent": "a"}}, "intent", UNKNOWN),
        ({"text": "", "dialogue": 12.0}, "dialogue", "12"),
        ({"text": "", "id": 2**60 + 1}, "id", str(2**60 + 1)),
        ({"text": ""}, "slots", None),
        ({"text": "", "slots": []}, "slots", ()),
        ({"text": "", "time": "2025-03-22"}, "time", datetime(2025, 3, 22)),
        ({"nbest": ["a", "b"]}, "text", "a"),
        ({"nbest": [{"text": "a", "score": -3}, {"text": "b", "score": -1}]}, "text", "b"),
        ({"nbest": []}, "text", ""),
        ({"text": "", "nbest": ["a"]}, "text", ""),
    ],
)
def test_reading_of_a_key(row, field, expected):
    assert getattr(to_utterance(row), field) == expected


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"text": None}, "no `text`"),
        ({"text": 5}, "`text` must be a string"),
        ({"text": "a" * (MAX_TEXT + 1)}, "limit is 20,000"),
        ({"text": "\ud83d"}, "surrogate"),
        ({"note": {"a": ["\udc00"]}}, "surrogate"),
        ({"intent": ["a"]}, "`intent` must be"),
        ({"intent": True}, "`intent` must be"),
        ({"intent": float("nan")}, "finite"),
        ({"id": 10**400}, "finite"),
        ({"note": [float("inf")]}, "finite"),
        ({"note": nested(5000)}, "nested"),
        ({"nbest": ["a"] * (MAX_NBEST + 1)}, "limit is 100"),
        ({"nbest": [{"text": "a", "score": float("nan")}]}, "finite"),
        ({"nbest": "a"}, "a list"),
        ({"turn": -1}, "whole number"),
        ({"turn": 1.5}, "whole number"),
        ({"turn": "1e999"}, "whole number"),
        ({"time": "03/04/2025"}, "ISO 8601"),
        ({"slots": [span("a", 0, 99)]}, "out of range"),
        ({"slots": [span("a", 2, 2)]}, "empty"),
        ({"slots": [span("a", 2, None)]}, "both"),
        ({"slots": [{"value": "x"}]}, "slots.name"),
        ({"slots": [{"name": "a", "negated": "no"}]}, "true or false"),
        ({"slots": [{"name": "a", "confidence": 2}]}, "between 0 and 1"),
        ({"feedback": [{"proposed": "a", "answer": "maybe"}]}, "feedback.answer"),
        ({"slot_feedback": [{"slots": [], "answer": "maybe"}]}, "slot_feedback.answer"),
        ({"feedback": [{"answer": "yes"}]}, "feedback.proposed"),
        ({"feedback": [{"proposed": "a", "answer": "no", "probability": 0}]}, "above 0"),
    ],
)
def test_a_fault_names_place_and_cause(keys, cause):
    with pytest.raises(DataError, match=f"^calls.jsonl:3: .*{cause}"):
        to_utterance({"text": "to Lyon"} | keys, "calls.jsonl:3")


@pytest.mark.parametrize("item", [None, 3, b"hi", Utterance("hi", slots=(Slot("a", None, 0, 9),))])
def test_other_bad_items_are_refused(item):
    with pytest.raises(DataError):
        to_utterance(item)


def test_an_extra_key_never_becomes_a_label():
    assert to_row(Utterance("hi", extra={"intent": "greet"})) == {"text": "hi"}


def test_a_slot_always_has_name_value_and_polarity():
    assert slot_to_row(Slot("a")) == {"name": "a", "value": None, "negated": False}
    assert slot_to_row(Slot("a", 0, as_said=True))["as_said"] is True


def test_concepts_round_trip_and_are_checked():
    concept = Concept("city", {"Lyon": ("lion",), "Nice": ()}, True, (r"\d+",), "code", ("to",))
    assert to_concept(concept_to_row(concept)) == concept
    with pytest.raises(DataError, match=r"x:1: .*regular expression"):
        to_concept({"name": "a", "patterns": ["("]}, "x:1")
