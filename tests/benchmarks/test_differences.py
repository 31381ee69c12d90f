import pytest

from benchmarks.comparison import Measure
from benchmarks.differences import difference_of, number
from benchmarks.results import Result


@pytest.mark.parametrize(
    ("unit", "better", "ours", "theirs", "difference"),
    [
        ("s", "lower", 2, 100, "50× better"),
        ("s", "lower", 3, 2, "1.5× worse"),
        ("rows/s", "higher", 3, 2, "1.5× better"),
        ("rows/s", "higher", 100, 104, "level"),
        ("%", "higher", 85.0, 86.2, "1.2 points worse"),
        ("%", "lower", 7.8, 11.5, "3.7 points better"),
        ("%", "higher", 94.3, 94.1, "level"),
        ("", "lower", 0, 0, "level"),
        ("", "lower", 3, 0, "worse"),
        ("", "lower", 372, None, "better"),
        ("", "lower", None, 900, "worse"),
        ("", "lower", None, None, "None"),
        ("s", None, 1, 2, "None"),
    ],
)
def test_verdicts(unit, better, ours, theirs, difference):
    result, peer = (Result("", "", [], "", "", {"x": value}) for value in (ours, theirs))
    assert str(difference_of(Measure("x", "X", unit, better), result, peer)) == difference


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (0.000_123_4, "0.000123"), (9.996, "10.0"), (21.14, "21.1"), (330_412, "330,000")],
)
def test_numbers_have_three_digits(value, text):
    assert number(value, 3) == text
