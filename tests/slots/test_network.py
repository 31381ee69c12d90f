import numpy as np
import pytest

from sayso.slots import lstm
from sayso.slots.features import FeatureIndex
from sayso.slots.labels import LabelSet
from sayso.slots.network import Network, first_weights


def test_the_lstm_matches_its_textbook_form():
    random = np.random.default_rng(0)
    inputs = random.normal(0, 2, (6, 32)).astype(np.float32)
    recurrent = random.normal(0, 0.5, (8, 32)).astype(np.float32)
    opens = np.array([True, False, False, False, True, False])
    outputs, _ = lstm.forward(inputs.copy(), recurrent, np.arange(6), opens)
    for t in range(6):
        if opens[t]:
            output = cell = np.zeros(8)
        gates = (inputs[t] + output @ recurrent).reshape(4, 8)
        admit, keep, show = 1 / (1 + np.exp(-gates[:3]))
        cell = keep * cell + admit * np.tanh(gates[3])
        output = show * np.tanh(cell)
        np.testing.assert_allclose(outputs[t], output, atol=5e-4)


def test_back_propagation_matches_finite_differences():
    random = np.random.default_rng(0)
    labels = LabelSet(["from.city", "to.city"], {})
    states = random.normal(size=(7, 12)).astype(np.float32)
    numbers, bounds = np.arange(14).reshape(7, 2) % 5, np.array([0, 4, 5, 7])
    weights = first_weights(states, 4, labels, random)
    standard = np.array([np.zeros(12), np.ones(12)], np.float32)
    network = Network(labels, FeatureIndex(np.arange(1, 5, dtype=np.uint64)), weights, standard)
    by_scores = random.normal(size=(7, labels.size)).astype(np.float32)

    def run():
        same = np.random.default_rng(1)
        return network.run(numbers, states, bounds, lambda shape: same.random(shape, np.float32))

    slopes = run()[1](by_scores)
    assert slopes.keys() == weights.keys() - {"transitions"}
    for name, slope in slopes.items():
        step = (2e-3 * random.normal(size=slope.shape)).astype(np.float32)
        weights[name] += step
        above = run()[0]
        weights[name] -= 2 * step
        change = ((above - run()[0]) * by_scores).sum() / 2
        weights[name] += step
        assert change == pytest.approx((slope * step).sum(), rel=0.02, abs=2e-6), name


def test_the_feature_index_agrees_with_a_dict():
    features = np.random.default_rng(0).integers(1, 2**64, 3000, np.uint64)
    index = FeatureIndex.fit(features[:2000], least=1)
    known = {key: number for number, key in enumerate(sorted(features[:2000].tolist()))}
    assert index.numbers(features).tolist() == [known.get(f, 2000) for f in features.tolist()]
