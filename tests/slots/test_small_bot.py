"""With a few rows, the tagger and the readers decide together, and say what they doubt."""

from datetime import datetime
from importlib.resources import files

import pytest

import sayso
from sayso.corpus import Concept
from sayso.formats.dictionary import read_dictionary
from sayso.lab.experiments.callers import start_and_stream
from sayso.slots import SlotFiller
from sayso.utterance import Utterance
from sayso.values import Dictionary

CONCEPTS = [
    *(Concept(name, type=name) for name in ("date", "time", "duration", "amount")),
    Concept("when", type="datetime"),
    Concept("name", type="name"),
    Concept("count", type="number"),
    Concept("phone", type="digits"),
    Concept("size", {"medium": ("m",), "large": ("big",)}, closed=True),
    Concept("topping", dict.fromkeys(("ham", "olives", "onions"), ()), closed=True),
]
EXAMPLES = {
    "book": (
        "a table for [two](count) on [Friday](date) at [seven pm](time)",
        "a table for [four](count) people [tomorrow](date)",
        "book for [six](count) at [noon](time)",
    ),
    "order": (
        "[two](count) [large](size) pizzas with [olives](topping)",
        "a pizza with [ham](topping) and [onions](topping)",
        "I would like a pizza",
    ),
    "pay": ("pay [fifty dollars](amount)", "send [ten euros](amount)", "I want to pay"),
    "call": ("call me [tomorrow at three pm](when)", "call [five five five one two](phone)"),
}


@pytest.fixture(scope="module")
def read(row):
    rows = [row(text, intent) for intent, texts in EXAMPLES.items() for text in texts]
    filler = SlotFiller.fit(rows, Dictionary(CONCEPTS, "en"), encoder=None)

    def read(text, intent=None, asked=None):
        turn = Utterance(text, state=asked and f"request({asked})", time=datetime(2027, 3, 10))
        return filler.fill([turn], [intent])[0]

    return read


@pytest.mark.parametrize(
    ("text", "intent", "asked", "expected"),
    [
        ("a pizza with no onions", "order", None, "-topping:onions"),
        ("I'm not a fan of ham", "order", None, "-topping:ham"),
        ("a pizza with the ham left off", "order", None, "-topping:ham"),
        ("a table on Monday, no, Tuesday", "book", None, "-date:Monday date:Tuesday"),
        ("for two, actually there will be five", "book", None, "-count:two count:five"),
        (
            "a table on Friday at 7 pm, sorry, Saturday at 8 pm",
            "book",
            None,
            "-date:Friday -time:7 pm date:Saturday time:8 pm",
        ),
        ("pay $20, excuse me, $30", "pay", None, "-amount:$20 amount:$30"),
        ("ten thirty", None, "time", "time:ten thirty"),
        ("the big one", None, "size", "size:big"),
        ("I'm not sure", None, "size", ""),
        ("what's the weather like", None, "name", ""),
        ("Ann de Vries and I need it Friday", "book", "name", "name:Ann de Vries date:Friday"),
        ("which one", None, "count", ""),
        ("just the one", None, "count", "count:one"),
    ],
)
def test_choice_and_polarity(read, text, intent, asked, expected):
    slots = read(text, intent, asked)
    said = (f"{'-' * slot.negated}{slot.name}:{text[slot.start : slot.end]}" for slot in slots)
    assert " ".join(said) == expected
    assert all(slot.confidence > 0.5 and slot.why for slot in slots)


@pytest.mark.parametrize(
    ("text", "intent", "asked", "doubted", "why"),
    [
        ("no onions", "order", "topping", "onions", "may be denied"),
        ("pay $20 uh $30", "pay", None, "$20", "may be taken back"),
        ("seven pm, no, the other time", "book", "time", "seven pm", "may be taken back"),
        ("after six pm", "book", "time", "six pm", "only a limit"),
        ("more than eight", "book", "count", "eight", "only a limit"),
        ("call 555 0142 no one three", "call", None, "one three", "only a part"),
    ],
)
def test_a_doubtful_value_has_a_low_confidence_and_says_why(
    read, text, intent, asked, doubted, why
):
    [slot] = [s for s in read(text, intent, asked) if s.confidence < 0.5]
    assert text[slot.start : slot.end] == doubted and why in slot.why


def test_a_number_that_cannot_be_the_answer_is_flagged_and_fills_no_other_slot(read):
    [slot] = read("ten", asked="duration")
    assert (slot.name, slot.value, slot.as_said) == ("duration", "ten", True)


def test_an_explanation_gives_each_slots_reasons(row):
    rows = [row(text, intent) for intent in ("order", "pay") for text in EXAMPLES[intent]]
    model = sayso.train(rows, values=CONCEPTS, language="en", encoder="none")
    lines = model.explain("a pizza without ham").lines()
    assert lines[-1].startswith("slot topping = 'ham' (")
    assert "in the list topping" in lines[-1] and lines[-1].endswith("denied or taken back")


def test_three_rows_per_intent_find_no_fewer_right_values_than_none():
    folder = files("sayso") / "examples/trains"
    rows = [row for row in sayso.read(folder / "train.jsonl") if row.slots is not None]
    few, rest = start_and_stream(rows, 3, 0, keep=lambda row: row)
    dictionary = Dictionary(read_dictionary(folder / "values.yml"), "fr")

    def values(slots):
        """By concept, since only rows can tell `from` from `to`."""
        return {(dictionary.concept_of(s.name).name, str(s.value), s.negated) for s in slots}

    def errors(labelled):
        filler = SlotFiller.fit(labelled, dictionary, encoder=None)
        found = filler.fill([row.observed() for row in rest], [row.intent for row in rest])
        return sum(len(values(f) ^ values(r.slots)) for f, r in zip(found, rest, strict=True))

    assert errors(few) <= errors([])
