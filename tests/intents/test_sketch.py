from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

import sayso
from sayso.intents.calibrator import Predictions
from sayso.intents.cascade import NEVER
from sayso.intents.sketch import Sketcher
from sayso.model import pipeline_of, with_parts
from sayso.training.thresholds import fit_settled


@pytest.fixture(scope="module")
def unseen(telephone):
    return [row.text for row in telephone.test]


def test_a_sketch_is_ridge_regression_and_near_the_encoders_vector(telephone, unseen):
    encoder, texts = pipeline_of(telephone.model()).encoder, [row.text for row in telephone.train]
    bags, vectors = encoder.bags(texts, "en"), encoder.embed_cached(texts, "en")
    usual, new = bags.mean(axis=0), encoder.bags(unseen, "en")
    expected = Ridge(0.3).fit(normalize(bags - usual), vectors).predict(normalize(new - usual))
    sketches = Sketcher.fit(bags, vectors).sketches(new)
    np.testing.assert_allclose(sketches, expected, atol=0.005)
    assert (normalize(sketches) * encoder.embed(unseen, "en")).sum(axis=1).mean() > 0.7


def test_a_bag_has_no_order_and_silence_has_no_direction(telephone):
    one, other, silence = pipeline_of(telephone.model()).encoder.bags(
        ["pay my bill", "Bill, my pay", "…"], "en"
    )
    np.testing.assert_allclose(one, other, atol=1e-6)
    assert one @ one == pytest.approx(1) and not silence.any()


def test_sketches_spare_the_encoder_and_keep_its_intents(telephone, unseen, monkeypatch):
    model, asked = telephone.model(), []
    embed = pipeline_of(model).encoder.embed
    monkeypatch.setattr(
        pipeline_of(model).encoder, "embed", lambda t, code: asked.extend(t) or embed(t, code)
    )

    def run(cascade):
        asked.clear()
        pipeline = pipeline_of(with_parts(model, cascade=cascade))
        return pipeline.classify(unseen).parses.intents, len(asked)

    intents, with_sketch = run(pipeline_of(model).cascade)
    _, without = run(replace(pipeline_of(model).cascade, on_sketch=None))
    thorough, every = run(pipeline_of(model).cascade.settling_from(NEVER))
    assert with_sketch < without < every == len(unseen)
    assert np.mean(np.array(intents) != np.array(thorough)) <= 0.01


def test_too_few_rows_to_trust_a_sketch_leave_none_in_the_model(telephone):
    cascade = pipeline_of(sayso.train(telephone.train[:60], language="en")).cascade
    assert (cascade.on_sketch, cascade.ensemble.sketcher, cascade.settled) == (None, None, NEVER)


def level(seed, mended, rejects=0):
    """Of 800 calibrated quick predictions. The encoder mends a share, and sees every reject."""
    random = np.random.default_rng(seed)
    confidence = np.append(random.beta(4, 0.8, 800), np.full(rejects, 0.9999))
    classes = np.repeat([0, 2], [800, rejects])
    wrong = random.random(len(classes)) > confidence
    still = wrong & (random.random(len(classes)) > mended)
    quick = Predictions(wrong[:, None] * 1, confidence[:, None], np.zeros(len(classes)))
    full = Predictions(still[:, None] * 1, confidence[:, None], classes / 2)
    return fit_settled(quick, full, np.arange(len(classes)), classes, 2)


def test_the_level_follows_what_the_encoder_mends_and_not_the_luck_of_one_row():
    much, little = (np.array([level(seed, share) for seed in range(20)]) for share in (0.8, 0.1))
    assert little.mean() < much.min() and np.ptp(much) < 0.015


def test_no_level_lets_through_rejects_that_the_encoder_would_catch():
    assert level(0, 0.1, rejects=50) > 0.9999
