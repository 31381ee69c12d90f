"""The plots and the page of an experiment."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path, PurePath
from typing import Any

from sayso.evaluation.pages import write_page
from sayso.evaluation.plots import inline_svg, write_png
from sayso.formats.outputs import PLOT, output
from sayso.lab.experiments.charts import Chart, drawn, xs_of
from sayso.lab.experiments.curves import Curve, Row, Spread, curves
from sayso.lab.experiments.experiment import Experiment
from sayso.lab.experiments.study import Study
from sayso.settings import Settings
from sayso.training.folds import wordings


def write_report(
    path: Path,
    experiment: Experiment,
    study: Study,
    encoder: str,
    rows: Sequence[Row],
    findings: Sequence[str],
) -> tuple[Path, ...]:
    """Write the page, and beside it a PNG per chart. Returns the PNGs."""
    plots, sections = [], []
    for chart in experiment.charts():
        if by_method := curves(rows, chart.x, chart.y):
            plots.append(path.with_name(f"{chart.name}.png"))
            with drawn(chart, by_method) as axes:
                with output(plots[-1], PLOT):
                    write_png(axes, plots[-1])
                axes.set_title("", loc="left")  # The page has it as a heading.
                sections.append(_section(chart, by_method) | {"svg": inline_svg(axes, chart.title)})
    write_page(
        path,
        "sayso.lab.experiments",
        "experiment.html",
        title=experiment.title,
        summary=experiment.__doc__,
        findings=findings,
        sections=sections,
        setup=_setup(study) | {"Encoder": _shown(encoder), "Options": _options(experiment, study)},
    )
    return tuple(plots)


def _section(chart: Chart, by_method: Mapping[str, Curve]) -> dict[str, Any]:
    lines = [
        (
            x if isinstance(x, str) else f"{x:,.10g}",
            [_cell(chart, curve.get(x) or curve.get(None)) for curve in by_method.values()],
        )
        for x in xs_of(by_method)
    ]
    return {"chart": chart, "methods": list(by_method), "lines": lines}


def _cell(chart: Chart, spread: Spread | None) -> str:
    if spread is None:
        return ""
    # Similarities and shares lie below one, where a tenth says too little.
    shown = "{:,.2f}".format if abs(spread.mean) < 1 else "{:,.1f}".format
    if spread.runs == 1:
        return shown(spread.mean)
    if chart.spread == "deviation":
        return f"{shown(spread.mean)} ± {shown(spread.deviation)}"
    return f"{shown(spread.mean)} ({shown(spread.lowest)} to {shown(spread.highest)})"


def _setup(study: Study) -> dict[str, str]:
    seen = set(wordings([row.text for row in study.corpus], study.language))
    repeats = sum(key in seen for key in wordings([row.text for row in study.test], study.language))
    origin = "held out by dialogue or by wording" if study.held_out else "given apart"
    first, last = study.seeds[0], study.seeds[-1]
    return {
        "Training rows": f"{len(study.labelled):,} labelled, {len(study.unlabelled):,} unlabelled",
        "Test rows": f"{len(study.test):,}, {origin}; {repeats:,} worded like a training row",
        "Seeds": f"{first} to {last}" if last > first else str(first),
        "Language": study.language,
    }


def _options(experiment: Experiment, study: Study) -> str:
    """Those that differ from the defaults."""
    defaults = asdict(type(experiment)()) | asdict(Settings())
    given: dict[str, Any] = asdict(experiment) | dict(study.options)
    changed = (
        f"{name} = {_shown_option(name, value)}"
        for name, value in given.items()
        if value != defaults[name] and name not in ("language", "encoder", "seed")
    )
    return "; ".join(changed) or "the defaults"


def _shown_option(name: str, value: object) -> str:
    in_memory = name in ("rules", "values") and not isinstance(value, str | PurePath)
    return "given in Python" if in_memory else _shown(value)


def _shown(value: object) -> str:
    """Files go by name alone, as pages get passed around."""
    text = str(value)
    return Path(text).name if Path(text).is_absolute() else text
