import tracemalloc
from importlib.resources import files

import numpy as np
import pytest
from scipy.special import softmax

import sayso
from sayso.intents.classifier import Targets, classifier_named
from sayso.lab.classical import learners
from sayso.lab.classical.learners import Learner
from sayso.lab.classical.pool import NO_CLASS, LabelPool
from sayso.settings import CLASSIFIERS, Settings
from sayso.training.resources import Resources

CALLS = sayso.read(files("sayso") / "examples/telephone/en/train.jsonl")
ALL = np.arange(len(CALLS[::3]))


@pytest.fixture(scope="module")
def resources():
    return Resources.of(CALLS, Settings(encoder="none", language="en"))


@pytest.fixture
def pool(resources):
    return LabelPool(CALLS[::3], resources)


def every(pool, step):
    return np.where(np.arange(len(pool.rows)) % step == 0, pool.labels, NO_CLASS)


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_a_learner_gives_what_its_classifier_gives_whatever_it_learnt_before(kind, pool):
    learner = Learner(kind, pool)
    for classes in np.roll(every(pool, 4), 30), pool.labels:
        learner.update(classes)
    towards = np.eye(len(pool.names), dtype=np.float32)[pool.labels]
    plain = classifier_named(kind).fit(pool.batch, Targets(towards, 1 - towards))
    expected = softmax(plain.to_log_odds * plain.scores(pool.batch), axis=1)
    np.testing.assert_allclose(learner.chances(ALL), expected, atol=1e-4)


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_an_intent_can_appear_later(kind, resources):
    pool = LabelPool([row.observed() for row in CALLS[::3]], resources)
    learner = Learner(kind, pool)
    pool.label(0, "first")
    pool.label(50, None)
    learner.update(pool.labels)
    pool.label(100, "later")
    learner.update(pool.labels)
    chances = learner.chances(np.array([0, 50, 100]))
    assert [pool.names[best] for best in chances.argmax(axis=1)] == ["first", None, "later"]
    np.testing.assert_allclose(chances.sum(axis=1), 1)


def test_a_large_pool_needs_no_table_of_rows_by_intents(resources, monkeypatch):
    monkeypatch.setattr(learners, "_ROWS_AT_ONCE", 100)
    rows = [sayso.Utterance(f"w{n % 300}", f"intent{n}") for n in range(300)]
    pool = LabelPool(rows + [row.observed() for row in rows] * 80, resources)
    learner, positions = Learner("default", pool), np.arange(len(pool.rows))
    learner.update(np.where(positions < 2, pool.labels, NO_CLASS))  # compiles
    tracemalloc.start()
    learner.update(pool.labels)
    leaders = learner.leaders(positions)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert leaders.best.tolist() == (positions % 300).tolist()
    assert peak < 4 * len(positions) * 300 / 2
