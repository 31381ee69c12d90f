"""The words that the readers of spoken values walk over, and tables of phrases to look for."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property, wraps
from typing import Any, Generic, TypeAlias, TypeVar

from sayso.features.tokens import Token, base_language

T = TypeVar("T")
Readings: TypeAlias = Iterable[tuple[T, int]]
"""The ways to read the words from some place on: each value, with the place where it ends."""

_PIECES = re.compile(r"[0-9]+|[^0-9]+")
_CLOSING = {
    "en": "please thanks thank and or but no not sorry then so if to from for at on in with until "
    "till by is would will works i we it the sharp instead actually because around after before",
    "fr": "s svp merci et ou mais non pas pardon puis donc si a au pour vers en avec sur par jusqu "
    "je j nous on c ca le la pile precises environ plutot enfin de du d avant apres depuis",
}
_CLOSERS = {language: frozenset(words.split()) for language, words in _CLOSING.items()}


class Words:
    """Tokens, cut again where digits meet letters ("8h30"), with what stands between them.

    `marked` says that the words are known to be one value, so that a bare "eight" may be a time.
    """

    def __init__(
        self,
        text: str,
        tokens: Sequence[Token],
        language: str,
        time: datetime | None = None,
        marked: bool = False,
    ) -> None:
        self.text, self.locale, self.marked, self._time = text, language, marked, time
        self.language = base_language(language)
        self.pieces: list[Token] = []
        self.token_at: dict[int, int] = {}
        """For each place where a token starts, and for the end, the index of that token."""
        for index, token in enumerate(tokens):
            self.token_at[len(self.pieces)] = index
            if token.word.isalpha():
                self.pieces.append(token)
            else:
                self.pieces += _cut(token)
        self.token_at[len(self.pieces)] = len(tokens)
        self.recalled: defaultdict[object, dict[int, list[Any]]] = defaultdict(dict)
        """By reader and place."""
        self.words = [piece.word for piece in self.pieces]

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, at: int) -> str:
        """The folded word, or nothing beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    @cached_property
    def now(self) -> datetime:
        return self._time or datetime.now()

    def written(self, at: int) -> str:
        return self.text[self.pieces[at].start : self.pieces[at].end] if self[at] else ""

    def gap(self, at: int) -> str:
        """The characters between this word and the one before."""
        start = self.pieces[at - 1].end if 0 < at <= len(self) else 0
        return self.text[start : self.pieces[at].start] if self[at] else ""

    def is_digits(self, at: int) -> bool:
        return self[at].isdigit() and self[at].isascii()

    def closes(self, at: int) -> bool:
        """Whether a number that ends here counts nothing, unlike that of "at eight Elm Road"."""
        return not self[at] or self[at] in _CLOSERS.get(self.language, ())

    def is_edge(self, at: int) -> bool:
        """Whether a value may start or end here: not inside "8h30" or "20.50"."""
        return at in self.token_at and not (
            self.is_digits(at) and self.is_digits(at - 1) and self.gap(at) in (".", ",", ":", "/")
        )


def remembered(
    reader: Callable[[Words, int], Readings[T]],
) -> Callable[[Words, int], list[tuple[T, int]]]:
    """For a reader that many others ask about the same place."""

    @wraps(reader)
    def recall(words: Words, at: int) -> list[tuple[T, int]]:
        known = words.recalled[reader]
        if at not in known:
            known[at] = list(reader(words, at))
        return known[at]

    return recall


def _cut(token: Token) -> Iterator[Token]:
    for piece in _PIECES.finditer(token.word):
        end = token.end if piece.end() == len(token.word) else token.start + piece.end()
        yield Token(piece.group(), token.start + piece.start(), end)


class Table(Generic[T]):
    """For each language, what some folded phrases mean. Phrases that agree are joined by `|`."""

    def __init__(self, **languages: Mapping[str, T]) -> None:
        self._index: dict[tuple[str, str], list[tuple[list[str], T]]] = {}
        for language, meanings in languages.items():
            entries = [(p.split(), v) for key, v in meanings.items() for p in key.split("|")]
            for phrase, value in sorted(entries, key=lambda entry: -len(entry[0])):
                self._index.setdefault((language, phrase[0]), []).append((phrase, value))

    def read(self, words: Words, at: int) -> list[tuple[T, int]]:
        """The phrases that start here, longest first."""
        entries = self._index.get((words.language, words[at]))
        if not entries:
            return []
        return [(v, at + len(p)) for p, v in entries if words.words[at : at + len(p)] == p]

    def last_words(self, language: str) -> set[str]:
        own = (entries for (name, _), entries in self._index.items() if name == language)
        return {phrase[-1] for entries in own for phrase, _ in entries}

    def after(self, words: Words, at: int) -> int:
        """The end of the longest phrase that starts here; 0 if there is none."""
        found = self.read(words, at)
        return found[0][1] if found else 0

    def skip(self, words: Words, at: int) -> int:
        return self.after(words, at) or at


def phrases(**languages: str) -> Table[None]:
    """A table of phrases whose presence is all that matters."""
    return Table(**{language: {listed: None} for language, listed in languages.items()})
