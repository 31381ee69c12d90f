"""E-mail addresses, written or said aloud. A reading of None is one that is not complete."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from sayso.lang.contacts import PROVIDERS
from sayso.values.codes import letter, symbols
from sayso.values.dialling import contact_words
from sayso.values.numbers import starts_number
from sayso.values.words import Readings, Words

_ADDRESS = re.compile(r"[\w%+'-]+(\.[\w%+'-]+)*@([^\W_]+(-+[^\W_]+)*\.)+[^\W\d_]{2,24}")
_WRITTEN = re.compile(r"[\w%+'.-]{1,64}@[\w.-]{1,253}")
_MOST_PARTS = 64
_LOOSE_WORDS = 3
"""How many may run together with no mark between them, as in "mary ann smith at"."""


class _Part(NamedTuple):
    kind: Literal["sign", "word", "spelled"]
    text: str
    start: int
    end: int


def may_hold_address(words: Words) -> bool:
    signs = contact_words(words).signs
    said = (sign for at in range(len(words)) for sign, _ in signs.read(words, at))
    return "@" in words.text or "@" in said


def addresses(words: Words, at: int) -> Readings[str | None]:
    if not words[at]:
        return
    if written := _WRITTEN.match(words.text, words.pieces[at].start):
        address = written[0].rstrip(".-")
        if _ADDRESS.fullmatch(address):
            stop = written.start() + len(address)
            end = bisect_left(words.pieces, stop, key=lambda piece: piece.start)
            if not _goes_on(words, end):
                yield address.lower(), end
                return
    parts = _parts(words, at)
    local = list(_local_part(words, parts))
    if not local or local[-1].text != "@" or not (domain := _domain(words, list(parts))):
        return
    loose = _run_together(local) or _run_together(domain)
    if not (words.marked or _is_announced(words, local, domain)):
        return
    address = "".join(part.text for part in (*local, *domain))
    whole = _ADDRESS.fullmatch(address) and (not loose or words.assume("one_word"))
    yield (address if whole else None), contact_words(words).asides.skip(words, domain[-1].end)


def _goes_on(words: Words, end: int) -> bool:
    """Whether a written address is only a part of one: "ann@example.co dot uk"."""
    following = contact_words(words).signs.read(words, end)
    return bool(following and following[0][0] == "." and words[following[0][1]])


def _parts(words: Words, at: int) -> Iterator[_Part]:
    table, first = contact_words(words), at
    while words[at] and at - first < _MOST_PARTS:
        gap = words.gap(at)
        if at > first and (gap in (".", "_", "-", "+") or gap.strip() == "@"):
            yield _Part("sign", gap.strip(), at, at)
        if at > first and (end := table.asides.after(words, at)):
            at = end
            continue
        part = _part(words, at)
        yield part
        at = part.end


def _part(words: Words, at: int) -> _Part:
    for sign, end in contact_words(words).signs.read(words, at):
        return _Part("sign", sign, at, end)
    if words.is_digits(at):
        return _Part("spelled", words[at], at, at + 1)
    group = next(iter(symbols(words, at, letters=False)), None)
    # An "o" is a zero only before another digit.
    is_letter = words[at] in words.grammar.numbers.letter_zeros and not starts_number(words, at + 1)
    if group and not is_letter:
        return _Part("spelled", group[0], at, group[1])
    for times, start in words.grammar.codes.repeats.read(words, at):
        if (found := letter(words, start)) and not letter(words, at):
            return _Part("spelled", found[0].lower() * times, at, found[1])
    # Mike and Victor are names, unless letters come next to them.
    if (found := letter(words, at)) and (found[1] > at + 1 or _among_letters(words, at)):
        return _Part("spelled", found[0].lower(), at, found[1])
    return _Part("spelled" if len(words[at]) == 1 else "word", words[at], at, at + 1)


def _among_letters(words: Words, at: int) -> bool:
    beside = [bool(letter(words, other)) for other in range(at - 2, at + 3)]
    return len(words[at]) == 1 or any(all(beside[start : start + 3]) for start in range(3))


def _local_part(words: Words, parts: Iterator[_Part]) -> Iterator[_Part]:
    """Up to its @, or to where it turns out to be none."""
    loose = 0
    before: _Part | None = None
    for part in parts:
        joined = before is not None and before.kind == "sign"
        if part.kind == "sign" and (before is None or joined):
            return
        if not joined and _is_small(words, part, before):
            return
        loose = 0 if part.kind == "sign" else loose + (part.kind == "word")
        if loose > _LOOSE_WORDS:
            return
        yield part
        if part.text == "@":
            return
        before = part


def _is_small(words: Words, part: _Part, before: _Part | None) -> bool:
    """Whether this is a word of the sentence, as "me" is in "email me at"."""
    table = contact_words(words)
    if part.kind == "word":
        signs = [sign for sign, _ in table.signs.read(words, part.end)] or [words.gap(part.end)]
        joins = signs[0] in ("_", "-", ".") or (signs[0] == "@" == words.gap(part.end))
        return not joins and part.text in table.openers | table.small_words
    if before is None and part.text.isalpha() and part.end == part.start + 1:
        is_word = words[part.start] in words.grammar.codes.word_letters
        signed = table.signs.after(words, part.end) or words.gap(part.end).strip()
        return not (letter(words, part.start) or (is_word and signed))
    return False


def _domain(words: Words, parts: list[_Part]) -> list[_Part]:
    """Up to the end of its last label. With no dot, a provider's name alone."""
    end = loose = 0
    for index, part in enumerate(parts):
        before = parts[index - 1] if index else None
        dotted = before is not None and before.text == "."
        goes_on = before is not None and end == index and _is_letter(before) and _is_letter(part)
        loose = 0 if part.kind == "sign" else loose + (part.kind == "word")
        if part.text == "@" or loose > _LOOSE_WORDS:
            break
        if (dotted and part.kind != "sign") or (goes_on and letter(words, part.start)):
            end = index + 1
        elif end and part.kind != "sign" and parts[index - 1].kind != "sign":
            break
    if not end and parts and parts[0].text in PROVIDERS:
        return parts[:1]
    return parts[:end]


def _is_letter(part: _Part) -> bool:
    return part.kind == "spelled" and part.text.isalpha()


def _run_together(parts: list[_Part]) -> bool:
    """Whether a word is joined to other letters that may be no part of it."""
    pairs = pairwise(parts)
    return any("word" in (a.kind, b.kind) and (a.text + b.text).isalpha() for a, b in pairs)


def _is_announced(words: Words, local: list[_Part], domain: list[_Part]) -> bool:
    """Whether this is an address, unlike "I ordered shoes at example dot com"."""
    table, at = contact_words(words), local[0].start
    if not at or words[at - 1] in table.openers:
        return True
    if words[local[-1].start] not in table.common_signs or local[-1].start == local[-1].end:
        return True
    is_shaped = any(part.kind != "word" for part in local[:-1])
    return not _run_together(local) and (is_shaped or domain[0].text in PROVIDERS)
