"""What an evaluation found, as attributes, JSON, a terminal summary or a page."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sayso.errors import ShortfallError
from sayso.evaluation.bounds import shortfalls
from sayso.evaluation.figures import Score, is_part
from sayso.evaluation.masking import masked
from sayso.evaluation.measurements import Measurements
from sayso.evaluation.mistakes import Conflict, ParsedRow
from sayso.formats.files import PathLike
from sayso.formats.rows import REJECT

_CONFUSIONS_SHOWN = 5


@dataclass(frozen=True, kw_only=True, repr=False)
class Evaluation(Measurements):
    """The figures, such as `accuracy` and `ier`, and the detail behind them."""

    def to_json(self) -> dict[str, Any]:
        """Plain data, with each figure that exists as a number under its own name."""
        figures = {entry.name: entry.figure for entry in self.described()}
        shown = masked(self)
        return {
            "title": self.title,
            **{name: figure.value for name, figure in figures.items()},
            "intervals": {name: [figure.low, figure.high] for name, figure in figures.items()},
            "counts": self.counts._asdict(),
            "notes": list(self.notes),
            "never_ranked": list(self.never_ranked),
            "intents": _scores_json(self.intents),
            "slot_spans": _scores_json(self.slot_spans),
            "slot_values": _scores_json(self.slot_values),
            "confusions": [
                {"expected": expected, "predicted": predicted, "rows": len(cases)}
                for expected, predicted, cases in self.confusions
            ],
            "doubtful_labels": [_case_json(case) for case in shown.doubtful_labels],
            "conflicts": [_conflict_json(conflict) for conflict in shown.conflicts],
        }

    def check(
        self,
        *,
        fail_under: Mapping[str, float] | None = None,
        fail_over: Mapping[str, float] | None = None,
    ) -> None:
        """Raise `ShortfallError` if a figure is under or over its bound, in percent."""
        if missed := shortfalls(self, fail_under or {}, fail_over or {}):
            raise ShortfallError(" ".join(missed))

    def write_report(self, path: PathLike) -> None:
        """Write one HTML page that needs no other file."""
        from sayso.evaluation.report import write_report  # Matplotlib is slow to import.

        write_report(masked(self), path)

    def __str__(self) -> str:
        blocks = [
            [self.title, str(self.counts)],
            self._figure_lines(),
            self._confusion_lines(),
            [*self.notes, self._label_line()],
        ]
        return "\n\n".join("\n".join(filter(None, lines)) for lines in blocks if any(lines))

    def __repr__(self) -> str:
        return f"<Evaluation of {self.counts}>"

    def _figure_lines(self) -> list[str]:
        return [f"{'':26}{'%':>6}   95% interval"] + [
            f"{'  ' * is_part(name) + label:26}{figure.value:6.1f}  "
            f"{figure.low:5.1f} to {figure.high:.1f}"
            for name, label, _, figure in self.described()
        ]

    def _confusion_lines(self) -> list[str]:
        lines = [
            f"{len(cases):6,}  {_shown(expected)} -> {_shown(predicted)}"
            for expected, predicted, cases in self.confusions[:_CONFUSIONS_SHOWN]
        ]
        return ["Top confusions (label -> answer)", *lines] if lines else []

    def _label_line(self) -> str:
        doubts = len(self.doubtful_labels) + len(self.conflicts)
        return f"Probable label mistakes: {doubts:,}. The report shows where." if doubts else ""


def _shown(intent: str | None) -> str:
    """A terminal would obey the control characters in a label."""
    if intent is None:
        return REJECT
    return intent if intent.isprintable() else repr(intent)


def _scores_json(scores: Sequence[Score]) -> list[dict[str, Any]]:
    return [
        asdict(score) | {"precision": score.precision, "recall": score.recall, "f1": score.f1}
        for score in scores
    ]


def _case_json(case: ParsedRow) -> dict[str, Any]:
    return {
        "place": case.place,
        "text": case.row.text,
        "expected": case.expected,
        "predicted": case.predicted,
        "confidence": float(case.parse.confidence),
    }


def _conflict_json(conflict: Conflict) -> dict[str, Any]:
    labels = [
        {"intent": intent, "places": [case.place for case in cases]}
        for intent, cases in conflict.labels.items()
    ]
    return {"text": conflict.text, "labels": labels}
