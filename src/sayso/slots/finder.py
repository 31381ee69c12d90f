"""The candidates of one sentence: the dictionary's values, and the tagger's spans."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from sayso.corpus import Concept
from sayso.slots.candidates import Candidate, Candidates
from sayso.slots.knowledge import SlotKnowledge
from sayso.slots.sentence import Sentence, Tag, phrase_of, requested
from sayso.values import Match, Resolved, cue_words, find_spoken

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
_LONGEST_GUESS, _LONGEST_NAME = 4, 6
STRINGS = ("digits", "code")
_PARTS = {
    "datetime": ("date", "time"),
    "period": ("date", "time", "datetime"),
    "datetime_or_period": ("date", "time"),
}


class Finder:
    """`spans` are the tagger's likely spans, which may overlap, each with its probability."""

    def __init__(self, knowledge: SlotKnowledge, sentence: Sentence, spans: Sequence[Tag]) -> None:
        self.knowledge, self.sentence, self._spans = knowledge, sentence, spans
        self.cues = cue_words(sentence.text, sentence.tokens, knowledge.language)
        self.matches = [match for match in sentence.matches if not self._is_void(match)]
        self.matches_at: defaultdict[int, list[Match]] = defaultdict(list)
        for match in self.matches:
            for at in range(match.first, match.last):
                self.matches_at[at].append(match)
                self.cues.pop(at, None)
        self._void = {m.first for m in sentence.matches if m.first not in self.matches_at}
        self._support: defaultdict[int, dict[str, float]] = defaultdict(dict)
        """By word and slot: the chance of the spans that are no candidates themselves."""

    @cached_property
    def numerals(self) -> set[int]:
        sentence, language = self.sentence, self.knowledge.language
        numbers = find_spoken("number", sentence.text, sentence.tokens, language)
        return {at for number in numbers for at in range(number.first, number.last)}

    @cached_property
    def content(self) -> list[int]:
        """The indexes of the words that are neither padding nor cues."""
        padding = self.knowledge.words.padding
        return [
            at
            for at, word in enumerate(self.sentence.words)
            if at in self.matches_at or not (word in padding or at in self.cues)
        ]

    def candidates(self) -> Candidates:
        candidates = Candidates(len(self.sentence.words))
        for span in self._spans:
            for candidate in self._from_span(span):
                candidates.add(candidate)
        for match in self.matches:
            for candidate in list(self._from_match(match, candidates.covering(match.first))):
                candidates.add(candidate)
        return candidates

    @staticmethod
    def runs(indexes: Iterable[int]) -> Iterator[tuple[int, int]]:
        """`first` and `last` of each stretch of neighbours."""
        for _, pairs in groupby(enumerate(sorted(indexes)), lambda pair: pair[1] - pair[0]):
            run = [at for _, at in pairs]
            yield run[0], run[-1] + 1

    def phrase(self, candidate: Candidate) -> str:
        return " ".join(self.sentence.words[candidate.first : candidate.last])

    def is_known(self, candidate: Candidate) -> bool:
        """Whether the rows have these words as this slot."""
        return self.phrase(candidate) in self.knowledge.lexicon.values.get(candidate.name, ())

    def announced(self, at: int) -> Sequence[str] | None:
        """The slots that the word before this one leads to in the rows; None if it says nothing."""
        word = self.sentence.words[at - 1] if at else ""
        if word in self.knowledge.words.padding or at - 1 in self.cues:
            return None
        return self.knowledge.lexicon.markers.get(word)

    def closes(self, at: int) -> bool:
        """Whether a number that ends here counts nothing, unlike that of "two children"."""
        words, knowledge = self.sentence.words, self.knowledge
        if at == len(words) or at in self.cues:
            return True
        return words[at] in knowledge.words.padding or words[at] in knowledge.closers

    def is_capital(self, at: int) -> bool:
        return self.sentence.text[self.sentence.starts[at]].isupper()

    def may_be_new(self, first: int, last: int) -> bool:
        """Whether the words could be a value that neither the rows nor a list has."""
        words = self.sentence.words[first:last]
        knowledge = self.knowledge
        if len(words) > _LONGEST_NAME or not knowledge.not_names.isdisjoint((words[0], words[-1])):
            return False
        # A capital makes a name of "Bill", and of "Isle of Man".
        is_capital = self.is_capital(first) and self.is_capital(last - 1)
        if is_capital and (last - first > 1 or words[0] in knowledge.word_names):
            return True
        is_new = knowledge.plain_words.isdisjoint(words) and knowledge.not_names.isdisjoint(words)
        return is_new and len(words) <= _LONGEST_GUESS

    def read(self, name: str, first: int, last: int) -> Candidate:
        """The words as this slot, with nothing to speak for it yet."""
        value = self.knowledge.value(self.sentence, Tag(name, first, last))
        prior = self.knowledge.prior.chance(self.sentence.intent, name)
        return Candidate(name, first, last, value, prior=prior)

    def matches_of(self, concept: Concept, first: int, last: int) -> list[Match]:
        """Those that share a word with the span."""
        found = self._matches_in(first, last)
        return list({m.first: m for m in found if m.concept == concept.name}.values())

    def is_idle(self, at: int) -> bool:
        """Whether the word is one that stands around values."""
        word, knowledge = self.sentence.words[at], self.knowledge
        return at in self.cues or word in knowledge.words.padding or word in knowledge.plain_words

    def is_piece(self, concept: Concept, first: int, last: int) -> bool:
        """Whether the words are only a piece of another value. A day is whole without its time."""
        return any(
            match.last - match.first > last - first
            and concept.type not in _PARTS.get(other.type or "", ())
            for match, other in self._around(concept, first, last)
        )

    def is_ordinary(self, match: Match) -> bool:
        """Whether its words mostly give no value, as "nice" and the "one" of "no one" do."""
        concept = self.knowledge.concepts[match.concept]
        if concept.type:
            return concept.type == "number" and self._is_idle_one(match, concept)
        words = self.sentence.words[match.first : match.last]
        is_learnt = self.knowledge.learnt_names(concept, self.sentence)
        return bool(is_learnt) and self.knowledge.plain_words.issuperset(words)

    def is_void(self, first: int, last: int) -> bool:
        """Whether it is a word that the dictionary has, and that cannot be a value here."""
        return last - first == 1 and first in self._void

    def _is_void(self, match: Match) -> bool:
        """The "m" of "I'm" is no size, and "the big one" no count."""
        sentence, words, at = self.sentence, self.knowledge.words, match.first
        if at == 0 or match.last - at > 1:
            return False
        said, gap = sentence.words, sentence.text[sentence.ends[at - 1] : sentence.starts[at]]
        if len(said[at]) == 1 and gap in ("'", "’"):
            return True
        if said[at] not in words.one_as_pronoun or gap.strip() or not self.closes(match.last):
            return False
        listed = filter(self._is_listed, sentence.matches)
        return said[at - 1] in words.pointers or any(m.last == at for m in listed)

    def _matches_in(self, first: int, last: int) -> Iterator[Match]:
        return (match for at in range(first, last) for match in self.matches_at.get(at, ()))

    def _is_listed(self, match: Match) -> bool:
        return bool(self.knowledge.concepts[match.concept].values)

    def _around(self, concept: Concept, first: int, last: int) -> Iterator[tuple[Match, Concept]]:
        for match in self.matches_at.get(first, ()):
            if match.concept != concept.name and match.last >= last and match.exact:
                yield match, self.knowledge.concepts[match.concept]

    def _fit(self, concept: Concept, first: int, last: int) -> float:
        """Of two readings of the same words, a plain number says less: "at eight" is a time.

        A string of digits that is said in one word says less still.
        """
        is_short = last - first == 1 and not self.sentence.words[first].isdigit()

        def rank(type: str | None) -> int:
            return 1 if type == "number" else 0 if type in STRINGS and is_short else 2

        others = (rank(other.type) for _, other in self._around(concept, first, last))
        says_less = max(others, default=0) > rank(concept.type)
        return _PIECE if says_less or self.is_piece(concept, first, last) else 1.0

    def _from_span(self, span: Tag) -> Iterator[Candidate]:
        if self.is_void(span.first, span.last):
            return
        concept = self.knowledge.concept_of(span.name, self.sentence)
        matches = self.matches_of(concept, span.first, span.last) if concept else []
        if concept and matches and not self._outgrows(span, concept, matches):
            for at in range(span.first, span.last):
                chances = self._support[at]
                chances[span.name] = chances.get(span.name, 0) + span.confidence
            return
        is_read = not all(map(self._is_listed, self._matches_in(span.first, span.last)))
        if concept and span.confidence < (_WORTH_READING if is_read else _WORTH_READING_ALONE):
            return
        for first, last in self._without_cues(span):
            candidate = self.read(span.name, first, last)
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
        if span.confidence < _WORTH_READING or any(at in self.cues for at in added):
            return False
        if not (value := self.knowledge.value(self.sentence, span)) or value.as_said:
            return False
        if value.value == match.value:  # The rows show where such spans end.
            swallowed = (other for at in added for other in self.matches_at.get(at, ()))
            return span.confidence > 0.5 and not any(map(self._is_listed, swallowed))
        if concept.type:
            return not self.numerals.isdisjoint(added)
        return not any(map(self.is_idle, added))

    def _without_cues(self, span: Tag) -> Iterator[tuple[int, int]]:
        """A span that swallows "no" is two values, or one and its denial."""
        indexes = range(span.first, span.last)
        known = phrase_of(self.sentence, span) in self.knowledge.lexicon.values[span.name]
        concept = self.knowledge.concept_of(span.name, self.sentence)
        if known or (span.name in self.knowledge.titles and not concept):
            yield span.first, span.last
            return
        yield from self.runs(at for at in indexes if at not in self.cues)

    def _weigh_reading(self, candidate: Candidate, concept: Concept, outgrows: bool) -> bool:
        """Gives votes to words that read as a value once marked. False if they cannot be one."""
        value, support = candidate.value, candidate.support
        if value is None:
            return True
        if value.as_said and not self.is_known(candidate):
            candidate.support **= _UNREADABLE
            return not all(map(self.is_idle, candidate.indexes))
        if value.as_said:
            return True
        if not (concept.type or concept.patterns or outgrows or str(value.value) in concept.values):
            return True
        same = (candidate.first, candidate.last)
        found = [m for m in self.matches_at.get(candidate.first, ()) if (m.first, m.last) == same]
        if any(m.exact and self._is_listed(m) for m in found):
            return True  # Another concept's list has the very words, and keeps its votes.
        # The tagger alone makes it a value, but it is then the equal of one that was found.
        equals = (self._votes(match, candidate.name) for match in found if not outgrows)
        candidate.votes = max([NEAR * support, *equals])
        exact = not value.is_guess and (bool(concept.type or concept.patterns) or outgrows)
        candidate.is_guess = not exact
        candidate.fit = self._fit(concept, candidate.first, candidate.last)
        candidate.reasons.append(source(concept, exact))
        return True

    def _from_match(self, match: Match, tagged: Sequence[Candidate]) -> Iterator[Candidate]:
        knowledge, sentence = self.knowledge, self.sentence
        concept, indexes = knowledge.concepts[match.concept], range(match.first, match.last)
        learnt = knowledge.learnt_names(concept, sentence)
        asked = [
            n for n in requested(sentence.state) if knowledge.concept_of(n, sentence) is concept
        ]
        default = concept.slots[0] if len(concept.slots) == 1 else concept.name
        value = Resolved(match.value, assumed=match.assumed)
        for name in dict.fromkeys([*asked, *learnt] or [default]):
            candidate = Candidate(name, match.first, match.last, value)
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
        knowledge, sentence = self.knowledge, self.sentence
        concept = knowledge.concepts[match.concept]
        votes = _PLAIN_NUMBER if concept.type == "number" else SURE
        votes = votes if match.exact else NEAR
        if self.is_ordinary(match):
            return _EVERYDAY
        if not knowledge.learnt_names(concept, sentence):
            return votes
        if not knowledge.prior.allows(sentence.intent, name):
            votes *= max(knowledge.prior.open_mind(sentence.intent), _STRANGER)
        return votes / (1 + knowledge.lexicon.passed_over.get(concept.name, 0))

    def _taken_otherwise(
        self, candidate: Candidate, concept: Concept, tagged: Sequence[Candidate]
    ) -> float:
        """The chance that the words are in a slot with a better right to them: "text April"."""
        knowledge, sentence = self.knowledge, self.sentence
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
            or self.is_known(other)
        )
        return min(sum(chances), 1.0)

    def _polarity(self, candidate: Candidate) -> bool | None:
        """A tagger that has learnt denials says which values are denied."""
        span = self._decided.get((candidate.name, candidate.first))
        return span.negated if span else None

    @cached_property
    def _decided(self) -> dict[tuple[str, int], Tag]:
        spans = sorted(
            (s for s in self._spans if s.negated is not None), key=lambda s: s.confidence
        )
        return {(span.name, at): span for span in spans for at in range(span.first, span.last)}

    def _is_idle_one(self, match: Match, concept: Concept) -> bool:
        """Whether a "one" counts nothing, as in "the one" and "je voudrais une table"."""
        said, words = self.sentence.words, self.knowledge.words
        before, word = said[match.first - 1] if match.first else "", said[match.first]
        after = said[match.last] if match.last < len(said) else ""
        is_pronoun = (
            word in words.one_as_pronoun and before in words.pointers | words.vague_pointers
        )
        is_article = word in words.one_as_article and after and after not in words.counted
        if match.last - match.first > 1 or not (is_pronoun or is_article):
            return False
        names = (concept.name, *concept.slots)
        return after not in (name.casefold().removesuffix(words.plural_ending) for name in names)


def source(concept: Concept, exact: bool) -> str:
    """What found a value, for its slot's `why`."""
    if concept.type:
        return f"{'read' if exact else 'guessed'} as the type {concept.type}"
    if not concept.values:
        return f"fits a pattern of {concept.name}"
    return f"{'in' if exact else 'near a value in'} the list {concept.name}"
