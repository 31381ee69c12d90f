"""What the training rows show of values: the ways to say them, and where their spans end."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sayso.lang import language_of
from sayso.lang.slots import SlotWords
from sayso.slots.sentence import Sentence, Tag, is_free, phrase_of, requested
from sayso.utterance import Utterance, Value
from sayso.values import Dictionary, one_per_span


@dataclass(frozen=True)
class Lexicon:
    values: dict[str, dict[str, Value | None]]
    """For each slot and phrase, the value that rows mostly gave, or None for the words as said."""
    plain_words: list[str]
    """The words seen outside slots."""
    unasked_answers: list[list[str]]
    """[requested slot, slot given, phrase] where rows answered with another slot than was asked."""
    edges: list[str]
    """The punctuation that spans mostly take in, as `_edges` names it."""
    markers: dict[str, list[str]]
    """For each word that comes just before a slot, those slots."""
    passed_over: dict[str, int]
    """For each concept, how many of its values the rows leave outside its slots."""
    questions: dict[str, int]
    """For each slot, how many rows have a state that requests it."""
    removing: list[str]
    """The intents whose rows speak of removing something, and deny nothing by it."""

    @classmethod
    def fit(
        cls,
        annotated: Sequence[tuple[Utterance, Sentence]],
        dictionary: Dictionary,
        removing: list[str],
    ) -> Lexicon:
        given: defaultdict[tuple[str, str], list[Value]] = defaultdict(list)
        plain_words: set[str] = set()
        unasked_answers: set[tuple[str, str, str]] = set()
        votes: Counter[str] = Counter()
        for row, sentence in annotated:
            starts = [0, *(tag.last for tag in sentence.tags)]
            for start, following in zip(starts, [*sentence.tags, None], strict=True):
                plain_words.update(sentence.words[start : following and following.first])
            for tag in sentence.tags:
                values = given[tag.name, phrase_of(sentence, tag)]
                if tag.value is not None:
                    values.append(tag.value)
                if len(sentence.tags) == 1 and tag.name not in (names := requested(row.state)):
                    unasked_answers.update(
                        (name, tag.name, phrase_of(sentence, tag)) for name in names
                    )
                for edge, at in _edges(sentence, tag):
                    spans = ((slot.start or 0, slot.end or 0) for slot in row.slots or ())
                    votes[edge] += 1 if any(start <= at < end for start, end in spans) else -1
        by_slot: dict[str, dict[str, Value | None]] = {}
        for (name, phrase), values in given.items():
            by_slot.setdefault(name, {})[phrase] = _commonest(values)
        sentences = [sentence for _, sentence in annotated]
        return cls(
            by_slot,
            sorted(plain_words),
            sorted(map(list, unasked_answers)),
            sorted(+votes),
            _markers(sentences),
            dict(Counter(c for s in sentences if s.matches for c in _passed_over(s, dictionary))),
            dict(Counter(name for sentence in sentences for name in requested(sentence.state))),
            removing,
        )

    def value_of(self, names: Sequence[str], phrase: str) -> Value | None:
        """By the first of these slots whose rows gave the phrase a value."""
        for name in names:
            if (value := self.values.get(name, {}).get(phrase)) is not None:
                return value
        return None

    def are_alike(self, name: str, other: str) -> bool:
        """Whether the slots hold the same kind of value, as `from` and `to` do.

        A shared paraphrase shows nothing: "any" stands for no preference in every slot.
        """
        theirs = self.values[other]
        return name == other or any(
            phrase in theirs and (not isinstance(value, str) or value.casefold() == phrase)
            for phrase, value in self.values.get(name, {}).items()
        )

    def offsets(self, sentence: Sentence, tag: Tag) -> tuple[int, int]:
        """The span of the tag's words, with the last dot of "p.m." if the rows keep such dots."""
        start, end = sentence.starts[tag.first], sentence.ends[tag.last - 1]
        for edge, at in _edges(sentence, tag) if self.edges else ():
            if edge in self.edges:
                start, end = min(start, at), max(end, at + 1)
        return start, end


def _markers(sentences: Sequence[Sentence]) -> dict[str, list[str]]:
    names: defaultdict[str, set[str]] = defaultdict(set)
    for sentence in sentences:
        ends = {0, *(tag.last for tag in sentence.tags)}
        for tag in sentence.tags:
            if tag.first not in ends:
                names[sentence.words[tag.first - 1]].add(tag.name)
    return {word: sorted(slots) for word, slots in names.items()}


def _passed_over(sentence: Sentence, dictionary: Dictionary) -> Iterator[str]:
    """The concept of each value that lies in no slot with a concept, but for a mere "one"."""
    words = language_of(dictionary.language).get(SlotWords) or SlotWords()
    ones = {(word,) for word in words.one_as_article | words.one_as_pronoun}
    tags = [tag for tag in sentence.tags if dictionary.concept_of(tag.name, sentence.intent)]
    for match in one_per_span(sentence.matches):
        if sentence.words[match.first : match.last] not in ones and is_free(
            match.first, match.last, tags
        ):
            yield match.concept


def _commonest(values: Sequence[Value]) -> Value | None:
    # Values may be mappings, which cannot be counted as they are.
    counts = Counter(map(repr, values))
    return max(values, key=lambda value: counts[repr(value)], default=None)


def _edges(sentence: Sentence, tag: Tag) -> Iterator[tuple[str, int]]:
    """Each punctuation mark that touches the tag's words and no other word, and its offset."""
    text = sentence.text
    start, end = sentence.offsets(tag.first, tag.last)
    sides = ("before", start - 1, start - 2, tag.first), ("after", end, end + 1, tag.last - 1)
    for side, at, beyond, token in sides:
        mark = text[at : at + 1].strip() if at >= 0 else ""
        if mark and not mark.isalnum() and not (beyond >= 0 and text[beyond : beyond + 1].strip()):
            yield f"{mark} {side} {'letter' if len(sentence.words[token]) == 1 else 'word'}", at
