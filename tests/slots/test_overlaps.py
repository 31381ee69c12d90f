"""Rows whose slots share words are read, written, learnt from and scored."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sayso
from sayso.formats import read, write
from sayso.formats.overlaps import disjoint
from sayso.utterance import Marker, Slot, Utterance

NESTED = [
    Utterance(
        f"wake me {day} at {hour}",
        "alarm",
        (Slot("day", None, 8, 8 + len(day)), Slot("when", None, 8, 13 + len(day))),
        (Marker("when", 0, 10),),
    )
    for day in ("tomorrow", "today", "monday")
    for hour in (6, 7, 8)
]
ROWS = [*NESTED, Utterance("stop it", "stop", ()), Utterance("be quiet", "stop", ())]


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_they_are_kept_and_counted(tmp_path, name):
    write(ROWS, tmp_path / name)
    corpus = read(tmp_path / name)
    assert list(corpus) == ROWS
    assert "and 8 more: slots overlap" in corpus.notes[0]


def test_rasa_gets_the_longest(tmp_path):
    notes = write(NESTED, tmp_path / "a.yml")
    assert any("overlaps another" in note for note in notes)
    assert [row.slots for row in read(tmp_path / "a.yml")] == [row.slots[1:] for row in NESTED]


@pytest.mark.parametrize("tagger", ["crf", "hmm"])
def test_the_longest_is_learnt_and_the_other_counts_as_missed(tagger):
    model = sayso.train(ROWS, language="en", encoder="none", tagger=tagger)
    [slot] = model.parse("wake me tomorrow at 7").slots
    assert (slot.name, slot.start, slot.end) == ("when", 8, 21)
    assert sayso.evaluate(model, ROWS).slot_f1.value == pytest.approx(100 * 2 / 3)


@settings(derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 8))))
def test_a_span_gives_way_only_to_one_at_least_as_long(spans):
    slots = [Slot(str(n), None, start, start + size) for n, (start, size) in enumerate(spans)]
    covered = {slot: set(range(slot.start, slot.end)) for slot in slots}
    kept = disjoint(slots)
    for slot in slots:
        rivals = [
            covered[other] for other in kept if other != slot and covered[other] & covered[slot]
        ]
        assert not rivals if slot in kept else max(map(len, rivals)) >= len(covered[slot])
