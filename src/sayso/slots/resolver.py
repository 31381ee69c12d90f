"""From a tagger's spans to slots: the dictionary, the dialogue state, values and polarity."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from sayso.lang import language_of
from sayso.lang.slots import SlotWords
from sayso.slots.answers import content_indexes, core, requested
from sayso.slots.lexicon import Lexicon, phrase_of
from sayso.slots.prior import SlotPrior
from sayso.slots.sentence import REJECTED, Sentence, Tag
from sayso.utterance import Slot
from sayso.values import Dictionary, Match, Resolved, Span, may_deny, negations, one_per_span

# No tagger stands behind these slots, so their confidences are conventions.
_LISTED, _NEAR_MISS, _GUESSED = 0.9, 0.7, 0.5
_LONGEST_GUESS = 3
_RELATIVE = ("date", "time", "datetime", "year")


class SlotResolver:
    def __init__(self, dictionary: Dictionary, lexicon: Lexicon, prior: SlotPrior) -> None:
        self._dictionary, self._lexicon, self._prior = dictionary, lexicon, prior
        self._words = language_of(dictionary.language).get(SlotWords) or SlotWords()
        self._concepts = {concept.name: concept for concept in dictionary.concepts}
        self._learnt_names: dict[str, list[str]] = {concept: [] for concept in self._concepts}
        for name in sorted(lexicon.values):
            if concept := dictionary.concept_of(name):
                self._learnt_names[concept.name].append(name)
        self._plain_words = frozenset(lexicon.plain_words)
        self._unasked_answers = set(map(tuple, lexicon.unasked_answers))
        self._verbatim = {
            name
            for name, values in lexicon.values.items()
            if not dictionary.concept_of(name) and all(value is None for value in values.values())
        }

    def resolve(self, sentence: Sentence, tags: list[Tag]) -> tuple[Slot, ...]:
        if sentence.matches:
            tags = self._with_unlearnt(sentence, list(self._snapped(sentence, tags)))
            tags = self._with_overlooked(sentence, tags)
        if sentence.words and (names := requested(sentence.state)):
            tags = self._answer(sentence, tags, names) or self._corrected(sentence, tags, names)
        # Values that a closed list lacks stay in: "not" before one must not pass to the next.
        slots = []
        for tag, denied in zip(tags, self._denials(sentence, tags), strict=True):
            name, _, _, negated, confidence, _ = tag
            start, end = self._lexicon.offsets(sentence, tag)
            said = sentence.text[start:end], False
            if found := said if name in self._verbatim else self._value(sentence, tag):
                negated = denied if negated is None else negated
                slots.append(Slot(name, found[0], start, end, negated, confidence, found[1]))
        return tuple(slots)

    def _denials(self, sentence: Sentence, tags: Sequence[Tag]) -> list[bool]:
        # Most sentences have no word that could deny, and building their tokens takes time.
        if not may_deny(sentence.words, self._dictionary.language):
            return [False] * len(tags)
        spans = [Span(tag.name, tag.first, tag.last) for tag in tags]
        return negations(sentence.text, sentence.tokens, spans, self._dictionary.language)

    def _snapped(self, sentence: Sentence, tags: Sequence[Tag]) -> Iterator[Tag]:
        """Moves each span to the dictionary's where the tagger cut a value or overran a list."""
        at_token: dict[tuple[str, int], Match] = {
            (match.concept, at): match
            for match in sentence.matches
            for at in range(match.first, match.last)
        }
        done = 0
        for tag, following in zip(tags, [*tags[1:], None], strict=False):
            limit = following.first if following else len(sentence.words)
            if following and following.name == tag.name:
                limit = len(sentence.words)
            concept = self._dictionary.concept_of(tag.name)
            keys = ((concept.name, at) for at in range(tag.first, tag.last)) if concept else ()
            touched = {m.first: m for key in keys if (m := at_token.get(key))}.values()
            around = [m for m in touched if m.first <= tag.first and tag.last <= m.last and m.exact]
            fitting = around or (touched if touched and not self._value(sentence, tag) else ())
            moved = [
                tag._replace(first=m.first, last=m.last, value=m.value)
                for m in fitting
                if done <= m.first and m.last <= limit
            ]
            for snapped in moved or [tag]:
                if done <= snapped.first:
                    done = snapped.last
                    yield snapped

    def _with_unlearnt(self, sentence: Sentence, tags: list[Tag]) -> list[Tag]:
        """Adds the values of concepts that no training row shows."""
        unlearnt = [
            match
            for match in sentence.matches
            if not self._learnt_names[match.concept] and not self._is_idle_one(sentence, match)
        ]
        # Of two readings of the same words, a plain number says least: "at eight" is a time.
        unlearnt.sort(key=lambda m: (not self._asked(sentence, m), self._is_number(m)))
        owners = {at: tag for tag in tags for at in range(tag.first, tag.last)}
        for match in one_per_span(unlearnt):
            indexes = range(match.first, match.last)
            if all(self._outranks(sentence, match, owners[at]) for at in indexes if at in owners):
                owners |= dict.fromkeys(indexes, _tag(self._slot_for(sentence, match), match))
        return [tag for at, tag in sorted(owners.items()) if at == tag.first]

    def _is_number(self, match: Match) -> bool:
        return self._concepts[match.concept].type == "number"

    def _is_idle_one(self, sentence: Sentence, match: Match) -> bool:
        """Whether a "one" counts nothing, as in "the other one" and "je voudrais une table"."""
        if not self._is_number(match) or self._asked(sentence, match):
            return False
        before, word, after = ("", *sentence.words, "")[match.first : match.first + 3]
        words = self._words
        is_pronoun = word in words.one_as_pronoun and before in words.pointers
        is_article = word in words.one_as_article and after and after not in words.counted
        if match.last - match.first > 1 or not (is_pronoun or is_article):
            return False
        names = (match.concept, *self._concepts[match.concept].slots)
        singulars = (name.casefold().removesuffix(words.plural_ending) for name in names)
        return not after or after not in singulars

    def _with_overlooked(self, sentence: Sentence, tags: list[Tag]) -> list[Tag]:
        """Adds listed values that the tagger passed over, and others that were asked for."""
        taken = {at for tag in tags for at in range(tag.first, tag.last)}
        overlooked = []
        for match in sentence.matches:
            indexes = range(match.first, match.last)
            if taken.isdisjoint(indexes) and (tag := self._overlooked(sentence, match, tags)):
                overlooked.append(tag)
                taken.update(indexes)
        return sorted([*tags, *overlooked], key=lambda tag: tag.first)

    def _overlooked(self, sentence: Sentence, match: Match, tags: Sequence[Tag]) -> Tag | None:
        if self._concepts[match.concept].type:
            asked = self._asked(sentence, match)
            if asked is None or any(tag.name == asked for tag in tags):
                return None
            return _tag(asked, match)._replace(confidence=_GUESSED)
        learnt = self._learnt_names[match.concept]
        names = [name for name in learnt if self._prior.allows(sentence.intent, name)]
        if not names or self._plain_words.issuperset(sentence.words[match.first : match.last]):
            return None
        tag = _tag(max(names, key=partial(self._prior.chance, sentence.intent)), match)
        return tag._replace(confidence=tag.confidence / len(names))

    def _outranks(self, sentence: Sentence, match: Match, tag: Tag) -> bool:
        """A listed value beats a tagger that only guessed from the words around."""
        known = tag.value is not None or phrase_of(sentence, tag) in self._lexicon.values[tag.name]
        covers = match.first <= tag.first and tag.last <= match.last
        return match.exact and covers and not known and not self._concepts[match.concept].type

    def _asked(self, sentence: Sentence, match: Match) -> str | None:
        """The first requested slot that could hold the value."""
        concept = self._concepts[match.concept]
        names = requested(sentence.state)
        return next((name for name in names if self._dictionary.concept_of(name) is concept), None)

    def _slot_for(self, sentence: Sentence, match: Match) -> str:
        slots = self._concepts[match.concept].slots
        return self._asked(sentence, match) or (slots[0] if len(slots) == 1 else match.concept)

    def _answer(self, sentence: Sentence, tags: list[Tag], names: Sequence[str]) -> list[Tag]:
        """The one slot of an utterance that is nothing but a value for a requested slot."""
        first, last = core(sentence, self._dictionary.language)
        whole = next((tag for tag in tags if tag.first <= first and last <= tag.last), None)
        if whole and any(
            (n, whole.name, phrase_of(sentence, whole)) in self._unasked_answers for n in names
        ):
            return []
        covering = [m for m in sentence.matches if m.first <= first and last <= m.last]
        for name in names:
            concept = self._dictionary.concept_of(name)
            for match in covering:
                if concept and match.concept == concept.name:
                    return [_tag(name, match)]
        if whole and whole.name in names:
            return [whole]
        bare = covering == list(sentence.matches) and all(map(self._is_number, covering))
        if bare and (whole or not tags) and (read := self._read_as(sentence, names)):
            return [read]
        if covering or (tags and not whole and self._is_known(sentence, tags)):
            return []
        for name in names:
            answer = Tag(name, first, last, confidence=_LISTED)
            phrase = phrase_of(sentence, answer)
            holders = [other for other, said in self._lexicon.values.items() if phrase in said]
            if any(self._lexicon.are_alike(name, holder) for holder in holders):
                return [answer]
            if not holders and self._may_be_new(sentence, answer):
                return [answer._replace(confidence=_GUESSED)]
        return []

    def _read_as(self, sentence: Sentence, names: Sequence[str]) -> Tag | None:
        """The question marks the words as a tagger would: "two" can be a time, "lion" Lyon."""
        indexes = content_indexes(sentence, self._dictionary.language)
        if not indexes or indexes[-1] - indexes[0] >= _LONGEST_GUESS:
            return None
        first, last = indexes[0], indexes[-1] + 1
        said = sentence.text[slice(*sentence.offsets(first, last))]
        is_new = self._plain_words.isdisjoint(sentence.words[first:last])
        for name in names:
            concept = self._dictionary.concept_of(name)
            found = concept and self._dictionary.resolve(name, said, sentence.time)
            if not concept or not found or found.as_said:
                continue
            if concept.type or (is_new and str(found.value) in concept.values):
                return Tag(name, first, last, None, _NEAR_MISS, found.value)
        return None

    def _corrected(self, sentence: Sentence, tags: list[Tag], names: Sequence[str]) -> list[Tag]:
        """In a bare "not Lyon, Lille", both values are for the requested slot."""
        concepts = [self._dictionary.concept_of(tag.name) for tag in tags]
        inside = {at for tag in tags for at in range(tag.first, tag.last)}
        if inside.issuperset(content_indexes(sentence, self._dictionary.language)) and any(
            self._denials(sentence, tags)
        ):
            for name in names:
                wanted = self._dictionary.concept_of(name)
                if wanted and all(concept is wanted for concept in concepts):
                    return [tag._replace(name=name) for tag in tags]
        return tags

    def _is_known(self, sentence: Sentence, tags: Sequence[Tag]) -> bool:
        values = self._lexicon.values
        return any(t.value is not None or phrase_of(sentence, t) in values[t.name] for t in tags)

    def _may_be_new(self, sentence: Sentence, answer: Tag) -> bool:
        """Whether words that training never saw can be taken for the requested value."""
        words = sentence.words[answer.first : answer.last]
        rejected = sentence.intent == REJECTED and bool(self._prior.rows)
        found = self._value(sentence, answer)
        return (
            answer.name in self._lexicon.values
            and len(words) <= _LONGEST_GUESS
            and self._plain_words.isdisjoint(words)
            and not rejected
            and self._prior.allows(sentence.intent, answer.name)
            and found is not None
            and not found.as_said
        )

    def _value(self, sentence: Sentence, tag: Tag) -> Resolved | None:
        """By the dictionary, else by the training rows; None if a closed list lacks it."""
        if tag.value is not None:
            return Resolved(tag.value)
        said = sentence.text[slice(*self._lexicon.offsets(sentence, tag))]
        concept = self._dictionary.concept_of(tag.name)
        names = [tag.name, *self._learnt_names[concept.name]] if concept else [tag.name]
        learnt = self._lexicon.value_of(names, phrase_of(sentence, tag))
        if concept is None:
            return Resolved(said if learnt is None else learnt)
        found = self._dictionary.resolve(tag.name, said, sentence.time)
        # What "tomorrow" meant in a training row is no guide to what it means now.
        if learnt is None or concept.type in _RELATIVE:
            return found
        if found is None:
            return self._dictionary.resolve(tag.name, str(learnt), sentence.time)
        unlisted = found.value == said and said not in concept.values
        return Resolved(learnt) if found.as_said or unlisted else found


def _tag(name: str, match: Match) -> Tag:
    confidence = _LISTED if match.exact else _NEAR_MISS
    return Tag(name, match.first, match.last, None, confidence, match.value)
