"""What takes a secret's place. A masked text keeps its length, so that spans hold."""

import re
from collections.abc import Iterable
from typing import Final

from sayso.utterance import Utterance

type Span = tuple[int, int]

DIGIT: Final = "#"
"""Stands for a digit, or for any character of a number or date that was said in words."""
LETTER: Final = "█"

_MASK = re.compile(rf"{LETTER}|##|#(?![^\W_])")  # not the caller's own, as in "order #12"


def versions_of(row: Utterance) -> list[str]:
    """Its text, its transcript or else nothing, and its N-best list."""
    return [row.text, row.transcript or "", *(entry.text for entry in row.nbest)]


def has_mask(text: str) -> bool:
    return _MASK.search(text) is not None


def could_be(masked: str, text: str) -> bool:
    """Whether masking more of `text` could give `masked`."""
    return len(masked) == len(text) and all(
        kept in (said, DIGIT, LETTER) for kept, said in zip(masked, text, strict=True)
    )


def mask_numbers(text: str, spans: Iterable[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        stretch = text[start:end]
        # The lengths of spoken digits would give them away, so their spaces go too.
        spoken = any(map(str.isalpha, stretch))
        characters[start:end] = (DIGIT if spoken or c.isnumeric() else c for c in stretch)
    return "".join(characters)


def mask_words(text: str, spans: Iterable[Span]) -> str:
    """Spaces and punctuation stay, and so does what is masked already."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = map(_masked, text[start:end])
    return "".join(characters)


def _masked(character: str) -> str:
    if character.isascii() and not character.isalnum():
        return character
    return DIGIT if character.isnumeric() else LETTER


def overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)
