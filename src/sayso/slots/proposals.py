"""A sentence's candidates and their votes: the dictionary's values, and the tagger's spans."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from sayso.corpus import Concept
from sayso.slots.candidates import Candidates, SlotCandidate
from sayso.slots.sentence import Tag, phrase_of, requested
from sayso.slots.view import STRINGS, SentenceView
from sayso.values import Match, Resolved

# The votes for a value, beside the tagger's one. With no tagger they give 0.9, 0.7 and 0.55.
SURE, NEAR, GUESSED = 9.0, 7 / 3, 1.2
_PLAIN_NUMBER = 4.0
_EVERYDAY = 0.1  # for a value whose words mostly give none
_STRANGER = 0.3  # the least share of its votes, for a slot that the intent's rows never have
_UNLEARNT = 4.0  # as a prior, since the tagger cannot speak for a slot that it has not learnt
_PIECE = 0.05  # the fit of a value within another's words, as the "eight" of "eight pm" is
_UNREADABLE = 3  # the power of the support for words that give no value: only a sure tagger counts
_WORTH_READING = 0.03  # the least support for a span; reading it takes time
_WORTH_READING_ALONE = 0.2  # where no reader found anything, less could not be chosen


class Proposer:
    """`spans` are the tagger's likely spans, which may overlap, each with its probability."""

    def __init__(self, view: SentenceView, spans: Sequence[Tag]) -> None:
        self._view, self._spans = view, spans
        self._knowledge, self._sentence = view.knowledge, view.sentence
        self._support: defaultdict[int, dict[str, float]] = defaultdict(dict)
        """By word and slot: the chance of the spans that are no candidates themselves."""

    def candidates(self) -> Candidates:
        candidates = Candidates(len(self._sentence.words))
        for span in self._spans:
            for candidate in self._from_span(span):
                candidates.add(candidate)
        for match in self._view.matches:
            for candidate in list(self._from_match(match, candidates.covering(match.first))):
                candidates.add(candidate)
        return candidates

    def _fit(self, concept: Concept, first: int, last: int) -> float:
        """Of two readings of the same words, a plain number says less: "at eight" is a time.

        A string of digits that is said in one word says less still.
        """
        is_short = last - first == 1 and not self._sentence.words[first].isdigit()

        def rank(type: str | None) -> int:
            return 1 if type == "number" else 0 if type in STRINGS and is_short else 2

        others = (rank(other.type) for _, other in self._view.around(concept, first, last))
        says_less = max(others, default=0) > rank(concept.type)
        return _PIECE if says_less or self._view.is_piece(concept, first, last) else 1.0

    def _from_span(self, span: Tag) -> Iterator[SlotCandidate]:
        if self._view.is_void(span.first, span.last):
            return
        concept = self._knowledge.concept_of(span.name, self._sentence)
        matches = self._view.matches_of(concept, span.first, span.last) if concept else []
        if concept and matches and not self._outgrows(span, concept, matches):
            for at in range(span.first, span.last):
                chances = self._support[at]
                chances[span.name] = chances.get(span.name, 0) + span.confidence
            return
        is_read = not all(map(self._view.is_listed, self._view.matches_in(span.first, span.last)))
        if concept and span.confidence < (_WORTH_READING if is_read else _WORTH_READING_ALONE):
            return
        for first, last in self._without_cues(span):
            candidate = self._view.read(span.name, first, last)
            candidate.support, candidate.negated = span.confidence, span.negated
            if concept and not self._weigh_reading(candidate, concept, bool(matches)):
                continue
            yield candidate

    def _outgrows(self, span: Tag, concept: Concept, matches: Sequence[Match]) -> bool:
        """Whether the span may be a longer value than the dictionary found: "Mary Ann"."""
        [match, *others] = matches
        added = [at for at in range(span.first, span.last) if not match.first <= at < match.last]
        if others or match.first < span.first or span.last < match.last or not added:
            return False
        if span.confidence < _WORTH_READING or any(at in self._view.cues for at in added):
            return False
        if not (value := self._knowledge.value(self._sentence, span)) or value.as_said:
            return False
        if value.value == match.value:  # The rows show where such spans end.
            swallowed = (other for at in added for other in self._view.matches_at.get(at, ()))
            return span.confidence > 0.5 and not any(map(self._view.is_listed, swallowed))
        if concept.type:
            return not self._view.numerals.isdisjoint(added)
        return not any(map(self._view.is_idle, added))

    def _without_cues(self, span: Tag) -> Iterator[tuple[int, int]]:
        """A span that swallows "no" is two values, or one and its denial."""
        indexes = range(span.first, span.last)
        known = phrase_of(self._sentence, span) in self._knowledge.lexicon.values[span.name]
        concept = self._knowledge.concept_of(span.name, self._sentence)
        if known or (span.name in self._knowledge.titles and not concept):
            yield span.first, span.last
            return
        yield from self._view.runs(at for at in indexes if at not in self._view.cues)

    def _weigh_reading(self, candidate: SlotCandidate, concept: Concept, outgrows: bool) -> bool:
        """Gives votes to words that read as a value once marked. False if they cannot be one."""
        value, support = candidate.value, candidate.support
        if value is None:
            return True
        if value.as_said and not self._view.is_known(candidate):
            candidate.support **= _UNREADABLE
            return not all(map(self._view.is_idle, candidate.indexes))
        if value.as_said:
            return True
        if not (concept.type or concept.patterns or outgrows or str(value.value) in concept.values):
            return True
        same = (candidate.first, candidate.last)
        found = [
            m for m in self._view.matches_at.get(candidate.first, ()) if (m.first, m.last) == same
        ]
        if any(m.exact and self._view.is_listed(m) for m in found):
            return True  # Another concept's list has the very words, and keeps its votes.
        # The tagger alone makes it a value, but it is then the equal of one that was found.
        equals = (self._votes(match, candidate.name) for match in found if not outgrows)
        candidate.votes = max([NEAR * support, *equals])
        exact = not value.is_guess and (bool(concept.type or concept.patterns) or outgrows)
        candidate.is_guess = not exact
        candidate.fit = self._fit(concept, candidate.first, candidate.last)
        candidate.reasons.append(source(concept, exact))
        return True

    def _from_match(self, match: Match, tagged: Sequence[SlotCandidate]) -> Iterator[SlotCandidate]:
        knowledge, sentence = self._knowledge, self._sentence
        concept, indexes = knowledge.concepts[match.concept], range(match.first, match.last)
        learnt = knowledge.learnt_names(concept, sentence)
        asked = [
            n for n in requested(sentence.state) if knowledge.concept_of(n, sentence) is concept
        ]
        default = concept.slots[0] if len(concept.slots) == 1 else concept.name
        value = Resolved(match.value, assumed=match.assumed)
        for name in dict.fromkeys([*asked, *learnt] or [default]):
            candidate = SlotCandidate(name, match.first, match.last, value)
            candidate.support = max(self._support[at].get(name, 0.0) for at in indexes)
            candidate.prior = knowledge.prior.chance(sentence.intent, name) if learnt else _UNLEARNT
            candidate.votes = self._votes(match, name)
            candidate.votes *= 1 - self._taken_otherwise(candidate, concept, tagged)
            candidate.fit = self._fit(concept, match.first, match.last)
            candidate.negated = self._polarity(candidate)
            candidate.is_guess = not match.exact
            candidate.reasons.append(source(concept, match.exact))
            yield candidate

    def _votes(self, match: Match, name: str) -> float:
        """The more values of a concept the rows pass over, the more the tagger decides."""
        knowledge, sentence = self._knowledge, self._sentence
        concept = knowledge.concepts[match.concept]
        votes = _PLAIN_NUMBER if concept.type == "number" else SURE
        votes = votes if match.exact else NEAR
        if self._view.is_ordinary(match):
            return _EVERYDAY
        if not knowledge.learnt_names(concept, sentence):
            return votes
        if not knowledge.prior.allows(sentence.intent, name):
            votes *= max(knowledge.prior.open_mind(sentence.intent), _STRANGER)
        return votes / (1 + knowledge.lexicon.passed_over.get(concept.name, 0))

    def _taken_otherwise(
        self, candidate: SlotCandidate, concept: Concept, tagged: Sequence[SlotCandidate]
    ) -> float:
        """The chance that the words are in a slot with a better right to them: "text April"."""
        knowledge, sentence = self._knowledge, self._sentence
        learnt = candidate.name in knowledge.lexicon.values
        if learnt and not knowledge.lexical_classes:  # The lists then only fill the tagger's gaps.
            return float(any(other.support > _WORTH_READING for other in tagged))
        foreign = (
            not knowledge.prior.allows(sentence.intent, candidate.name) if learnt else concept.type
        )
        chances = (
            other.support
            for other in tagged
            if other.holds(candidate) and not knowledge.concept_of(other.name, sentence)
            if (foreign and knowledge.prior.allows(sentence.intent, other.name))
            or self._view.is_known(other)
        )
        return min(sum(chances), 1.0)

    def _polarity(self, candidate: SlotCandidate) -> bool | None:
        """A tagger that has learnt denials says which values are denied."""
        span = self._decided.get((candidate.name, candidate.first))
        return span.negated if span else None

    @cached_property
    def _decided(self) -> dict[tuple[str, int], Tag]:
        spans = sorted(
            (s for s in self._spans if s.negated is not None), key=lambda s: s.confidence
        )
        return {(span.name, at): span for span in spans for at in range(span.first, span.last)}


def source(concept: Concept, exact: bool) -> str:
    """What found a value, for its slot's `why`."""
    if concept.type:
        return f"{'read' if exact else 'guessed'} as the type {concept.type}"
    if not concept.values:
        return f"fits a pattern of {concept.name}"
    return f"{'in' if exact else 'near a value in'} the list {concept.name}"
