import tracemalloc
from importlib.resources import files

import numpy as np
import pytest

import sayso
from sayso.intents.boosting import Boosting
from sayso.intents.classifier import Targets
from sayso.intents.logistic import Logistic
from sayso.lab.classical import learners
from sayso.lab.classical import pool as pool_module
from sayso.lab.classical.learners import LEARNERS, learner
from sayso.lab.classical.pool import NO_CLASS, Pool

CALLS = sayso.read(files("sayso") / "examples/telephone/en/train.jsonl")
ALL = np.arange(len(CALLS[::3]))


@pytest.fixture(scope="module")
def base():
    return sayso.train(CALLS[::20], encoder="none", language="en")


@pytest.fixture
def pool(base):
    return Pool(CALLS[::3], base)


def every(pool, step):
    return np.where(np.arange(len(pool.rows)) % step == 0, pool.labels, NO_CLASS)


def scores_of(classifier, pool):
    towards = np.eye(len(pool.names), dtype=np.float32)[pool.labels]
    return classifier.fit(pool.batch, Targets(towards, 1 - towards)).scores(pool.batch)


def test_resumed_regression_ends_where_liblinear_does(pool):
    own = learner("logistic", pool, 0)
    for step in 4, 2, 1:
        own.update(every(pool, step))
    np.testing.assert_allclose(own.scores(ALL), scores_of(Logistic, pool), atol=0.05)


def test_the_first_round_of_boosting_is_plain_boosting(pool):
    own = learner("boosting", pool, 0)
    own.update(pool.labels)
    np.testing.assert_allclose(own.scores(ALL), scores_of(Boosting, pool), atol=1e-3)


def test_boosting_adds_rounds_in_proportion_and_learns_the_new_rows(pool, monkeypatch):
    rounds, boost = [], learners.boost
    monkeypatch.setattr(learners, "boost", lambda *args: rounds.append(args[2]) or boost(*args))
    own, places = learner("boosting", pool, 0), np.arange(len(pool.rows))
    for classes in every(pool, 2), pool.labels, pool.labels:
        own.update(classes)
    assert rounds == [1000, 500]
    assert (own.chances(places).argmax(axis=1) == pool.labels).mean() > 0.95


def test_resumed_boosting_is_as_good_as_fresh_on_unseen_rows(base):
    pool = Pool(CALLS, base)
    order = np.random.default_rng(0).permutation(len(CALLS))
    held = np.flatnonzero(order >= 350)

    def accuracy(sizes):
        own = learner("boosting", pool, 0)
        for size in sizes:
            own.update(np.where(order < size, pool.labels, NO_CLASS))
        return (own.chances(held).argmax(axis=1) == pool.labels[held]).mean()

    assert accuracy([25, 50, 100, 200, 300, 350]) > accuracy([350]) - 0.04


def test_resumed_words_end_where_a_fresh_fit_does_even_if_labels_change(pool):
    resumed, fresh = learner("default", pool, 0), learner("default", pool, 0)
    resumed.update(np.roll(pool.labels, 30))
    resumed.update(every(pool, 1))
    for own in resumed, fresh:
        own.update(every(pool, 2))
    np.testing.assert_allclose(resumed.scores(ALL), fresh.scores(ALL), atol=0.05)


@pytest.mark.parametrize("kind", LEARNERS)
def test_an_intent_can_appear_later_and_features_are_computed_once(kind, base, monkeypatch):
    pool = Pool([row.observed() for row in CALLS[::3]], base)
    own = learner(kind, pool, 0)
    pool.label(0, "first")
    pool.label(50, None)
    own.update(pool.labels)
    monkeypatch.setattr(pool_module, "Facts", None)
    monkeypatch.setattr(pool_module, "word_features", None)
    pool.label(100, "later")
    own.update(pool.labels)
    chances = own.chances(np.array([0, 50, 100]))
    assert [pool.names[best] for best in chances.argmax(axis=1)] == ["first", None, "later"]
    np.testing.assert_allclose(chances.sum(axis=1), 1)


@pytest.mark.parametrize("kind", ["default", "logistic"])
def test_classes_learnt_in_blocks_end_where_they_do_together(kind, pool, monkeypatch):
    def resumed():
        own = learner(kind, pool, 0)
        for step in 3, 2, 1:
            own.update(every(pool, step))
        return own.scores(ALL)

    together = resumed()
    monkeypatch.setattr("sayso.intents.classifier._COLUMNS_AT_ONCE", 4)
    np.testing.assert_allclose(resumed(), together, atol=0.1)


def test_a_large_pool_needs_no_table_of_rows_by_intents(base, monkeypatch):
    monkeypatch.setattr(learners, "_ROWS_AT_ONCE", 100)
    rows = [sayso.Utterance(f"w{n % 300}", f"intent{n}") for n in range(300)]
    pool = Pool(rows + [row.observed() for row in rows] * 40, base)
    own, places = learner("default", pool, 0), np.arange(len(pool.rows))
    own.update(np.where(places < 2, pool.labels, NO_CLASS))  # compiles, and finds the features
    tracemalloc.start()
    own.update(pool.labels)
    leaders = own.leaders(places)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert leaders.best.tolist() == (places % 300).tolist()
    assert peak < 4 * len(places) * 300 / 2
