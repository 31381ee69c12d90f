"""What the dictionary and the training rows know of a slot, whatever the tagger says."""

from functools import cached_property

from sayso.corpus import Concept
from sayso.lang import language_of
from sayso.lang.edges import EdgeWords
from sayso.lang.people import PeopleWords
from sayso.lang.slots import SlotWords
from sayso.slots.lexicon import Lexicon
from sayso.slots.prior import SlotPrior
from sayso.slots.sentence import Sentence, Tag, phrase_of
from sayso.values import Dictionary, Resolved, may_deny

_RELATIVE = ("date", "time", "datetime", "year", "period", "datetime_or_period")
_REACH = 200  # characters on either side of a value that its reader is shown


class SlotKnowledge:
    def __init__(
        self, dictionary: Dictionary, lexicon: Lexicon, prior: SlotPrior, lexical_classes: bool
    ) -> None:
        self.dictionary, self.lexicon, self.prior = dictionary, lexicon, prior
        self.language, self.lexical_classes = dictionary.language, lexical_classes
        self.words = language_of(self.language).get(SlotWords) or SlotWords()
        self.closers = (language_of(self.language).get(EdgeWords) or EdgeWords()).closers
        people = language_of(self.language).get(PeopleWords) or PeopleWords()
        self.not_names, self.word_names = people.not_names, people.word_names
        self.concepts = {concept.name: concept for concept in dictionary.concepts}
        self.plain_words = frozenset(lexicon.plain_words)
        self.unasked_answers = {(asked, phrase) for asked, _, phrase in lexicon.unasked_answers}
        self._by_intent = {name for concept in dictionary.concepts for name in concept.intents}
        """Slots whose concept depends on the intent, so that other rows' values are no guide."""
        self.verbatim = {
            name
            for name, values in lexicon.values.items()
            if not dictionary.concept_of(name) and all(value is None for value in values.values())
        }

    def concept_of(self, name: str, sentence: Sentence) -> Concept | None:
        return self.dictionary.concept_of(name, sentence.intent)

    def learnt_names(self, concept: Concept, sentence: Sentence) -> list[str]:
        """The slots of this concept that rows have taught."""
        return [
            name
            for name in sorted({concept.name, *concept.slots})
            if name in self.lexicon.values and self.concept_of(name, sentence) is concept
        ]

    @cached_property
    def titles(self) -> set[str]:
        """The slots whose values can hold words such as "no", as a song's does."""
        return {
            name
            for name, phrases in self.lexicon.values.items()
            if any(len(words := p.split()) > 3 or may_deny(words, self.language) for p in phrases)
        }

    def value(self, sentence: Sentence, tag: Tag) -> Resolved | None:
        """By the dictionary, else by the training rows; None if a closed list lacks it."""
        start, end = self.lexicon.offsets(sentence, tag)
        said = sentence.text[start:end]
        if tag.name in self.verbatim:
            return Resolved(said)
        concept = self.concept_of(tag.name, sentence)
        names = [tag.name, *self.learnt_names(concept, sentence)] if concept else [tag.name]
        phrase = phrase_of(sentence, tag)
        learnt = None if tag.name in self._by_intent else self.lexicon.value_of(names, phrase)
        if concept is None:
            return Resolved(said if learnt is None else learnt)
        around = sentence.text[max(start - _REACH, 0) : start], sentence.text[end : end + _REACH]
        resolve, intent = self.dictionary.resolve, sentence.intent
        found = resolve(tag.name, said, sentence.time, around=around, intent=intent)
        # What "tomorrow" meant in a training row is no guide to what it means now.
        if learnt is None or concept.type in _RELATIVE:
            return found
        if found is None:
            return resolve(tag.name, str(learnt), sentence.time, intent=intent)
        unlisted = found.value == said and said not in concept.values
        return Resolved(learnt) if found.as_said or unlisted else found
