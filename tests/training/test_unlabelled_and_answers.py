"""Learning from plain traffic and from simulated callers, on the telephone example."""

import logging
import random
import re
from collections import Counter
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest

import sayso
from sayso.model import pipeline_of
from sayso.utterance import Feedback, Utterance

EXAMPLE = files("sayso") / "examples" / "telephone" / "en"
TRAIN, TEST = (sayso.read(str(EXAMPLE / f"{name}.jsonl")) for name in ("train", "test"))


def split(shots):
    seen, few, rest = Counter(), [], []
    for row in random.Random(0).sample(list(TRAIN), len(TRAIN)):
        seen[row.intent] += 1
        (few if row.intent and seen[row.intent] <= shots else rest).append(row)
    return few, rest


FEW, REST = split(2)
POOL = [row.observed() for row in REST]


def train(rows):
    return sayso.train(rows, language="en")


def answered(model, rows, says_yes, channel="explicit"):
    """`says_yes` takes whether the proposal is right."""
    for row, parse in zip(rows, model.parse_many(rows), strict=True):
        proposed = parse.ranking[0].intent
        answer = "yes" if says_yes(proposed == row.intent) else "no"
        yield replace(row.observed(), feedback=(Feedback(proposed, answer, channel),))


@pytest.fixture(scope="module")
def first():
    return train(FEW)


@pytest.fixture(scope="module")
def silent():
    return train(FEW + POOL)


def accuracy(model):
    return sayso.evaluate(model, TEST).accuracy.value


def test_unlabelled_rows_cost_neither_accuracy_nor_the_reject(first, silent):
    before, after = (sayso.evaluate(model, TEST) for model in (first, silent))
    assert after.accuracy.value >= before.accuracy.value - 1.5  # three of the 200 rows
    assert after.reject_recall.value >= min(before.reject_recall.value, 80)


def test_a_guess_is_not_kept_as_an_example(silent):
    assert set(pipeline_of(silent).cascade.ensemble.examples.texts) == {row.text for row in FEW}


def test_an_off_topic_cluster_is_not_absorbed():
    plants = ["tomatoes", "roses", "tulips", "carrots", "beans", "ferns", "daisies", "peas"]
    asks = "when should i plant", "how often do i water", "what soil is best for", "slugs eat my"
    gardening = [f"{ask} {plant}" for ask in asks for plant in plants]
    model = train(FEW + POOL + gardening)
    assert model.parse_many(["when should i plant leeks", *gardening]).intents == [None] * 33


def test_answers_close_most_of_the_gap_to_labels(first):
    rows, model = list(FEW), first
    for part in range(3):
        rows += answered(model, REST[part::3], bool)
        model = train(rows)
    start, limit = accuracy(first), accuracy(train(TRAIN))
    assert accuracy(model) - start > 0.55 * (limit - start)


@pytest.mark.parametrize("caller", ["coin", "always yes"])
def test_senseless_answers_count_as_none(first, silent, caller, caplog):
    coin = random.Random(1)
    says_yes = {
        "coin": lambda _: coin.random() < 0.5,
        "always yes": lambda _: True,
    }[caller]
    model = train(FEW + list(answered(first, REST, says_yes)))
    assert "are left out" in caplog.text
    assert accuracy(model) == pytest.approx(accuracy(silent), abs=0.5)


def test_callers_who_refuse_everything_are_not_believed(caplog):
    few, rest = split(12)
    before = train(few)
    after = train(few + list(answered(before, rest, lambda _: False)))
    assert "are left out" in caplog.text
    assert accuracy(after) > accuracy(before) - 2


def test_each_channel_gets_its_own_error_rate(caplog):
    few, rest = split(6)
    model, coin = train(few), random.Random(0)
    rows = list(answered(model, rest, bool))
    implicit = answered(model, rest, lambda right: right != (coin.random() < 0.2), "implicit")
    rows = [
        replace(a, feedback=a.feedback + b.feedback) for a, b in zip(rows, implicit, strict=True)
    ]
    with caplog.at_level(logging.INFO, "sayso"):
        train(few + rows)
    rates = dict(re.findall(r"(\w+) answers: about ([\d.]+)%", caplog.text))
    assert 2 * float(rates["explicit"]) < float(rates["implicit"])
    assert float(rates["implicit"]) == pytest.approx(20, abs=10)


def test_a_label_outranks_answers():
    text, wrong = "i want to pay my bill", (Feedback("talk_to_agent", "yes"),)
    twins = [Utterance(text.upper(), feedback=wrong)] * 20
    model = train([*FEW, Utterance(text, "pay_bill", feedback=wrong), *twins])
    assert model.parse(text).intent == "pay_bill"


def test_one_dialogue_cannot_take_over_an_intent(first):
    bills = [row.observed() for row in REST if row.intent == "pay_bill"]
    wrong = (Feedback("talk_to_agent", "yes"),)
    flood = [replace(row, dialogue="one", feedback=wrong) for row in bills] * 50
    others = answered(first, [row for row in REST if row.intent != "pay_bill"], bool)
    model = train([*FEW, *others, *flood])
    firsts = [
        p.ranking[0].intent for p in model.parse_many(r for r in TEST if r.intent == "pay_bill")
    ]
    assert firsts.count("talk_to_agent") <= 1


def test_two_noes_count_toward_reject_and_one_only_rules_out_an_intent(first):
    pay = "i would like to settle the bill now"
    garden = [f"my {plant} need watering" for plant in ("roses", "beans", "ferns", "tulips")]
    noes = Feedback("pay_bill", "no"), Feedback("talk_to_agent", "no")
    rows = [Utterance(text, feedback=noes) for text in garden]
    rows.append(Utterance(pay, feedback=noes[1:]))
    model = train([*FEW, *answered(first, [row for row in REST if row.intent], bool), *rows])
    assert pipeline_of(model).cascade.on_words.knows_rejects
    assert model.parse_many([*garden, pay]).intents == [None] * 4 + ["pay_bill"]


def test_an_intent_added_with_two_examples_grows_from_answers():
    new = "lost_phone"
    rows = [row for row in split(10)[0] if row.intent != new] + [r for r in FEW if r.intent == new]
    before = train(rows)
    after = train(rows + list(answered(before, [r for r in REST if r not in rows], bool)))
    found = [m.parse_many(r for r in TEST if r.intent == new).intents for m in (before, after)]
    assert found[1].count(new) >= max(found[0].count(new), 6)


def test_yeses_alone_train_a_model():
    rows = [replace(r.observed(), feedback=(Feedback(r.intent, "yes"),)) for r in TRAIN if r.intent]
    assert accuracy(train(rows)) > 78


def test_without_an_encoder_answers_still_help():
    start = sayso.train(FEW, language="en", encoder="none")
    end = sayso.train(FEW + list(answered(start, REST, bool)), language="en", encoder="none")
    assert accuracy(end) > accuracy(start) + 3


@pytest.mark.parametrize("pool", [[""] * 50, ["same words"] * 50, [f"w{n}" for n in range(50)]])
def test_odd_pools_give_sound_confidences(pool):
    rows = FEW[:6] + [Utterance(text, feedback=(Feedback("unheard of", "no"),)) for text in pool]
    confidences = train(rows).parse_many([row.text for row in FEW]).confidences
    assert np.all((confidences >= 0) & (confidences <= 1))
