from importlib.resources import files
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sayso
from sayso.lab.classical.guessing import Guessers, Stop, fit_threshold
from sayso.lab.classical.methods import METHODS, co_train, self_train, train_by
from sayso.lab.classical.pool import NO_CLASS, LabelPool
from sayso.model import pipeline_of
from sayso.training.resources import Resources

QUICK = {"encoder": "none", "language": "en"}
CUES = {"pay": ("bill", "invoice"), "fault": ("broken", "crackling"), "move": ("house", "flat")}
FILLERS = [f"{a} {b}" for a, b in product(["well", "so", "hi", "right", "yes"], "abcdefgh")]
# The second cue of an intent is met only in unlabelled rows, beside the first.
LABELLED = [{"text": f"{f} {cues[0]}", "intent": i} for i, cues in CUES.items() for f in FILLERS]
POOL = [{"text": f"{f} {a} {a} {b}"} for a, b in CUES.values() for f in FILLERS]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.booleans()), min_size=1), st.floats(0.5, 1))
def test_the_threshold_is_the_lowest_that_is_precise_enough(pairs, precision):
    confidences, right = map(np.array, zip(*pairs, strict=True))
    enough = [
        level
        for level in confidences
        if (passing := right[confidences >= level]).mean() >= precision and len(passing) >= 5
    ]
    assert fit_threshold(confidences, right, precision) == min(enough, default=np.inf)


@pytest.mark.parametrize("kind", ["default", "logistic", "boosting"])
def test_self_training_learns_from_its_guesses(kind):
    trained = self_train(LABELLED + POOL, classifier=kind, parts=3, **QUICK)
    assert (trained.stop, len(trained.history)) == (Stop.POOL_USED, 3)
    assert trained.guesses == sum(part.passed[0] for part in trained.history) > 0
    assert trained.model.parse("so a bill bill invoice").intent == "pay"
    if kind == "logistic":  # the others need no second cue for rows that they already get right
        firsts = [trained.model.parse(cues[1]).ranking[0].intent for cues in CUES.values()]
        assert firsts == list(CUES)


def test_co_training_hands_each_classifier_the_other_ones_guesses():
    calls = sayso.read(files("sayso") / "examples/telephone/en/train.jsonl")
    rows = [row if place % 2 else row.observed() for place, row in enumerate(calls)]
    pool = LabelPool(rows, Resources.of_model(sayso.train(LABELLED[::10], **QUICK)))
    guessers = Guessers(pool, ["logistic", "boosting"], 0.4, 2, 0)
    guessers.run()
    passed = np.sum([part.passed for part in guessers.history], axis=0).tolist()
    assert passed[0] != passed[1]
    assert (guessers.guesses != NO_CLASS).sum(axis=1).tolist() == passed[::-1]
    assert pool.rows == rows


def test_guesses_are_neither_examples_nor_grounds_for_confidence(tmp_path):
    trained = co_train(LABELLED + POOL, parts=2, **QUICK)
    plain = train_by("supervised", LABELLED + POOL, **QUICK)
    assert trained.guesses and trained.model.version != plain.version
    assert plain.version == sayso.train(LABELLED, **QUICK).version
    assert (
        pipeline_of(trained.model).cascade.ensemble.examples.texts
        == pipeline_of(plain).cascade.ensemble.examples.texts
    )
    np.testing.assert_array_equal(
        pipeline_of(trained.model).accept_from, pipeline_of(plain).accept_from
    )
    trained.model.save(tmp_path / "model")
    assert sayso.load(tmp_path / "model").parse("my invoice") == trained.model.parse("my invoice")


@pytest.mark.parametrize(
    ("rows", "stop"),
    [
        (LABELLED, Stop.NO_POOL),
        (LABELLED[::20] + POOL, Stop.FEW_LABELS),
        (
            [{"text": f"{f} {n}", "intent": str(n)} for n, f in enumerate(FILLERS * 2)] + POOL,
            Stop.NO_THRESHOLD,
        ),
    ],
)
def test_it_says_why_it_stopped(rows, stop):
    trained = self_train(rows, **QUICK)
    assert (trained.stop, trained.guesses) == (stop, 0)


@pytest.mark.parametrize(
    "options",
    [
        {"precision": 99},
        {"parts": 0},
        {"partner": "default"},
        {"partner": "forest"},
        {"classifier": "none"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(sayso.OptionError):
        co_train(LABELLED[::20] + POOL, **options, **QUICK)


@pytest.mark.parametrize("method", METHODS)
def test_no_labels_is_an_error(method):
    with pytest.raises(sayso.DataError, match="has an intent"):
        train_by(method, POOL, **QUICK)
