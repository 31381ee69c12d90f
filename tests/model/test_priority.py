from collections import Counter
from pathlib import Path

import pytest

import sayso
from sayso.model import pipeline_of, with_parts

EXAMPLES = {
    "emergency": ["I have chest pain", "I can't breathe", "this is an emergency"],
    "book": ["I'd like to book an appointment", "can I see a doctor", "I need a check-up"],
    "cancel": ["cancel my appointment", "I won't be coming tomorrow", "I need to cancel my visit"],
    "refill": ["I need a refill", "renew my prescription", "I've run out of my tablets"],
    "results": ["are my test results in", "about my blood test", "did my x-ray come back"],
}
ROWS = [{"text": text, "intent": name} for name, texts in EXAMPLES.items() for text in texts]
PRIORITY = {"intent": "emergency", "priority": True}
ORDINARY = [
    *("I want an appointment on Monday", "please cancel Tuesday", "any news on my chest x-ray"),
    *("my inhaler needs renewing", "I need a flu shot", "where do I park", "yes", "Sarah Connor"),
    *("I need a refill and I want to book a check-up", "", "?"),
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("priority") / "model"
    sayso.train([*ROWS, PRIORITY], language="en", values={"day": {"type": "date"}}).save(path)
    return sayso.load(path)


@pytest.mark.parametrize(
    "text",
    ["my husband has collapsed", "my son swallowed bleach", "she's not breathing", "he's choking"],
)
def test_an_emergency_unlike_the_examples_is_raised(model, text):
    assert model.parse(text).intent == "emergency"


@pytest.mark.parametrize(
    "text",
    [
        "I have chest pain and I need to cancel my appointment tomorrow",
        "I need to cancel my appointment tomorrow because my wife has fainted",
        "I need to cancel my appointment tomorrow I have chest pain",
    ],
)
def test_it_comes_first_and_the_other_request_is_kept(model, text):
    parse = model.parse(text)
    (other,) = parse.also
    assert (parse.intent, parse.ranking[0].intent, other.intent) == ("emergency",) * 2 + ("cancel",)
    assert "cancel" not in text[parse.start : parse.end]
    assert [text[slot.start : slot.end] for slot in other.slots] == ["tomorrow"]
    assert not parse.slots


def test_one_that_was_taken_back_is_still_asked_about(model):
    parse = model.parse("I have chest pain no wait I need to cancel my visit")
    assert (parse.intent, parse.decision, parse.declined) == ("emergency", "confirm", ())
    assert model.parse("I don't have chest pain, I need a refill").declined == ("emergency",)


def test_the_answer_beside_it_is_kept(model):
    parse = model.parse("tomorrow, and my wife has fainted", state="request(day)")
    assert (parse.intent, [slot.name for slot in parse.all_slots]) == ("emergency", ["day"])


def test_it_is_no_bin_for_what_fits_no_intent(model):
    texts = ["nine", "eleven", "twenty", "what?", "can we start over please", "I'm in the garden"]
    assert "emergency" in with_parts(model, priority=None).parse_many(texts).intents
    assert "emergency" not in model.parse_many(texts).intents


def test_the_figures_of_a_clinic_hold(model):
    raised = Counter()
    for line in Path(__file__).with_name("clinic_turns.txt").read_text("utf-8").splitlines()[1:]:
        kind, *texts = line.split(" | ")
        raised[kind] += model.parse_many(texts).intents.count("emergency")
    assert raised["emergency"] + raised["beside"] >= 35
    assert raised["request"] + raised["other"] <= 5


def test_ordinary_turns_are_left_as_they_were(model):
    assert list(model.parse_many(ORDINARY)) == list(
        with_parts(model, priority=None).parse_many(ORDINARY)
    )


def test_a_row_gets_the_same_answer_among_others(model):
    texts = [*ORDINARY, "he has passed out, and I need a refill", "my throat is closing up"]
    assert list(model.parse_many(texts)) == list(map(model.parse, texts))


def test_it_is_always_allowed(model):
    assert model.parse("my husband has collapsed", allowed_intents=["book"]).intent == "emergency"


def test_it_needs_no_encoder_and_no_known_emergency():
    rows = [*ROWS, {"intent": "cancel", "description": "", "priority": True}]
    model = sayso.train(rows, language="en", encoder="none")
    parse = model.parse("I need a refill, renew my prescription, and cancel my visit")
    assert [parse.intent, parse.also[0].intent] == ["cancel", "refill"]
    assert model.parse("call the fire brigade").intent != "cancel"


def test_a_detector_that_does_not_fit_is_a_damaged_file(model, tmp_path):
    detector = pipeline_of(model).priority
    broken = type(detector)(("emergency", "book"), detector.scorer, detector.levels)
    with_parts(model, priority=broken).save(tmp_path / "model")
    with pytest.raises(sayso.ModelError, match="priority"):
        sayso.load(tmp_path / "model")
