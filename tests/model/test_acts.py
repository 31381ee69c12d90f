from pathlib import Path

import pytest

import sayso
from sayso.dialogue import read_act

EXAMPLES = {
    "book": ["book a table", "I'd like to make a reservation", "can I get a table tonight"],
    "hours": ["when are you open", "what are your hours", "what time do you close"],
    "staff": [
        "I want to talk to an agent",
        "can I speak to someone",
        "put me through to reception",
    ],
    "sales": ["talk to someone in sales", "speak to someone about buying", "I want an offer"],
}
VALUES = {"guests": {"type": "number"}, "length": {"type": "duration"}}


@pytest.fixture(scope="module")
def model():
    rows = [{"text": text, "intent": name} for name, texts in EXAMPLES.items() for text in texts]
    return sayso.train(rows, language="en", encoder="none", values=VALUES)


@pytest.mark.parametrize("text", ["representative", "human", "operator please", "a real person"])
def test_any_wording_of_an_act_reaches_the_intent_that_stands_for_it(model, text, tmp_path):
    model.save(tmp_path / "model")
    parse = sayso.load(tmp_path / "model").parse(text)
    assert (parse.intent, parse.act) == ("staff", "agent")
    assert sum(chance for _, chance in parse.ranking) <= 1


@pytest.mark.parametrize(
    ("text", "intent", "act"),
    [("talk to someone in sales", "sales", "agent"), ("no, book a table", "book", "no")],
)
def test_an_act_stands_beside_the_intent(model, text, intent, act):
    parse = model.parse(text)
    assert (parse.intent, parse.act) == (intent, act)


@pytest.mark.parametrize(
    ("text", "state", "act", "values"),
    [
        ("four", "request(guests)", "answer", [4]),
        ("hold on, four", "request(guests)", "answer", [4]),
        ("yes, four", "request(guests)", "answer", [4]),
        ("four", None, None, [4]),
        ("one moment please", "request(guests)", "wait", []),
        ("give me two seconds", "request(guests)", "wait", []),
        ("one minute", "request(length)", "answer", ["PT1M"]),
        ("no thanks, bye", "confirm(book)", "no", []),
        ("no thanks, bye", None, "goodbye", []),
    ],
)
def test_answers(model, text, state, act, values):
    parse = model.parse(text, state=state)
    assert (parse.act, [slot.value for slot in parse.slots]) == (act, values)


def test_the_quick_look_at_a_batch_misses_no_act(model):
    tables = Path(__file__).parents[1] / "dialogue" / "tables"
    lines = "".join(path.read_text("utf-8") for path in tables.glob("*_en.txt"))
    texts = [text.strip() for line in lines.splitlines() for text in line.split("|")[1:]]
    acts = [parse.act for parse in model.parse_many(texts)]
    assert acts == [read_act(text, "en") for text in texts]


def test_with_plenty_of_examples_an_act_leaves_its_words_to_the_classifiers(tmp_path):
    rows = [{"text": "yes", "intent": "affirm"}] * 30 + [{"text": "ok", "intent": None}] * 15
    rows += [{"text": text, "intent": "pay"} for text in ("pay my bill", "make a payment")]
    sayso.train(rows, language="en", encoder="none").save(tmp_path / "model")
    parse = sayso.load(tmp_path / "model").parse("ok")
    assert (parse.intent, parse.act) == (None, "yes")
