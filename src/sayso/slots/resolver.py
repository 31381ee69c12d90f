"""From a tagger's spans to slots, with the dictionary, the dialogue state and polarity."""

from collections.abc import Sequence

from sayso.slots.answers import add_answers
from sayso.slots.candidates import Candidate
from sayso.slots.corrections import add_corrections
from sayso.slots.finder import Finder
from sayso.slots.knowledge import SlotKnowledge
from sayso.slots.sentence import Sentence, Tag, requested
from sayso.utterance import Slot
from sayso.values import Span, may_be_denied, may_deny, negations

_DOUBTFUL = 0.45  # what is left of the confidence of a value that may be cut or denied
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
        chosen = candidates.choose()
        _doubt_half_read(finder, chosen)
        slots = []
        # Values that a closed list lacks stay in until now: "not" before one must not pass on.
        for candidate, denied in zip(chosen, self._denials(sentence, chosen), strict=True):
            if (found := candidate.value) is not None:
                tag = Tag(candidate.name, candidate.first, candidate.last)
                negated = denied or bool(candidate.negated)
                slot = Slot(
                    candidate.name,
                    found.value,
                    *self._knowledge.lexicon.offsets(sentence, tag),
                    negated,
                    round(candidate.confidence, 8),
                    found.as_said,
                    assumed=found.assumed,
                    why=self._why(candidate, negated),
                )
                slots.append(slot)
        return tuple(slots)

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
            chosen[0].confidence *= _DOUBTFUL
            chosen[0].reasons.append("may be denied")
        return negations(*said, spans, knowledge.language)

    def _why(self, candidate: Candidate, negated: bool) -> str:
        reasons = list(candidate.reasons)
        if candidate.name in self._knowledge.lexicon.values:
            reasons.append(f"the tagger gives it {min(candidate.support, 1):.0%}")
        if candidate.value and candidate.value.as_said:
            reasons.append("the words give no one value")
        if negated:
            reasons.append("denied or taken back")
        return "; ".join(reasons)


def _doubt_half_read(finder: Finder, chosen: Sequence[Candidate]) -> None:
    """A number that runs on into another may have been cut: "four hundred, ninety" has a pause."""
    sentence = finder.sentence
    names = {at: candidate.name for candidate in chosen for at in candidate.indexes}
    for candidate in chosen:
        concept = finder.knowledge.concept_of(candidate.name, sentence)
        if not (concept and concept.type and candidate.value) or candidate.value.as_said:
            continue
        edges = (candidate.first - 1, candidate.first), (candidate.last, candidate.last - 1)
        for beside, edge in edges:
            if not 0 <= beside < len(sentence.words) or finder.is_idle(beside):
                continue
            gap = sentence.text[
                sentence.ends[min(beside, edge)] : sentence.starts[max(beside, edge)]
            ]
            is_unread = names.get(beside, candidate.name) == candidate.name
            if is_unread and not gap.strip() and finder.numerals.issuperset((beside, edge)):
                candidate.confidence *= _DOUBTFUL
                candidate.reasons.append("runs on into another number")
                break
