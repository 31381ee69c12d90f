import numpy as np
import pytest

from sayso.errors import OptionError
from sayso.features.batch import Batch, Context
from sayso.intents.boosting import Boosting
from sayso.intents.classifier import Targets


def facts_of(text, context, order):
    words = text.split()
    features = {"always", ("state", context.state), *(("cue", cue) for cue in context.cues)}
    features |= {("turn", least) for least in range(1, context.turn + 1)}
    features |= {("length", least) for least in range(1, len(words) + 1)}
    for size in range(1, order + 1):
        features |= {tuple(words[at : at + size]) for at in range(len(words) - size + 1)}
        if size > 1:
            features |= {(a, size, b) for a, b in zip(words, words[size:], strict=False)}
    return features


def naive_scores(batch, targets, rounds, order):
    """Real AdaBoost.MH as published, trying every stump in every round."""
    rows = [facts_of(*row, order) for row in zip(batch.texts, batch.contexts, strict=True)]
    holds = np.array([[feature in row for row in rows] for feature in set().union(*rows)])
    branches = np.stack([holds, ~holds], axis=1).astype(float)
    plus, minus = (side.astype(float) for side in targets)
    smoothing = 10 / np.count_nonzero(plus + minus)
    scores = np.zeros(plus.shape)
    for _ in range(rounds):
        total = plus.sum() + minus.sum()
        plus, minus = plus / total, minus / total
        above, below = branches @ plus, branches @ minus
        best = np.sqrt(above * below).sum(axis=(1, 2)).argmin()
        votes = np.log((above[best] + smoothing) / (below[best] + smoothing)) / 2
        step = branches[best].T @ votes
        plus, minus, scores = plus * np.exp(-step), minus * np.exp(step), scores + step
    return scores


def random_problem(seed, kind):
    random = np.random.default_rng(seed)
    count, columns = 150, 5
    labels = random.integers(columns, size=count)
    texts = [
        " ".join(
            f"w{word + label * (word > 2)}" for word in random.zipf(1.6, random.integers(9)) % 30
        )
        for label in labels
    ]
    contexts = [
        Context((), f"s{random.integers(label + 1)}", int(random.integers(6)), cues)
        for label in labels
        for cues in [(f"c{label % 2}",) if random.random() < 0.3 else ()]
    ]
    towards = np.eye(columns)[labels]
    against = 1 - towards
    if kind == "soft":
        towards, against = towards + 0.1 * against, against + 0.1 * towards
    if kind == "partial":
        towards, against = (side * (random.random(side.shape) < 0.6) for side in (towards, against))
    if kind == "one-sided":
        towards[:, 0] = against[:, 1] = towards[:, 2] = against[:, 2] = 0
    # Uneven weights leave no ties between stumps that split the rows differently.
    sides = (side * random.uniform(0.5, 2, side.shape) for side in (towards, against))
    return Batch("en", texts, contexts), Targets(*(side.astype(np.float32) for side in sides))


@pytest.mark.parametrize("kind", ["labels", "soft", "partial", "one-sided"])
@pytest.mark.parametrize(("seed", "order", "rounds"), [(0, 1, 400), (1, 2, 200), (2, 3, 60)])
def test_agrees_with_the_published_algorithm(kind, seed, order, rounds):
    batch, targets = random_problem(seed, kind)
    model = Boosting.fit(batch, targets, rounds=rounds, order=order)
    expected = naive_scores(batch, targets, rounds, order)
    np.testing.assert_allclose(model.scores(batch), expected, atol=1e-4)


def fit(texts, labels, **settings):
    towards = np.eye(2, dtype=np.float32)[labels]
    return Boosting.fit(Batch("en", texts), Targets(towards, 1 - towards), **settings)


@pytest.mark.parametrize(
    ("first", "second", "queries"),
    [
        (["a b", "c d"], ["b a", "d c"], ["so a b", "so b a"]),
        (
            ["a x b", "a y b", "c x d", "c y d"],
            ["a x d", "a y d", "c x b", "c y b"],
            ["a new b", "a new d"],
        ),
        (["a", "a a"], ["a a a a", "a a a a a"], ["b", "b c d e f g"]),
    ],
    ids=["bigram", "skip-gram", "length"],
)
def test_each_kind_of_stump_carries_over_to_new_text(first, second, queries):
    model = fit((first + second) * 10, ([0] * len(first) + [1] * len(second)) * 10, rounds=50)
    assert model.scores(Batch("en", queries)).argmax(axis=1).tolist() == [0, 1]


def test_a_word_is_preferred_to_a_phrase_that_splits_the_rows_alike():
    model = fit(["my big bill", "my big modem", "my big line"] * 10, [0, 1, 1] * 10, rounds=1)
    assert model.scores(Batch("en", ["bill", "big"])).argmax(axis=1).tolist() == [0, 1]


def test_long_runs_on_separable_rows_stay_finite():
    texts = ["yes", "no"] * 200
    scores = fit(texts, [0, 1] * 200, rounds=3000).scores(Batch("en", texts[:2]))
    assert np.isfinite(scores).all()
    assert np.array_equal(scores > 0, np.eye(2))


@pytest.mark.parametrize("settings", [{"rounds": 0}, {"order": 0}, {"order": 9}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(OptionError, match="at least one round"):
        fit(["yes", "no"], [0, 1], **settings)
