import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.kernel_ridge import KernelRidge
from sklearn.svm import LinearSVC

from sayso.features.batch import Batch
from sayso.features.parts import parts_of
from sayso.intents import classifier, kernel, linear
from sayso.intents.calibrator import SIGNALS, Calibrator
from sayso.intents.classifier import SparseTargets, Targets
from sayso.intents.ensemble import Scores
from sayso.intents.logistic import Logistic
from sayso.intents.quantised import QuantisedVectors
from sayso.intents.vectors import VectorClassifier
from sayso.intents.words import COST, WordClassifier, word_features


@pytest.fixture(scope="module")
def training_set(telephone):
    rows = telephone.train[::2]
    classes = np.unique([str(row.intent) for row in rows], return_inverse=True)[1]
    towards = np.eye(classes.max() + 1, dtype=np.float32)[classes]
    return Batch("en", [row.text for row in rows]), Targets(towards, 1 - towards)


def unit_vectors(count, size=24):
    vectors = np.random.default_rng(count).standard_normal((count, size), np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_the_linear_solver_agrees_with_liblinear(training_set, monkeypatch):
    batch, targets = training_set
    matrix = word_features(batch, 26)[2]
    weights = np.random.default_rng(0).uniform(0.3, 2, (len(batch), 1)).astype(np.float32)
    weighted = Targets(*(side * weights for side in targets))
    usual = linear.fit_linear(matrix, weighted, COST, 0)
    monkeypatch.setattr(linear, "_TOLERANCE", 1e-5)
    tight = linear.fit_linear(matrix, weighted, COST, 0)
    narrow = csr_array((matrix.data, matrix.indices.astype("i4"), matrix.indptr.astype("i4")))
    for column in 0, 7, 25:
        svm = LinearSVC(C=COST, fit_intercept=False, tol=1e-6, random_state=0)
        svm.fit(narrow, targets.towards[:, column], weights[:, 0])
        expected = svm.decision_function(narrow)
        np.testing.assert_allclose(matrix @ tight[:, column], expected, atol=0.005)
        assert np.abs(matrix @ usual[:, column] - expected).mean() < 0.05


def test_folded_words_score_as_their_spellings_do(training_set):
    batch, targets = training_set
    matrix = word_features(batch, targets.towards.shape[1])[2]
    unfolded = matrix @ linear.fit_linear(matrix, targets, COST, 0)
    np.testing.assert_allclose(
        WordClassifier.fit(batch, targets).scores(batch), unfolded, atol=0.005
    )


@pytest.mark.parametrize(("landmarks", "error"), [(2000, 0.01), (190, 0.05)])
def test_kernel_ridge_agrees_with_scikit_learn(landmarks, error, monkeypatch):
    monkeypatch.setattr(kernel, "_MOST_LANDMARKS", landmarks)
    vectors, queries = unit_vectors(200, 6), unit_vectors(50, 6)
    goals = (vectors[:, :3] > 0).astype(np.float32)
    weights = np.linspace(0.5, 2, 200, dtype=np.float32)
    points, fitted = kernel.fit_kernel_ridge(vectors, goals, weights, 0)
    # Between unit vectors, exp(s (cosine - 1)) is the radial kernel with gamma = s / 2.
    reference = KernelRidge(alpha=kernel.RIDGE, kernel="rbf", gamma=kernel._SHARPNESS / 2)
    expected = reference.fit(vectors, goals, weights).predict(queries)
    assert (
        np.abs(kernel.kernel(QuantisedVectors.of(queries), points) @ fitted - expected).mean()
        < error
    )


def test_small_integers_keep_cosines():
    one, other = unit_vectors(30, 384), unit_vectors(40, 384)
    np.testing.assert_allclose(
        QuantisedVectors.of(one).cosines(QuantisedVectors.of(other)), one @ other.T, atol=0.003
    )


@pytest.mark.parametrize("shape", [(1, 2), (3, 5), (300, 12), (129, 78), (0, 4)])
def test_the_calibrator_ranks_as_a_sort_and_a_softmax_do(shape):
    scores = np.random.default_rng(0).standard_normal(shape, np.float32)
    views = Scores({"words": scores}, np.zeros(len(scores)), np.zeros(len(scores)))
    calibrator = Calibrator({"words": 2.0}, True, np.zeros(len(SIGNALS)), np.zeros(len(SIGNALS)))
    ranking, shares, _ = calibrator.signals(views)
    np.testing.assert_array_equal(ranking, np.argsort(-scores[:, :-1])[:, :10])
    expected = np.take_along_axis(softmax(2 * scores[:, :-1], axis=1), ranking, axis=1)
    np.testing.assert_allclose(shares, expected, rtol=1e-4)


@pytest.mark.parametrize(
    ("label", "parts"),
    [
        ("pay_bill", "pay_bill"),
        ("Manage(cancel, line)", "Manage cancel Manage(cancel) line Manage(line)"),
        ("affirm+inform(food)", "affirm inform food inform(food)"),
        ("a(b(c))", "a b a(b) c b(c)"),
    ],
)
def test_parts_of_a_label(label, parts):
    assert parts_of(label) == parts.split()


@pytest.mark.parametrize("kind", [WordClassifier, Logistic, VectorClassifier])
def test_sparse_targets_in_blocks_teach_what_dense_ones_do(kind, training_set, monkeypatch):
    batch, targets = training_set
    batch = batch.with_vectors(unit_vectors(len(batch)))
    weights = np.linspace(0.5, 2, len(batch), dtype=np.float32)
    dense = Targets(*(side * weights[:, None] for side in targets))
    monkeypatch.setattr(linear, "_TOLERANCE", 1e-4)
    expected = kind.fit(batch, dense).scores(batch)
    monkeypatch.setattr(classifier, "_COLUMNS_AT_ONCE", 7)
    found = kind.fit(batch, SparseTargets(csr_array(dense.towards), weights)).scores(batch)
    np.testing.assert_allclose(found, expected, atol=0.01)
