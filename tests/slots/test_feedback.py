"""Read-backs, answers and corrections teach the tagger."""

import pytest

import sayso
from sayso.slots import SlotFiller
from sayso.slots.feedback import rows_from_feedback
from sayso.slots.sentence import Tag
from sayso.utterance import Feedback, Slot, SlotFeedback, Utterance
from sayso.values import Dictionary

EMPTY = Dictionary([], "en")
TEXT = "from Paris to Lyon"
PARIS, LYON = Slot("from", "Paris", 5, 10), Slot("to", "Lyon", 14, 18)
FROM, TO = Tag("from", 1, 2), Tag("to", 3, 4)


def answered(text, *replies, intent="book"):
    said = tuple(SlotFeedback(tuple(slots), answer) for answer, *slots in replies)
    return Utterance(text, feedback=(Feedback(intent, "yes"),), slot_feedback=said)


def taught(row, *spans):
    """The slots that the row is learnt with, if any, where a tagger finds these spans."""

    def read(sentences):
        for sentence in sentences:
            likely = (span for span in spans if span.confidence > 0.5)
            yield spans, [Slot(s.name, "", *sentence.offsets(s.first, s.last)) for s in likely]

    rows = rows_from_feedback([], [row], EMPTY, lambda _: read)
    return {slot.name: row.text[slot.start : slot.end] for slot in rows[0].slots} if rows else None


@pytest.mark.parametrize(
    ("replies", "spans", "expected"),
    [
        ([("yes", PARIS, LYON)], [], {"from": "Paris", "to": "Lyon"}),
        # The tagger fills in a slot that was not read back.
        ([("yes", LYON)], [FROM], {"from": "Paris", "to": "Lyon"}),
        # A value that the caller had to give again is found in the first turn.
        ([("no", PARIS), ("given", Slot("to", "Lyon"))], [FROM], {"from": "Paris", "to": "Lyon"}),
        ([("yes", PARIS, Slot("to", "Nice"))], [], {"from": "Paris"}),
        # A bare no teaches nothing, and a refused or unsure reading is not learnt.
        ([("no", PARIS)], [FROM, TO], None),
        ([("given", LYON), ("no", PARIS, LYON)], [FROM, TO], None),
        ([("given", PARIS)], [FROM, TO._replace(confidence=0.55)], None),
        # A yes that the tagger clearly disproves was a slip.
        ([("yes", Slot("to", "Paris", 5, 10))], [FROM, TO], None),
    ],
)
def test_what_a_turn_is_learnt_as(replies, spans, expected):
    assert taught(answered(TEXT, *replies), *spans) == expected


def test_corrections_teach_a_wording_that_no_label_has(trips):
    turns = [
        answered(f"get me outta {city} quick", ("no",), ("given", Slot("from", city)))
        for city in ("Caen", "Dijon", "Metz", "Pau", "Reims", "Tours")
    ]

    def found(rows):
        filler = SlotFiller.fit(rows, EMPTY, encoder=None)
        [slots] = filler.fill([Utterance("get me outta Nancy quick")], ["book"])
        return [(slot.name, slot.value) for slot in slots]

    assert found(trips) != found([*trips, *turns]) == [("from", "Nancy")]


def test_train_learns_a_slot_from_answers_alone():
    rows = [Utterance("order a dish", "order"), Utterance("hello there", "greet")]
    rows += [
        answered(f"order the {dish} for me", ("yes", Slot("dish", dish)), intent="order")
        for dish in ("soup", "curry", "salad", "pie", "stew", "fish")
    ]
    parse = sayso.train(rows, language="en", encoder="none").parse("order the risotto for me")
    assert [(slot.name, slot.value) for slot in parse.slots] == [("dish", "risotto")]
