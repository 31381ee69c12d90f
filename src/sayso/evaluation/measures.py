"""From rows and their parses to an evaluation."""

from collections.abc import Sequence
from typing import Any

from sayso.errors import DataError
from sayso.evaluation import mistakes
from sayso.evaluation.intents import Outcomes
from sayso.evaluation.measurements import RowCounts
from sayso.evaluation.mistakes import ParsedRow
from sayso.evaluation.result import Evaluation
from sayso.evaluation.slots import Matches
from sayso.evaluation.words import word_error_rate
from sayso.parse import Parse
from sayso.utterance import Utterance

_NAMES_SHOWN = 5


def measure(
    rows: Sequence[Utterance],
    parses: Sequence[Parse],
    *,
    title: str = "",
    notes: Sequence[str] = (),
    language: str | None = None,
) -> Evaluation:
    """Score one parse per row against whatever each row says of its intent and slots.

    With a `language`, its fillers do not count as words.
    """
    if len(rows) != len(parses):
        raise DataError(
            f"there are {len(rows):,} rows but {len(parses):,} parses. Give one parse per row."
        )
    cases = [
        ParsedRow(row, parse, row.place or f"row {number}")
        for number, (row, parse) in enumerate(zip(rows, parses, strict=True), 1)
    ]
    labelled = [case for case in cases if case.row.labelled]
    slotted = [case for case in cases if case.row.slots is not None]
    # Some formats write an empty list on every row. With no slot anywhere, nothing is at stake.
    if not any(case.row.slots or case.parse.all_slots for case in slotted):
        slotted = []
    if not labelled and not slotted:
        raise DataError(
            "there is nothing to score: no row has an intent or a slot. Evaluate on labelled rows."
        )
    counts = RowCounts(
        rows=len(cases),
        in_scope=sum(case.expected is not None for case in labelled),
        out_of_scope=sum(case.expected is None for case in labelled),
        unlabelled=len(cases) - len(labelled),
        with_slots=len(slotted),
    )
    unranked = mistakes.never_ranked(cases)
    return Evaluation(
        title=title,
        language=language,
        notes=(*notes, *_notes(counts, unranked)),
        counts=counts,
        never_ranked=unranked,
        wer=word_error_rate(rows, language),
        **(_intent_findings(labelled, unranked, language) if labelled else {}),
        **(_slot_findings(slotted, language) if slotted else {}),
    )


def _intent_findings(
    cases: Sequence[ParsedRow], unranked: Sequence[str], language: str | None
) -> dict[str, Any]:
    outcomes = Outcomes(cases)
    return {
        **outcomes.figures(),
        "intents": outcomes.scores(),
        "reliability": outcomes.reliability(),
        "coverage": outcomes.coverage(),
        "confusions": mistakes.confusions(cases),
        "doubtful_labels": mistakes.doubtful_labels(cases, unranked, language),
        "conflicts": mistakes.conflicts(cases, language),
    }


def _slot_findings(cases: Sequence[ParsedRow], language: str | None) -> dict[str, Any]:
    matches = Matches(cases, language)
    return {
        **matches.figures(),
        "slot_spans": matches.span_scores(),
        "slot_values": matches.value_scores(),
        "slot_errors": matches.errors(),
    }


def _notes(counts: RowCounts, unranked: Sequence[str]) -> list[str]:
    notes = []
    if 0 < counts.unlabelled < counts.rows:
        notes.append(
            "Left out of the intent figures, as they have no label: "
            f"{counts.unlabelled:,} of {counts.rows:,} rows."
        )
    if 0 < counts.with_slots < counts.rows:
        notes.append(
            "Left out of the slot figures, as their slots are unknown: "
            f"{counts.rows - counts.with_slots:,} of {counts.rows:,} rows."
        )
    if unranked:
        more = len(unranked) - _NAMES_SHOWN
        names = ", ".join(map(repr, unranked[:_NAMES_SHOWN]))
        notes.append(
            f"The model never ranks {names}{f' and {more:,} more' if more > 0 else ''}, so those "
            "rows all count as errors. Check that the training data has the same labels."
        )
    return notes
