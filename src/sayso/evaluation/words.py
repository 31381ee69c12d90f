"""Texts compared by their words, and the recogniser's word error rate."""

from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from sayso.evaluation.figures import Figure
from sayso.evaluation.intervals import Bootstrap
from sayso.features.tokens import tokenize_many
from sayso.utterance import Utterance

type WordIds = tuple[int, ...]

_BATCH = 5000  # The tokenizer's buffers take dozens of bytes a character.


def words_of(texts: Sequence[str], language: str | None) -> list[WordIds]:
    """Each text as the hashes of its words."""
    words: list[WordIds] = []
    for first in range(0, len(texts), _BATCH):
        tokens = tokenize_many(texts[first : first + _BATCH], language)
        hashes = tokens.hashes.tolist()
        words += [tuple(hashes[start:end]) for start, end in pairwise(tokens.bounds.tolist())]
    return words


def word_error_rate(rows: Sequence[Utterance], language: str | None) -> Figure | None:
    transcribed = [row for row in rows if row.transcript is not None]
    if not transcribed:
        return None
    said = words_of([row.transcript or "" for row in transcribed], language)
    heard = words_of([row.text for row in transcribed], language)
    edits = list(map(Levenshtein.distance, said, heard, strict=True))
    return Bootstrap(transcribed).rate(edits, list(map(len, said)))
