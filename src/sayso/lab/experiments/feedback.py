"""What simulated callers' yes and no teach, beside true labels and beside no answer at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from sayso.errors import DataError
from sayso.lab.classical.partial_oracle import PartialOracle
from sayso.lab.classical.scoring import check_count
from sayso.lab.experiments import budgets
from sayso.lab.experiments.callers import SimulatedCallers, percent_wrong, start_and_stream
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Curve, Row, curves
from sayso.lab.experiments.experiment import Experiment, Job, setting
from sayso.lab.experiments.study import Study
from sayso.model import Model
from sayso.options import check_name
from sayso.settings import CLASSIFIERS
from sayso.utterance import Utterance

_METHODS = {
    "default": "default",
    "labels": "default, true labels",
    "self": "self-training",
    "A": "partial oracle A",
    "B": "partial oracle B",
    "full": "full oracle",
}
_LIMITS = {"default": "labels", "self": "labels", "A": "full", "B": "full"}
"""The method that has the same learner, and every true label."""


@dataclass(frozen=True)
class LearningFromFeedback(Experiment):
    """Error against turns, as simulated callers say yes or no to each method's best guess."""

    title = "Learning from simulated callers' yes and no"
    runs = 3
    ignores = (*Experiment.ignores, "values", *budgets.INTENTS_ONLY)

    shots: int = setting(2, int, "2", "Labelled rows per intent at the start.")
    rounds: int = setting(10, int, "10", "How many times each method retrains.")
    turns: int | None = setting(None, int, "2000", "The most turns to play. By default, all rows.")
    wrong: float = setting(0.0, float, "0.13", "The share of answers that are false; 0 by default.")
    answered: float = setting(1.0, float, "0.2", "The share of turns answered; 1 by default.")
    methods: Sequence[str] = setting(
        tuple(_METHODS), lambda text: text.split(","), ",".join(_METHODS), "By default, all."
    )
    oracle: str = setting(
        "boosting", str, "boosting", "The oracles' classifier: boosting, logistic or default."
    )

    def __post_init__(self) -> None:
        check_count("--shots", self.shots)
        check_count("--rounds", self.rounds)
        check_count("the number of methods", len(self.methods))
        if self.turns is not None:
            check_count("--turns", self.turns)
        for method in self.methods:
            check_name("method", method, _METHODS)
        check_name("classifier", self.oracle, CLASSIFIERS)
        SimulatedCallers(self.wrong, self.answered)

    def jobs(self, study: Study) -> Iterator[Job]:
        budgets.check_intents(study)
        if not start_and_stream(study.corpus, self.shots, 0)[1]:
            raise DataError(
                f"no row is left for callers after the first {self.shots} of each intent. "
                "Give more labelled rows, or fewer --shots."
            )
        for seed in study.seeds:
            for method in dict.fromkeys(self.methods):
                yield partial(_play, self, study, method, seed)

    def charts(self) -> list[Chart]:
        chart = partial(Chart, x="turns", x_label="Turns of simulated callers")
        return [
            *budgets.error_charts(chart, "error"),
            chart(
                "misunderstood",
                "Callers misunderstood along the way",
                y="misunderstood",
                y_label="Wrong proposals so far (%)",
            ),
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        errors, missed = (curves(rows, "turns", y) for y in ("error", "misunderstood"))
        for method, name in _METHODS.items():
            if curve := errors.get(name):
                end = max(curve)
                limit = errors.get(_METHODS[_LIMITS[method]]) if method in _LIMITS else None
                finding = (
                    f"{name[0].upper()}{name[1:]}: error goes from {curve[0].mean:.1f}% to "
                    f"{curve[end].mean:.1f}% in {end:,} simulated turns{_gap(curve, limit)}"
                )
                if name in missed:
                    finding += f"; {missed[name][end].mean:.1f}% of callers are misunderstood"
                yield f"{finding}."


def _gap(curve: Curve, limit: Curve | None) -> str:
    start, end = curve[0].mean, max(curve)
    if limit is None or limit[end].mean >= start or curve[end].mean >= start:
        return ""
    return (
        f", {(start - curve[end].mean) / (start - limit[end].mean):.0%} of the way to true labels"
    )


class _Guess(NamedTuple):
    proposal: str | None
    """The best real intent."""
    intent: str | None
    sure: bool


def _play(plan: LearningFromFeedback, study: Study, method: str, seed: int) -> Iterator[Row]:
    """Every method meets the same turns in the same order, and is scored after each round."""
    rows, stream = start_and_stream(study.corpus, plan.shots, seed)
    stream = stream[: plan.turns]
    callers = SimulatedCallers(plan.wrong, plan.answered, seed)
    test = [row for row in study.test if row.labelled]
    model = _learn(plan, study, method, rows, seed)
    point: Row = {"method": _METHODS[method], "seed": seed}
    yield {**point, "turns": 0, **_figures(_guesses(model, test), test)}
    proposals: list[str | None] = []
    rounds = min(plan.rounds, len(stream))
    for number in range(1, rounds + 1):
        batch = stream[len(proposals) : len(stream) * number // rounds]
        pseudo_labels = _guesses(model, batch)
        proposals += (guess.proposal for guess in pseudo_labels)
        rows += (_kept(method, callers, *pair) for pair in zip(batch, pseudo_labels, strict=True))
        model = _learn(plan, study, method, rows, seed)
        figures = _figures(_guesses(model, test), test)
        served = stream[: len(proposals)]
        if any(row.intent for row in served):
            figures["misunderstood"] = percent_wrong(proposals, served)
        yield {**point, "turns": len(proposals), **figures}


def _kept(method: str, callers: SimulatedCallers, row: Utterance, guess: _Guess) -> Utterance:
    """What the method has of a turn once it is over."""
    if method in _LIMITS.values():
        return row
    if method == "self" and guess.sure:
        return replace(row, intent=guess.intent)
    if method == "self" or guess.proposal is None:
        return row.observed()
    return callers.ask(row, guess.proposal)


def _learn(
    plan: LearningFromFeedback, study: Study, method: str, rows: list[Utterance], seed: int
) -> Model | PartialOracle:
    if method in ("A", "B", "full"):
        return PartialOracle.fit(
            rows,
            "A" if method == "A" else "B",
            classifier=plan.oracle,
            language=study.language,
            seed=seed,
        )
    # Self-training sees only what it labelled; `train` would learn from the other rows too.
    return study.train((row for row in rows if row.labelled or method == "default"), seed=seed)


def _guesses(model: Model | PartialOracle, rows: Sequence[Utterance]) -> list[_Guess]:
    seen = [row.observed() for row in rows]
    if isinstance(model, PartialOracle):
        pairs = zip(model.propose(seen), model.predict(seen), strict=True)
        return [_Guess(proposal, intent, False) for proposal, intent in pairs]
    return [
        _Guess(
            parse.ranking[0].intent if parse.ranking else None,
            parse.intent,
            parse.decision == "accept",
        )
        for parse in model.parse_many(seen)
    ]


def _figures(pseudo_labels: Sequence[_Guess], test: Sequence[Utterance]) -> dict[str, float]:
    wrong = sum(guess.intent != row.intent for guess, row in zip(pseudo_labels, test, strict=True))
    return {
        "error": percent_wrong([guess.proposal for guess in pseudo_labels], test),
        "ier": 100 * wrong / sum(bool(row.intent) for row in test),
    }
