import logging
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binom

import sayso
from sayso.training.traffic_sample import _lowest_proven

OPTIONS = {"language": "en", "error_budget": 0.15}


@pytest.fixture(scope="module")
def strangers(telephone):
    """Examples of two thirds of the intents; a sample and later traffic of them all."""
    known = sorted({row.intent for row in telephone.train if row.intent})[:16]
    examples = [row for row in telephone.train[::2] if row.intent in known]
    sample, later = (
        [row if row.intent in known else replace(row, intent=None) for row in rows]
        for rows in (telephone.train[1::2], telephone.test)
    )
    return examples, sample, later


def test_the_budget_holds_among_strangers_only_with_a_sample(strangers, caplog):
    examples, sample, later = strangers
    estimated = sayso.train(examples, **OPTIONS)
    with caplog.at_level(logging.INFO, "sayso"):
        measured = sayso.train(examples, traffic_sample=sample, **OPTIONS)
    before, after = (sayso.evaluate(model, later) for model in (estimated, measured))
    assert after.accepted_error.value <= 15 < before.accepted_error.value
    assert after.accepted.value > 10
    assert measured.parse_many(later).intents == estimated.parse_many(later).intents
    assert str(sayso.evaluate(measured, sample).accepted_error) in caplog.text
    assert "traffic_sample" not in measured.settings


def test_a_sample_that_is_among_the_data_is_not_learnt(strangers, tmp_path):
    examples, sample, _ = strangers
    sayso.write(sample, path := tmp_path / "sample.csv")
    log = [row.observed() for row in sample]
    versions = {
        sayso.train([*examples, *more], traffic_sample=path, **OPTIONS).version
        for more in ([], sample, log)
    }
    assert len(versions) == 1


def test_a_sample_too_small_to_show_anything_accepts_nothing(strangers, caplog):
    examples, sample, later = strangers
    model = sayso.train(examples, traffic_sample=sample[:8], **OPTIONS)
    assert "accept" not in model.parse_many(later).decisions
    assert re.search("cannot show that 15% is kept.* at least 10 ", caplog.text)


def test_a_sample_needs_labels(strangers):
    with pytest.raises(sayso.DataError, match="traffic sample"):
        sayso.train(strangers[0], traffic_sample=[sayso.Utterance("hello")], **OPTIONS)


@pytest.mark.parametrize("seed", range(5))
def test_the_threshold_is_the_lowest_that_a_binomial_test_allows(seed):
    random = np.random.default_rng(seed)
    confidence = random.uniform(0.5, 1, 400).round(2)
    wrong = random.random(400) > confidence
    allowed = [
        level
        for level in confidence
        if binom.cdf(wrong[confidence >= level].sum(), (confidence >= level).sum(), 0.15) <= 0.2
    ]
    assert _lowest_proven(0.15, confidence, wrong) == min(allowed)
