"""The words that the readers of spoken values walk over, with the tables of their language."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from datetime import date, datetime
from enum import Enum, auto
from functools import cached_property, lru_cache, wraps
from typing import Any, NamedTuple

from sayso.features.tokens import Token
from sayso.lang import language_of
from sayso.lang.amounts import AmountWords
from sayso.lang.clocks import ClockWords
from sayso.lang.codes import CodeWords
from sayso.lang.dates import DateWords
from sayso.lang.days import DayWords
from sayso.lang.durations import DurationWords
from sayso.lang.edges import EdgeWords
from sayso.lang.links import LinkWords
from sayso.lang.numbers import NumberWords
from sayso.lang.periods import PeriodWords
from sayso.lang.tense import TenseCues
from sayso.utterance import Value

type Readings[T] = Iterable[tuple[T, int]]
"""The ways to read the words from some position on: each value, with the position where it ends."""

_DAY, _CLOCK = re.compile(r"\d{4}-\d\d-\d\d"), re.compile(r"(\d\d):(\d\d)")
_OF_DATE = frozenset({"day", "week", "month", "year"})
_PIECES = re.compile(r"[0-9]+|[^0-9]+")


class Grammar:
    """A language's tables for spoken values. Where it has none, the topic's defaults."""

    def __init__(self, tag: str) -> None:
        language = language_of(tag)
        self.language = language.code
        self.numbers = language.get(NumberWords) or NumberWords()
        self.dates = language.get(DateWords) or DateWords()
        self.days = language.get(DayWords) or DayWords()
        self.clocks = language.get(ClockWords) or ClockWords()
        self.durations = language.get(DurationWords) or DurationWords()
        self.amounts = language.get(AmountWords) or AmountWords()
        self.codes = language.get(CodeWords) or CodeWords()
        self.edges = language.get(EdgeWords) or EdgeWords()
        self.links = language.get(LinkWords) or LinkWords()
        self.periods = language.get(PeriodWords) or PeriodWords()
        self.tense = language.get(TenseCues) or TenseCues()
        self.reads_context = language.get(TenseCues) is not None
        """Whether the words around a value are understood, which may change its meaning."""


grammar_of = lru_cache(maxsize=256)(Grammar)


class Expected(NamedTuple):
    """What settles a value that its words leave open. See `Concept` for the fields."""

    hours: tuple[int, int] | None = None
    direction: str | None = None


class Relation(Enum):
    RANGE = auto()
    CHOICE = auto()
    CORRECTION = auto()


class LinkedValue(NamedTuple):
    """The value that is linked to the one being read, which follows it if `side` is 1."""

    relation: Relation
    side: int
    value: Value | None
    assumed: tuple[str, ...]
    span: range

    @property
    def day(self) -> date | None:
        found = _DAY.match(self._start)
        return date.fromisoformat(found[0]) if found else None

    @property
    def minutes(self) -> int | None:
        """Since midnight."""
        found = _CLOCK.search(self._start)
        return int(found[1]) * 60 + int(found[2]) if found else None

    @property
    def _start(self) -> str:
        return str(self.value.get("from") if isinstance(self.value, Mapping) else self.value)

    @property
    def is_dated_loosely(self) -> bool:
        return not _OF_DATE.isdisjoint(self.assumed)

    def lends_date(self, words: Words) -> bool:
        """Whoever takes its date assumes what it did."""
        return all(map(words.assume, _OF_DATE.intersection(self.assumed)))

    def says(self, words: Words, reader: Callable[[Words, int], Readings[object]]) -> bool:
        """Whether the reader finds anything among its words."""
        alone = words.marking()
        return any(end <= self.span.stop for at in self.span for _, end in reader(alone, at))


class Words:
    """Tokens, cut again where digits meet letters ("8h30"), with what stands between them.

    `marked` says that the words are known to be one value, so that a bare "eight" may be a time.
    If they were cut from a sentence, `around` is its text before and after them.
    """

    def __init__(
        self,
        text: str,
        tokens: Sequence[Token],
        language: str,
        time: datetime | None = None,
        marked: bool = False,
        around: tuple[str, str] = ("", ""),
    ) -> None:
        self.around, self.expected = around, Expected()
        self.assumptions: set[str] = set()
        """The kinds that any reading has called on so far. All copies share them."""
        self._views: dict[object, Words] = {}
        self._withheld: str | None = None
        self.beside: LinkedValue | None = None
        self.known: dict[object, Any] = {}
        """What holds of the text however it is read. All copies share it."""
        self.text, self.locale, self.marked, self._time = text, language, marked, time
        self.grammar = grammar_of(language)
        self.language = self.grammar.language
        self.pieces: list[Token] = []
        self.token_at: dict[int, int] = {}
        """For each position where a token starts, and for the end, the index of that token."""
        for index, token in enumerate(tokens):
            self.token_at[len(self.pieces)] = index
            if token.word.isalpha():
                self.pieces.append(token)
            else:
                self.pieces += _cut(token)
        self.token_at[len(self.pieces)] = len(tokens)
        self.recalled: defaultdict[object, dict[int, list[Any]]] = defaultdict(dict)
        """By reader and position."""
        self.words = [piece.word for piece in self.pieces]

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, at: int) -> str:
        """The folded word, or nothing beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    @cached_property
    def now(self) -> datetime:
        return self._time or datetime.now()

    def assume(self, kind: str) -> bool:
        """Whether a reader may settle an open point by what is likely.

        A value is read again with each kind withheld, and if it then changes, it names that kind.
        """
        self.assumptions.add(kind)
        return kind != self._withheld

    def withholding(self, kind: str) -> Words:
        """The same words, to be read without one kind of assumption."""
        return self._view(self.expected, kind, self.marked, self.beside)

    def marking(self, beside: LinkedValue | None = None) -> Words:
        """The same words, to be read as marked ones."""
        return self._view(self.expected, self._withheld, True, beside)

    def expecting(self, expected: Expected) -> Words:
        if expected == self.expected:
            return self
        return self._view(expected, self._withheld, self.marked, self.beside)

    def heard_as(self, words: list[str]) -> Words:
        """With other words in the same places."""
        other = copy(self)
        other.words, other.recalled, other._views = words, defaultdict(dict), {}
        return other

    def _view(
        self, expected: Expected, withheld: str | None, marked: bool, beside: LinkedValue | None
    ) -> Words:
        """Each is made once, so that what it recalls serves all who ask for it."""
        key = expected, withheld, marked, beside and beside._replace(value=str(beside.value))
        if key not in self._views:
            other = self._views[key] = copy(self)
            other.expected, other._withheld, other._time = expected, withheld, self.now
            other.marked, other.beside, other.recalled = marked, beside, defaultdict(dict)
        return self._views[key]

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
        return not self[at] or self[at] in self.grammar.edges.closers

    def is_edge(self, at: int) -> bool:
        """Whether a value may start or end here: not inside "8h30" or "20.50"."""
        return at in self.token_at and not (
            self.is_digits(at) and self.is_digits(at - 1) and self.gap(at) in (".", ",", ":", "/")
        )


def remembered[T](
    reader: Callable[[Words, int], Readings[T]],
) -> Callable[[Words, int], list[tuple[T, int]]]:
    """For a reader that many others ask about the same position."""

    @wraps(reader)
    def recall(words: Words, at: int) -> list[tuple[T, int]]:
        known = words.recalled[reader]
        if at not in known:
            known[at] = list(reader(words, at))
        return known[at]

    return recall


def of_text[T](find: Callable[[Words], T]) -> Callable[[Words], T]:
    """For what is worked out once for a text."""

    @wraps(find)
    def recall(words: Words) -> T:
        if find not in words.known:
            words.known[find] = find(words)
        return words.known[find]

    return recall


def _cut(token: Token) -> Iterator[Token]:
    for piece in _PIECES.finditer(token.word):
        end = token.end if piece.end() == len(token.word) else token.start + piece.end()
        yield Token(piece.group(), token.start + piece.start(), end)
