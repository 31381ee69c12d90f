"""From labelled rows to training sentences, whether their slots have offsets or only values."""

from collections.abc import Sequence

from sayso.errors import DataError
from sayso.formats.overlaps import disjoint
from sayso.slots.alignment import Unaligned, align
from sayso.slots.sentence import REJECTED, Sentence, Tag, sentences_of, tokens_within
from sayso.utterance import UNKNOWN, Utterance
from sayso.values import Dictionary, speaks_of_removal


def annotate(rows: Sequence[Utterance], dictionary: Dictionary) -> list[tuple[Utterance, Sentence]]:
    """Each row with the sentences that are learnt from it.

    Values without offsets describe what was said, so they are looked for in the transcript too.
    A row is left out if one of them is in neither, or its words would be learnt as meaningless.
    """
    annotated: list[tuple[Utterance, list[Unaligned]]] = []
    sentences = sentences_of([(row.text, row, intent_of(row)) for row in rows], dictionary)
    for row, sentence in zip(rows, sentences, strict=True):
        _add_spans(row, sentence)
        slots = row.slots or ()
        wordings = [Unaligned(sentence, [s for s in slots if s.start is None])]
        if (
            slots
            and len(wordings[0].slots) == len(slots)
            and row.transcript not in (None, row.text)
        ):
            [said] = sentences_of([(row.transcript or "", row, sentence.intent)], dictionary)
            wordings.append(Unaligned(said, list(slots)))
        annotated.append((row, wordings))
    align([wording for _, wordings in annotated for wording in wordings], dictionary)
    return [
        (row, wording.sentence)
        for row, wordings in annotated
        if any(not wording.slots for wording in wordings)
        for wording in wordings
        if wording.sentence.words
    ]


def removing_intents(rows: Sequence[Utterance], language: str) -> list[str]:
    """Those in which "remove the milk" is a request about milk, and no denial of it."""
    rows = [r for r in rows if r.intent and not any(slot.negated for slot in r.slots or ())]
    sentences = sentences_of([(r.text, r, intent_of(r)) for r in rows], Dictionary([], language))
    return sorted(
        {s.intent for s in sentences if s.intent and speaks_of_removal(s.words, language)}
    )


def intent_of(row: Utterance) -> str | None:
    return None if row.intent is UNKNOWN else REJECTED if row.intent is None else row.intent


def _add_spans(row: Utterance, sentence: Sentence) -> None:
    tags: list[Tag] = []
    for slot in disjoint(row.slots or ()):
        start, end = slot.start or 0, slot.end or 0
        if not 0 <= start < end <= len(row.text):
            cause = f"the span {start}:{end} of slot {slot.name} does not fit the text"
            raise DataError(f"{cause}. Correct its start and end.", row.place)
        first, last = tokens_within(sentence, start, end)
        # Spans grow to whole words, so of two slots inside one word only the first is learnt.
        first = max(first, tags[-1].last if tags else 0)
        if first < last:
            tags.append(Tag(slot.name, first, last, slot.negated, value=slot.value))
    sentence.tags = tags
    markers = (Tag(m.name, *tokens_within(sentence, m.start, m.end)) for m in row.markers)
    sentence.markers = [marker for marker in markers if marker.first < marker.last]
