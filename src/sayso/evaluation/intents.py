"""How well intents, rejects and confidences match the labels."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.evaluation.figures import Figure, Score
from sayso.evaluation.intervals import Bootstrap, total_gap
from sayso.evaluation.mistakes import ParsedRow
from sayso.labels import intents_in, is_joined

_BANDS: Final = 10
_CURVE_POINTS: Final = 200


class CalibrationBin(NamedTuple):
    """The answers in one tenth of the confidence scale. `confidence` is their mean."""

    rows: int
    confidence: float
    accuracy: float


class CoveragePoint(NamedTuple):
    """What acting only on answers at least as sure as `confidence` would give."""

    confidence: float
    coverage: float
    error: float


class Outcomes:
    """Labelled cases as arrays. An intent is its index in `names`, and reject comes last."""

    def __init__(self, cases: Sequence[ParsedRow]) -> None:
        self.names = sorted({name for case in cases for name in case.intents if name})
        codes: dict[str | None, int] = {name: at for at, name in enumerate([*self.names, None])}
        self.expected = np.array([codes[case.expected] for case in cases])
        self.predicted = np.array([codes[case.predicted] for case in cases])
        self.ranked_first = np.array([case.ranked_first for case in cases])
        self.confidence = np.array([case.parse.confidence for case in cases], float)
        self.decision = np.array([case.parse.decision for case in cases])
        self.valid = self.expected != codes[None]
        self.answered = self.predicted != codes[None]
        self.right = self.expected == self.predicted
        self.band = np.clip((self.confidence * _BANDS).astype(int), 0, _BANDS - 1)
        self._requests = [[set(intents_in(label)) for label in case.intents] for case in cases]
        self._bootstrap = Bootstrap([case.row for case in cases])

    def figures(self) -> dict[str, Figure | None]:
        rate, everything = self._bootstrap.rate, np.ones(len(self.right))
        accepted = self.decision == "accept"
        errors = {
            "": ~self.right,
            "_insertions": ~self.valid & self.answered,
            "_deletions": self.valid & ~self.answered,
            "_substitutions": self.valid & self.answered & ~self.right,
        }
        return {
            "accuracy": rate(self.ranked_first, self.valid),
            "accuracy_after_reject": rate(self.valid & self.right, self.valid),
            "reject_recall": rate(~self.valid & self.right, ~self.valid),
            "accepted": rate(accepted, everything),
            "accepted_error": rate(accepted & ~self.right, accepted),
            "confirmed": rate(self.decision == "confirm", everything),
            "request_f1": self._request_f1(),
            "calibration_error": self._calibration_error(),
            **{f"ier{kind}": rate(wrong, self.valid) for kind, wrong in errors.items()},
            **{f"ser{kind}": rate(wrong, everything) for kind, wrong in errors.items()},
            **self._averages(),
        }

    def scores(self) -> tuple[Score, ...]:
        counts = (
            np.bincount(codes, minlength=len(self.names) + 1)[:-1].tolist()  # without rejects
            for codes in (self.expected, self.predicted, self.expected[self.right])
        )
        return tuple(map(Score, self.names, *counts, strict=True))

    def reliability(self) -> tuple[CalibrationBin, ...]:
        bands = (self.answered & (self.band == band) for band in range(_BANDS))
        return tuple(
            CalibrationBin(
                int(inside.sum()),
                100 * float(self.confidence[inside].mean()),
                100 * float(self.right[inside].mean()),
            )
            for inside in bands
            if inside.any()
        )

    def coverage(self) -> tuple[CoveragePoint, ...]:
        """From the surest answers to all of them."""
        if not self.answered.any():
            return ()
        confidence, wrong = self.confidence[self.answered], ~self.right[self.answered]
        order = np.argsort(-confidence)
        confidence, errors = confidence[order], np.cumsum(wrong[order])
        # No threshold can part answers of equal confidence.
        ends = np.flatnonzero(np.diff(confidence, append=-np.inf))
        kept = ends[np.linspace(0, len(ends) - 1, min(len(ends), _CURVE_POINTS)).astype(int)]
        columns = (confidence[kept], (kept + 1) / len(self.right), errors[kept] / (kept + 1))
        return tuple(
            map(CoveragePoint, *((100 * column).tolist() for column in columns), strict=True)
        )

    def _request_f1(self) -> Figure | None:
        if not any(map(is_joined, self.names)):
            return None
        shared = [len(expected & predicted) for expected, predicted in self._requests]
        sizes = [(len(expected) + len(predicted)) / 2 for expected, predicted in self._requests]
        return self._bootstrap.rate(np.array(shared), np.array(sizes))

    def _calibration_error(self) -> Figure | None:
        if not self.answered.any():
            return None
        excess = (self.confidence - self.right) * self.answered
        gaps = self._bootstrap.sums_by(self.band, _BANDS, excess)
        answers = self._bootstrap.sums(self.answered)
        return total_gap(gaps[answers > 0] / answers[answers > 0, None], answers[0])

    def _averages(self) -> dict[str, Figure]:
        if not self.valid.any():
            return {}
        expected, predicted, right = (
            self._bootstrap.sums_by(codes, len(self.names) + 1, counted)[:, :-1]
            for codes, counted in (
                (self.expected, self.valid),
                (self.predicted, self.answered),
                (self.expected, self.right),
            )
        )
        present = np.count_nonzero(expected + predicted, axis=1)
        precision, recall, f1 = (
            _ratio(_ratio(right, among).sum(axis=1), present)
            for among in (predicted, expected, (expected + predicted) / 2)
        )
        averages = {
            "mean_precision": precision,
            "mean_recall": recall,
            "mean_f1": f1,
            "f1_of_means": _ratio(2 * precision * recall, precision + recall),
        }
        return {
            name: self._bootstrap.average(values, self.valid) for name, values in averages.items()
        }


def _ratio(top: Array, bottom: Array) -> Array:
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0)
