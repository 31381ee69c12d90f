"""One picture per comparison: a panel of bars for each main figure, or the learning curves."""

from itertools import cycle
from pathlib import Path

from benchmarks.comparison import Curve, Measure, PeerComparison
from benchmarks.differences import shown
from benchmarks.results import Result, Section
from sayso.evaluation.plots import COLOURS, MUTED, plot, write_png

PEER_COLOUR = "#aab3bf"


def draw(section: Section, comparison: PeerComparison, path: Path) -> bool:
    """False when there is nothing to draw."""
    results = [result for result in section.results if result.figures]
    curves = [result for result in results if "curve" in result.figures]
    measures = [
        measure
        for measure in comparison.measures
        if measure.plotted and any(result.figures.get(measure.key) for result in results)
    ]
    if not curves and not measures:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    if comparison.curve:
        _curves(curves, comparison.curve, path)
    else:
        _bars(results, measures, path)
    return True


def _curves(results: list[Result], titles: Curve, path: Path) -> None:
    with plot(titles.x, titles.y, (7, 4)) as axes:
        for result, colour in zip(results, cycle(COLOURS)):
            xs, ys = zip(*result.figures["curve"], strict=True)
            axes.plot(xs, ys, marker="o", markersize=4, color=colour, label=result.name)
        axes.set_ylim(bottom=0)
        axes.legend()
        write_png(axes, path)


def _bars(results: list[Result], measures: list[Measure], path: Path) -> None:
    columns = min(len(measures), 2)
    rows = -(-len(measures) // columns)
    with plot("", "", (9.5, rows * (0.5 + 0.3 * len(results)))) as first:
        figure = first.figure
        figure.clear()
        figure.get_layout_engine().set(hspace=0.08, wspace=0.06)
        for place, measure in enumerate(measures):
            axes = figure.add_subplot(rows, columns, place + 1)
            values = [result.figures.get(measure.key) or 0 for result in results]
            colours = [PEER_COLOUR if result.against else COLOURS[0] for result in results]
            bars = axes.barh([result.name for result in results], values, color=colours)
            axes.bar_label(bars, [shown(v, measure) if v else "" for v in values], padding=3)
            axes.set_title(measure.title, loc="left", fontweight="bold", fontsize="medium")
            axes.set(xlim=(0, 1.5 * max(values)), xticks=[])
            axes.set_title(f"{measure.better} is better", loc="right", color=MUTED, size="small")
            axes.tick_params(left=False, labelleft=place % columns == 0)
            axes.spines["bottom"].set_visible(False)
            axes.invert_yaxis()
            axes.grid(False)
        write_png(axes, path)
