"""Logistic regression, and all that it shares with boosting."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit

import sayso
from sayso.errors import ModelError
from sayso.features.batch import Batch, Context
from sayso.formats import read
from sayso.intents.boosting import Boosting
from sayso.intents.classifier import Targets
from sayso.intents.logistic import Logistic
from sayso.model.inputs import as_batch
from sayso.utterance import Hypothesis

both = pytest.mark.parametrize("kind", [Logistic, Boosting])

TEXTS = ["pay my bill", "my bill is wrong", "cancel my line", "cancel it", "no signal", ""]
LABELS = [0, 0, 1, 1, 2, 2]


def labelled(labels, columns=None):
    towards = np.eye(columns or max(labels) + 1, dtype=np.float32)[labels]
    return Targets(towards, 1 - towards)


def test_scores_are_the_log_odds_of_the_regularised_optimum():
    random = np.random.default_rng(0)
    present = random.random((60, 12)) < 0.3
    texts = [" ".join(f"w{word} w{word}" for word in np.flatnonzero(row)) for row in present]
    sides = random.random((2, 60, 3)) * (random.random((2, 60, 3)) < 0.7)
    sides[0, :, 2] = 0
    batch = Batch("en", texts)
    scores = Logistic.fit(batch, Targets(*sides.astype(np.float32))).scores(batch)

    rows = np.column_stack([present, np.ones(60)])

    def loss(weights, towards, against):
        odds = rows @ weights
        misfit = towards @ np.logaddexp(0, -odds) + against @ np.logaddexp(0, odds)
        return weights @ weights / 2 + 5 * misfit

    for column in range(3):
        best = minimize(loss, np.zeros(13), args=tuple(sides[:, :, column])).x
        np.testing.assert_allclose(expit(scores[:, column]), expit(rows @ best), atol=0.005)


@pytest.mark.parametrize(("kind", "floor"), [(Logistic, 0.7), (Boosting, 0.57)])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_routes_the_example_calls(kind, floor, language):
    folder = Path(sayso.__file__).parent / "examples" / "telephone" / language
    train, test = (
        [row for row in read(folder / f"{part}.jsonl") if row.intent] for part in ("train", "test")
    )
    names = sorted({row.intent for row in train})
    model = kind.fit(as_batch(train, language), labelled([names.index(r.intent) for r in train]))
    answers = model.scores(as_batch(test, language)).argmax(axis=1)
    right = np.mean([names[at] == row.intent for at, row in zip(answers, test, strict=True)])
    assert right > floor


@both
@pytest.mark.parametrize(
    ("first", "second", "queries"),
    [
        (Context(state="pay?"), Context(state="quit?"), None),
        (Context(turn=1), Context(turn=6), [Context(turn=0), Context(turn=10**30)]),
        (Context(cues=("money", "date")), Context(cues=("date",)), None),
    ],
    ids=["state", "turn", "cue"],
)
def test_context_tells_the_same_words_apart(kind, first, second, queries):
    model = kind.fit(Batch("en", ["yes"] * 20, [first, second] * 10), labelled([0, 1] * 10))
    scores = model.scores(Batch("en", ["yes"] * 2, queries or [first, second]))
    assert scores.argmax(axis=1).tolist() == [0, 1]


@both
@pytest.mark.parametrize(
    "contexts",
    [[Context(state=name) for name in "aabbcc"], [Context(turn=at) for at in (0, 0, 3, 3, 7, 7)]],
    ids=["state", "turn"],
)
def test_a_query_without_context_gets_the_average_over_contexts(kind, contexts):
    model = kind.fit(Batch("en", TEXTS, contexts), labelled(LABELS))
    each = model.scores(Batch("en", ["cancel"] * 6, contexts))
    assert np.ptp(each, axis=0).max() > 1
    alone = model.scores(Batch("en", ["cancel"]))[0]
    np.testing.assert_allclose(alone, each.mean(axis=0), atol=1e-3)


@both
def test_lack_of_state_is_learnt_where_training_rows_show_it(kind):
    batch = Batch("en", ["yes"] * 30, [Context(state="pay?")] * 20 + [Context()] * 10)
    model = kind.fit(batch, labelled([0] * 20 + [1] * 10))
    assert model.scores(Batch("en", ["yes"])).argmax() == 1


@both
def test_spelling_style_unseen_context_and_other_hypotheses_change_nothing(kind):
    model = kind.fit(Batch("en", TEXTS), labelled(LABELS))
    context = Context((Hypothesis("cancel it", 0.9),), "new", 3, ("cue",))
    np.testing.assert_array_equal(
        model.scores(Batch("en", ["Uh, PAY my bill!"], [context])),
        model.scores(Batch("en", ["pay my bill"])),
    )


@both
def test_answers_repeat_alone_after_restoring_and_on_threads(kind):
    batch = Batch("en", TEXTS, [Context(state=name, turn=len(name)) for name in TEXTS])
    with ThreadPoolExecutor(2) as pool:
        model, twin = pool.map(lambda _: kind.fit(batch, labelled(LABELS)), range(2))
    scores = model.scores(batch)
    assert scores.dtype == np.float32
    assert scores.argmax(axis=1).tolist() == LABELS
    np.testing.assert_array_equal(kind.restore(twin.state()).scores(batch), scores)
    alone = [model.scores(batch.take(np.array([at])))[0] for at in range(len(batch))]
    np.testing.assert_array_equal(alone, scores)
    assert model.scores(Batch("en", [])).shape == (0, 3)


@both
@pytest.mark.parametrize("texts", [["hello"], [""], ["", "?!", "uh"], ["word " * 4000] * 2])
def test_columns_with_one_side_or_none(kind, texts):
    towards, against = (
        np.tile(np.float32(side), (len(texts), 1)) for side in ([1, 0, 0], [0, 1, 0])
    )
    scores = kind.fit(Batch("en", texts), Targets(towards, against)).scores(Batch("en", texts))
    assert np.isfinite(scores).all()
    assert (np.sign(scores) == [1, -1, 0]).all()


@both
@pytest.mark.parametrize("texts", [TEXTS, []])
def test_no_evidence_gives_even_odds(kind, texts):
    nothing = np.zeros((len(texts), 2), np.float32)
    scores = kind.fit(Batch("en", texts), Targets(nothing, nothing)).scores(Batch("en", TEXTS))
    np.testing.assert_array_equal(scores, np.zeros((6, 2)))


@pytest.mark.parametrize("damage", [{"order": -1}, {"votes": np.zeros((1, 3), np.float32)}])
def test_a_damaged_state_is_refused(damage):
    state = Logistic.fit(Batch("en", TEXTS), labelled(LABELS)).state()
    with pytest.raises(ModelError, match="damaged"):
        Logistic.restore(state | damage)


def test_parsing_does_not_import_scikit_learn():
    program = """
import sys
import numpy as np
from sayso.features.batch import Batch
from sayso.intents.logistic import Logistic
from sayso.model.inputs import as_batch
state = {"keys": np.zeros(1, np.uint64), "votes": np.ones((1, 2), np.float32), "order": 1}
assert Logistic.restore(state).scores(Batch("en", ["hello"])).sum() == 2
assert "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
