"""Rows whose slots have values and no offsets, and values in the N-best list."""

from dataclasses import replace

import numpy as np
import pytest

from sayso.corpus import Concept
from sayso.slots import SlotFiller
from sayso.slots.annotation import annotate
from sayso.utterance import Hypothesis, Slot, Utterance
from sayso.values import Dictionary

DICTIONARY = Dictionary([Concept("price", {"cheap": ("low cost",)})], "en")


def valued(text, intent="inform", transcript=None, **values):
    slots = tuple(Slot(name, value) for name, value in values.items())
    return Utterance(text, intent, slots, transcript=transcript)


def aligned(*rows):
    return [
        [f"{tag.name}={' '.join(sentence.words[tag.first : tag.last])}" for tag in sentence.tags]
        for _, sentence in annotate(rows, DICTIONARY)
    ]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (valued("Thai food up north", area="north", food="thai"), [["food=thai", "area=north"]]),
        (valued("a low cost place", price="cheap"), [["price=low cost"]]),
        (valued("a moderately priced one", price="moderate"), [["price=moderately"]]),
        (valued("some sea food", food="seafood"), [["food=sea food"]]),
        (valued("a moderate one", price="moderate"), [["price=moderate"]]),
        (valued("table for twenty two", people=22), [["people=twenty two"]]),
        (valued("two and two", adults=2, children=2), [["adults=two", "children=two"]]),
        (valued("that food", food="thai"), []),
        (valued("tie food", transcript="thai food", food="thai"), [[], ["food=thai"]]),
    ],
)
def test_alignment(row, expected):
    assert aligned(row) == expected


@pytest.fixture(scope="module", params=["crf", "hmm"])
def filler(request):
    rows = [
        *(valued(f"{food} food please", "food", food=food) for food in ("thai", "greek") * 10),
        *(valued(text, "area", area="dontcare") for text in ("anywhere please", "oh anywhere") * 5),
        *(valued(text, "other") for text in ("oh thanks", "tie please", "more food") * 5),
    ]
    return SlotFiller.fit(rows, DICTIONARY, encoder=None, tagger=request.param)


def test_a_paraphrase_is_learnt_from_recurring_words(filler):
    [[slot]] = filler.fill([Utterance("oh anywhere please")], ["area"])
    assert (slot.name, slot.value, slot.start) == ("area", "dontcare", 3)


@pytest.mark.parametrize(
    ("nbest", "intent", "expected"),
    [
        ({"tie please": 0.8, "thai food please": 0.2}, "food", [("thai", None)]),
        ({"tie please": 0.8, "thai food please": 0.2}, "other", []),
        ({"tie please": None, "thai food please": None}, "food", [("thai", None)]),
        ({"greek food": 0.6, "thai food": 0.4}, "food", [("greek", 0)]),
        ({"greek food": 0.4, "thai food": 0.3, "thai food please": 0.3}, "food", [("thai", None)]),
        ({"": 0.6, "thai food": 0.4}, "food", [("thai", None)]),
    ],
)
def test_other_hypotheses_recover_a_value(filler, nbest, intent, expected):
    row = Utterance(
        next(iter(nbest)), nbest=tuple(map(Hypothesis, nbest, nbest.values(), strict=True))
    )
    [slots, _] = filler.fill([row, Utterance("greek food")], [intent, "food"])
    assert [(slot.value, slot.start) for slot in slots] == expected


def test_a_slot_that_no_row_can_teach_is_reported(caplog):
    SlotFiller.fit([valued("my treat", payer="caller")], DICTIONARY, encoder=None)
    assert "payer" in caplog.text


def test_rows_may_teach_that_a_bare_answer_fills_another_slot():
    rows = [
        Utterance("any", "this", (Slot("this", "dontcare"),), state="request(food)"),
        Utterance("any", "this", (Slot("this", "dontcare"),), state="request(price)"),
        valued("any food", "food", food="dontcare"),
        valued("any price", "price", price="dontcare"),
        valued("dear", "price", price="dear"),
    ] * 5
    filler = SlotFiller.fit(rows, Dictionary([], "en"), encoder=None)
    asked = [Utterance(text, state="request(food)") for text in ("any", "dear")]
    assert [slot.name for [slot] in filler.fill(asked, ["this", "price"])] == ["this", "price"]


@pytest.mark.parametrize("right", [0.7, 0.9])
def test_confidence_allows_for_a_recogniser_that_is_sure_and_wrong(right):
    random = np.random.default_rng(0)
    foods = ["thai", "greek", "indian", "french"]

    def call():
        said, other = random.permutation(foods).tolist()[:2]
        heard = f"{said if random.random() < right else other} food please"
        row = valued(heard, transcript=f"{said} food please", food=said)
        return replace(row, nbest=(Hypothesis(heard, 0.9), Hypothesis(f"a {heard}", 0.1)))

    trained = SlotFiller.fit([call() for _ in range(1000)], DICTIONARY, encoder=None)
    rows = [call().observed() for _ in range(40)]
    found = SlotFiller.restore(trained.state(), DICTIONARY, None).fill(rows, ["inform"] * 40)
    assert np.mean([slot.confidence for [slot] in found]) == pytest.approx(right, abs=0.06)
