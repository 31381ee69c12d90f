"""Where a space is missing between a number and a word, as in "2large" and "at7pm"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sayso.features.tokens import tokenize
from sayso.lang import language_of
from sayso.lang.homophones import Homophones
from sayso.values import names
from sayso.values.dictionary import Dictionary
from sayso.values.spellings import known_words
from sayso.values.words import Words

_GLUED = re.compile(r"[^\W\d_][0-9]|[0-9][^\W\d_]")
_ADDRESS_MARKS = frozenset("@_/")
_SHORT_NUMBER, _REACH = 2, 64


def missing_spaces(text: str, dictionary: Dictionary) -> list[int]:
    """Their offsets. Codes such as "AB12", and what a list or a pattern knows, have none."""
    if not _GLUED.search(text):
        return []
    tokens = tokenize(text, dictionary.language)
    words = Words(text, tokens, dictionary.language)
    cuts = [
        (index, words.pieces[at].start)
        for index, (first, last) in enumerate(pairwise(words.token_at))
        if last - first > 1 and not _in_address(words, first)
        for at in _cuts(words, first, last)
    ]
    literal = {c.name for c in dictionary.concepts if c.patterns or not c.type} if cuts else ()
    known = (m for m in dictionary.find(text, tokens) if m.concept in literal) if literal else ()
    taken = {index for match in known if match.exact for index in range(match.first, match.last)}
    return [offset for index, offset in cuts if index not in taken]


def _in_address(words: Words, at: int) -> bool:
    start = words.pieces[at].start
    before, after = words.text[max(start - _REACH, 0) : start], words.text[start : start + _REACH]
    return not _ADDRESS_MARKS.isdisjoint(before.rpartition(" ")[2] + after.partition(" ")[0])


def _cuts(words: Words, first: int, last: int) -> Iterator[int]:
    letters = [at for at in range(first, last) if not words.is_digits(at)]
    free = [at for at in letters if not _is_ending(words, at, first)]
    # A word before digits is a code as often as not, unless it leads to a value or more follows.
    opens = first not in free or last - first > 2 or _leads_to_number(words, first)
    if opens and all(_is_word(words, at) for at in free):
        yield from sorted({cut for at in free for cut in (at, at + 1) if first < cut < last})


def _is_ending(words: Words, at: int, first: int) -> bool:
    """Whether these letters are written on to a number, as "th" and "pm" are."""
    grammar = words.grammar
    is_ending = words[at] in grammar.codes.measures or grammar.clocks.oclock.after(words, at)
    return at > first and bool(is_ending) and len(words[at]) <= 3


def _is_currency(words: Words, at: int) -> bool:
    return words[at].upper() in names.currency_codes()


def _leads_to_number(words: Words, at: int) -> bool:
    leads = words.grammar.edges.leads, names.months(words.language, "wide")
    is_short = len(words[at + 1]) <= _SHORT_NUMBER
    sounds = language_of(words.language).get(Homophones) or Homophones()
    is_sum = _is_currency(words, at) or words[at + 2] in sounds.units
    return is_sum or (is_short and any(lead.after(words, at) for lead in leads))


def _is_word(words: Words, at: int) -> bool:
    word, written = words[at], words.written(at)
    if _is_currency(words, at):
        return len(words[at + 1]) < 6 or not words.is_digits(at + 1)
    if written.isupper() and written.isascii():
        return False
    if len(word) < 3:
        is_small = word in words.grammar.edges.closers or words.grammar.edges.leads.after(words, at)
        return bool(is_small) and (len(word) > 1 or not written.isascii())
    return word in (known_words(words.language) or ())
