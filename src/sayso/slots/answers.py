"""After `request(to)`, "Lyon I think" is where the caller is going."""

import re
from collections.abc import Iterator
from functools import partial

from sayso.corpus import Concept
from sayso.slots.candidates import Candidates, SlotCandidate
from sayso.slots.proposals import GUESSED, NEAR, SURE, source
from sayso.slots.sentence import REJECTED, requested, tokens_within
from sayso.slots.view import STRINGS, SentenceView
from sayso.values import read_spoken

_ANSWERS = 300.0  # the fit of a requested slot
_MAY_ANSWER = 3.0  # the same, after a word that announces another slot
_FAMILIAR = 20  # rows with a question, from which the tagger knows its answers as well
_FIGURES = ("number", *STRINGS)  # types that read almost any number
_LONGEST_ANSWER, _MOST_GUESSES = 60, 3


def add_answers(view: SentenceView, candidates: Candidates) -> None:
    """Favours the values of the requested slots, and adds those that only the question reveals."""
    sentence, knowledge = view.sentence, view.knowledge
    for rank, name in enumerate(dict.fromkeys(requested(sentence.state))):
        concept = knowledge.concept_of(name, sentence)
        weight = _FAMILIAR / (_FAMILIAR + knowledge.lexicon.questions.get(name, 0))
        found = _marked(view, name, concept) if concept else []
        if not (found or (concept and (concept.type or concept.patterns or concept.closed))):
            found = _unlisted(view, name, candidates)
            for answer in found:
                answer.votes *= weight
        for answer in found:
            is_unasked = (name, view.phrase(answer)) in knowledge.unasked_answers
            if not (is_unasked or view.is_void(answer.first, answer.last)):
                candidates.add(answer)
        values = [c for c in candidates if c.name == name and c.votes]
        announced = [c for c in values if name in (view.announced(c.first) or ())]
        for candidate in values:
            # In "Boston to Denver", only Denver answers `request(to)`.
            is_rivalled = bool(announced) and not _follows_cue(view, candidate)
            if not is_rivalled or candidate in announced:
                _favour(view, candidate, concept, candidates, weight / (1 + rank))


def _follows_cue(view: SentenceView, candidate: SlotCandidate) -> bool:
    return candidate.first - 1 in view.cues or candidate.last in view.cues


def _favour(
    view: SentenceView,
    candidate: SlotCandidate,
    concept: Concept | None,
    candidates: Candidates,
    weight: float,
) -> None:
    name, first, last = candidate.name, candidate.first, candidate.last
    if (name, view.phrase(candidate)) in view.knowledge.unasked_answers:
        return
    if concept and view.is_piece(concept, first, last):
        return
    matches = view.matches_of(concept, first, last) if concept else []
    is_bare = all(first - 1 <= at < last for at in view.content)
    if not is_bare and any(map(view.is_ordinary, matches)):
        return
    if matches:
        votes = SURE if matches[0].exact else NEAR
        candidate.votes = max(candidate.votes, votes * weight)
    others = view.announced(first)
    rivals: list[SlotCandidate] = []
    if others is not None and name not in others:
        is_count = concept is not None and concept.type == "number"
        if view.numerals.issuperset(candidate.indexes) and (is_count or not is_bare):
            candidate.fit *= _MAY_ANSWER  # "A table for two" is no time, and "at two" no count.
            return
        concept_of = partial(view.knowledge.concept_of, sentence=view.sentence)
        if not others or any(concept_of(other) is concept for other in others):
            # The tagger chooses among the concept's slots: "from Lyon".
            rivals = [c for c in candidates.covering(first) if concept_of(c.name) is concept]
    for rival in rivals:
        rival.fit = _ANSWERS * weight / _MAY_ANSWER
    candidate.fit = _ANSWERS * weight
    candidate.reasons.append(f"answers request({name})")


def _marked(view: SentenceView, name: str, concept: Concept) -> list[SlotCandidate]:
    """The question marks words as a tagger would: "two" can be a time, and "lion" Lyon."""
    length, content = len(view.sentence.words), view.content
    numbers = list(view.runs(view.numerals)) if concept.type else []
    spans = [(0, length)] if concept.type or concept.patterns else []
    if concept.type == "name":  # Almost any word reads as one: it needs a capital, or to be alone.
        spans += [*_bare_runs(view), *_capitalised(view)]
    elif content:
        spans += [(content[0], content[-1] + 1), *view.runs(content)]
    is_answered = any(match.concept == concept.name for match in view.sentence.matches)
    spans += [] if is_answered else [run for run in numbers if view.closes(run[1])]
    found: list[SlotCandidate] = []
    taken: set[int] = set()
    for first, last in dict.fromkeys(spans):
        if last - first > _LONGEST_ANSWER or not taken.isdisjoint(range(first, last)):
            continue
        answer = _read(view, name, concept, first, last)
        if answer and (answer := _narrowed(view, answer, concept)):
            found.append(answer)
            taken.update(range(first, last))
    return found


def _read(
    view: SentenceView, name: str, concept: Concept, first: int, last: int
) -> SlotCandidate | None:
    """None unless the words give a value that the dictionary did not find by itself."""
    matches = view.matches_of(concept, first, last)
    inside = {at for match in matches for at in range(match.first, match.last)}
    if len(matches) == 1 and all(at in inside for at in view.content if first <= at < last):
        return None
    answer = view.read(name, first, last)
    if (value := answer.value) is None or any(match.value == value.value for match in matches):
        return None
    if value.as_said:  # Numbers that make no such value are still the answer, and are flagged.
        others = (m for m in view.matches_at.get(first, ()) if m.last >= last)
        is_bare, concepts = len(view.content) == last - first, view.knowledge.concepts
        is_found = any(not is_bare or concepts[m.concept].type not in _FIGURES for m in others)
        if is_found or not (concept.type and view.numerals.issuperset(answer.indexes)):
            return None
        answer.votes = NEAR
        return answer
    if not (concept.type or concept.patterns):
        is_plain = not view.knowledge.plain_words.isdisjoint(view.sentence.words[first:last])
        if is_plain or str(value.value) not in concept.values:
            return None
    exact = bool(concept.type or concept.patterns) and not value.is_guess
    answer.votes, answer.reasons = SURE if exact else NEAR, [source(concept, exact)]
    answer.is_guess = not exact
    # It is longer than what the dictionary found, which is then only a piece of it.
    answer.prior += len(matches) * _ANSWERS
    return answer


def _narrowed(view: SentenceView, answer: SlotCandidate, concept: Concept) -> SlotCandidate | None:
    """Without the words at either end that change nothing. None for the "two" of "two people"."""
    first, last = answer.first, answer.last

    def reads_alike(first: int, last: int) -> bool:
        return first < last and view.read(answer.name, first, last).value == answer.value

    first = next((at for at in range(last - 1, first, -1) if reads_alike(at, last)), first)
    last = next((at for at in range(first + 1, last) if reads_alike(first, at)), last)
    is_number = concept.type != "number" and view.numerals.issuperset(range(first, last))
    if is_number and not view.closes(last):
        return None
    answer.first, answer.last = first, last
    return answer


def _unlisted(view: SentenceView, name: str, candidates: Candidates) -> list[SlotCandidate]:
    """The turn's words as they are, if it is nothing but a value or two that no list knows."""
    runs = _bare_runs(view)
    found = [answer for run in runs for answer in _guess(view, name, *run, candidates)]
    return found or [a for run in _introduced(view) for a in _guess(view, name, *run, candidates)]


def _bare_runs(view: SentenceView) -> list[tuple[int, int]]:
    """The turn's one stretch of content, or the few that a cue parts: "Jon, no, Joan"."""
    runs = list(view.runs(view.content))
    cued = all(run[1] in view.cues or run[0] - 1 in view.cues for run in runs)
    return runs if len(runs) == 1 or (cued and len(runs) <= _MOST_GUESSES) else []


def _capitalised(view: SentenceView) -> Iterator[tuple[int, int]]:
    """From capital to capital in each stretch of content. That of the first word shows nothing."""
    for run in view.runs(at for at in view.content if at not in view.matches_at):
        capitals = [at for at in range(*run) if view.is_capital(at)]
        if any(capitals):
            yield capitals[0], capitals[-1] + 1


def _introduced(view: SentenceView) -> Iterator[tuple[int, int]]:
    """Where the name is in "my name is Sarah Connor"."""
    sentence = view.sentence
    if len(sentence.words) <= _LONGEST_ANSWER:
        name = read_spoken("name", sentence.text, view.knowledge.language)
        if name and (said := re.search(rf"(?i)\b{re.escape(str(name))}\b", sentence.text)):
            yield tokens_within(sentence, *said.span())


def _guess(
    view: SentenceView, name: str, first: int, last: int, candidates: Candidates
) -> Iterator[SlotCandidate]:
    lexicon, sentence = view.knowledge.lexicon, view.sentence
    answer = view.read(name, first, last)
    phrase = view.phrase(answer)
    holders = [other for other, said in lexicon.values.items() if phrase in said]
    # The tagger may know a value that is longer or shorter than these words.
    tagged = (c for at in answer.indexes for c in candidates.covering(at) if c.support > 0.5)
    is_found = any(view.is_known(c) and (c.first, c.last) != (first, last) for c in tagged)
    is_found |= any(m.exact for at in answer.indexes for m in view.matches_at.get(at, ()))
    # A name alone is a reject to most models, but noise is too on a line that has shown much of it.
    is_noise = sentence.intent == REJECTED and lexicon.questions.get(name, 0) >= _FAMILIAR
    if any(lexicon.are_alike(name, holder) for holder in holders) and not is_found:
        answer.votes, answer.reasons = SURE, ["a value in the training rows"]
        yield answer
    elif not (holders or is_found or is_noise) and view.may_be_new(first, last):
        answer.votes, answer.reasons = GUESSED, ["new words"]
        yield answer
