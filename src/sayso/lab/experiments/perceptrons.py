"""Perceptrons that learn from simulated callers' yes and no, beside one that has true labels."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sayso.errors import DataError, OptionError
from sayso.lab.classical.lazy_perceptron import LazyPerceptron, Variant
from sayso.lab.classical.perceptrons import Banditron, Perceptron
from sayso.lab.classical.scoring import check_count
from sayso.lab.classical.word_weights import WordWeights
from sayso.lab.experiments.callers import SimulatedCallers, percent_wrong, with_label
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Row, curves
from sayso.lab.experiments.experiment import Experiment, Job, setting, whole_numbers
from sayso.lab.experiments.study import Study
from sayso.settings import SETTINGS
from sayso.utterance import Utterance

_REJECT = "(reject)"
_MOST_ROWS = 10_000
_SHARES = (0.02, 0.06, 0.125, 0.25, 0.5, 1)
_LAZY: tuple[Variant, ...] = ("I", "II", "III")


@dataclass(frozen=True)
class Perceptrons(Experiment):
    """Lazy Perceptrons and the Banditron on simulated callers, against the plain perceptron."""

    title = "Perceptrons and simulated callers"
    runs = 20
    ignores = tuple(name for name in SETTINGS if name not in ("language", "seed"))

    classes: int = setting(8, int, "8", "How many of the commonest labels to keep.")
    sizes: Sequence[int] = setting(
        (), whole_numbers, "200,2000", "The numbers of turns to try. By default, six, up to 10,000."
    )
    exploration: float = setting(0.15, float, "0.15", "The Banditron's share of random questions.")

    def __post_init__(self) -> None:
        check_count("--classes", self.classes)
        for size in self.sizes:
            check_count("a size", size)
        Banditron([_REJECT], exploration=self.exploration)

    def jobs(self, study: Study) -> Iterator[Job]:
        rows, test = _as_classes(study.corpus), _as_classes(study.test)
        commonest = dict(Counter(row.intent for row in rows).most_common(self.classes))
        rows, test = ([row for row in split if row.intent in commonest] for split in (rows, test))
        if len(commonest) < 2 or not test:
            raise DataError(
                "the perceptrons need two or more classes, and test rows that belong to them. "
                "Give more intents, or more --classes."
            )
        most = min(len(rows), _MOST_ROWS)
        sizes = sorted(set(self.sizes) or {max(round(share * most), 1) for share in _SHARES})
        if sizes[-1] > len(rows):
            raise OptionError(
                f"--sizes goes up to {sizes[-1]:,}, but the {len(commonest)} commonest labels "
                f"have only {len(rows):,} training rows."
            )
        for seed in study.seeds:
            yield partial(_run, rows, test, sizes, self.exploration, study.language, seed)

    def charts(self) -> list[Chart]:
        return [
            Chart(
                "error", "Perceptrons", "turns", "Turns of simulated callers", "error", "Error (%)"
            )
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        errors = curves(rows, "turns", "error")
        sizes = list(errors["true labels"])
        for size in sorted({sizes[0], sizes[-1]}):
            ranked = sorted(
                (curve[size].mean, name) for name, curve in errors.items() if size in curve
            )
            listed = ", ".join(f"{name} {error:.1f}%" for error, name in ranked)
            yield f"Error after {size:,} simulated turns: {listed}."


def _as_classes(rows: Sequence[Utterance]) -> list[Utterance]:
    """A perceptron has no reject, so here that is one more class to ask about."""
    return [replace(with_label(row), intent=row.intent or _REJECT) for row in rows if row.labelled]


def _run(
    rows: list[Utterance],
    test: list[Utterance],
    sizes: list[int],
    exploration: float,
    language: str,
    seed: int,
) -> Iterator[Row]:
    draws, callers = random.Random(seed), SimulatedCallers()
    classes = sorted({str(row.intent) for row in rows})
    stream = draws.sample(rows, sizes[-1])
    asked = [callers.ask(row, draws.choice(classes)) for row in stream]
    banditron = Banditron(classes, language, exploration=exploration, seed=seed)
    for before, size in zip([0, *sizes], sizes, strict=False):
        for row in stream[before:size]:
            banditron.learn(callers.ask(row, *banditron.propose(row)))
        models: dict[str, WordWeights] = {
            "true labels": Perceptron.fit(stream[:size], language=language, seed=seed),
            "yeses alone": Perceptron(classes, language),
            "Banditron": banditron,
        }
        # Before the first yes, the weights are still all zero.
        if any(row.feedback[0].answer == "yes" for row in asked[:size]):
            models["yeses alone"] = Perceptron.fit(asked[:size], language=language, seed=seed)
        for variant in _LAZY:
            models[f"Lazy {variant}"] = LazyPerceptron.fit(
                asked[:size], variant, language=language, seed=seed
            )
        for method, model in models.items():
            error = percent_wrong(model.predict(test), test)
            yield {"method": method, "seed": seed, "turns": size, "error": error}
