"""The figures of an evaluation, each named and explained once. All are in percent."""

# `_figure` returns a `field`, which the linter cannot see.
# ruff: noqa: RUF009

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple


@dataclass(frozen=True, slots=True)
class Figure:
    """A percentage with its 95% confidence interval."""

    value: float
    low: float
    high: float

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        return f"{self.value:.1f}% ({self.low:.1f} to {self.high:.1f})"


@dataclass(frozen=True, slots=True)
class Score:
    """One intent or slot: how often the rows have it, the model gives it, and both agree."""

    name: str
    expected: int
    predicted: int
    right: int

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.expected, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.expected + self.predicted, 1)


class NamedFigure(NamedTuple):
    name: str
    label: str
    meaning: str
    figure: Figure


def _figure(label: str, meaning: str) -> Any:
    return field(default=None, metadata={"label": label, "meaning": meaning})


@dataclass(frozen=True, kw_only=True, repr=False)
class Figures:
    """A figure is `None` when the rows give nothing to compute it on."""

    accuracy: Figure | None = _figure(
        "Accuracy", "In-scope rows whose first-ranked intent is right"
    )
    accuracy_after_reject: Figure | None = _figure(
        "Accuracy after reject", "In-scope rows that are answered, and rightly"
    )
    reject_recall: Figure | None = _figure("Reject recall", "Out-of-scope rows that are rejected")
    accepted: Figure | None = _figure("Accepted", "Rows acted on without asking the caller")
    accepted_error: Figure | None = _figure("Error when accepted", "Accepted rows that are wrong")
    confirmed: Figure | None = _figure("Sent to confirm", "Rows where the caller is asked first")
    calibration_error: Figure | None = _figure(
        "Calibration error", "Mean gap between confidence and the share of right answers"
    )
    ier: Figure | None = _figure("Interpretation error rate", "Errors per in-scope row (IER)")
    ier_insertions: Figure | None = _figure("Insertions", "Out of scope, yet given an intent")
    ier_deletions: Figure | None = _figure("Deletions", "In scope, yet rejected")
    ier_substitutions: Figure | None = _figure("Substitutions", "Given the wrong intent")
    ser: Figure | None = _figure("Sentence error rate", "Errors per row, in scope or not (SER)")
    ser_insertions: Figure | None = _figure("Insertions", "Out of scope, yet given an intent")
    ser_deletions: Figure | None = _figure("Deletions", "In scope, yet rejected")
    ser_substitutions: Figure | None = _figure("Substitutions", "Given the wrong intent")
    mean_precision: Figure | None = _figure("Mean precision", "Every intent weighs the same")
    mean_recall: Figure | None = _figure("Mean recall", "Every intent weighs the same")
    mean_f1: Figure | None = _figure("Mean F1", "Mean of the intents' F1 scores")
    f1_of_means: Figure | None = _figure(
        "F1 of the means", "Harmonic mean of mean precision and mean recall"
    )
    request_f1: Figure | None = _figure(
        "Request F1", "Each intent counts alone, where a turn has several"
    )
    slot_f1: Figure | None = _figure(
        "Slot F1", "By span where the row has offsets, otherwise by value"
    )
    span_f1: Figure | None = _figure("Span F1", "Slots with the right name, start and end")
    value_f1: Figure | None = _figure("Value F1", "Slots with the right name, value and polarity")
    concept_error_rate: Figure | None = _figure(
        "Concept error rate", "Slots inserted, deleted or replaced, per expected slot"
    )
    utterance_accuracy: Figure | None = _figure(
        "Whole-utterance accuracy", "Rows whose intent and slots are all right"
    )
    wer: Figure | None = _figure(
        "Word error rate", "The recogniser's errors per word of transcript (WER)"
    )

    def described(self) -> list[NamedFigure]:
        """The figures that exist, in order, with their wording."""
        return [
            NamedFigure(entry.name, entry.metadata["label"], entry.metadata["meaning"], figure)
            for entry in fields(Figures)
            if (figure := getattr(self, entry.name)) is not None
        ]


def is_part(name: str) -> bool:
    """Whether a figure is one of the three that add up to the error rate before them."""
    return name.startswith(("ier_", "ser_"))
