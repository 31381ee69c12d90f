from importlib.resources import files
from itertools import product

import pytest

import sayso
from sayso.selection import discovery
from sayso.training.off_topic import off_topic_texts

QUICK = {"encoder": "none", "language": "en"}
CALLS = sayso.read(files("sayso") / "examples/telephone/en/train.jsonl")[::2]
OPENINGS = ["please", "could you", "i would like to", "help me"]
PIZZA = [f"{a} order a pizza with {b}" for a, b in product(OPENINGS, ["ham", "olives", "egg"])]
TAXI = [f"{a} hail a taxi cab {b}" for a, b in product(OPENINGS, ["tonight", "downtown"])]
NOISE = off_topic_texts("en")[::2]


def texts(groups):
    return [{row.text for row in group.rows} for group in groups]


def test_groups_come_largest_first_with_phrases_and_examples():
    pizza, taxi = groups = sayso.discover(NOISE + TAXI + PIZZA, **QUICK)
    assert texts(groups) == [set(PIZZA), set(TAXI)]
    assert "pizza" in " ".join(pizza.phrases) and "taxi" in " ".join(taxi.phrases)
    assert len(pizza.examples) == 3 and set(pizza.examples) < set(PIZZA)
    assert texts(sayso.discover(NOISE + TAXI + PIZZA, min_size=10, **QUICK)) == [set(PIZZA)]


@pytest.mark.parametrize("rows", [NOISE, ["hello"], [""] * 9, ["", "one", "two", "three"]])
def test_scattered_noise_makes_no_group(rows):
    assert sayso.discover(rows, **QUICK) == []


def test_one_wording_said_often_is_a_group():
    (group,) = sayso.discover([*NOISE, *["Operator!", "operator"] * 4], **QUICK)
    assert (group.size, group.phrases) == (8, ("operator",))


def test_what_labels_or_a_model_cover_is_left_out():
    known = [*CALLS, *({"text": text, "intent": "pizza"} for text in PIZZA[::2])]
    traffic = PIZZA[1::2] + TAXI + NOISE
    model = sayso.train(known, **QUICK)
    assert texts(sayso.discover(traffic, model, encoder="none")) == [set(TAXI)]
    found = texts(sayso.discover(known + traffic, **QUICK))
    assert set(TAXI) in found and not any(group & set(PIZZA) for group in found)


def test_rejected_rows_are_grouped_too():
    rejected = [{"text": text, "intent": None} for text in TAXI]
    assert set(TAXI) in texts(sayso.discover([*CALLS, *rejected], **QUICK))


def test_rows_outside_the_sample_join_its_groups(monkeypatch):
    monkeypatch.setattr(discovery, "_MOST_CLUSTERED", 17)
    assert texts(sayso.discover(TAXI + PIZZA, **QUICK)) == [set(PIZZA), set(TAXI)]


def test_bad_input_is_refused():
    with pytest.raises(sayso.DataError, match="nothing to group"):
        sayso.discover([row for row in CALLS if row.intent], **QUICK)
    with pytest.raises(sayso.OptionError):
        sayso.discover(TAXI, min_size=1, **QUICK)
