"""What is known of one sentence's words, whatever the tagger says: values, cues and padding."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from sayso.corpus import Concept
from sayso.slots.candidates import SlotCandidate
from sayso.slots.knowledge import SlotKnowledge
from sayso.slots.sentence import Sentence, Tag
from sayso.values import Match, cue_words, find_spoken

_LONGEST_GUESS, _LONGEST_NAME = 4, 6
STRINGS = ("digits", "code")
_PARTS = {
    "datetime": ("date", "time"),
    "period": ("date", "time", "datetime"),
    "datetime_or_period": ("date", "time"),
}


class SentenceView:
    def __init__(self, knowledge: SlotKnowledge, sentence: Sentence) -> None:
        self.knowledge, self.sentence = knowledge, sentence
        self.cues = cue_words(sentence.text, sentence.tokens, knowledge.language)
        self.matches = [match for match in sentence.matches if not self._is_void(match)]
        self.matches_at: defaultdict[int, list[Match]] = defaultdict(list)
        for match in self.matches:
            for at in range(match.first, match.last):
                self.matches_at[at].append(match)
                self.cues.pop(at, None)
        self._void = {m.first for m in sentence.matches if m.first not in self.matches_at}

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

    @staticmethod
    def runs(indexes: Iterable[int]) -> Iterator[tuple[int, int]]:
        """`first` and `last` of each stretch of neighbours."""
        for _, pairs in groupby(enumerate(sorted(indexes)), lambda pair: pair[1] - pair[0]):
            run = [at for _, at in pairs]
            yield run[0], run[-1] + 1

    def phrase(self, candidate: SlotCandidate) -> str:
        return " ".join(self.sentence.words[candidate.first : candidate.last])

    def is_known(self, candidate: SlotCandidate) -> bool:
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

    def read(self, name: str, first: int, last: int) -> SlotCandidate:
        """The words as this slot, with nothing to speak for it yet."""
        value = self.knowledge.value(self.sentence, Tag(name, first, last))
        prior = self.knowledge.prior.chance(self.sentence.intent, name)
        return SlotCandidate(name, first, last, value, prior=prior)

    def matches_of(self, concept: Concept, first: int, last: int) -> list[Match]:
        """Those that share a word with the span."""
        found = self.matches_in(first, last)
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
            for match, other in self.around(concept, first, last)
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
        if len(said[at]) == 1 and said[at].isalpha() and gap in ("'", "’"):
            return True
        if said[at] not in words.one_as_pronoun or gap.strip() or not self.closes(match.last):
            return False
        listed = filter(self.is_listed, sentence.matches)
        return said[at - 1] in words.pointers or any(m.last == at for m in listed)

    def matches_in(self, first: int, last: int) -> Iterator[Match]:
        return (match for at in range(first, last) for match in self.matches_at.get(at, ()))

    def is_listed(self, match: Match) -> bool:
        return bool(self.knowledge.concepts[match.concept].values)

    def around(self, concept: Concept, first: int, last: int) -> Iterator[tuple[Match, Concept]]:
        for match in self.matches_at.get(first, ()):
            if match.concept != concept.name and match.last >= last and match.exact:
                yield match, self.knowledge.concepts[match.concept]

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
