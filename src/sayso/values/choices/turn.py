"""What the ways of picking a value share."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from sayso.features.tokens import Token
from sayso.lang import language_of
from sayso.lang.choices import ChoiceWords


class Picked(NamedTuple):
    """`tokens[first:last]` pick `value`, which is None if they point at nothing offered."""

    slot: str
    value: str | float | None
    first: int
    last: int
    exact: bool = True


@dataclass
class Picking:
    text: str
    tokens: list[Token]
    language: str
    time: datetime | None

    def __post_init__(self) -> None:
        self.words = [token.word for token in self.tokens]
        self.table = language_of(self.language).get(ChoiceWords) or ChoiceWords()

    @cached_property
    def content(self) -> list[int]:
        """The indexes of the words that do more than frame a choice."""
        framing = self.table.carriers | self.table.articles | self.table.titles
        return [at for at, word in enumerate(self.words) if word not in framing]

    def says_only(self, first: int, last: int, besides: Collection[str] = ()) -> bool:
        return all(first <= at < last or self.words[at] in besides for at in self.content)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""
