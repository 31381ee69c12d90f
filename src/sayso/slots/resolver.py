"""From a tagger's spans to slots, with the dictionary, the dialogue state and polarity."""

from collections.abc import Sequence

from sayso.slots.answers import add_answers
from sayso.slots.candidates import SlotCandidate
from sayso.slots.corrections import add_corrections
from sayso.slots.doubts import doubt, doubt_bounds, doubt_corrections, doubt_half_read
from sayso.slots.knowledge import SlotKnowledge
from sayso.slots.proposals import Proposer
from sayso.slots.sentence import Sentence, Tag, requested
from sayso.slots.view import SentenceView
from sayso.utterance import Slot
from sayso.values import Span, cue_words, may_be_denied, may_deny, negations

_TAGGER_ALONE = "the tagger's best reading"


class SlotResolver:
    def __init__(self, knowledge: SlotKnowledge) -> None:
        self._knowledge = knowledge
        dictionary, learnt = knowledge.dictionary, knowledge.lexicon.values
        self._has_concepts = any(map(dictionary.concept_of, learnt))

    def has_a_say(self, sentence: Sentence) -> bool:
        """Whether anything but the tagger knows something of this sentence's slots."""
        if self._has_concepts or sentence.matches or (sentence.state and requested(sentence.state)):
            return True
        language = self._knowledge.language
        return may_deny(sentence.words, language) and bool(
            cue_words(sentence.text, sentence.tokens, language)
        )

    def as_tagged(self, sentence: Sentence, tags: Sequence[Tag]) -> tuple[Slot, ...]:
        """The tagger's best path, for a sentence in which nothing else has a say."""
        knowledge, slots = self._knowledge, []
        for tag, denied in zip(tags, self._denials(sentence, tags), strict=True):
            start, end = knowledge.lexicon.offsets(sentence, tag)
            found = None if tag.name in knowledge.verbatim else knowledge.value(sentence, tag)
            value = found.value if found else sentence.text[start:end]
            negated = denied or bool(tag.negated)
            slots.append(
                Slot(tag.name, value, start, end, negated, tag.confidence, why=_TAGGER_ALONE)
            )
        return tuple(slots)

    def resolve(self, sentence: Sentence, spans: Sequence[Tag]) -> tuple[Slot, ...]:
        """`spans` are all those that the tagger finds likely."""
        if not sentence.words or not (spans or sentence.matches or sentence.state):
            return ()
        view = SentenceView(self._knowledge, sentence)
        candidates = Proposer(view, spans).candidates()
        add_answers(view, candidates)
        if view.cues:
            add_corrections(view, candidates)
        # A value that a closed list lacks stays in for now if it may stop a "not" from passing on.
        # Otherwise it could only hide a denial: "with the ham left off".
        chosen = [candidate for candidate in candidates.choose() if candidate.value or view.cues]
        for candidate, denied in zip(chosen, self._denials(sentence, chosen), strict=True):
            candidate.negated = denied or candidate.negated
        if chosen and view.cues and "conf" not in (sentence.state or ""):
            span = self._span(sentence, chosen[0])
            if may_be_denied(sentence.text, sentence.tokens, span, self._knowledge.language):
                doubt(chosen[0], "may be denied")
        doubt_half_read(view, chosen)
        doubt_bounds(view, chosen)
        doubt_corrections(view, chosen)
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

    def _denials(self, sentence: Sentence, chosen: Sequence[SlotCandidate | Tag]) -> list[bool]:
        language = self._knowledge.language
        # Most sentences have no word that could deny, and building their tokens takes time.
        if not (chosen and may_deny(sentence.words, language)):
            return [False] * len(chosen)
        spans = [self._span(sentence, one) for one in chosen]
        return negations(sentence.text, sentence.tokens, spans, language)

    def _span(self, sentence: Sentence, chosen: SlotCandidate | Tag) -> Span:
        concept = self._knowledge.concept_of(chosen.name, sentence)
        is_kept = sentence.intent in self._knowledge.lexicon.removing or (concept and concept.type)
        return Span(chosen.name, chosen.first, chosen.last, removable=not is_kept)

    def _why(self, candidate: SlotCandidate) -> str:
        reasons = list(candidate.reasons)
        if candidate.name in self._knowledge.lexicon.values:
            reasons.append(f"the tagger gives it {min(candidate.support, 1):.0%}")
        if candidate.value and candidate.value.as_said:
            reasons.append("the words give no one value")
        if candidate.negated:
            reasons.append("denied or taken back")
        return "; ".join(reasons)
