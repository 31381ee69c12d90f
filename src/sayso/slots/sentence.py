"""An utterance as the taggers see it: words, what the dictionary finds in them, and tags."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.features.tokens import Token, tokenize_many
from sayso.utterance import Utterance, Value
from sayso.values import Dictionary, Match

type Wording = tuple[str, Utterance, str | None]
"""A row's text, transcript or other hypothesis; that row; and its intent."""

type Found = Mapping[tuple[str, int, int], Match]
"""The dictionary's matches in a text, by concept and span."""

REJECTED = ""
"""The intent of a rejected sentence. None there means that the intent is not known."""
_REQUEST = re.compile(r"\brequest\(([^()]*)\)")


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
    words: tuple[str, ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    intent: str | None
    state: str | None
    time: datetime | None
    matches: Sequence[Match] = ()
    tags: Sequence[Tag] = ()
    markers: Sequence[Tag] = ()

    @property
    def tokens(self) -> list[Token]:
        return list(map(Token, self.words, self.starts, self.ends, strict=True))

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        return self.starts[first], self.ends[last - 1]


def sentences_of(wordings: Sequence[Wording], dictionary: Dictionary) -> list[Sentence]:
    flat = tokenize_many([text for text, _, _ in wordings], dictionary.language)
    letters = flat.letters.tobytes().decode("utf-32-le")
    words = tuple([letters[first:last] for first, last in pairwise(flat.letter_bounds.tolist())])
    starts, ends = tuple(flat.starts.tolist()), tuple(flat.ends.tolist())
    cuts = starmap(slice, pairwise(flat.bounds.tolist()))
    sentences = [
        Sentence(text, words[cut], starts[cut], ends[cut], intent, row.state, row.time)
        for (text, row, intent), cut in zip(wordings, cuts, strict=True)
    ]
    for sentence in sentences if dictionary.concepts else ():
        sentence.matches = dictionary.find(sentence.text, sentence.tokens, sentence.time)
    return sentences


def add_matches(sentence: Sentence, found: Found) -> None:
    """They replace any of their concept on the same words."""
    given = [
        match._replace(first=first, last=last)
        for (_, start, end), match in found.items()
        for first, last in [tokens_within(sentence, start, end)]
        if first < last
    ]
    taken = {(match.concept, at) for match in given for at in range(match.first, match.last)}
    kept = [
        match
        for match in sentence.matches
        if taken.isdisjoint((match.concept, at) for at in range(match.first, match.last))
    ]
    sentence.matches = sorted([*given, *kept], key=lambda match: match.first)


@lru_cache(maxsize=1024)
def requested(state: str | None) -> tuple[str, ...]:
    """The slots that a dialogue state such as `confirm(from)+request(to,date)` asks for."""
    lists = _REQUEST.findall(state or "")
    return tuple(name.strip() for names in lists for name in names.split(","))


def phrase_of(sentence: Sentence, tag: Tag) -> str:
    return " ".join(sentence.words[tag.first : tag.last])


def bounds_of(sentences: Sequence[Sentence]) -> Array:
    """With all tokens laid end to end, sentence `i` has those at `bounds[i]:bounds[i + 1]`."""
    return np.cumsum([0, *(len(sentence.words) for sentence in sentences)])


def is_free(first: int, last: int, tags: Sequence[Tag]) -> bool:
    return all(tag.last <= first or last <= tag.first for tag in tags)


def tokens_within(sentence: Sentence, start: int, end: int) -> tuple[int, int]:
    """`first` and `last` of the tokens that the characters `start:end` touch."""
    return bisect_right(sentence.ends, start), bisect_left(sentence.starts, end)
