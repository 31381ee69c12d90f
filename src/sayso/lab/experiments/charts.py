"""Plots of a measure with its spread over the runs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from typing import TYPE_CHECKING, Any, Literal

from sayso.lab.experiments.curves import Curve, Spread, in_order

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SIZE = (6.4, 4.0)
_MOST_TICKS = 10


@dataclass(frozen=True)
class Chart:
    """Column `y` against column `x`, a curve per method, saved as `name`.png.

    A method whose rows have no `x` is drawn as a reference line. Where `x` holds names, points
    with bars stand for lines with bands.
    """

    name: str
    title: str
    x: str
    x_label: str
    y: str
    y_label: str
    spread: Literal["deviation", "quartiles"] = "deviation"
    log_x: bool = False

    def caption(self, runs: int) -> str:
        if runs == 1:
            return "One run, so no spread."
        if self.spread == "deviation":
            return f"Mean of {runs} runs ± one standard deviation."
        return f"Mean of {runs} runs, with their quartiles (dark) and extremes (light)."

    def bands(self, spread: Spread) -> list[tuple[float, float]]:
        """Widest first."""
        if self.spread == "deviation":
            return [(spread.mean - spread.deviation, spread.mean + spread.deviation)]
        return [(spread.lowest, spread.highest), (spread.first_quartile, spread.third_quartile)]


def xs_of(curves: Mapping[str, Curve]) -> list[Any]:
    return in_order(list({x: 0 for curve in curves.values() for x in curve if x is not None}))


@contextmanager
def drawn(chart: Chart, curves: Mapping[str, Curve]) -> Iterator[Axes]:
    # Workers load this module too, and never draw.
    from sayso.evaluation.plots import COLOURS, plot

    xs = xs_of(curves)
    named = any(isinstance(x, str) for x in xs)
    with plot(chart.x_label, chart.y_label, _SIZE) as axes:
        for (method, curve), colour in zip(curves.items(), cycle(COLOURS)):
            if None in curve:
                _reference(axes, chart, method, curve[None], colour)
            elif named:
                _points(axes, chart, method, {xs.index(x): curve[x] for x in curve}, colour)
            else:
                _line(axes, chart, method, curve, colour)
        if named:
            axes.set_xticks(range(len(xs)), xs)
            axes.set_xlim(-0.5, len(xs) - 0.5)
        elif chart.log_x:
            _log_scale(axes, xs)
        _from_zero(axes, curves)
        axes.set_title(chart.title, loc="left", fontweight="bold")
        # The caption is in the picture, since a PNG travels without its page.
        runs = max(spread.runs for curve in curves.values() for spread in curve.values())
        axes.figure.legend(
            loc="outside lower center", ncols=3, title=chart.caption(runs), title_fontsize="small"
        )
        yield axes


def _line(axes: Axes, chart: Chart, method: str, curve: Curve, colour: str) -> None:
    means = [spread.mean for spread in curve.values()]
    marker = "o" if len(curve) <= 2 * _MOST_TICKS else ""
    axes.plot(list(curve), means, marker=marker, markersize=4, color=colour, label=method)
    for band in zip(*map(chart.bands, curve.values()), strict=True):
        low, high = zip(*band, strict=True)
        axes.fill_between(list(curve), low, high, color=colour, alpha=0.15, linewidth=0)


def _points(axes: Axes, chart: Chart, method: str, curve: Curve, colour: str) -> None:
    for x, spread in curve.items():
        for low, high in chart.bands(spread):
            axes.vlines(x, low, high, color=colour, alpha=0.25, linewidth=12)
    means = [spread.mean for spread in curve.values()]
    axes.plot(list(curve), means, "o", markersize=5, color=colour, label=method)


def _reference(axes: Axes, chart: Chart, method: str, spread: Spread, colour: str) -> None:
    axes.axhline(spread.mean, color=colour, linestyle="--", linewidth=1.5, label=method)
    for low, high in chart.bands(spread):
        axes.axhspan(low, high, color=colour, alpha=0.1, linewidth=0)


def _log_scale(axes: Axes, xs: list[Any]) -> None:
    axes.set_xscale("log")
    axes.minorticks_off()
    axes.xaxis.set_major_formatter("{x:,.10g}")
    if len(xs) <= _MOST_TICKS:
        axes.set_xticks(xs)


def _from_zero(axes: Axes, curves: Mapping[str, Curve]) -> None:
    """An axis cut off above zero would make small gaps look large."""
    if all(spread.lowest >= 0 for curve in curves.values() for spread in curve.values()):
        axes.set_ylim(0, 1.05 * axes.get_ylim()[1])
