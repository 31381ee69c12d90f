"""Lowers the confidence of chosen values that may be cut, denied or taken back."""

from collections.abc import Iterator, Sequence

from sayso.slots.candidates import SlotCandidate
from sayso.slots.view import STRINGS, SentenceView

_DOUBTFUL = 0.45  # what is left of the confidence
_LONGEST_BOUND = 3  # words
_ORDERED = ("number", "amount", "duration", "year", "date", "time", "datetime")


def doubt(candidate: SlotCandidate, reason: str) -> None:
    candidate.confidence *= _DOUBTFUL
    candidate.reasons.append(reason)


def doubt_half_read(view: SentenceView, chosen: Sequence[SlotCandidate]) -> None:
    """A number that runs on into another may have been cut: "four hundred, ninety" has a pause."""
    sentence = view.sentence
    names = {at: candidate.name for candidate in chosen for at in candidate.indexes}
    for candidate in chosen:
        if not (_type(view, candidate) and candidate.value) or candidate.value.as_said:
            continue
        edges = (candidate.first - 1, candidate.first), (candidate.last, candidate.last - 1)
        for beside, edge in edges:
            if not 0 <= beside < len(sentence.words) or view.is_idle(beside):
                continue
            gap = sentence.text[
                sentence.ends[min(beside, edge)] : sentence.starts[max(beside, edge)]
            ]
            is_unread = names.get(beside, candidate.name) == candidate.name
            if is_unread and not gap.strip() and view.numerals.issuperset((beside, edge)):
                doubt(candidate, "runs on into another number")
                break


def doubt_corrections(view: SentenceView, chosen: Sequence[SlotCandidate]) -> None:
    """Where a word such as "sorry" or "uh" follows a value, and settles too little."""
    for earlier, later in _repeats(chosen):
        between = range(earlier.last, later.first)
        if later.negated or not (earlier.value and later.value) or earlier.value == later.value:
            continue
        if not (any(map(view.cues.get, between)) or _hesitates(view, earlier, later)):
            continue
        if not earlier.negated:
            doubt(earlier, "may be taken back")
        elif _type(view, later) in STRINGS and _length(later) < _length(earlier) - 1:
            doubt(later, "may correct only a part of the value before")
    # "Seven, no, make it half past": whatever the correction is, it was not understood.
    for last in chosen[-1:]:
        goes_on = any(at > last.last for at in view.content)
        if goes_on and view.cues.get(last.last) and not last.negated:
            doubt(last, "may be taken back")


def doubt_bounds(view: SentenceView, chosen: Sequence[SlotCandidate]) -> None:
    """The "six" of "after six" is no time to book, unless the rows mark the slot so."""
    words, bounds = view.sentence.words, view.knowledge.words.bounds
    for candidate in chosen:
        before = words[max(candidate.first - _LONGEST_BOUND, 0) : candidate.first]
        if not any(" ".join(before[at:]) in bounds for at in range(len(before))):
            continue
        is_marked = candidate.name in (view.announced(candidate.first) or ())
        if _type(view, candidate) in _ORDERED and not is_marked:
            doubt(candidate, "only a limit")


def _hesitates(view: SentenceView, earlier: SlotCandidate, later: SlotCandidate) -> bool:
    """Whether only an "uh" stands between them, which is in the text and not among the words."""
    sentence = view.sentence
    if earlier.last != later.first:
        return False
    gap = sentence.text[sentence.ends[earlier.last - 1] : sentence.starts[later.first]]
    return any(map(str.isalpha, gap))


def _repeats(chosen: Sequence[SlotCandidate]) -> Iterator[tuple[SlotCandidate, SlotCandidate]]:
    latest: dict[str, SlotCandidate] = {}
    for candidate in chosen:
        if earlier := latest.get(candidate.name):
            yield earlier, candidate
        latest[candidate.name] = candidate


def _type(view: SentenceView, candidate: SlotCandidate) -> str | None:
    concept = view.knowledge.concept_of(candidate.name, view.sentence)
    return concept.type if concept else None


def _length(candidate: SlotCandidate) -> int:
    return len(str(candidate.value and candidate.value.value))
