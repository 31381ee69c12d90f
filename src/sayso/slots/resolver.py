"""From a tagger's spans to slots, with the dictionary, the dialogue state and polarity."""

from collections.abc import Sequence

from sayso.slots.answers import add_answers
from sayso.slots.candidates import Candidate
from sayso.slots.corrections import add_corrections
from sayso.slots.doubts import doubt, doubt_bounds, doubt_corrections, doubt_half_read
from sayso.slots.finder import Finder
from sayso.slots.knowledge import SlotKnowledge
from sayso.slots.sentence import Sentence, Tag, requested
from sayso.utterance import Slot
from sayso.values import Span, may_be_denied, may_deny, negations

_TAGGER_ALONE = "the tagger's best reading"


class SlotResolver:
    def __init__(self, knowledge: SlotKnowledge) -> None:
        self._knowledge = knowledge
        dictionary, learnt = knowledge.dictionary, knowledge.lexicon.values
        self._has_concepts = any(map(dictionary.concept_of, learnt))

    def has_a_say(self, sentence: Sentence) -> bool:
        """Whether anything but the tagger knows something of this sentence's slots."""
        return bool(
            self._has_concepts
            or sentence.matches
            or (sentence.state and requested(sentence.state))
            or may_deny(sentence.words, self._knowledge.language)
        )

    def as_tagged(self, sentence: Sentence, tags: Sequence[Tag]) -> tuple[Slot, ...]:
        """The tagger's best path, for a sentence in which nothing else has a say."""
        knowledge, slots = self._knowledge, []
        for tag in tags:
            start, end = knowledge.lexicon.offsets(sentence, tag)
            found = None if tag.name in knowledge.verbatim else knowledge.value(sentence, tag)
            value, negated = found.value if found else sentence.text[start:end], bool(tag.negated)
            slots.append(
                Slot(tag.name, value, start, end, negated, tag.confidence, why=_TAGGER_ALONE)
            )
        return tuple(slots)

    def resolve(self, sentence: Sentence, spans: Sequence[Tag]) -> tuple[Slot, ...]:
        """`spans` are all those that the tagger finds likely."""
        if not sentence.words or not (spans or sentence.matches or sentence.state):
            return ()
        finder = Finder(self._knowledge, sentence, spans)
        candidates = finder.candidates()
        add_answers(finder, candidates)
        if finder.cues:
            add_corrections(finder, candidates)
        # A value that a closed list lacks stays in for now if it may stop a "not" from passing on.
        # Otherwise it could only hide a denial: "with the ham left off".
        chosen = [candidate for candidate in candidates.choose() if candidate.value or finder.cues]
        for candidate, denied in zip(chosen, self._denials(sentence, chosen), strict=True):
            candidate.negated = denied or candidate.negated
        doubt_half_read(finder, chosen)
        doubt_bounds(finder, chosen)
        doubt_corrections(finder, chosen)
        offsets = self._knowledge.lexicon.offsets
        return tuple(
            Slot(
                candidate.name,
                found.value,
                *offsets(sentence, Tag(candidate.name, candidate.first, candidate.last)),
                bool(candidate.negated),
                round(candidate.confidence, 8),
                found.as_said,
                assumed=found.assumed,
                why=self._why(candidate),
            )
            for candidate in chosen
            if (found := candidate.value) is not None
        )

    def _denials(self, sentence: Sentence, chosen: Sequence[Candidate]) -> list[bool]:
        knowledge = self._knowledge
        # Most sentences have no word that could deny, and building their tokens takes time.
        if not (chosen and may_deny(sentence.words, knowledge.language)):
            return [False] * len(chosen)
        may_remove = sentence.intent not in knowledge.lexicon.removing
        concepts = (knowledge.concept_of(candidate.name, sentence) for candidate in chosen)
        spans = [
            Span(c.name, c.first, c.last, may_remove and not (concept and concept.type))
            for c, concept in zip(chosen, concepts, strict=True)
        ]
        said, is_reply = (sentence.text, sentence.tokens), "conf" in (sentence.state or "")
        if not is_reply and may_be_denied(*said, spans[0], knowledge.language):
            doubt(chosen[0], "may be denied")
        return negations(*said, spans, knowledge.language)

    def _why(self, candidate: Candidate) -> str:
        reasons = list(candidate.reasons)
        if candidate.name in self._knowledge.lexicon.values:
            reasons.append(f"the tagger gives it {min(candidate.support, 1):.0%}")
        if candidate.value and candidate.value.as_said:
            reasons.append("the words give no one value")
        if candidate.negated:
            reasons.append("denied or taken back")
        return "; ".join(reasons)
