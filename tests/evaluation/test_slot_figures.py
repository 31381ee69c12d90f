from dataclasses import replace

import pytest

from sayso.parse import Parse
from sayso.utterance import UNKNOWN, Slot, Utterance

TEXT = "from Paris to New York not Lyon two"
PARIS, YORK = Slot("from", "PAR", 5, 10), Slot("to", "NYC", 14, 22)
LYON, TWO = Slot("to", "LYS", 27, 31, negated=True), Slot("tickets", 2, 32, 35)


def pair(expected, predicted, label="book", answer="book"):
    return Utterance(TEXT, label, expected), Parse(answer, 0.9, "accept", (), predicted)


def unaligned(slot):
    return replace(slot, start=None, end=None)


def valueless(slot):
    return replace(slot, value=None)


@pytest.mark.parametrize(
    ("expected", "predicted", "span_f1", "value_f1", "error_rate", "kinds"),
    [
        ((PARIS, YORK), (PARIS, YORK), 100, 100, 0, []),
        ((YORK, PARIS), (PARIS, YORK), 100, 100, 0, []),
        ((PARIS, YORK), (PARIS,), 200 / 3, 200 / 3, 50, ["to: missed"]),
        ((PARIS,), (PARIS, TWO), 200 / 3, 200 / 3, 100, ["tickets: not expected"]),
        ((PARIS,), (replace(PARIS, name="to"),), 0, 0, 100, ["from: taken for to"]),
        ((YORK,), (replace(YORK, start=18),), 0, 100, 0, ["to: wrong span"]),
        ((YORK,), (replace(YORK, value="YRK"),), 100, 0, 100, ["to: wrong value"]),
        ((LYON,), (replace(LYON, negated=False),), 100, 0, 100, ["to: wrong polarity"]),
        ((TWO,), (replace(TWO, value="2"),), 100, 100, 0, []),
        ((TWO,), (replace(TWO, value=2.0),), 100, 100, 0, []),
        (
            (replace(TWO, value={"amount": 2, "currency": "EUR"}),),
            (replace(TWO, value={"currency": "EUR", "amount": 2.0}),),
            *(100, 100, 0, []),
        ),
        # Without an expected value, the words decide, however the model normalised them.
        ((valueless(YORK), TWO), (YORK, TWO), 100, 100, 0, []),
        ((valueless(YORK),), (replace(YORK, start=18),), 0, 0, 100, ["to: wrong span"]),
        ((valueless(YORK),), (Slot("to", "new-york"),), 0, 100, 0, ["to: wrong span"]),
        # Order counts only where the row has offsets.
        (
            (PARIS, YORK),
            (unaligned(YORK), unaligned(PARIS)),
            *(0, 100, 100, ["from: wrong span", "to: wrong span"]),
        ),
        ((unaligned(YORK), unaligned(PARIS)), (PARIS, YORK), None, 100, 0, []),
        ((unaligned(YORK), unaligned(TWO)), (TWO, LYON), None, 50, 50, ["to: wrong polarity"]),
        ((unaligned(TWO),), (TWO, TWO), None, 200 / 3, 100, ["tickets: not expected"]),
    ],
)
def test_one_row(score, expected, predicted, span_f1, value_f1, error_rate, kinds):
    result = score([pair(expected, predicted)])
    figures = result.to_json()
    names = ("span_f1", "value_f1", "slot_f1", "concept_error_rate")
    slot_f1 = value_f1 if span_f1 is None else span_f1
    assert [*map(figures.get, names)] == pytest.approx([span_f1, value_f1, slot_f1, error_rate])
    assert [error.kind for error in result.slot_errors] == kinds


def test_slots_are_pooled_over_rows_and_scored_by_name(score):
    result = score(
        [
            pair((PARIS, YORK, LYON), (PARIS, YORK, replace(LYON, negated=False))),
            pair((), (TWO,)),
            pair(None, (PARIS, TWO)),
        ]
    )
    assert result.span_f1.value == pytest.approx(600 / 7)
    assert result.concept_error_rate.value == pytest.approx(200 / 3)
    counts = [(s.name, s.expected, s.predicted, s.right) for s in result.slot_values]
    assert counts == [("from", 1, 1, 1), ("tickets", 0, 1, 0), ("to", 2, 2, 1)]
    assert result.slot_spans[-1].f1 == 100
    assert result.counts.with_slots == 2
    assert "1 of 3 rows" in result.notes[0]


def test_rows_without_offsets_do_not_lower_span_f1(score):
    result = score([pair((PARIS,), (PARIS,)), pair((unaligned(YORK),), (YORK,))])
    assert result.span_f1.value == result.slot_f1.value == 100


def test_a_whole_utterance_needs_its_intent_and_every_slot(score):
    result = score(
        [
            pair((PARIS,), (PARIS,)),
            pair((PARIS,), (PARIS,), label=UNKNOWN),
            pair((), ()),
            pair((PARIS,), (PARIS,), answer="price"),
            pair((PARIS, YORK), (PARIS,)),
        ]
    )
    assert result.utterance_accuracy.value == 60


def test_rows_with_only_slots_are_scored(score):
    result = score([pair((PARIS,), (PARIS,), label=UNKNOWN)])
    assert result.slot_f1.value == 100
    assert result.ser is None
