"""Strings said one symbol or group at a time: phone numbers, references, postcodes."""

from __future__ import annotations

import re

from sayso.values.numbers import integers, small_number, starts_number
from sayso.values.words import Readings, Words

MAX_SYMBOLS = 64

_MEASURE = re.compile("[0-9]+(?:H[0-9]*|(?P<ending>[A-Z]+))")
_APOSTROPHES = ("'", "’")


def _digit_group(words: Words, at: int) -> tuple[str, int] | None:
    grammar = words.grammar
    if words.is_digits(at):
        return words[at], at + 1
    if words[at] in grammar.numbers.letter_zeros:
        return None if grammar.codes.not_digits.after(words, at) else ("0", at + 1)
    if words[at] in grammar.numbers.never_first or not starts_number(words, at):
        return None
    for value, end in integers(words, at):
        # "eight hundred five five five" is 800 555, not 805 55.
        lone = words[end - 2] in grammar.codes.round_groups and end - 2 >= at and value % 100 < 10
        if not (lone and value % 10 and _digit_follows(words, end)):
            return str(value), end
    return None


def _digit_follows(words: Words, at: int) -> bool:
    grammar = words.grammar
    is_lead = words[at] in grammar.numbers.letter_zeros or words[at] in grammar.codes.digit_leads
    return is_lead or small_number(words[at], words.language) is not None


def _letter_group(words: Words, at: int) -> tuple[str, int] | None:
    table = words.grammar.codes
    at = table.case.skip(words, at)
    word = words[at]
    if len(word) == 1 and "a" <= word <= "z" and table.letter_names.after(words, at) <= at + 1:
        if _is_grammar(words, at):
            return None
        example = table.as_in.after(words, at + 1)
        spelled = example and len(words[example]) > 2 and words[example][0] == word
        return word.upper(), example + 1 if spelled else at + 1
    for letter, end in table.letter_names.read(words, at):
        return letter, end
    return (word.upper(), at + 1) if _is_chunk(words, at) else None


def _is_grammar(words: Words, at: int) -> bool:
    """Whether a lone letter is a word, as in "it's", "à 20", "il y a" and "a-t-il"."""
    table = words.grammar.codes
    if words.gap(at) in _APOSTROPHES or words.gap(at + 1) in _APOSTROPHES:
        return True
    follows = not table.pronouns_before.isdisjoint((words[at - 1], words[at - 2]))
    by_pronoun = follows or words[at + 1] in table.pronouns_after
    return not words.marked and (by_pronoun or words.written(at).lower() in table.accented_words)


def _is_chunk(words: Words, at: int) -> bool:
    """Whether these letters are written together as part of a code, and are not a word."""
    word = words[at]
    if not (word.isalpha() and word.isascii()):
        return False
    if at not in words.token_at or at + 1 not in words.token_at:
        return True
    if words.written(at).isupper() and (words.marked or not words.text.isupper()):
        return len(word) <= 8 if len(words) == 1 or not words.text.isupper() else len(word) <= 4
    beside = starts_number(words, at + 1) or starts_number(words, at - 1)
    short = len(word) <= (3 if words.marked else 2) or not re.search("[aeiouy]", word)
    return beside and short and word not in words.grammar.codes.short_words


def _group(words: Words, at: int, letters: bool, before: str) -> tuple[str, int] | None:
    table = words.grammar.codes
    if letters:
        if (named := table.letter_names.read(words, at)) and named[0][1] > at + 1:
            return named[0]
        # Away from digits, "o" is the letter; so is "oh" between letters.
        following = starts_number(words, at + 1) or words[at + 1] in table.digit_leads
        if words[at] == "o" and not (before.isdigit() and following and at in words.token_at):
            return _letter_group(words, at)
        if words[at] in table.o_names and not (before.isdigit() or following):
            return ("O", at + 1) if before else None
    for times, end in table.repeats.read(words, at):
        group = _digit_group(words, end) or (letters and _letter_group(words, end))
        if group and len(group[0]) == 1:
            return group[0] * times, group[1]
    return _digit_group(words, at) or (_letter_group(words, at) if letters else None)


def symbols(words: Words, at: int, letters: bool = True) -> Readings[str]:
    """The string so far after each group, in capitals, with the dashes that were said."""
    said = ""
    while len(said) < MAX_SYMBOLS:
        if said and not words.marked and words.gap(at) in (":", "/"):
            return
        dash = words.grammar.codes.dash.after(words, at) if said else 0
        group = _group(words, dash or at, letters, said[-1:])
        if group is None:
            return
        said += ("-" if dash else "") + group[0]
        at = group[1]
        yield said, at


def digit_strings(words: Words, at: int) -> Readings[str]:
    grammar = words.grammar
    # "oh two tickets" holds no digit string.
    least = 1 if words.marked else 3 if words[at] in grammar.numbers.letter_zeros else 2
    start = at + (words.marked and words[at] in grammar.codes.plus)
    for said, end in symbols(words, start, letters=False):
        if len(digits := said.replace("-", "")) >= least:
            yield digits, end


def _is_measure(words: Words, code: str) -> bool:
    """As "21ST", "10KG" and "8H30" are."""
    if (found := _MEASURE.fullmatch(code)) is None:
        return False
    return found["ending"] is None or found["ending"].lower() in words.grammar.codes.measures


def codes(words: Words, at: int) -> Readings[str]:
    if (
        words.marked
        and len(words) == 1
        and words[0].isascii()
        and not re.search("[aeiouy]", words[0])
    ):
        yield words[0].upper(), 1
    # The "a" of "a D20" is an article.
    if (
        not words.marked
        and words[at] in words.grammar.codes.lead_words
        and at + 2 not in words.token_at
    ):
        return
    for said, end in symbols(words, at):
        code = said.replace("-", "")
        spelled = end - at >= len(code) >= 3 and not code.isdigit()
        mixed = len(code) >= (6 if code.isdigit() else 4) and not code.isalpha()
        if words.marked or ((spelled or mixed) and not _is_measure(words, code)):
            yield code, end
