import random
from dataclasses import replace
from functools import partial
from importlib.resources import files
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

import sayso
from sayso import DataError, OptionError, Utterance
from sayso.intents.boosting import Boosting
from sayso.lab.classical.asking import estimate_confusion, memberships
from sayso.lab.classical.lazy_perceptron import LazyPerceptron, VirtualExamples, steadiest_mix
from sayso.lab.classical.partial_oracle import PartialOracle, examples
from sayso.lab.classical.perceptrons import Banditron, Perceptron
from sayso.lab.experiments.callers import SimulatedCallers, percent_wrong, start_and_stream
from sayso.model.inputs import as_batch
from sayso.utterance import Feedback

INTENTS = ["a", "b", "c"]
CALLERS = SimulatedCallers()


def answered(text, *answers):
    return Utterance(text, feedback=tuple(Feedback(*answer.split()) for answer in answers))


def traffic(count, seed):
    """One word in each row gives its intent away."""
    draw = random.Random(seed)
    return [
        Utterance(f"{intent}{draw.randrange(3)} w{draw.randrange(5)} w{draw.randrange(5)}", intent)
        for intent in draw.choices(INTENTS, (3, 2, 1), k=count)
    ]


def error(model):
    test = traffic(300, -1000)
    return percent_wrong(model.predict(test), test)


@pytest.mark.parametrize(
    ("row", "variant", "towards", "against"),
    [
        (answered("x", "a yes"), "A", [1, 0, 0], [0, 1, 1]),
        (answered("x", "a no"), "A", [0, 0, 0], [0, 0, 0]),
        (answered("x", "a no"), "B", [0, 0, 0], [1, 0, 0]),
        (answered("x", "a no", "c no", "other no"), "B", [0, 0, 0], [1, 0, 1]),
        (answered("x", "a no", "b yes"), "B", [0, 1, 0], [1, 0, 1]),
        (answered("x", "a yes", "a no"), "B", [0, 0, 0], [1, 0, 0]),
        (replace(answered("x", "a yes"), intent="c"), "B", [0, 0, 1], [1, 1, 0]),
        (Utterance("x", None), "A", [0, 0, 0, 1], [1, 1, 1, 0]),
        (Utterance("x"), "B", [0, 0, 0], [0, 0, 0]),
    ],
)
def test_what_a_row_teaches_the_partial_oracle(row, variant, towards, against):
    assert [side[0].tolist() for side in examples([row], INTENTS, variant)] == [towards, against]


@pytest.mark.parametrize("classifier", ["boosting", "logistic", "default"])
def test_only_variant_b_learns_from_a_no(classifier):
    rows = [Utterance("pay it", "pay")] * 8 + [Utterance("cancel", "cancel")] * 8
    rows += [answered("stop paying it", "pay no")] * 30
    a, b = (PartialOracle.fit(rows, own, classifier=classifier, language="en") for own in "AB")
    assert a.predict(["stop paying it", "pay it"]) == ["pay", "pay"]
    assert b.predict(["stop paying it", "pay it"]) == ["cancel", "pay"]


def test_each_class_gets_its_own_hundred_rounds():
    rows = traffic(60, 0)
    batch, targets = as_batch(rows, "en"), examples(rows, INTENTS, "B")
    alone = Boosting.fit(batch, targets._make(side[:, 1:2] for side in targets), rounds=100)
    scores = PartialOracle.fit(rows, language="en").scores(rows)
    np.testing.assert_allclose(scores[:, 1], alone.scores(batch)[:, 0], atol=1e-4)
    own = PartialOracle.fit(rows, classifier=Boosting.fit, language="en")
    assert len(own.classifiers) == 3


def test_answers_help_on_the_telephone_example():
    folder = files("sayso") / "examples/telephone/en"
    rows, stream = start_and_stream(sayso.read(folder / "train.jsonl"), 2, 0)
    test = sayso.read(folder / "test.jsonl")
    fit = partial(PartialOracle.fit, classifier="logistic", language="en")
    first = model = fit(rows)
    for batch in (stream[own::3] for own in range(3)):
        rows += map(CALLERS.ask, batch, model.propose(batch), strict=True)
        model = fit(rows)
    assert percent_wrong(model.propose(test), test) < percent_wrong(first.propose(test), test) - 5


def test_the_oracle_rejects_but_never_proposes_a_reject():
    rows = [Utterance("pay", "pay"), Utterance("stop", "stop"), Utterance("blah", None)] * 8
    model = PartialOracle.fit(rows, language="en")
    assert model.predict(["blah", "pay"]) == [None, "pay"]
    assert model.propose(["blah"])[0] in ("pay", "stop")
    assert model.predict([]) == []


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 1000))
def test_the_perceptron_follows_its_definition(seed):
    model, words = Perceptron(INTENTS), {}
    for row in traffic(25, seed):
        model.learn(row)
        own = [words.setdefault(word, np.zeros(3)) for word in {"", *row.text.split()}]
        scores, right = sum(own), INTENTS.index(row.intent)
        rivals = [k for k in range(3) if k != right and scores[k] >= scores[right]]
        for weights in own if rivals else ():
            weights[right] += 1
            weights[rivals] -= 1 / len(rivals)
    assert {word: model.weights[at].tolist() for word, at in model.features.items()} == {
        word: weights.tolist() for word, weights in words.items()
    }


def test_the_perceptron_takes_new_intents_and_yeses_but_no_noes():
    model = Perceptron()
    with pytest.raises(DataError, match="no intent yet"):
        model.predict(["pay"])
    for row in [{"text": "pay", "intent": "pay"}, answered("stop", "stop yes")] * 3:
        model.learn(row)
    before = model.weights.copy()
    model.learn(answered("pay", "pay no"))
    np.testing.assert_array_equal(model.weights, before)
    assert model.predict(["PAY!", "stop it"]) == ["pay", "stop"]
    assert error(Perceptron.fit(traffic(200, 0), language="en")) == 0


def test_the_banditron_asks_as_often_as_it_says():
    model = Banditron(INTENTS, exploration=0.3)
    proposals = [model.propose("x") for _ in range(3000)]
    assert dict(proposals) == pytest.approx({"a": 0.8, "b": 0.1, "c": 0.1})
    for proposal in set(proposals):
        assert proposals.count(proposal) / 3000 == pytest.approx(proposal.probability, abs=0.02)


@pytest.mark.parametrize("logged", [True, False])
def test_the_banditron_makes_the_perceptrons_update_on_average(logged):
    mean = 0
    for intent, chance in zip(INTENTS, (0.8, 0.1, 0.1), strict=True):
        model = Banditron(INTENTS, exploration=0.3)
        model.learn(CALLERS.ask(Utterance("x", "c"), intent, chance if logged else None))
        mean += chance * model.weights
    np.testing.assert_allclose(mean, [[-1, 0, 1]] * 2)


def test_the_banditron_learns_in_one_pass():
    model = Banditron(INTENTS)
    for row in traffic(3000, 0):
        model.learn(CALLERS.ask(row, *model.propose(row)))
    assert error(model) < 10


CONFUSION = {"a": {"a": 6, "b": 3, "c": 1}, "b": {"a": 2, "b": 8}, "c": {"a": 3, "b": 2, "c": 5}}
UNEVEN = {"a": 0.7, "b": 0.2, "c": 0.1}


@pytest.mark.parametrize("variant", ["I", "II"])
@pytest.mark.parametrize("asking", ["uniform", "logged", "confusion"])
def test_virtual_examples_are_unbiased(variant, asking):
    """The exact mean, over every way that four rows can be asked about; a fifth is labelled."""
    draw = np.random.default_rng(1)
    vectors, lead = draw.normal(size=(5, 6)), draw.normal(size=6)
    rows = [Utterance("", intent) for intent in "abcab"]
    behind = np.array([True, True, True, False, True])
    vectors[(vectors @ lead <= 0) != behind] *= -1
    mean = np.zeros((3, 6))
    for proposals in product(INTENTS, repeat=4):
        chance, asked = 1, []
        for row, own in zip(rows, proposals, strict=False):
            confused = CONFUSION[row.intent].get(own, 0) / 10
            chance *= {"uniform": 1 / 3, "logged": UNEVEN[own], "confusion": confused}[asking]
            asked.append(CALLERS.ask(row, own, UNEVEN[own] if asking == "logged" else None))
        shares = memberships(
            [*asked, rows[4]], INTENTS, CONFUSION if asking == "confusion" else None
        )
        virtual = VirtualExamples(csr_array(vectors), shares, variant)
        mean += chance * np.array([virtual.make(intent, lead) for intent in range(3)])
    members = np.array([[row.intent == intent for row in rows] for intent in INTENTS])
    np.testing.assert_allclose(mean, (members & behind) @ vectors / 5, atol=1e-12)


def test_the_mix_is_steadier_than_either_side_and_close_to_the_truth():
    draw, rows = random.Random(1), traffic(300, 0)
    matrix = Perceptron().matrix(rows, grow=True)
    lead = -np.ones(matrix.shape[1])
    made = {"I": [], "II": [], "III": []}
    for _ in range(150):
        shares = memberships([CALLERS.ask(row, draw.choice(INTENTS)) for row in rows], INTENTS)
        for variant, own in made.items():
            own.append(lead @ VirtualExamples(matrix, shares, variant).make(0, lead))
    truth = np.array([row.intent == "a" for row in rows]) @ (matrix @ lead) / len(rows)
    assert np.mean(made["III"]) == pytest.approx(truth, rel=0.03)
    assert np.var(made["III"]) < 0.8 * min(np.var(made["I"]), np.var(made["II"]))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 1000))
def test_no_other_mix_has_less_variance(seed):
    first, second = np.random.default_rng(seed).normal(1, size=(2, 6))
    shares = [steadiest_mix(first, second), *np.linspace(0, 1, 50)]
    variances = [np.var((1 - share) * first + share * second) for share in shares]
    assert 0 <= shares[0] <= 1
    assert variances[0] <= min(variances) + 1e-12


@pytest.mark.parametrize(("variant", "most"), [("I", 2), ("II", 35), ("III", 10)])
@pytest.mark.parametrize("asking", ["uniform", "logged", "confusion"])
def test_lazy_perceptrons_learn(variant, most, asking):
    draw, rows, confusion = random.Random(1), traffic(3000, 0), None
    if asking == "confusion":
        proposals = [draw.choices(*zip(*CONFUSION[r.intent].items(), strict=True))[0] for r in rows]
        confusion = estimate_confusion([row.intent for row in rows[:500]], proposals[:500])
    else:
        proposals = draw.choices(INTENTS, (2, 1, 1) if asking == "logged" else None, k=len(rows))
    chances = {"a": 0.5, "b": 0.25, "c": 0.25} if asking == "logged" else {}
    asked = [CALLERS.ask(r, own, chances.get(own)) for r, own in zip(rows, proposals, strict=True)]
    assert error(LazyPerceptron.fit(asked, variant, confusion=confusion, language="en")) <= most


def test_uneven_proposals_without_their_chances_draw_a_warning(caplog):
    rows = [answered("x", "a yes")] * 300 + [answered("y", "b yes")]
    LazyPerceptron.fit(rows, steps=1, language="en")
    assert "not drawn uniformly" in caplog.text


TWO = [answered("x", "a yes"), answered("y", "b no")]
CERTAIN = [*TWO, CALLERS.ask(Utterance("x", "a"), "a", 1.0)]
BLIND = {"a": {"a": 1, "b": 1}, "b": {"a": 1, "b": 1}}


@pytest.mark.parametrize(
    ("fit", "rows", "options", "cause"),
    [
        (LazyPerceptron.fit, CERTAIN, {}, "give a confusion matrix"),
        (LazyPerceptron.fit, TWO, {"confusion": BLIND}, "no inverse"),
        (LazyPerceptron.fit, TWO, {"confusion": {"a": {"a": 1}}}, "for 'b'"),
        (LazyPerceptron.fit, TWO, {"variant": "IV"}, "no variant"),
        (LazyPerceptron.fit, TWO, {"steps": 0}, "whole number"),
        (LazyPerceptron.fit, ["x"], {}, "nothing to learn"),
        (Perceptron.fit, TWO[1:], {}, "nothing to learn"),
        (PartialOracle.fit, [], {}, "nothing to learn"),
        (PartialOracle.fit, TWO, {"classifier": "bosting"}, "Did you mean boosting"),
    ],
)
def test_what_cannot_be_learnt_is_refused(fit, rows, options, cause):
    with pytest.raises((DataError, OptionError), match=cause):
        fit(rows, language="en", **options)


def test_the_banditron_refuses_what_it_cannot_use():
    with pytest.raises(OptionError, match="above 0"):
        Banditron(INTENTS, exploration=0)
    with pytest.raises(DataError, match="no intent 'z'"):
        Banditron(INTENTS).learn(answered("x", "z yes"))
