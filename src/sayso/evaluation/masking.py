"""An evaluation as it may be written down: reports get passed around."""

from dataclasses import replace

from sayso.evaluation.measurements import Measurements
from sayso.evaluation.mistakes import Conflict, ParsedRow
from sayso.evaluation.slots import SlotError
from sayso.lang import DEFAULT_LANGUAGE
from sayso.masking import Masker


def masked[Found: Measurements](evaluation: Found) -> Found:
    """With no secret in the rows that it quotes."""
    rows = [case.row for confusion in evaluation.confusions for case in confusion.cases]
    masker = Masker.of(evaluation.language or DEFAULT_LANGUAGE, rows)

    quoted: dict[int, ParsedRow] = {}  # a row may stand in several lists

    def quote(case: ParsedRow) -> ParsedRow:
        if id(case) not in quoted:
            quoted[id(case)] = case._replace(row=masker.row(case.row, case.parse.all_slots))
        return quoted[id(case)]

    def conflict(found: Conflict) -> Conflict:
        first = next(iter(found.labels.values()))[0]
        labels = {intent: list(map(quote, cases)) for intent, cases in found.labels.items()}
        return Conflict(quote(first).said, labels)

    def slot_error(error: SlotError) -> SlotError:
        case = quote(error.case)
        expected, predicted = (
            slot and masker.values([slot], case.row.text)[0]
            for slot in (error.expected, error.predicted)
        )
        return SlotError(case, expected, predicted)

    return replace(
        evaluation,
        confusions=tuple(
            c._replace(cases=tuple(map(quote, c.cases))) for c in evaluation.confusions
        ),
        doubtful_labels=tuple(map(quote, evaluation.doubtful_labels)),
        conflicts=tuple(map(conflict, evaluation.conflicts)),
        slot_errors=tuple(map(slot_error, evaluation.slot_errors)),
    )
