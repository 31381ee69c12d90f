"""What choosing the rows to label saves over labelling at random."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sayso.errors import OptionError
from sayso.lab.classical.active import STRATEGIES, ActiveLearner
from sayso.lab.classical.methods import METHODS
from sayso.lab.experiments import budgets
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Curve, Row, curves, reach
from sayso.lab.experiments.experiment import Experiment, Job, setting, whole_numbers
from sayso.lab.experiments.study import Study
from sayso.options import check_name

_BASELINE = "random"
_SIZES = 8


@dataclass(frozen=True)
class ActiveLearning(Experiment):
    """Error against labels for each way of choosing them, and the labels saved at equal error."""

    title = "Active learning"
    runs = 3
    ignores = (*Experiment.ignores, *budgets.INTENTS_ONLY)

    sizes: Sequence[int] = setting(
        (), whole_numbers, "100,200,400", "The number of labels after each round."
    )
    strategies: Sequence[str] = setting(
        ("default", "committee", "margin"),
        budgets.names,
        "default,margin+co-training",
        "What to set against random: strategies, each with a way of training after a + if wanted.",
    )

    def __post_init__(self) -> None:
        budgets.check_sizes(self.sizes)
        if not set(self.strategies) - {_BASELINE}:
            raise OptionError("--strategies names nothing to set against random. Try margin.")
        for strategy, method in map(_split, self.strategies):
            check_name("strategy", strategy, STRATEGIES)
            check_name("method", method, METHODS)

    def jobs(self, study: Study) -> Iterator[Job]:
        study = budgets.on_intents(study)
        sizes = budgets.budgets(self.sizes, len(study.labelled), _SIZES)
        others = [name for name in dict.fromkeys(self.strategies) if name != _BASELINE]
        for seed in study.seeds:
            yield partial(_run, study, others, sizes, seed)
        yield partial(budgets.with_all_labels, study, study.seeds[0])

    def charts(self) -> list[Chart]:
        chart = partial(Chart, x="labels", x_label="Labelled rows", spread="quartiles")
        return [
            *budgets.error_charts(chart),
            chart(
                "labels-saved",
                "Labels saved at equal error",
                x_label="Rows labelled at random",
                y="saved",
                y_label="Labels saved (%)",
            ),
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        errors = curves(rows, "labels", "error")
        ceiling = errors.pop(budgets.ALL_LABELS)[None].mean
        size = max(errors[_BASELINE])
        yield f"Intent error with {size:,} labels: {budgets.at(size, errors)}."
        level = errors.pop(_BASELINE)[size].mean
        for name, curve in errors.items():
            yield _saving(name, curve, level, size)
        yield f"With all labels, the error is {ceiling:.1f}%."


def _split(name: str) -> tuple[str, str]:
    """The default strategy goes with the default training, and the others with labels alone."""
    strategy, _, method = name.partition("+")
    return strategy, method or ("default" if strategy == "default" else "supervised")


def _run(study: Study, others: Sequence[str], sizes: Sequence[int], seed: int) -> Iterator[Row]:
    baseline = list(_rounds(study, _BASELINE, sizes, seed))
    for name in others:
        rows = list(_rounds(study, name, sizes, seed))
        curve = curves(rows, "labels", "error")[name]
        yield rows[0]  # no saving can show at the first size, as nothing was measured below it
        for row, rival in zip(rows[1:], baseline[1:], strict=True):
            # An error that is never reached counts as costing the whole budget.
            needed = reach(curve, float(rival["error"])) or sizes[-1]
            yield {**row, "saved": 100 * (1 - needed / int(rival["labels"]))}
    yield from baseline


def _rounds(study: Study, name: str, sizes: Sequence[int], seed: int) -> Iterator[Row]:
    truth = study.sample(len(study.labelled), seed)
    pool = replace(study.corpus, rows=tuple(budgets.hidden(truth)))
    options: dict[str, Any] = study.options | {"seed": seed}
    loop = ActiveLearner(pool, *_split(name), **options)
    for size, batch in zip(sizes, budgets.batches(sizes), strict=True):
        loop.run(lambda choice: truth[choice.place].intent, [batch])
        # Rejects alone give no model, and so no right answer.
        taught = any(row.intent for row in loop.rows)
        scores = budgets.errors(study, loop.model()) if taught else {"error": 100.0, "ier": 100.0}
        yield {"method": name, "seed": seed, "labels": size, **scores}


def _saving(name: str, curve: Curve, level: float, size: int) -> str:
    needed = reach(curve, level)
    if needed is None or needed >= size:
        return f"Against {size:,} random labels, {name} saves none."
    return (
        f"{name} matches {size:,} random labels with "
        f"{'at most' if needed == min(curve) else 'about'} {needed:,.0f}, "
        f"which saves {1 - needed / size:.0%}."
    )
