"""The slot tagger reads normalised rows, in training as in a parse."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sayso.features.numerals import Spelled
from sayso.features.tokens import tokenize
from sayso.model.normalisation import Normalised
from sayso.model.offsets import found_in_spelled, to_spelled, to_written
from sayso.slots import SlotFiller
from sayso.slots.sentence import Found
from sayso.utterance import Hypothesis, Marker, Slot, Utterance
from sayso.values import Dictionary
from sayso.values.glued import missing_spaces


def training_rows(
    rows: Sequence[Utterance], normalised: Normalised, dictionary: Dictionary
) -> list[Utterance]:
    """The rows as `fill_slots` will show them to the tagger, with their slots moved along."""
    return [_training_row(row, normalised, dictionary) for row in rows]


def fill_slots(
    filler: SlotFiller,
    rows: Sequence[Utterance],
    intents: Sequence[str | None],
    normalised: Normalised,
    dictionary: Dictionary,
) -> list[tuple[Slot, ...]]:
    """Each row's slots, with offsets in its text as written."""
    spaces = {
        index: offsets
        for index, row in enumerate(rows if dictionary.concepts else ())
        if (offsets := missing_spaces(row.text, dictionary))
    }
    if spaces:
        rows = [_spaced(row, spaces.get(index, ())) for index, row in enumerate(rows)]
        normalised.add([rows[index] for index in spaces])
    slots = _fill(filler, rows, intents, normalised, dictionary)
    for index, offsets in spaces.items():
        slots[index] = tuple(_unspaced(slot, offsets) for slot in slots[index])
    return slots


def _spaced(row: Utterance, offsets: Sequence[int]) -> Utterance:
    if not offsets:
        return row
    text = " ".join(row.text[start:end] for start, end in pairwise([0, *offsets, len(row.text)]))
    nbest = (replace(entry, text=text) if entry.text == row.text else entry for entry in row.nbest)
    return replace(row, text=text, nbest=tuple(nbest))


def _unspaced(slot: Slot, offsets: Sequence[int]) -> Slot:
    if slot.start is None or slot.end is None:
        return slot
    added = [offset + count for count, offset in enumerate(offsets)]
    start, end = (at - bisect_left(added, at) for at in (slot.start, slot.end))
    return replace(slot, start=start, end=end)


def _fill(
    filler: SlotFiller,
    rows: Sequence[Utterance],
    intents: Sequence[str | None],
    normalised: Normalised,
    dictionary: Dictionary,
) -> list[tuple[Slot, ...]]:
    if filler.tagger is None:  # the dictionary reads digits as well as words
        return filler.fill(rows, intents)
    spellings = {
        index: _for_tagger(row.text, row, normalised, dictionary)
        for index, row in enumerate(rows)
        if normalised.changes(row.text) or normalised.nbest(row.nbest) is not row.nbest
    }
    seen = list(rows)
    for index, (spelled, _) in spellings.items():
        seen[index] = _with_text(rows[index], spelled, normalised, dictionary)
    # "8:30" is surely a time, which "eight thirty" no longer shows.
    written = {
        index: found_in_spelled(rows[index].text, *pair) for index, pair in spellings.items()
    }
    slots = filler.fill(seen, intents, written)
    for index, (spelled, found) in spellings.items():
        slots[index] = to_written(
            slots[index], rows[index], spelled, found, dictionary, intents[index]
        )
    return slots


def _for_tagger(
    text: str, row: Utterance, normalised: Normalised, dictionary: Dictionary
) -> tuple[Spelled, Found]:
    """Digits that a pattern or a list names stay, since it might not know them in words."""
    if not (dictionary.concepts and normalised.changes(text)):
        return normalised.with_offsets(text), {}
    tokens = tokenize(text, dictionary.language)
    found = {
        (match.concept, tokens[match.first].start, tokens[match.last - 1].end): match
        for match in dictionary.find(text, tokens, row.time)
    }
    literal = {c.name for c in dictionary.concepts if c.patterns or not c.type}
    kept = tuple((start, end) for concept, start, end in found if concept in literal)
    return normalised.with_offsets(text, kept), found


def _with_text(
    row: Utterance, spelled: Spelled, normalised: Normalised, dictionary: Dictionary
) -> Utterance:
    nbest = (
        Hypothesis(_for_tagger(entry.text, row, normalised, dictionary)[0].text, entry.score)
        for entry in row.nbest
    )
    return replace(row, text=spelled.text, nbest=tuple(nbest))


def _training_row(row: Utterance, normalised: Normalised, dictionary: Dictionary) -> Utterance:
    if row.slots is None and not row.slot_feedback:
        return row
    spelled, _ = _for_tagger(row.text, row, normalised, dictionary)
    if row.slots is None:
        moved = row.with_feedback_slots(lambda slot: to_spelled(slot, row.text, spelled))
        return replace(moved, text=spelled.text, nbest=(), transcript=None)
    transcript = row.transcript and _for_tagger(row.transcript, row, normalised, dictionary)[0].text
    if not spelled.edits and transcript == row.transcript and not row.nbest:
        return row
    slots = tuple(to_spelled(slot, row.text, spelled) for slot in row.slots)
    spans = sorted((s.start, s.end or 0) for s in slots if s.start is not None)
    if any(start < end for (_, end), (start, _) in pairwise(spans)):
        return row  # Two slots share a number, as an hour and its minutes may.
    markers = (Marker(m.name, *spelled.forward(m.start, m.end)) for m in row.markers)
    seen = _with_text(row, spelled, normalised, dictionary)
    return replace(seen, slots=slots, markers=tuple(markers), transcript=transcript)
