"""Labels such as `a+b`: cut into requests where they are few, composed where they are common."""

import itertools
import random

import pytest

import sayso
from sayso.labels import intents_in
from sayso.model import pipeline_of

WAYS = {
    "pay": ["pay my bill", "settle the invoice", "make a payment", "pay what I owe"],
    "top_up": ["top up my phone", "add some credit", "recharge my mobile", "buy more minutes"],
    "cancel": ["cancel my line", "close the account", "end my contract", "cancel the plan"],
    "move": ["change my address", "move house", "update where I live", "give a new address"],
    "repair": ["fix the router", "report a fault", "repair my internet", "send a technician"],
}
SINGLES = [
    {"text": f"{lead}{words}", "intent": intent}
    for intent, ways in WAYS.items()
    for words in ways
    for lead in ("", "I want to ")
]
UNSEEN = {"cancel", "pay"}


def pairs(count, seed=0):
    draw, couples = random.Random(seed), list(itertools.combinations(WAYS, 2))
    for at in range(count):
        if set(couple := couples[at % len(couples)]) != UNSEEN:
            intents = draw.sample(couple, 2)
            text = " and ".join(draw.choice(WAYS[intent]) for intent in intents)
            yield {"text": text, "intent": "+".join(intents)}


def learnt(model):
    """The examples' intents, by the text that each shows."""
    examples, found = pipeline_of(model).cascade.ensemble.examples, {}
    for text, intent in zip(examples.texts, examples.classes, strict=True):
        found.setdefault(text, set()).add(model.intents[intent])
    return found


def train(rows, **options):
    return sayso.train(rows, **{"language": "en", "encoder": "none"} | options)


@pytest.fixture(scope="module", params=["none", None], ids=["words", "encoder"])
def composing(request):
    return train([*SINGLES, *pairs(40)], encoder=request.param)


def test_a_combination_that_no_row_had_is_given(composing):
    assert not any(set(intents_in(label)) == UNSEEN for label in composing.intents)
    texts = [f"{one} and {other}" for one in WAYS["pay"] for other in WAYS["cancel"]]
    assert composing.parse_many(texts).intents.count("cancel+pay") >= 14
    assert composing.parse("I want to pay my bill").intent == "pay"
    assert composing.parse("what a lovely giraffe").intent is None
    assert composing.parse("").intent is None


def test_a_label_is_one_class_in_either_order(composing):
    assert len({frozenset(intents_in(label)) for label in composing.intents}) == 14
    assert len(composing.intents) == 14


def test_answers_are_the_same_alone_in_a_batch_and_after_loading(composing, tmp_path):
    texts = ["pay my bill and cancel my line", "", "fix the router " * 9, "zz", "move house"]
    composing.save(tmp_path / "model")
    parses = list(sayso.load(tmp_path / "model").parse_many(texts))
    assert parses == [composing.parse(text) for text in texts]
    assert all(sum(chance for _, chance in parse.ranking) <= 1 + 1e-6 for parse in parses)


def test_a_few_joined_labels_teach_both_intents():
    text = "wire the dosh over then summon an engineer for the router"
    row = {"text": text, "intent": "repair+pay"}
    model = train([*SINGLES, row, {"text": "pay my bill and order a sim", "intent": "pay+order"}])
    assert set(model.intents) == {*WAYS, "order"}
    assert pipeline_of(model).composer is None
    assert model.parse("wire the dosh").intent == "pay"
    assert model.parse("summon an engineer").intent == "repair"
    assert model.parse("order a sim").intent == "order"
    assert learnt(model)[text] == {"pay", "repair"}
    assert not any("dosh" in example for example in learnt(model.without_examples([text])))


@pytest.mark.parametrize(
    ("label", "options"),
    [("tv+internet", {}), ("c++", {}), ("pay+repair", {"joined_labels": "whole"})],
)
def test_labels_that_stay_whole(label, options):
    rows = [*SINGLES, {"text": "the telly and broadband bundle", "intent": label}]
    assert label in train(rows, **options).intents


def test_common_labels_can_be_cut_too():
    assert set(train([*SINGLES, *pairs(20)], joined_labels="cut").intents) == set(WAYS)


def test_a_yes_teaches_only_the_words_that_it_is_about():
    def answered(lead, said, rest):
        span = {"start": len(lead), "end": len(lead + said)}
        return {
            "text": lead + said + rest,
            "feedback": [{"proposed": "pay", "answer": "yes"} | span],
        }

    rows = [
        answered(f"{lead} not scrap the landline, ", f"pay the dosh {when}", " and zap the modem")
        for lead in ("do", "please do", "I do")
        for when in ("now", "today", "at once")
    ]
    model = train([*SINGLES, *rows])
    assert model.parse("the dosh").intent == "pay"
    unknown = model.explain("dosh scrap landline zap modem").unknown_words
    assert unknown == ("scrap", "landline", "zap", "modem")


def test_an_answer_to_words_that_the_text_lacks_is_refused():
    answer = {"proposed": "pay", "answer": "yes", "start": 2, "end": 9}
    with pytest.raises(sayso.DataError, match=r"row 1: feedback `pay` \(2 to 9\)"):
        train([{"text": "pay", "feedback": [answer]}])
