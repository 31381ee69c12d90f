"""Slots that share words, as "tomorrow" and "tomorrow at 8" do. Rows keep them all."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from sayso.formats.notes import Notes
from sayso.utterance import Slot, Utterance


def disjoint(slots: Sequence[Slot]) -> list[Slot]:
    """Those with offsets, in the text's order. Of two that overlap, the longer or first stays."""
    spans = [(s.start, s.end or 0, s) for s in slots if s.start is not None]
    kept, taken = [], set[int]()
    for start, end, slot in sorted(spans, key=lambda span: span[0] - span[1]):
        # No span is shorter than a later one, so an overlap shows at one of the latter's ends.
        if start not in taken and end - 1 not in taken:
            kept.append(slot)
            taken.update(range(start, end))
    return sorted(kept, key=lambda slot: slot.start or 0)


def note_overlaps(rows: Iterable[Utterance], notes: Notes) -> None:
    for row in rows:
        if row.slots and row.slots[1:]:
            spans = sorted((s.start, s.end or 0) for s in row.slots if s.start is not None)
            if any(start < end for (_, end), (start, _) in pairwise(spans)):
                notes.add("slots overlap; all are kept, and a model learns the longest", row.place)
