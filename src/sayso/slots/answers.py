"""Bare answers: after `request(to)`, the one word "Lyon" is where the caller is going."""

from __future__ import annotations

import re
from functools import lru_cache

from sayso.lang import language_of
from sayso.lang.slots import SlotWords
from sayso.slots.sentence import Sentence

_REQUEST = re.compile(r"\brequest\(([^()]*)\)")


@lru_cache(maxsize=1024)
def requested(state: str | None) -> tuple[str, ...]:
    """The slots that a dialogue state such as `confirm(from)+request(to,date)` asks for."""
    lists = _REQUEST.findall(state or "")
    return tuple(name.strip() for names in lists for name in names.split(","))


def core(sentence: Sentence, language: str) -> tuple[int, int]:
    """`first` and `last` of what is left without the padding at either end."""
    kept = content_indexes(sentence, language)
    return (kept[0], kept[-1] + 1) if kept else (0, len(sentence.words))


def content_indexes(sentence: Sentence, language: str) -> list[int]:
    """The indexes of the words that are not padding."""
    padding = (language_of(language).get(SlotWords) or SlotWords()).padding
    return [at for at, word in enumerate(sentence.words) if word not in padding]
