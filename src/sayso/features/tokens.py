"""Words with offsets, blind to case, accents, punctuation, Unicode form and fillers."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array, compiled, inlined
from sayso.lang import language_of
from sayso.lang.tokens import FILLERS, TokenRules

_SEPARATOR, _LETTER, _SYMBOL = range(3)
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_SIEVE = np.uint64(1023)
HASH_START = np.uint64(0xCBF29CE484222325)


class Token(NamedTuple):
    """`word` is the folded form of `text[start:end]`: lower case, without accents."""

    word: str
    start: int
    end: int


class Tokens(NamedTuple):
    """The tokens of many texts as flat arrays, for compiled loops.

    Text `i` has tokens `bounds[i]:bounds[i + 1]`. Token `t` spans `starts[t]:ends[t]` of its
    text, and its folded code points are `letters[letter_bounds[t]:letter_bounds[t + 1]]`.
    """

    bounds: Array
    starts: Array
    ends: Array
    hashes: Array
    letters: Array
    letter_bounds: Array


def tokenize(text: str, language: str | None) -> list[Token]:
    """The words of `text`. Without a language, fillers stay and contractions are left alone."""
    # No token holds a space, and recalling what lies between two is quicker than compiled code.
    tokens = []
    at = 0
    for part in text.split(" "):
        split = _recalled if len(part) <= _LONGEST_RECALLED else _spans
        for word, start, end in split(part, language):
            tokens.append(_token((word, at + start, at + end)))
        at += len(part) + 1
    return tokens


def _spans(text: str, language: str | None) -> list[tuple[str, int, int]]:
    tokens = tokenize_many([text], language)
    letters = tokens.letters.tobytes().decode("utf-32-le")
    cuts = tokens.letter_bounds.tolist()
    spans = zip(cuts, cuts[1:], tokens.starts.tolist(), tokens.ends.tolist(), strict=False)
    return [(letters[first:last], start, end) for first, last, start, end in spans]


_LONGEST_RECALLED = 24
_recalled = lru_cache(maxsize=32768)(_spans)
_token = partial(tuple.__new__, Token)


def tokenize_many(texts: Sequence[str], language: str | None) -> Tokens:
    joined = "".join(texts)
    codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
    unusual = () if joined.isascii() else tuple(np.unique(codes[codes > 127]).tolist())
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    widest, alphabet = _alphabet(unusual)
    bounds = np.zeros(len(texts) + 1, np.int64)
    starts, ends = np.empty(len(codes), np.int64), np.empty(len(codes), np.int64)
    hashes, letters = np.empty(len(codes), np.uint64), np.empty(len(codes) * widest, np.uint32)
    letter_bounds = np.empty(len(codes) + 1, np.int64)
    room = bounds, starts, ends, hashes, letters, letter_bounds
    count, filled = _split(codes, lengths, *alphabet, *_special_words(language), *room)
    words = starts[:count], ends[:count], hashes[:count]
    return Tokens(bounds, *words, letters[:filled], letter_bounds[: count + 1])


@inlined
def extend_hash(state: np.uint64, item: np.uint64) -> np.uint64:
    """One step of the hash behind every feature. Saved models depend on it: never change it."""
    mixed = (np.uint64(state) ^ np.uint64(item)) * np.uint64(0x9E3779B97F4A7C15)
    return mixed ^ (mixed >> np.uint64(32))


@lru_cache(maxsize=65536)
def hash_word(word: str) -> np.uint64:
    """The hash that `Tokens.hashes` holds for a folded word; also good for names of features."""
    return np.uint64(_hash_whole(np.fromiter(map(ord, word), np.uint32, len(word))))


@compiled
def _hash_whole(letters: Array) -> np.uint64:
    return _hash_letters(letters, 0, len(letters))


@inlined
def _hash_letters(letters: Array, first: int, last: int) -> np.uint64:
    state = HASH_START
    for at in range(first, last):
        state = extend_hash(state, np.uint64(letters[at]))
    return state


@cache
def _fold(code: int) -> tuple[int, str]:
    """The kind of a character and what it adds to a word."""
    character = chr(code)
    category = unicodedata.category(character)
    name = unicodedata.name(character, "")
    if name.startswith("VARIATION SELECTOR") or character in "\u00ad\u200c\u200d":
        return _LETTER, ""
    if category in ("Sc", "So", "No") or character in "%％" or name.startswith("CJK "):
        return _SYMBOL, unicodedata.normalize("NFKC", character).casefold()
    if category[0] not in "LMN" or character in "ʼʻʹ":
        return _SEPARATOR, ""
    bare = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    kept = "".join(part for part in bare if not "\u0300" <= part <= "\u036f" and part != " ")
    return _LETTER, kept.translate(_LIGATURES)


@lru_cache(maxsize=1024)
def _alphabet(unusual: tuple[int, ...]) -> tuple[int, tuple[Array, Array, Array, Array]]:
    """The longest folded form; then ASCII and the given code points, their kinds and folds."""
    codes = [*range(128), *unusual]
    kinds, folded = zip(*map(_fold, codes), strict=True)
    return max(map(len, folded)), (
        np.array(codes, np.uint64),
        np.array(kinds, np.uint8),
        np.cumsum([0, *map(len, folded)]),
        np.array([ord(letter) for letter in "".join(folded)], np.uint32),
    )


@cache
def _special_words(language: str | None) -> tuple[Array, Array, Array]:
    """Sorted hashes; for each, where to cut that word, or 0 to drop it; and a sieve."""
    cuts: dict[np.uint64, int] = {}
    if language is not None:
        rules = language_of(language).get(TokenRules) or TokenRules()
        for filler in FILLERS | rules.fillers:
            cuts[hash_word(filler)] = 0
        for word in rules.contractions:
            cuts[hash_word(word.replace("'", ""))] = word.index("'")
    hashes = np.array(sorted(cuts), np.uint64)
    # The low bits of a hash show at one look that most words are not special.
    maybe_special = np.zeros(_SIEVE + 1, bool)
    maybe_special[hashes & _SIEVE] = True
    return hashes, np.array([cuts[key] for key in hashes], np.int64), maybe_special


@inlined
def _bisect(keys: Array, key: np.uint64) -> int:
    low, high = 0, len(keys)
    while low < high:
        middle = (low + high) // 2
        if keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low


@compiled
def _split(
    codes: Array,
    lengths: Array,
    alphabet: Array,
    kinds: Array,
    fold_bounds: Array,
    folds: Array,
    special: Array,
    cuts: Array,
    maybe_special: Array,
    bounds: Array,
    starts: Array,
    ends: Array,
    hashes: Array,
    letters: Array,
    letter_bounds: Array,
) -> tuple[int, int]:
    """Fill in the fields of `Tokens`, and count the tokens and the letters."""
    letter_bounds[0] = count = filled = offset = 0
    for text in range(len(lengths)):
        at, length = 0, lengths[text]
        while at < length:
            start, first, word_kind, word = at, filled, _SEPARATOR, HASH_START
            while at < length:
                code = codes[np.uint64(offset + at)]
                if code < 128 and kinds[code] == _LETTER:  # the common case: it folds to one letter
                    letter = letters[np.uint64(filled)] = folds[np.uint64(fold_bounds[code])]
                    word = extend_hash(word, np.uint64(letter))
                    at, filled, word_kind = at + 1, filled + 1, _LETTER
                    continue
                entry = int(np.int64(code) if code < 128 else _bisect(alphabet, np.uint64(code)))
                kind = kinds[entry]
                if word_kind != _SEPARATOR and kind != _LETTER:
                    break
                for piece in range(fold_bounds[entry], fold_bounds[entry + 1]):
                    letters[filled] = folds[piece]
                    word = extend_hash(word, np.uint64(folds[piece]))
                    filled += 1
                at += 1
                word_kind = kind
                if kind != _LETTER:
                    break
            if filled == first:
                continue
            found = _bisect(special, word) if maybe_special[word & _SIEVE] else len(special)
            if found < len(special) and special[found] == word:
                cut = cuts[found]
                if cut == 0:
                    filled = first
                    continue
                if filled - first == at - start:
                    starts[count], ends[count] = start, start + cut
                    hashes[count] = _hash_letters(letters, first, first + cut)
                    count += 1
                    start, first = start + cut, first + cut
                    letter_bounds[count] = first
                    word = _hash_letters(letters, first, filled)
            starts[count], ends[count], hashes[count] = start, at, word
            count += 1
            letter_bounds[count] = filled
        offset += length
        bounds[text + 1] = count
    return count, filled
