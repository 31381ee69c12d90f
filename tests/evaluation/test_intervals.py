import numpy as np
import pytest
from scipy.stats import binomtest

from sayso.evaluation.intervals import Bootstrap
from sayso.utterance import Utterance


def rate(flags, turns_per_dialogue=1):
    rows = [Utterance("", dialogue=str(at // turns_per_dialogue)) for at in range(len(flags))]
    return Bootstrap(rows).rate(flags, np.ones(len(flags)))


@pytest.mark.parametrize(
    ("errors", "rows"), [(0, 1), (0, 50), (50, 50), (30, 300), (2000, 20_000), (0, 20_000)]
)
def test_independent_rows_get_about_the_binomial_interval(errors, rows):
    low, high = (100 * end for end in binomtest(errors, rows).proportion_ci(method="wilson"))
    figure = rate(np.arange(rows) < errors)
    assert [figure.low, figure.high] == pytest.approx([low, high], abs=(high - low) / 10)


@pytest.mark.parametrize("errors", [0, 20])
def test_turns_that_copy_each_other_add_no_certainty(errors):
    flags = np.arange(100) < errors
    alone, repeated = rate(flags), rate(np.repeat(flags, 10), 10)
    assert repeated.high - repeated.low == pytest.approx(alone.high - alone.low, rel=0.15)


def test_intervals_hold_the_truth_about_95_times_in_100():
    random = np.random.default_rng(1)
    bootstrap = Bootstrap([Utterance("", dialogue=str(at // 5)) for at in range(500)])
    held = 0
    for _ in range(300):
        flags = random.random(500) < np.repeat(random.beta(1, 4, 100), 5)
        figure = bootstrap.rate(flags, np.ones(500))
        held += figure.low <= 20 <= figure.high
    assert 0.91 <= held / 300 <= 0.99


def test_calibration_interval_reaches_zero_only_for_a_calibrated_model(turn, score):
    random = np.random.default_rng(0)
    draws = list(zip(random.uniform(0.3, 1, 1500), random.random(1500), strict=True))
    calibrated, boastful = (
        score([turn("a", "a" if draw < sure - excess else "b", sure) for sure, draw in draws])
        for excess in (0, 0.2)
    )
    assert calibrated.calibration_error.low == 0
    assert 10 < boastful.calibration_error.low < 20 < boastful.calibration_error.high


def test_a_perfect_small_sample_is_not_called_certain(turn, score):
    result = score([turn(name, name, 1.0) for name in "ab" * 5])
    assert result.accuracy.low < 80 and result.mean_f1.low < 80 and result.ier.high > 20
    assert result.calibration_error.high > 20


def test_intervals_repeat():
    flags = np.arange(200) % 7 == 0
    assert rate(flags, 3) == rate(flags, 3)
