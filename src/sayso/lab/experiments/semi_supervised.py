"""What unlabelled rows add to a few labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from sayso.errors import OptionError
from sayso.lab.classical.methods import GUESSING, guessers_of, with_guesses
from sayso.lab.experiments import budgets
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Row, curves
from sayso.lab.experiments.experiment import Experiment, Job, setting, whole_numbers
from sayso.lab.experiments.study import Study
from sayso.options import check_name
from sayso.settings import Settings

_BASELINE = "supervised"
_METHODS = ("default", *GUESSING)
_SIZES = 5


@dataclass(frozen=True)
class SemiSupervised(Experiment):
    """The gain from unlabelled rows against the number of labels, beside having all labels."""

    title = "Learning from unlabelled rows"
    runs = 3
    ignores = (*Experiment.ignores, *budgets.INTENTS_ONLY)

    sizes: Sequence[int] = setting(
        (), whole_numbers, "100,400,1000", "The numbers of rows that keep their label."
    )
    methods: Sequence[str] = setting(
        _METHODS, budgets.names, ",".join(_METHODS), "The methods to set against labels alone."
    )

    def __post_init__(self) -> None:
        budgets.check_sizes(self.sizes)
        if not self.methods:
            raise OptionError(f"--methods names no method. Use some of: {', '.join(_METHODS)}.")
        for method in self.methods:
            check_name("method", method, _METHODS)

    def jobs(self, study: Study) -> Iterator[Job]:
        study = budgets.on_intents(study)
        sizes = budgets.budgets(self.sizes, len(study.labelled), _SIZES)
        for seed in study.seeds:
            for size in reversed(sizes):
                yield partial(_point, study, self.methods, size, seed)
        # The seed hardly moves it, and it is the longest training of all.
        yield partial(budgets.with_all_labels, study, study.seeds[0])

    def charts(self) -> list[Chart]:
        chart = partial(Chart, x="labels", x_label="Labelled rows", log_x=True)
        return [
            chart("gain", "Gain over the labels alone", y="gain", y_label="Points of error saved"),
            *budgets.error_charts(chart),
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        errors = curves(rows, "labels", "error")
        for size in sorted({min(errors[_BASELINE]), max(errors[_BASELINE])}):
            yield f"Intent error with {size:,} labels: {budgets.at(size, errors)}."
        for method, gains in curves(rows, "labels", "gain").items():
            means = [spread.mean for spread in gains.values()]
            yield f"The gain of {method} runs from {min(means):+.1f} to {max(means):+.1f} points."
        yield f"With all labels, the error is {errors[budgets.ALL_LABELS][None].mean:.1f}%."


def _point(study: Study, methods: Sequence[str], size: int, seed: int) -> Iterator[Row]:
    shuffled = study.sample(len(study.labelled), seed)
    rows = shuffled[:size] + budgets.hidden(shuffled[size:]) + study.unlabelled
    supervised = study.train(shuffled[:size], seed=seed)
    baseline = budgets.errors(study, supervised)
    point = {"seed": seed, "labels": size}
    kind = Settings(**study.options).classifier
    for method in dict.fromkeys(methods):
        record: Row = {}
        if method == "default":
            model = study.train(rows, seed=seed)
        else:
            trained = with_guesses(supervised, rows, guessers_of(method, kind), seed)
            model, record = trained.model, {"guesses": trained.guesses, "stop": str(trained.stop)}
        scores = budgets.errors(study, model)
        gain = baseline["error"] - scores["error"]
        yield {"method": method, **point, **scores, "gain": gain, **record}
    yield {"method": _BASELINE, **point, **baseline}
