import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sayso
from sayso.bulk.json_lines import json_lines
from sayso.intents.calibrator import Predictions
from sayso.model import Parses
from sayso.model.parses import parse_to_row

CHANCE = st.floats(0, 1) | st.integers(0, 20_000).map(lambda n: n / 20_000)
ROW = st.tuples(
    st.lists(st.integers(0, 2), max_size=3, unique=True),
    st.lists(CHANCE, min_size=3, max_size=3),
    CHANCE,
    st.booleans(),
    st.dictionaries(st.just("id"), st.text() | st.integers()),
)


def one_by_one(parses, first):
    rows = (own | parse_to_row(parse) for own, parse in zip(first, parses, strict=True))
    return "".join(json.dumps(row) + "\n" for row in rows)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.text(), min_size=3, max_size=3), st.lists(ROW, min_size=1, max_size=4))
def test_the_bytes_are_those_of_json_dumps(names, rows):
    places, chances, reject, accepted, first = zip(*rows, strict=True)
    ranking = np.array([[*own, -1, -1, -1][:3] for own in places])
    reject = np.where(ranking[:, 0] < 0, 1, reject)
    predictions = Predictions(ranking, np.where(ranking < 0, 0, chances), reject)
    parses = Parses(names, predictions, np.array(accepted))
    assert json_lines(parses, first) == one_by_one(parses, first)


def test_every_half_is_rounded_as_python_does():
    chances = np.arange(20_001)[:, None] / 20_000
    predictions = Predictions(np.zeros_like(chances, int), chances, np.zeros(len(chances)))
    parses, first = Parses(["a"], predictions, np.ones(len(chances), bool)), [{}] * len(chances)
    assert json_lines(parses, first).splitlines() == one_by_one(parses, first).splitlines()


@pytest.mark.parametrize("kind", ["slots", "rules alone"])
def test_real_models_give_the_same_bytes(kind, slot_model, trains, requests):
    alone = sayso.train(rules=trains / "rules.txt", values=trains / "values.yml", classifier="none")
    parses = (slot_model if kind == "slots" else alone).parse_many([*requests, "", "?"])
    first = [{}] * len(parses)
    assert any(parses.slots) and json_lines(parses, first) == one_by_one(parses, first)
