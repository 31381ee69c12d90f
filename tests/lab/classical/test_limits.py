"""The methods that keep a weight for every row and intent refuse what would not fit."""

from functools import partial

import numpy as np
import pytest

import sayso
from sayso.features.batch import Batch
from sayso.intents.boosting import Boosting
from sayso.intents.classifier import Targets
from sayso.lab.classical.lazy_perceptron import LazyPerceptron
from sayso.lab.classical.partial_oracle import PartialOracle

ROWS = [sayso.Utterance(f"word{n}", f"intent{n % 5000}") for n in range(10_001)]


def committee(rows, **options):
    rows = [*rows, "unlabelled"]
    return sayso.select(rows, 1, "committee", classifier="boosting", **options)


@pytest.mark.parametrize(
    "fit",
    [partial(sayso.train, classifier="boosting"), committee, PartialOracle.fit, LazyPerceptron.fit],
)
def test_too_many_rows_by_intents_are_refused(fit):
    with pytest.raises(sayso.DataError, match=r"10,001 rows by 5,000 intents .* 50,000,000"):
        fit(ROWS, language="en")


def test_the_lazy_perceptron_takes_very_many_intents_only_for_given_steps():
    with pytest.raises(sayso.DataError, match=r"301 intents .* limit is 300"):
        LazyPerceptron.fit(ROWS[:301], language="en")
    assert len(LazyPerceptron.fit(ROWS[:301], language="en", steps=1).intents) == 301


def test_boosting_finds_the_same_stumps_with_room_for_few_sums(telephone, monkeypatch):
    rows = telephone.train[::4]
    classes = np.unique([str(row.intent) for row in rows], return_inverse=True)[1]
    towards = np.eye(classes.max() + 1, dtype=np.float32)[classes]
    batch = Batch("en", [row.text for row in rows])
    fit = partial(Boosting.fit, batch, Targets(towards, 1 - towards), rounds=50)
    roomy = fit()
    monkeypatch.setattr("sayso.intents.boosting.MAX_CELLS", 3 * towards.shape[1])
    np.testing.assert_allclose(fit().scores(batch), roomy.scores(batch), atol=1e-4)
