"""What the CRF knows of each token: columns of hashes, and features that combine them."""

import re
from array import array
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np

from sayso.compiled import Array, compiled
from sayso.features.tokens import HASH_START, extend_hash, hash_word
from sayso.slots.gazetteer import NO_SLOT, Gazetteer
from sayso.slots.sentence import Sentence, bounds_of
from sayso.values import one_per_span


class Column(IntEnum):
    """A column is 0 where it has nothing to say of a token."""

    WORD = 0
    PREFIX = 1
    SUFFIX = 2
    ENDING = 3
    SHAPE = 4
    USUAL = 5
    """The slot that the word mostly gave in training; else the word itself, or "unseen"."""
    KNOWN = 6
    """The slot that a phrase here gave in training, and the word's position in that phrase."""
    CONCEPT = 7
    """The dictionary's concept, and the word's position in the match."""
    CUE = 8
    """The nearest earlier word that is usually outside any slot."""
    EARLIER_CUE = 9
    LATER_CUE = 10
    INTENT = 11
    STATE = 12


_W, _U, _K, _C, _I = Column.WORD, Column.USUAL, Column.KNOWN, Column.CONCEPT, Column.INTENT
# Each template joins columns, each read at an offset from the token. The first ones are the
# token's own columns, which the network reads too.
_TEMPLATES: list[list[tuple[Column, int]]] = [
    *([(column, 0)] for column in Column),
    [],
    *([(_W, offset)] for offset in (-3, -2, -1, 1, 2, 3)),
    *([(_W, offset), (_W, offset + 1)] for offset in (-2, -1, 0, 1)),
    *([(column, offset)] for column in (_U, _K, _C) for offset in (-1, 1)),
    *([(_I, 0), (column, 0)] for column in (_W, _U, _K, _C, Column.CUE, Column.LATER_CUE)),
    *([(_I, 0), (_W, offset)] for offset in (-1, 1)),
    *([(column, 0), (_W, offset)] for column in (_U, _C) for offset in (-1, 1)),
    [(_U, -2), (_U, -1)],
    [(_U, 1), (_U, 2)],
    [(_U, 0), (Column.CUE, 0)],
    [(Column.CUE, 0), (Column.EARLIER_CUE, 0)],
    [(Column.SHAPE, 0), (Column.SHAPE, 1)],
    *([(Column.STATE, 0), (column, 0)] for column in (_U, _C)),
]
_PARTS = np.array([[*template, (-1, 0), (-1, 0)][:2] for template in _TEMPLATES])
# Words further off count by their side alone: "arriving" still governs a date six words later.
_REACH = np.array([*range(-7, -1), 2, 3])
_EDGE = np.uint64(1)
_SHAPES = [(re.compile(r"[^\W\d]+"), "a"), (re.compile(r"\d"), "0")]


def columns_of(sentences: Sequence[Sentence], gazetteer: Gazetteer) -> Array:
    """One row per token."""
    bounds = bounds_of(sentences)
    words = [word for sentence in sentences for word in sentence.words]
    usual = list(map(gazetteer.words.get, words))
    of_words = np.frombuffer(b"".join(map(_word_columns, words, usual, strict=True)), np.uint64)
    columns = np.zeros((len(words), len(Column)), np.uint64)
    columns[:, : Column.KNOWN] = of_words.reshape(-1, Column.KNOWN)
    known, listed = [0] * len(words), [0] * len(words)
    for offset, sentence in zip(bounds.tolist(), sentences, strict=False):
        for name, first, last in gazetteer.find(sentence.words):
            known[offset + first : offset + last] = _position_hashes(name, last - first)
        if sentence.matches and gazetteer.classes:
            for match in one_per_span(sentence.matches):
                hashes = _position_hashes(match.concept, match.last - match.first)
                listed[offset + match.first : offset + match.last] = hashes
    columns[:, _K], columns[:, _C] = array("Q", known), array("Q", listed)
    turns = b"".join([_turn_columns(sentence.intent, sentence.state) for sentence in sentences])
    columns[:, _I:] = np.frombuffer(turns, np.uint64).reshape(-1, 2).repeat(np.diff(bounds), axis=0)
    _add_cues(columns, np.array([name == NO_SLOT for name in usual], bool), bounds)
    return columns


def features_of(columns: Array, bounds: Array) -> Array:
    """One row of feature hashes per token, 0 where a feature is absent."""
    features = np.zeros((len(columns), len(_PARTS) + len(_REACH)), np.uint64)
    _combine(columns, bounds, _PARTS, _REACH, features)
    return features


class FeatureIndex:
    """Numbers the known features by their rank; all others get the number after the last."""

    def __init__(self, keys: Array) -> None:
        self.keys = keys
        # Hashes are spread evenly, so their top bits say nearly where they are.
        bits = len(keys).bit_length() + 1
        self._shift = np.uint64(64 - bits)
        counts = np.bincount((keys >> self._shift).astype(np.int64), minlength=2**bits)
        self._buckets = (np.cumsum(counts) - counts).astype(np.uint32)
        self._ended = np.append(keys, ~np.uint64(0))

    @classmethod
    def fit(cls, features: Array, least: int) -> FeatureIndex:
        keys, counts = np.unique(features, return_counts=True)
        return cls(keys[(counts >= least) & (keys != 0)])

    def numbers(self, features: Array) -> Array:
        found = np.empty(features.size, np.int32)
        _look_up(features.ravel(), self._ended, self._buckets, self._shift, found)
        return found.reshape(features.shape)


@lru_cache(maxsize=4096)
def _turn_columns(*names: str | None) -> bytes:
    return np.array([0 if name is None else hash_word(name) for name in names], np.uint64).tobytes()


@lru_cache(maxsize=65536)
def _word_columns(word: str, usual: str | None) -> bytes:
    shape = word
    for pattern, sign in _SHAPES:
        shape = pattern.sub(sign, shape)
    shape = f"{shape[:6]} {min(len(word), 5)}"
    kind = word if usual == NO_SLOT else f"usual {usual}"
    parts = (word, word[:4], word[-3:], word[-2:], shape, kind)
    return np.array([hash_word(part) for part in parts], np.uint64).tobytes()


@lru_cache(maxsize=4096)
def _position_hashes(name: str, length: int) -> list[int]:
    positions = ["only"] if length == 1 else ["first", *["middle"] * (length - 2), "last"]
    return [int(hash_word(f"{position} {name}")) for position in positions]


@compiled
def _add_cues(columns: Array, is_cue: Array, bounds: Array) -> None:
    for sentence in range(len(bounds) - 1):
        cue = earlier = later = _EDGE
        for t in range(bounds[sentence], bounds[sentence + 1]):
            columns[t, Column.CUE.value], columns[t, Column.EARLIER_CUE.value] = cue, earlier
            if is_cue[t]:
                cue, earlier = columns[t, Column.WORD.value], cue
        for t in range(bounds[sentence + 1] - 1, bounds[sentence] - 1, -1):
            columns[t, Column.LATER_CUE.value] = later
            if is_cue[t]:
                later = columns[t, Column.WORD.value]


@compiled
def _combine(columns: Array, bounds: Array, parts: Array, reach: Array, features: Array) -> None:
    for sentence in range(len(bounds) - 1):
        first, last = bounds[sentence], bounds[sentence + 1]
        for t in range(first, last):
            for template in range(len(parts)):
                feature = extend_hash(HASH_START, np.uint64(template))
                for part in range(parts.shape[1]):
                    column, at = parts[template, part, 0], t + parts[template, part, 1]
                    if column >= 0 and feature:
                        item = columns[at, column] if first <= at < last else _EDGE
                        feature = extend_hash(feature, item) if item else item
                features[t, template] = feature
            for number in range(len(reach)):
                at = t + reach[number]
                if first <= at < last:
                    side = extend_hash(HASH_START, np.uint64(len(parts) + (at > t)))
                    features[t, len(parts) + number] = extend_hash(side, columns[at, _U.value])


@compiled
def _look_up(
    features: Array, keys: Array, buckets: Array, shift: np.uint64, numbers: Array
) -> None:
    """The last of `keys` is the largest hash there is, which ends every search."""
    for at in range(len(features)):
        number = np.uint64(buckets[features[at] >> shift])
        while keys[number] < features[at]:
            number += np.uint64(1)
        numbers[at] = np.int32(number) if keys[number] == features[at] else len(keys) - 1
