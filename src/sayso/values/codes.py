"""Strings said one symbol or group at a time: phone numbers, references, postcodes."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sayso.lang import language_of
from sayso.lang.homophones import Homophones
from sayso.values.dialling import SHORTEST_PHONE, is_dialled
from sayso.values.numbers import integers, small_number, starts_number
from sayso.values.spellings import known_words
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


def letter(words: Words, at: int) -> tuple[str, int] | None:
    """One letter as it is said: "b", "bee", "bravo" or "b as in boy"."""
    table = words.grammar.codes
    at = table.case.skip(words, at)
    word = words[at]
    if named := table.letter_names.read(words, at):
        said, end = named[0]
    elif len(word) == 1 and "a" <= word <= "z" and not _is_grammar(words, at):
        said, end = word.upper(), at + 1
    else:
        return None
    for lead in table.as_in, table.as_for:
        if (example := lead.after(words, end)) and words[example].isalpha():
            initial = words[example][0].upper()
            if lead is table.as_in or (initial == said and not starts_number(words, example)):
                return initial, max(example + 1, table.letter_names.after(words, example))
    return said, end


def _letter_group(words: Words, at: int) -> tuple[str, int] | None:
    if found := letter(words, at):
        return found
    is_chunk = len(words[at]) > 1 and _is_chunk(words, at)
    return (words[at].upper(), at + 1) if is_chunk else None


def _is_grammar(words: Words, at: int) -> bool:
    """Whether a lone letter is a word, as in "it's", "à 20", "il y a" and "a-t-il"."""
    table = words.grammar.codes
    before = words.gap(at) if at else words.around[0][-1:] + words.gap(at)
    if before in _APOSTROPHES or words.gap(at + 1) in _APOSTROPHES:
        return True
    if not before and words[at - 1].isalpha():  # "its", which is cut as "it's" is
        return True
    if words[at] in table.word_letters and not _may_follow_letter(words, at + 1):
        return True
    follows = not table.pronouns_before.isdisjoint((words[at - 1], words[at - 2]))
    by_pronoun = follows or words[at + 1] in table.pronouns_after
    return not words.marked and (by_pronoun or words.written(at).lower() in table.accented_words)


def _may_follow_letter(words: Words, at: int) -> bool:
    table = words.grammar.codes
    leads = (table.letter_names, table.repeats, table.as_in, table.as_for, table.dash, table.case)
    return (
        len(words[at]) < 2
        or words[at] in table.after_string | table.digit_leads
        or starts_number(words, at)
        or any(lead.after(words, at) for lead in leads)
        or _is_chunk(words, at)
    )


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
    if not beside or word in words.grammar.codes.short_words:
        return False
    if (sounds := language_of(words.language).get(Homophones)) and sounds.letter(
        words.written(at), word
    ):
        return False
    if len(word) <= 2 or not re.search("[aeiouy]", word):
        return True
    # "abc" is three letters, and "bye" a word.
    return words.marked and len(word) == 3 and word not in (known_words(words.language) or ())


def _plural(words: Words, at: int, letters: bool) -> tuple[str, int] | None:
    """The digit of "fives", "five's" or "5s"."""
    table = words.grammar.codes
    for plural in table.plurals.read(words, at):
        return plural
    gap = words.gap(at + 1)
    if words[at + 1] == table.plural_ending and (gap in _APOSTROPHES or not (gap or letters)):
        digit = _digit_group(words, at)
        return (digit[0], at + 2) if digit and len(digit[0]) == 1 else None
    return None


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
    if counted := _plural(words, at + 1, letters):
        for count, end in integers(words, at):
            if 0 < count < 10 and end == at + 1:
                return counted[0] * count, counted[1]
    return _digit_group(words, at) or (_letter_group(words, at) if letters else None)


def symbols(words: Words, at: int, letters: bool = True) -> Readings[str]:
    """The string so far after each group, in capitals, with the dashes that were said."""
    said = ""
    while len(said) < MAX_SYMBOLS:
        if said and not words.marked and words.gap(at) in (":", "/"):
            return
        dash = words.grammar.codes.dash.after(words, at) if said else 0
        pause = words.grammar.codes.pauses.after(words, at) if len(said) > 1 else 0
        group = _group(words, dash or pause or at, letters, said[-1:])
        if group is None:
            return
        said += ("-" if dash else "") + group[0]
        at = group[1]
        yield said, at


def regrouped(words: Words, at: int, end: int, round_only: bool) -> Iterator[str]:
    """The digits of `at:end` if one number is two: "eight hundred twelve" as 800 and 12."""
    rounds = words.grammar.numbers.round
    groups = [("", at), *(read for read in symbols(words, at, letters=False) if read[1] <= end)]
    for (said, start), (_, stop) in pairwise(groups):
        for value, cut in integers(words, start):
            if (
                cut < stop
                and words[cut] not in rounds
                and (words[cut - 1] in rounds or not round_only)
            ):
                rests = symbols(words, cut, letters=False)
                yield from (
                    f"{said}{value}{r}".replace("-", "") for r, last in rests if last == end
                )


def digit_strings(words: Words, at: int) -> Readings[str]:
    grammar = words.grammar
    # "oh two tickets" holds no digit string.
    least = 1 if words.marked else 3 if words[at] in grammar.numbers.letter_zeros else 2
    start = at + (words.marked and words[at] in grammar.codes.plus)
    read = [(said.replace("-", ""), end) for said, end in symbols(words, start, letters=False)]
    for digits, end in read:
        if end == read[-1][1] and any(words[n] in grammar.numbers.round for n in range(at, at + 3)):
            digits = _as_dialled(words, start, end, digits)
        if len(digits) >= least:
            yield digits, end


def _as_dialled(words: Words, at: int, end: int, digits: str) -> str:
    """After "zero eight hundred" comes the rest of a phone number, if only so it is one."""
    others = set(regrouped(words, at, end, round_only=True))
    if len(digits) < SHORTEST_PHONE or not others or is_dialled(digits, words):
        return digits
    fitting = [other for other in others if is_dialled(other, words)]
    return fitting[0] if len(fitting) == 1 and words.assume("grouping") else digits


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
