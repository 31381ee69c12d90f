"""The HTML report of an evaluation."""

from collections import defaultdict
from collections.abc import Sequence

from markupsafe import Markup

from sayso.evaluation.figures import is_part
from sayso.evaluation.measurements import Measurements
from sayso.evaluation.mistakes import SURE
from sayso.evaluation.pages import write_page
from sayso.evaluation.plots import COLOURS, MUTED, inline_svg, plot
from sayso.evaluation.slots import SlotError, slot_words, spelled
from sayso.formats.files import PathLike

_HEADLINES = (
    *("accuracy", "ier", "accepted", "accepted_error"),
    *("slot_f1", "concept_error_rate", "reject_recall", "calibration_error"),
)


def write_report(evaluation: Measurements, path: PathLike) -> None:
    figures = {entry.name: entry for entry in evaluation.described()}
    write_page(
        path,
        "sayso.evaluation",
        "evaluation.html",
        title=evaluation.title or "Evaluation",
        evaluation=evaluation,
        headlines=[figures[name] for name in _HEADLINES if name in figures][:6],
        reliability=_reliability_plot(evaluation) if evaluation.reliability else None,
        coverage=_coverage_plot(evaluation) if evaluation.coverage else None,
        spans={score.name: score for score in evaluation.slot_spans},
        slot_errors=_by_kind(evaluation.slot_errors),
        sure=SURE,
        is_part=is_part,
        slot_words=slot_words,
        spelled=spelled,
    )


def _by_kind(errors: Sequence[SlotError]) -> list[tuple[str, list[SlotError]]]:
    """The commonest kind first."""
    kinds: defaultdict[str, list[SlotError]] = defaultdict(list)
    for error in errors:
        kinds[error.kind].append(error)
    return sorted(kinds.items(), key=lambda item: -len(item[1]))


def _reliability_plot(evaluation: Measurements) -> Markup:
    rows, confidence, accuracy = zip(*evaluation.reliability, strict=True)
    with plot("Confidence (%)", "Right answers (%)") as axes:
        axes.plot([0, 100], [0, 100], "--", color=MUTED, linewidth=1, label="Perfect calibration")
        axes.plot(confidence, accuracy, color=COLOURS[0], linewidth=1.2, label="This model")
        areas = [14 + 220 * count / max(rows) for count in rows]
        axes.scatter(confidence, accuracy, areas, color=COLOURS[0], zorder=3, clip_on=False)
        axes.set(xlim=(0, 100), ylim=(0, 104))
        axes.legend(loc="best")
        bands = "; ".join(
            f"at {band.confidence:.0f}% confidence, {band.accuracy:.0f}% of {band.rows:,} are right"
            for band in evaluation.reliability
        )
        return inline_svg(axes, f"Reliability: {bands}.")


def _coverage_plot(evaluation: Measurements) -> Markup:
    _, coverage, error = zip(*evaluation.coverage, strict=True)
    with plot("Rows acted on, surest first (%)", "Error among them (%)") as axes:
        marker = "o" if len(coverage) == 1 else ""
        axes.plot(coverage, error, marker=marker, clip_on=False, label="By confidence threshold")
        if evaluation.accepted and evaluation.accepted_error:
            point = evaluation.accepted.value, evaluation.accepted_error.value
            axes.plot(*point, "D", color=COLOURS[1], clip_on=False, label="Accepted now")
        axes.set(xlim=(0, 100), ylim=(0, max(axes.get_ylim()[1], 1)))
        axes.legend(loc="best")
        return inline_svg(
            axes,
            f"Error against coverage: from {error[0]:.1f}% error on the surest {coverage[0]:.1f}% "
            f"of rows to {error[-1]:.1f}% error on {coverage[-1]:.1f}% of rows.",
        )
