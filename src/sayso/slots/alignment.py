"""Finds the words that gave a value, for rows whose slots have no offsets."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rapidfuzz import fuzz

from sayso.features.tokens import tokenize
from sayso.slots.gazetteer import Phrase
from sayso.slots.sentence import Sentence, Tag, is_free
from sayso.utterance import Slot, Value
from sayso.values import Dictionary, find_spoken

type Finder = Callable[[Sentence, Slot], Iterable[tuple[float, int, int]]]
"""Offers (merit, first, last) for each span where the slot's value may have been said."""

_CLOSE = 80
_SHORTEST_MISSPELT = 5
_LONGEST_PARAPHRASE = 3
_LEAST_ROWS, _LEAST_PRECISION = 2, 0.6


@dataclass(slots=True)
class Unaligned:
    sentence: Sentence
    slots: list[Slot]


def align(wordings: Sequence[Unaligned], dictionary: Dictionary) -> None:
    """Move each slot that can be aligned from `slots` to its sentence's tags, surest way first."""
    if not any(wording.slots for wording in wordings):
        return
    align_said(wordings, dictionary)
    _align_by(wordings, _Paraphrases(wordings).find)


def align_said(wordings: Sequence[Unaligned], dictionary: Dictionary) -> None:
    """The same without paraphrases, for values that the sentence need not hold at all."""
    _align_by(wordings, partial(_listed, dictionary))
    _align_by(wordings, partial(_spelt, dictionary.language))
    _align_by(wordings, partial(_counted, dictionary))


def _align_by(wordings: Sequence[Unaligned], find: Finder) -> None:
    for wording in wordings:
        sentence, left = wording.sentence, []
        for slot in wording.slots:
            offers = find(sentence, slot) if slot.value is not None else ()
            free = [offer for offer in offers if is_free(*offer[1:], sentence.tags)]
            if not free:
                left.append(slot)
                continue
            _, first, last = max(free, key=lambda offer: offer[0])
            tag = Tag(slot.name, first, last, slot.negated, value=slot.value)
            sentence.tags = sorted([*sentence.tags, tag], key=lambda tag: tag.first)
        wording.slots = left


def _listed(
    dictionary: Dictionary, sentence: Sentence, slot: Slot
) -> Iterator[tuple[float, int, int]]:
    concept = dictionary.concept_of(slot.name, sentence.intent)
    for match in sentence.matches:
        if concept and match.concept == concept.name and _is_value(match.value, slot):
            yield match.exact, match.first, match.last


def _spelt(language: str, sentence: Sentence, slot: Slot) -> Iterator[tuple[float, int, int]]:
    """The value's own words, or nearly: "moderately" for moderate, "sea food" for seafood."""
    words = [token.word for token in tokenize(str(slot.value), language)]
    wanted = "".join(words)
    loose = len(wanted) >= _SHORTEST_MISSPELT and wanted.isalpha()
    for first, last in _windows(sentence, len(words) + 1):
        said = "".join(sentence.words[first:last])
        if merit := fuzz.ratio(said, wanted, score_cutoff=_CLOSE if loose else 100):
            yield merit, first, last


def _counted(
    dictionary: Dictionary, sentence: Sentence, slot: Slot
) -> Iterator[tuple[float, int, int]]:
    """A number in words: the slot's own, or one that its type reads as the value, as a time can."""
    concept = dictionary.concept_of(slot.name, sentence.intent)
    if not (str(slot.value).isdigit() or (concept and concept.type)):
        return
    numbers = find_spoken("number", sentence.text, sentence.tokens, dictionary.language)
    for number, following in zip(numbers, [*numbers[1:], None], strict=False):
        joined = [following.last] if following and following.first == number.last else []
        for last in number.last, *joined:
            said = sentence.text[slice(*sentence.offsets(number.first, last))]
            read = dictionary.resolve(slot.name, said, sentence.time, intent=sentence.intent)
            is_plain = last == number.last and _is_value(number.value, slot)
            if is_plain or (read and _is_value(read.value, slot)):
                yield 1, number.first, last


def _is_value(value: Value, slot: Slot) -> bool:
    return value == slot.value or str(value) == str(slot.value)


class _Paraphrases:
    """Phrases that keep turning up where a value is still unaligned, and seldom elsewhere."""

    def __init__(self, wordings: Sequence[Unaligned]) -> None:
        self._rows: Counter[Phrase] = Counter()
        self._together: Counter[tuple[Phrase, str]] = Counter()
        for wording in wordings:
            phrases = {phrase for phrase, _, _ in _free_phrases(wording.sentence)}
            values = {str(slot.value) for slot in wording.slots}
            self._rows.update(phrases)
            self._together.update((phrase, value) for phrase in phrases for value in values)

    def find(self, sentence: Sentence, slot: Slot) -> Iterator[tuple[float, int, int]]:
        for phrase, first, last in _free_phrases(sentence):
            together = self._together[phrase, str(slot.value)]
            precision = together / self._rows[phrase]
            if together >= _LEAST_ROWS and precision >= _LEAST_PRECISION:
                yield together * precision, first, last


def _free_phrases(sentence: Sentence) -> Iterator[tuple[Phrase, int, int]]:
    taken = {at for tag in sentence.tags for at in range(tag.first, tag.last)}
    for first, last in _windows(sentence, _LONGEST_PARAPHRASE):
        if taken.isdisjoint(range(first, last)):
            yield sentence.words[first:last], first, last


def _windows(sentence: Sentence, longest: int) -> Iterator[tuple[int, int]]:
    """Longest first, since the first of equal offers is taken."""
    for length in range(longest, 0, -1):
        for first in range(len(sentence.words) - length + 1):
            yield first, first + length
