"""A value that follows nothing but a cue is for the same slot: "from Nice, no, Lyon"."""

from collections import defaultdict
from collections.abc import Sequence

from sayso.slots.candidates import Candidates, SlotCandidate
from sayso.slots.proposals import GUESSED, NEAR
from sayso.slots.view import SentenceView

_UNLIKE = 0.01  # the fit of a slot that the value before the cue cannot be
_LONGEST_EDIT = 4  # words


def add_corrections(view: SentenceView, candidates: Candidates) -> None:
    content = set(view.content)
    padding = (at for at in range(len(view.sentence.words)) if at not in content)
    ends = dict(view.runs(view.content))
    likely = sorted((c for c in candidates if c.support > 0.5), key=lambda c: -c.first)
    firsts = {candidate.name: candidate.first for candidate in likely}
    for start, end in view.runs(padding):
        cues = [view.cues[at] for at in range(start, end) if at in view.cues]
        before = [c for c in candidates.covering(start - 1) if c.last == start and c.value]
        claims: defaultdict[str, float] = defaultdict(float)
        for candidate in before:
            claims[candidate.name] += candidate.claim or candidate.support
        if not (cues and end in ends and any(claims.values())):
            continue
        name = max(claims, key=claims.__getitem__)
        is_likely = any(max(c.support, c.votes) > 0.5 for c in before if c.name == name)
        if any(cues) and is_likely and (echo := _echo(view, name, end, ends[end])):
            candidates.add(echo)
        at = _after_editing(view, end, before) if any(cues) else end
        after = [c for c in candidates.covering(at) if c.first == at and c.value]
        if any(c.votes and not claims[c.name] and firsts.get(c.name, end) < start for c in after):
            continue  # It goes further back: "Friday at seven, sorry, Saturday at eight".
        # The first value has the words that tell its slot, and the second may have the unit.
        later = {candidate.name for candidate in after if candidate.votes}
        if any(claims.get(shared) for shared in later):
            best = max(sorted(later), key=claims.__getitem__)
            for candidate in after:
                candidate.fit *= 1 if candidate.name == best else _UNLIKE
            for candidate in before:
                candidate.fit *= 1 if candidate.name in later else _UNLIKE


def _after_editing(view: SentenceView, end: int, before: Sequence[SlotCandidate]) -> int:
    """Where the value is in "sorry, I meant to say five", unless a new word announces its slot."""
    words = view.sentence.words
    at = next((at for at in range(end, end + _LONGEST_EDIT + 1) if at in view.matches_at), end)
    is_repeated = any(c.first and words[c.first - 1] == words[at - 1] for c in before)
    return at if is_repeated or view.announced(at) is None else end


def _echo(view: SentenceView, name: str, first: int, last: int) -> SlotCandidate | None:
    """The words after a correction, read as the slot that it corrects: "ten thirty, no, eleven"."""
    concept = view.knowledge.concept_of(name, view.sentence)
    if concept and view.matches_of(concept, first, first + 1):
        return None
    if concept and concept.type:
        last = next((at for at in range(first, last) if at not in view.numerals), last)
        if first == last or not view.closes(last) or view.is_piece(concept, first, last):
            return None
    elif first in view.matches_at or not view.may_be_new(first, last):
        return None
    echo = view.read(name, first, last)
    echo.votes, echo.reasons = NEAR if concept else GUESSED, ["follows a correction"]
    return echo if echo.value and not echo.value.as_said else None
