"""The forms that a table's words take. All are folded: in lower case, and without accents."""

from collections.abc import Mapping
from typing import Any, Protocol

type WordSet = frozenset[str]


def word_set(spaced: str) -> WordSet:
    return frozenset(spaced.split())


class HasWords(Protocol):
    words: list[str]


class PhraseTable[Meaning]:
    """What some phrases mean. Phrases that agree are joined by `|`, and an apostrophe is a space.

    For example, `PhraseTable({"new year s eve|hogmanay": (12, 31)})`.
    """

    def __init__(self, meanings: Mapping[str, Meaning] | None = None) -> None:
        entries = [
            (phrase.split(), meaning)
            for listed, meaning in (meanings or {}).items()
            for phrase in listed.split("|")
        ]
        self._longest = max((len(phrase) for phrase, _ in entries), default=0)
        self._by_first_word: dict[str, list[tuple[list[str], Meaning]]] = {}
        for phrase, meaning in sorted(entries, key=lambda entry: -len(entry[0])):
            self._by_first_word.setdefault(phrase[0], []).append((phrase, meaning))

    def __bool__(self) -> bool:
        return bool(self._by_first_word)

    def read(self, text: HasWords, at: int) -> list[tuple[Meaning, int]]:
        """The meaning and the end of each phrase that starts at this word, longest first."""
        words = text.words
        entries = self._by_first_word.get(words[at]) if 0 <= at < len(words) else None
        if not entries:
            return []
        return [(m, at + len(p)) for p, m in entries if words[at : at + len(p)] == p]

    def after(self, text: HasWords, at: int) -> int:
        """The end of the longest phrase that starts here; 0 if there is none."""
        words = text.words
        for phrase, _ in self._by_first_word.get(words[at], ()) if 0 <= at < len(words) else ():
            if words[at : at + len(phrase)] == phrase:
                return at + len(phrase)
        return 0

    def before(self, text: HasWords, end: int) -> int | None:
        """The start of the longest phrase that ends here."""
        for at in range(max(end - self._longest, 0), end):
            if any(stop == end for _, stop in self.read(text, at)):
                return at
        return None

    def ends(self, text: HasWords, end: int) -> bool:
        return self.before(text, end) is not None

    def skip(self, text: HasWords, at: int) -> int:
        return self.after(text, at) or at

    def first_words(self) -> set[str]:
        return set(self._by_first_word)

    def last_words(self) -> set[str]:
        return {phrase[-1] for entries in self._by_first_word.values() for phrase, _ in entries}


type PhraseSet = PhraseTable[None]
"""Phrases whose presence is all that matters."""


def phrase_set(listed: str) -> PhraseSet:
    return PhraseTable({listed: None})


NO_MATCH = "(?!)"
"""A regular expression that fits nothing."""
NO_WORDS: WordSet = frozenset()
NO_PHRASES: PhraseTable[Any] = PhraseTable()
