"""What more labelled rows buy, and how many of them lexical classes save."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from sayso.errors import DataError, OptionError
from sayso.lab.experiments import budgets
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Curve, Row, curves, reach
from sayso.lab.experiments.experiment import Experiment, Job, setting, whole_numbers
from sayso.lab.experiments.study import Study

_INTENTS, _WITH, _WITHOUT = "intent model", "with lexical classes", "without lexical classes"
_CONCEPT_ERROR = "concept_error_rate"
_MOST_SIZES, _SMALLEST = 7, 20


@dataclass(frozen=True)
class LearningCurve(Experiment):
    """Intent and slot error against the number of labels, with and without lexical classes."""

    title = "Learning curve"
    runs = 3
    ignores = (*Experiment.ignores, "lexical_classes")

    sizes: Sequence[int] = setting(
        (),
        whole_numbers,
        "50,100,400",
        "The numbers of labelled rows to try. By default, all of them, half, a quarter and so on.",
    )

    def __post_init__(self) -> None:
        budgets.check_sizes(self.sizes)

    def jobs(self, study: Study) -> Iterator[Job]:
        if not (study.has_intents or study.has_slots):
            raise DataError(
                "the training and the test rows must both have intents, or both have slots."
            )
        total = len(study.labelled)
        sizes = sorted(set(self.sizes), reverse=True) or _halvings(total)
        if sizes[0] > total:
            raise OptionError(
                f"--sizes goes up to {sizes[0]:,}, but only {total:,} labelled rows are there "
                "to train on."
            )
        # Run by run, so that an interrupted experiment leaves whole curves.
        for seed in study.seeds:
            for size in sizes:
                yield partial(_point, study, size, seed)

    def charts(self) -> list[Chart]:
        chart = partial(Chart, x="labels", x_label="Labelled rows", log_x=True)
        return [
            *budgets.error_charts(chart),
            chart(
                "concept-error", "Concept error", y=_CONCEPT_ERROR, y_label="Concept error rate (%)"
            ),
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        if intents := curves(rows, "labels", "error"):
            yield _course("Intent error", intents[_INTENTS])
        if slots := curves(rows, "labels", _CONCEPT_ERROR):
            yield _course("With lexical classes, concept error", slots[_WITH])
            yield _course("Without them, it", slots[_WITHOUT])
            yield _saving(slots[_WITH], slots[_WITHOUT])


def _halvings(total: int) -> list[int]:
    halves = (total >> step for step in range(1, _MOST_SIZES))
    return [total, *(size for size in halves if size >= min(_SMALLEST, max(total // 4, 1)))]


def _point(study: Study, size: int, seed: int) -> Iterator[Row]:
    rows = study.sample(size, seed)
    base = study.train_intents(rows + study.unlabelled, seed)
    point = {"seed": seed, "labels": size}
    if study.has_intents:
        yield {"method": _INTENTS, **point, **budgets.errors(study, base)}
    if study.has_slots:
        for method in _WITH, _WITHOUT:
            model = study.retag(base, rows, seed=seed, lexical_classes=method == _WITH)
            yield {"method": method, **point, **study.score(model, _CONCEPT_ERROR, "slot_f1")}


def _course(subject: str, curve: Curve) -> str:
    """The first point, and the last two, whose gap is what still more labels might bring."""
    sizes = sorted({min(curve), *list(curve)[-2:]})
    points = [f"{curve[size].mean:.1f}% with {size:,}" for size in sizes]
    points[0] += " labels"
    start = f"{', '.join(points[:-1])} and " if points[1:] else ""
    return f"{subject} is {start}{points[-1]}."


def _saving(classes: Curve, plain: Curve) -> str:
    total = max(plain)
    needed = reach(classes, plain[total].mean)
    if needed is None or needed >= total:
        return f"Lexical classes save no labels at {total:,}."
    return (
        f"With lexical classes, {'at most' if needed == min(classes) else 'about'} {needed:,.0f} "
        f"labels do as well as {total:,} do without."
    )
