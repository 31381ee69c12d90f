"""Whether recent rows are worth more than old ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from sayso.errors import DataError
from sayso.lab.classical.strategies import by_time
from sayso.lab.experiments import budgets
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Row, curves
from sayso.lab.experiments.drift import with_drift
from sayso.lab.experiments.experiment import Experiment, Job, setting, whole_numbers
from sayso.lab.experiments.study import Study
from sayso.options import check_name
from sayso.settings import Settings
from sayso.training.folds import group_rows
from sayso.training.graph import NeighbourGraph
from sayso.training.recency import seconds
from sayso.training.resources import choose_encoder
from sayso.utterance import DAY, Utterance

_DRIFTS = ("real", "simulated")
_WEIGHED, _DATED, _SHUFFLED = "all labels, weighed by date", "as dated", "dates shuffled"
_SIZES, _GAPS, _COMPARED = 5, 8, 1500
_TEST_SHARE = 0.2


@dataclass(frozen=True)
class Recency(Experiment):
    """Labelling the newest rows first, the oldest or any, and how alike rows are over time."""

    title = "Recency"
    ignores = (*Experiment.ignores, *budgets.INTENTS_ONLY)

    sizes: Sequence[int] = setting((), whole_numbers, "100,400,1000", "The numbers of labels.")
    drift: str = setting(
        "real",
        str,
        "real|simulated",
        "simulated gives the rows new dates, with shifting priors and intents that appear.",
    )

    def __post_init__(self) -> None:
        budgets.check_sizes(self.sizes)
        check_name("drift", self.drift, _DRIFTS)

    def jobs(self, study: Study) -> Iterator[Job]:
        study = budgets.on_intents(study)
        study = with_drift(study) if self.drift == "simulated" else _dated(study)
        sizes = budgets.budgets(self.sizes, len(study.labelled), _SIZES)
        first = study.seeds[0]
        # These orders are the same in every run, so they are measured once.
        yield partial(_all_labels, study, first)
        yield partial(_curve, study, "newest", sizes, first)
        yield partial(_curve, study, "oldest", sizes, first)
        for seed in study.seeds:
            yield partial(_curve, study, "random", sizes, seed)
            yield partial(_likeness, study, seed)

    def charts(self) -> list[Chart]:
        chart = partial(Chart, x="labels", x_label="Labelled rows", spread="quartiles", log_x=True)
        over_time = partial(Chart, x="days", x_label="Days between two rows")
        return [
            *budgets.error_charts(chart),
            over_time("similarity", "Similarity", y="similarity", y_label="Mean cosine (%)"),
            over_time("same-intent", "Same intent", y="same_intent", y_label="Pairs of rows (%)"),
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        errors = curves(rows, "labels", "error")
        whole = next(row for row in rows if "scored_on" in row)
        yield (
            f"Once sorted by date, {whole['trained_on']:,} rows were there to label and "
            f"{whole['scored_on']:,} to score on."
        )
        if self.drift == "simulated":
            yield "The dates are simulated, so this says nothing of how these rows really drift."
        for size in sorted({min(errors["random"]), max(errors["random"])}):
            yield f"Intent error with {size:,} labels: {budgets.at(size, errors)}."
        yield (
            f"With all labels it is {errors[budgets.ALL_LABELS][None].mean:.1f}%, and "
            f"{errors[_WEIGHED][None].mean:.1f}% when train may weigh them by date."
        )
        if likeness := curves(rows, "days", "similarity").get(_DATED):
            near, far = min(likeness), max(likeness)
            yield (
                f"Rows {near:g} days apart have a mean cosine of {likeness[near].mean:.1f}%, "
                f"and rows {far:g} days apart {likeness[far].mean:.1f}%."
            )


def _dated(study: Study) -> Study:
    """The dated rows. Unless test rows were given, they are the newest fifth, in whole calls."""
    rows = [row for row in (*study.labelled, *study.test * study.held_out) if row.time]
    times = seconds(rows)
    if len(set(times)) < 2:
        raise DataError("the labelled rows need dates, in `time`. Or give --drift simulated.")
    if not study.held_out:
        return replace(study, corpus=replace(study.corpus, rows=tuple(rows)))
    late = times >= max(np.quantile(times, 1 - _TEST_SHARE), np.unique(times)[1])
    calls = {row.dialogue for row, new in zip(rows, late, strict=True) if new} - {None}
    late |= np.array([row.dialogue in calls for row in rows])
    old, new = ([rows[position] for position in np.flatnonzero(side)] for side in (~late, late))
    if not (any(row.intent for row in old) and any(row.intent for row in new)):
        raise DataError("the dates do not split the rows into earlier and later. Give --test.")
    return replace(study, corpus=replace(study.corpus, rows=tuple(old)), test=tuple(new))


def _undated(rows: Sequence[Utterance]) -> list[Utterance]:
    return [replace(row, time=None) for row in rows]


def _all_labels(study: Study, seed: int) -> Iterator[Row]:
    for method, rows in (budgets.ALL_LABELS, _undated(study.labelled)), (_WEIGHED, study.labelled):
        model = study.train(rows, seed=seed)
        sizes = {"trained_on": len(rows), "scored_on": len(study.test)}
        yield {"method": method, "seed": seed, **budgets.errors(study, model), **sizes}


def _curve(study: Study, order: str, sizes: Sequence[int], seed: int) -> Iterator[Row]:
    rows = study.sample(len(study.labelled), seed)
    if order != "random":
        rows = [rows[position] for position in by_time(rows, newest_first=order == "newest")]
    for size in sizes:
        scores = budgets.errors(study, study.train(_undated(rows[:size]), seed=seed))
        yield {"method": order, "seed": seed, "labels": size, **scores}


def _likeness(study: Study, seed: int) -> Iterator[Row]:
    """Over pairs of rows from different calls, since one call keeps to one subject."""
    every = seconds(study.labelled) / DAY
    width = np.ptp(every) / _GAPS
    rows = study.sample(_COMPARED, seed)
    encoder = choose_encoder(Settings(**study.options), study.language)
    vectors = NeighbourGraph.of(rows, study.language, encoder, seed).vectors
    one, other = np.triu_indices(len(rows), 1)
    calls = group_rows(rows, study.language)
    apart = calls[one] != calls[other]
    one, other = one[apart], other[apart]
    cosines = (vectors @ vectors.T)[one, other]
    intents = np.unique([str(row.intent) for row in rows], return_inverse=True)[1]
    same = intents[one] == intents[other]
    days = seconds(rows) / DAY
    for method, dates in (_DATED, days), (_SHUFFLED, np.random.default_rng(seed).permutation(days)):
        gaps = np.minimum(np.abs(dates[one] - dates[other]) // width, _GAPS - 1)
        for gap in np.unique(gaps):
            yield {
                "method": method,
                "seed": seed,
                "days": float(f"{(gap + 0.5) * width:.3g}"),
                "similarity": 100 * float(cosines[gaps == gap].mean()),
                "same_intent": 100 * float(same[gaps == gap].mean()),
            }
