"""Which slot a word or phrase gave in the training rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sayso.slots.sentence import Sentence

type Phrase = tuple[str, ...]

NO_SLOT = ""
_LONGEST = 12


class Gazetteer:
    """`phrases` and `words` give the commonest slot of whole values and of single words.

    Without lexical `classes` it only tells the words that are mostly outside any slot.
    """

    def __init__(self, phrases: dict[Phrase, str], words: dict[str, str], classes: bool) -> None:
        self.phrases = phrases
        self.words = words
        self.classes = classes
        # A tree of words, in which the key None gives the slot of the phrase that ends there.
        self._tree: dict[str | None, Any] = {}
        for phrase, name in phrases.items():
            node = self._tree
            for word in phrase:
                node = node.setdefault(word, {})
            node[None] = name

    @classmethod
    def fit(cls, sentences: Sequence[Sentence], classes: bool) -> Gazetteer:
        return cls._commonest(*_count(sentences), classes)

    @classmethod
    def without_each(
        cls, folds: Sequence[Sequence[Sentence]], classes: bool
    ) -> Iterator[Gazetteer]:
        """For each fold, what the other folds say."""
        counts = [_count(fold) for fold in folds]
        phrases: Counter[tuple[Phrase, str]] = Counter()
        words: Counter[tuple[str, str]] = Counter()
        for fold_phrases, fold_words in counts:
            phrases.update(fold_phrases)
            words.update(fold_words)
        for fold_phrases, fold_words in counts:
            yield cls._commonest(phrases - fold_phrases, words - fold_words, classes)

    @classmethod
    def _commonest(
        cls, phrases: Counter[tuple[Phrase, str]], words: Counter[tuple[str, str]], classes: bool
    ) -> Gazetteer:
        usual = dict(sorted(words, key=words.__getitem__))
        if not classes:
            return cls({}, {word: name for word, name in usual.items() if name == NO_SLOT}, classes)
        return cls(dict(sorted(phrases, key=phrases.__getitem__)), usual, classes)

    def find(self, words: Phrase) -> Iterator[tuple[str, int, int]]:
        """(slot, first, last) of known values, longest first from the left, without overlap."""
        last, length = 0, len(words)
        for first, word in enumerate(words):
            if word in self._tree and first >= last:
                node, end = self._tree[word], first + 1
                while node:
                    if None in node:
                        name, last = node[None], end
                    node = end < length and node.get(words[end])
                    end += 1
                if last > first:
                    yield name, first, last

    def state(self) -> dict[str, Any]:
        phrases = {" ".join(phrase): name for phrase, name in self.phrases.items()}
        return {"phrases": phrases, "words": self.words, "classes": self.classes}

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Gazetteer:
        phrases = {tuple(phrase.split(" ")): name for phrase, name in state["phrases"].items()}
        return cls(phrases, state["words"], state["classes"])


def _count(
    sentences: Sequence[Sentence],
) -> tuple[Counter[tuple[Phrase, str]], Counter[tuple[str, str]]]:
    phrases: list[tuple[Phrase, str]] = []
    words: list[tuple[str, str]] = []
    for sentence in sentences:
        names = [NO_SLOT] * len(sentence.words)
        for tag in sentence.tags:
            names[tag.first : tag.last] = [tag.name] * (tag.last - tag.first)
            if tag.last - tag.first <= _LONGEST:
                phrases.append((sentence.words[tag.first : tag.last], tag.name))
        words.extend(zip(sentence.words, names, strict=True))
    return Counter(phrases), Counter(words)
