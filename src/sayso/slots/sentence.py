"""An utterance as the taggers see it: words, what the dictionary finds in them, and tags."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.features.tokens import Token, tokenize
from sayso.utterance import Utterance, Value
from sayso.values import Dictionary, Match

REJECT = ""
"""The intent of a rejected sentence. None there means that the intent is not known."""


class Tag(NamedTuple):
    """`tokens[first:last]` give the slot `name`. `negated` is None while nothing has decided."""

    name: str
    first: int
    last: int
    negated: bool | None = None
    confidence: float = 1.0
    value: Value | None = None


@dataclass(slots=True)
class Sentence:
    """`tags` and `markers` are the annotation, which only training sentences have."""

    text: str
    tokens: list[Token]
    words: tuple[str, ...]
    matches: list[Match]
    intent: str | None
    state: str | None
    time: datetime | None
    tags: Sequence[Tag] = ()
    markers: Sequence[Tag] = ()

    @classmethod
    def of(cls, text: str, row: Utterance, intent: str | None, dictionary: Dictionary) -> Sentence:
        """`text` is one wording of `row`: its text, its transcript or another hypothesis."""
        tokens = tokenize(text, dictionary.language)
        matches = dictionary.find(text, tokens, row.time) if dictionary.concepts else []
        words = tuple([token.word for token in tokens])
        return cls(text, tokens, words, matches, intent, row.state, row.time)

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        return self.tokens[first].start, self.tokens[last - 1].end


def bounds_of(sentences: Sequence[Sentence]) -> Array:
    """With all tokens laid end to end, sentence `i` has those at `bounds[i]:bounds[i + 1]`."""
    return np.cumsum([0, *(len(sentence.words) for sentence in sentences)])


def is_free(first: int, last: int, tags: Sequence[Tag]) -> bool:
    return all(tag.last <= first or last <= tag.first for tag in tags)


def tokens_within(sentence: Sentence, start: int, end: int) -> tuple[int, int]:
    """`first` and `last` of the tokens that the characters `start:end` touch."""
    first = bisect_right(sentence.tokens, start, key=attrgetter("end"))
    return first, bisect_left(sentence.tokens, end, key=attrgetter("start"))
