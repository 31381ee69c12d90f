"""How many words around a concept the concept decoder should take as its markers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from sayso.errors import DataError, OptionError
from sayso.lab.experiments.charts import Chart
from sayso.lab.experiments.curves import Row, curves
from sayso.lab.experiments.experiment import Experiment, Job, setting, whole_numbers
from sayso.lab.experiments.study import Study
from sayso.model import pipeline_of
from sayso.settings import LARGEST_ORDER
from sayso.slots import Markers

_DECODER, _CRF = "concept decoder", "CRF"
_NONE, _MANUAL = "0,0", "manual"
_ERROR, _F1 = "concept_error_rate", "slot_f1"


@dataclass(frozen=True)
class MarkerOrders(Experiment):
    """Slot error and state count of the concept decoder per marker order, beside the CRF."""

    title = "Markers"
    ignores = (*Experiment.ignores, "tagger", "markers")

    orders: Sequence[tuple[int, int]] = setting(
        ((0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 1), (3, 3)),
        lambda text: tuple(map(whole_numbers, text.split())),
        "'0,0 1,0 2,1'",
        "The orders to try. By default, nine from 0,0 to 3,3.",
    )
    share: float = setting(
        0.9, float, "0.9", "The share of the labelled rows that each run draws; 0.9 by default."
    )

    def __post_init__(self) -> None:
        allowed = {(p, s) for p in range(LARGEST_ORDER + 1) for s in range(LARGEST_ORDER + 1)}
        if not self.orders or not allowed.issuperset(map(tuple, self.orders)):
            raise OptionError(
                f"--orders takes pairs of numbers from 0 to {LARGEST_ORDER}, as in '0,0 1,0 2,1'."
            )
        if not 0 < self.share <= 1:
            raise OptionError(f"--share {self.share} cannot be used. Give above 0 and up to 1.")

    def jobs(self, study: Study) -> Iterator[Job]:
        if not study.has_slots:
            raise DataError(
                "markers concern slots, so both the training and the test rows need some. "
                "For intents alone, run learning-curve."
            )
        # Counting involves no chance, so runs on the very same rows would show no spread.
        size = max(1, round(self.share * len(study.labelled)))
        orders: list[Markers] = [*dict.fromkeys((p, s) for p, s in self.orders)]
        for seed in study.seeds:
            yield partial(_decoders, study, size, seed, orders)
            yield partial(_crf, study, size, seed)

    def charts(self) -> list[Chart]:
        x = ("markers", "Markers: words before, after")
        return [
            Chart("concept-error", "Concept error", *x, _ERROR, "Concept error rate (%)"),
            Chart("states", "Size of the decoder", *x, "states", "States"),
        ]

    def findings(self, rows: Sequence[Row]) -> Iterator[str]:
        errors = curves(rows, "markers", _ERROR)
        error = {order: spread.mean for order, spread in errors[_DECODER].items()}
        states = curves(rows, "markers", "states")[_DECODER]

        def result(order: str) -> str:
            return f"{error[order]:.1f}% concept error with {states[order].mean:,.0f} states"

        best = min((order for order in error if order != _MANUAL), key=error.__getitem__)
        yield f"The best order tried is {best}: {result(best)}."
        if _NONE in error and best != _NONE:
            yield f"Without markers, the decoder has {result(_NONE)}."
        if _MANUAL in error:
            yield f"Manual markers give {result(_MANUAL)}."
        yield f"The CRF, which is the default tagger, has {errors[_CRF][None].mean:.1f}%."
        yield f"Each run drew {rows[0]['labels']:,} of the labelled rows to train on."


def _decoders(study: Study, size: int, seed: int, orders: list[Markers]) -> Iterator[Row]:
    rows = study.sample(size, seed)
    if any(row.markers and row.slots for row in rows):
        orders = [*orders, "manual"]
    base = study.train_intents(rows + study.unlabelled, seed)
    for order in orders:
        model = study.retag(base, rows, tagger="hmm", markers=order)
        filler = pipeline_of(model).filler
        assert filler is not None
        yield {
            "method": _DECODER,
            "seed": seed,
            "labels": size,
            "markers": order if isinstance(order, str) else f"{order[0]},{order[1]}",
            "states": filler.state_count,
            **study.score(model, _ERROR, _F1),
        }


def _crf(study: Study, size: int, seed: int) -> Iterator[Row]:
    model = study.train(study.sample(size, seed) + study.unlabelled, seed=seed, tagger="crf")
    yield {"method": _CRF, "seed": seed, "labels": size, **study.score(model, _ERROR, _F1)}
