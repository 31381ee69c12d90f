"""Training rows from what callers said of values: read-backs, answers and corrections.

Such a turn is labelled only in part. The values that the caller vouched for are fixed in its
lattice, and a tagger that has not learnt from the turn fills in the rest. A turn that was
corrected but never confirmed is learnt if that tagger is sure, and the caller did not refuse that.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from sayso.slots.alignment import Unaligned, align_said
from sayso.slots.annotation import intent_of
from sayso.slots.sentence import Sentence, Tag, is_free, sentences_of, tokens_within
from sayso.utterance import UNKNOWN, Slot, Utterance
from sayso.values import Dictionary

type Reading = tuple[Sequence[Tag], Sequence[Slot]]
"""A sentence's likely spans, and the slots that are chosen from them."""
type Reader = Callable[[Sequence[Sentence]], Iterator[Reading]]
"""It keeps to the `tags` that a sentence has."""

_ROUNDS, _FOLDS = 2, 2  # Each fold is completed by a tagger that learnt from the others.
_SURE = 0.6  # the least chance, for or against, of each span in a turn that nobody confirmed
_DISPROVED = 0.9  # the chance of a span that outweighs a caller's word
_MOST_TURNS, _MOST_REPEATS = 20_000, 5


@dataclass(slots=True)
class _Turn:
    """The `tags` of its sentence are the values that the caller vouched for and said in it."""

    row: Utterance
    sentence: Sentence
    elsewhere: set[str]
    """The slots whose right values are not in its words."""
    ruled_out: set[str]
    """The slots that it cannot give any further value of."""

    @property
    def is_confirmed(self) -> bool:
        return any(reply.answer == "yes" for reply in self.row.slot_feedback)

    @property
    def fold(self) -> int:
        return zlib.crc32(ascii(self.sentence.words).encode()) % _FOLDS


def rows_from_feedback(
    labelled: Sequence[Utterance],
    answered: Sequence[Utterance],
    dictionary: Dictionary,
    learn: Callable[[Sequence[Utterance]], Reader],
) -> list[Utterance]:
    """The `answered` rows that can be learnt from, with slots."""
    turns = _turns(_newest(answered), dictionary)
    if not turns:
        return []
    folds = [[turn for turn in turns if turn.fold == fold] for fold in range(_FOLDS)]
    first = learn(labelled)
    learnt = [_completed(fold, first) for fold in folds]
    for _ in range(_ROUNDS):
        for at, fold in enumerate(folds):
            others = (row for other, rows in enumerate(learnt) if other != at for row in rows)
            read = learn([*labelled, *others])
            learnt[at] = _completed(_believed(fold, read), read)
    return [row for rows in learnt for row in rows]


def _newest(rows: Sequence[Utterance]) -> list[Utterance]:
    """A line hears "tomorrow" thousands of times, and a few of them teach as much."""
    repeats: Counter[tuple[str, str | None]] = Counter()
    kept = []
    for row in reversed(rows):
        repeats[key := (row.text.casefold(), row.state)] += 1
        if repeats[key] <= _MOST_REPEATS:
            kept.append(row)
    return kept[:_MOST_TURNS][::-1]


def _turns(rows: Sequence[Utterance], dictionary: Dictionary) -> list[_Turn]:
    rows = [
        r if r.labelled else replace(r, intent=r.yeses[-1] if r.yeses else UNKNOWN) for r in rows
    ]
    sentences = sentences_of([(row.text, row, intent_of(row)) for row in rows], dictionary)
    read_back: defaultdict[str | None, set[str]] = defaultdict(set)
    for row in rows:
        read_back[intent_of(row)].update(slot.name for slot in row.feedback_slots)
    turns = []
    for row, sentence in zip(rows, sentences, strict=True):
        elsewhere = _fix_vouched(row, sentence, dictionary)
        turn = _Turn(row, sentence, elsewhere, {tag.name for tag in sentence.tags})
        if turn.is_confirmed:  # It says nothing of the slots that the bot never reads back.
            turn.ruled_out = (read_back[sentence.intent] - elsewhere) | turn.ruled_out
        turns.append(turn)
    # After a bare no, the tagger's second thoughts are wrong too often to be learnt.
    return [t for t in turns if t.sentence.words and (t.is_confirmed or t.sentence.tags)]


def _fix_vouched(row: Utterance, sentence: Sentence, dictionary: Dictionary) -> set[str]:
    """Tags the values that were confirmed or given. Returns the slots of those that it lacks."""
    replies = row.slot_feedback
    vouched = [slot for reply in replies if reply.answer == "yes" for slot in reply.slots]
    given = {
        slot.name: slot for reply in replies if reply.answer == "given" for slot in reply.slots
    }
    confirmed = {slot.name for slot in vouched}
    vouched += [slot for name, slot in given.items() if name not in confirmed]
    unplaced = Unaligned(sentence, [slot for slot in vouched if slot.start is None])
    for slot in vouched:
        first, last = tokens_within(sentence, slot.start or 0, slot.end or 0)
        if first < last and is_free(first, last, sentence.tags):
            tag = Tag(slot.name, first, last, slot.negated, value=slot.value)
            sentence.tags = sorted([*sentence.tags, tag], key=lambda tag: tag.first)
    align_said([unplaced], dictionary)
    return {slot.name for slot in unplaced.slots} - {tag.name for tag in sentence.tags}


def _believed(turns: Sequence[_Turn], read: Reader) -> list[_Turn]:
    """Without those that the other turns clearly disprove: callers say yes by mistake too."""
    readings = read([replace(turn.sentence, tags=()) for turn in turns])
    return [t for t, (spans, _) in zip(turns, readings, strict=True) if not _is_disproved(t, spans)]


def _is_disproved(turn: _Turn, spans: Sequence[Tag]) -> bool:
    vouched = {tag[:3] for tag in turn.sentence.tags}
    return any(
        not is_free(span.first, span.last, turn.sentence.tags)
        or (turn.is_confirmed and span.name in turn.ruled_out)
        for span in spans
        if span.confidence > _DISPROVED and span[:3] not in vouched
    )


def _completed(turns: Sequence[_Turn], read: Reader) -> list[Utterance]:
    rows = []
    for turn, (spans, found) in zip(turns, read([t.sentence for t in turns]), strict=True):
        sentence = turn.sentence
        slots = [_slot(sentence, tag) for tag in sentence.tags]
        for slot in found:
            is_open = slot.negated or slot.name not in turn.ruled_out
            if is_open and is_free(*_words(sentence, slot), sentence.tags):
                slots.append(Slot(slot.name, None, slot.start, slot.end, slot.negated))
        open_spans = (span for span in spans if span.name not in turn.ruled_out)
        is_sure = all(max(s.confidence, 1 - s.confidence) >= _SURE for s in open_spans)
        if turn.is_confirmed or (is_sure and not _was_refused(turn, slots)):
            slots.sort(key=lambda slot: slot.start or 0)
            rows.append(replace(turn.row, slots=tuple(slots), slot_feedback=()))
    return rows


def _slot(sentence: Sentence, tag: Tag) -> Slot:
    """Without its value, which was read from the words and so teaches nothing about them."""
    return Slot(tag.name, None, *sentence.offsets(tag.first, tag.last), bool(tag.negated))


def _words(sentence: Sentence, slot: Slot) -> tuple[int, int]:
    return tokens_within(sentence, slot.start or 0, slot.end or 0)


def _was_refused(turn: _Turn, slots: Sequence[Slot]) -> bool:
    """A value that the caller then replaced by one from outside the turn was only misheard."""
    sentence = turn.sentence
    spans = {(slot.name, *_words(sentence, slot)) for slot in slots if not slot.negated}
    for reply in turn.row.slot_feedback:
        if reply.answer == "no" and turn.elsewhere.isdisjoint(slot.name for slot in reply.slots):
            placed = {(s.name, *_words(sentence, s)) for s in reply.slots if s.start is not None}
            given = {s.name for s in reply.slots if s.start is None}
            if spans == placed | {tag[:3] for tag in sentence.tags if tag.name in given}:
                return True
    return False
