"""The chain algorithms against enumeration of every path."""

from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from sayso.slots.labels import LabelSet
from sayso.slots.lattice import BEAM, LIKELY, best_spans, forward_backward, gradients, viterbi

LABELS = LabelSet(["a", "b"], {})
CASES = [(length, seed) for length in (1, 2, 3, 5) for seed in range(4)]
EXACT = 1000.0


def chain(length, seed, spread=1.5):
    random = np.random.default_rng(seed)
    scores = random.normal(0, spread, (length, LABELS.size)).astype(np.float32)
    return scores, random.normal(0, spread, LABELS.barriers.shape) + LABELS.barriers


def chances(scores, transitions):
    length, size = scores.shape
    totals = {
        path: sum(float(scores[t, label]) for t, label in enumerate(path))
        + sum(transitions[step] for step in pairwise([size, *path, size]))
        for path in product(range(size), repeat=length)
    }
    whole = np.logaddexp.reduce(list(totals.values()))
    return {path: np.exp(total - whole) for path, total in totals.items()}


def spans_of(path):
    spans = []
    for at, label in enumerate(path):
        if label % 2:
            spans.append([label, at, at + 1])
        elif label and spans:
            spans[-1][2] = at + 1
    return spans


@pytest.mark.parametrize(("length", "seed"), CASES)
def test_viterbi_finds_the_best_path(length, seed):
    scores, transitions = chain(length, seed)
    paths = chances(scores, transitions)
    found, shape = np.empty(length, int), (length + 1, len(transitions))
    scratch = np.empty(shape), np.empty(shape, int), np.empty((2, shape[1]), int)
    viterbi(scores, transitions, np.ones(scores.shape, bool), *scratch, found)
    assert tuple(found) == max(paths, key=paths.get)


@pytest.mark.parametrize(("length", "seed"), CASES)
def test_forward_backward_gives_each_labels_chance(length, seed):
    scores, transitions = chain(length, seed)
    expected = np.zeros(scores.shape)
    for path, chance in chances(scores, transitions).items():
        expected[range(length), path] += chance
    alpha, beta, ahead = np.full((3, *scores.shape), np.nan)
    forward_backward(scores, np.exp(transitions), EXACT, alpha, beta, ahead)
    np.testing.assert_allclose(alpha * beta, expected, atol=1e-5)


@pytest.mark.parametrize("spread", [1.5, 4])
@pytest.mark.parametrize(("length", "seed"), CASES)
def test_spans_and_their_chances_survive_the_beam(length, seed, spread):
    scores, transitions = chain(length, seed, spread)
    paths = chances(scores, transitions)
    bounds = np.array([0, 0, length])
    spans, found = best_spans(
        scores, bounds, transitions, np.exp(transitions), LABELS.inner, BEAM, np.zeros(2, bool)
    )
    expected = spans_of(max(paths, key=paths.get))
    assert spans.tolist() == [[1, *span] for span in expected]
    sums = [sum(p for path, p in paths.items() if span in spans_of(path)) for span in expected]
    np.testing.assert_allclose(found, sums, atol=0.02)


@pytest.mark.parametrize(("length", "seed"), CASES)
def test_a_wide_sentence_gives_every_likely_span(length, seed):
    scores, transitions = chain(length, seed)
    expected = Counter()
    for path, chance in chances(scores, transitions).items():
        expected.update({(0, *span): chance for span in spans_of(path)})
    tables = transitions, np.exp(transitions), LABELS.inner
    spans, found = best_spans(scores, np.array([0, length]), *tables, EXACT, np.ones(1, bool))
    likely = {span: chance for span, chance in expected.items() if chance >= LIKELY}
    assert dict(zip(map(tuple, spans.tolist()), found, strict=True)) == pytest.approx(
        likely, abs=1e-4
    )


def test_gradients_match_finite_differences():
    scores, transitions = chain(4, 0)
    gold, bounds = np.array([1, 2, 0, 3]), np.array([0, 3, 4])
    found = gradients(scores, gold, bounds, np.exp(transitions), EXACT)
    scores = scores.astype(float)

    def loss():
        parts = (slice(*cut) for cut in pairwise(bounds))
        return -sum(np.log(chances(scores[p], transitions)[tuple(gold[p])]) for p in parts)

    base = loss()
    for array, slopes in zip((scores, transitions), found, strict=True):
        for at in np.ndindex(array.shape):
            array[at] += 1e-5
            assert (loss() - base) / 1e-5 == pytest.approx(slopes[at], abs=1e-4)
            array[at] -= 1e-5


def test_a_long_chain_of_extreme_scores_stays_finite():
    scores, transitions = chain(5000, 0)
    bounds, weights = np.array([0, 5000]), np.exp(transitions)
    spans, found = best_spans(
        scores * 100, bounds, transitions, weights, LABELS.inner, BEAM, np.zeros(1, bool)
    )
    assert len(spans) > 1000
    assert ((found >= 0) & (found <= 1)).all()
