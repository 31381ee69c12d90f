import statistics

import pytest

from sayso.lab.experiments.charts import Chart, drawn
from sayso.lab.experiments.curves import Spread, curves, reach

ERRORS = {100: [30, 34, 41, 35, 20], 10: [60, 50, 70, 55, 65]}
ROWS = [
    {"method": "margin", "seed": seed, "labels": labels, "error": error}
    for labels, errors in ERRORS.items()
    for seed, error in enumerate(errors)
] + [{"method": "all labels", "seed": 0, "error": 9}, {"method": "other", "seed": 0, "ier": 1}]


def test_curves_sum_up_the_runs():
    found = curves(ROWS, "labels", "error")
    assert {method: list(curve) for method, curve in found.items()} == {
        "margin": [10, 100],
        "all labels": [None],
    }
    deviation = pytest.approx(statistics.stdev(ERRORS[100]))
    assert found["margin"][100] == Spread(5, 32, deviation, 20, 30, 35, 41)
    assert found["all labels"][None].deviation == 0


@pytest.mark.parametrize(("level", "x"), [(70, 10), (60, 10), (46, 55), (32, 100), (31, None)])
def test_reach(level, x):
    assert reach(curves(ROWS, "labels", "error")["margin"], level) == x


@pytest.mark.parametrize(
    ("spread", "edges"),
    [("quartiles", [{50, 70, 20, 41}, {55, 65, 30, 35}]), ("deviation", [{52, 68, 24, 40}])],
)
def test_a_chart_has_means_bands_and_a_reference_line(spread, edges):
    chart = Chart("c", "Title", "labels", "Labels", "error", "Error", spread, log_x=True)
    with drawn(chart, curves(ROWS, "labels", "error")) as axes:
        lines = {line.get_label(): list(line.get_ydata()) for line in axes.lines}
        bands = [set(band.get_paths()[0].vertices[:, 1].round()) for band in axes.collections]
    assert lines == {"margin": [60, 32], "all labels": [9, 9]}
    assert bands == edges
