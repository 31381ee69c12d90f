"""The path of a parse: what a model shows of itself, the time of a turn, and the decision."""

from dataclasses import replace
from datetime import date, datetime
from functools import cache

import numpy as np
import pytest

import sayso
from sayso.features.numerals import spell, spell_many
from sayso.formats.markup import any_markup
from sayso.intents.calibrator import Predictions
from sayso.model import Parses, normalisation
from sayso.rules import RuleSource

RULES = RuleSource((("rules.txt", "concept two = option two\nif two -> second\n"),))
INTENTS = {
    "book [3](seats) seats": "book",
    "i need [14](seats) seats": "book",
    "cancel it": "cancel",
    "option 2": "second",
}


def train():
    rows = [any_markup(text) | {"intent": intent} for text, intent in INTENTS.items()]
    values = [sayso.Concept("day", type="date")]
    return sayso.train(rows, language="en", encoder="none", rules=RULES, values=values)


trained = cache(train)


def test_a_model_shows_none_of_its_parts_and_cannot_be_changed():
    facts = {"intents", "language", "version", "settings", "concepts", "rule_count"}
    facts |= {"priority_intents"}
    methods = {"parse", "parse_many", "explain", "save", "without_examples"}
    shown = {name for name in dir(trained()) if not name.startswith("_")}
    assert shown == facts | methods | {"warm_up", "clear_cache"}
    for name in facts:
        with pytest.raises(AttributeError):
            setattr(trained(), name, None)


@pytest.mark.parametrize("time", ["2025-03-22T09:30", "2025-03-22", datetime(2025, 3, 22, 9, 30)])
@pytest.mark.parametrize("item", ["tomorrow", {"text": "tomorrow", "time": "2020-01-01"}], ids=str)
def test_the_time_settles_what_tomorrow_means(item, time):
    parse = trained().parse(item, time=time)
    assert [slot.value for slot in parse.slots] == ["2025-03-23"]
    assert trained().explain(item, time=time).parse == parse


@pytest.mark.parametrize("time", ["soon", "22/03/2025", 1742635800, date(2025, 3, 22)], ids=str)
def test_a_wrong_time_is_named(time):
    for method in trained().parse, trained().explain:
        with pytest.raises(sayso.SaysoError, match="time"):
            method("tomorrow", time=time)


def test_a_text_is_spelled_out_once_in_training_and_once_in_a_parse(monkeypatch):
    in_bulk, with_offsets = [], []
    monkeypatch.setattr(
        normalisation,
        "spell_many",
        lambda texts, code: in_bulk.extend(texts) or spell_many(texts, code),
    )
    monkeypatch.setattr(
        normalisation, "spell", lambda text, *rest: with_offsets.append(text) or spell(text, *rest)
    )
    assert train().parse("Option 2 for 5").intent == "second"
    for text in "book 3 seats", "Option 2 for 5":
        assert in_bulk.count(text) == with_offsets.count(text) == 1


def parses():
    """A sure row, an unsure one, a reject, a badly heard one, and an intent that rules composed."""
    predictions = Predictions(
        np.array([[0], [1], [0], [0], [2]]),
        np.array([[0.9], [0.6], [0.3], [0.9], [0.75]]),
        np.array([0.0, 0.1, 0.7, 0.0, 0.0]),
    )
    trusted = np.array([True, True, True, False, True])
    return Parses(["a", "b", "c"], predictions, np.array([0.9, 0.8, 0.7]), trusted)


def test_decisions_are_the_same_in_bulk_one_by_one_and_in_a_slice():
    expected = ["accept", "confirm", "reject", "confirm", "accept"]
    assert parses().decisions == [parse.decision for parse in parses()] == expected
    assert parses()[1:4].decisions == expected[1:4]
    assert parses().intents == [parse.intent for parse in parses()] == ["a", "b", None, "a", "c"]


def test_other_thresholds_or_another_calibration_give_other_decisions():
    lax = replace(parses(), accept_from=np.zeros(3))
    assert lax.decisions == ["accept", "accept", "reject", "confirm", "accept"]
    doubtful = parses().predictions._replace(reject=np.full(5, 0.8))
    redecided = replace(parses(), predictions=doubtful)
    assert redecided.decisions == ["accept", "reject", "reject", "confirm", "reject"]
