"""What the ways of picking a value share."""

import datetime as dt
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from sayso.features.tokens import Token
from sayso.lang import language_of
from sayso.lang.choices import ChoiceWords
from sayso.values.negation import PAUSE

type Offered = str | float


class Moment(NamedTuple):
    date: dt.date | None
    time: dt.time | None


class Offer(NamedTuple):
    """One slot's values in the order offered, each with its synonyms."""

    slot: str
    values: Mapping[Offered, tuple[str, ...]]
    moments: Mapping[Offered, Moment]
    """The values that are dates or times."""
    asked: bool


class Picked(NamedTuple):
    """`tokens[first:last]` pick `value`, which is None if they point at nothing offered."""

    slot: str
    value: Offered | None
    first: int
    last: int
    exact: bool = True


@dataclass
class Picking:
    text: str
    tokens: list[Token]
    language: str
    time: dt.datetime | None

    def __post_init__(self) -> None:
        self.words = [token.word for token in self.tokens]
        self.table = language_of(self.language).get(ChoiceWords) or ChoiceWords()

    @cached_property
    def content(self) -> list[int]:
        """The indexes of the words that do more than frame a choice."""
        framing = self.table.carriers | self.table.articles | self.table.titles
        return [at for at, word in enumerate(self.words) if word not in framing]

    @cached_property
    def pauses(self) -> set[int]:
        """The indexes of the words that follow one."""
        gaps = enumerate(pairwise(self.tokens), 1)
        return {at for at, (one, other) in gaps if PAUSE.search(self.text, one.end, other.start)}

    @cached_property
    def pointers(self) -> set[int]:
        """The indexes of nouns that stand for a choice, as in "the ten thirty one"."""
        table, found, led = self.table, set(), False
        for at, word in enumerate(self.words):
            led &= at not in self.pauses
            before = self.word(at - 1)
            if led and word in table.nouns and before not in table.carriers - table.articles:
                found.add(at)
                led = False
            led |= word in table.articles
        return found

    def says_only(self, picking: Container[int]) -> bool:
        """Whether the words at other indexes only frame a choice."""
        return all(at in picking or self.words[at] in self.table.nouns for at in self.content)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""
