"""Strings said one symbol or group at a time: phone numbers, references, postcodes."""

from __future__ import annotations

import re

from sayso.values.numbers import integers, small_number, starts_number
from sayso.values.words import Readings, Table, Words, phrases

MAX_SYMBOLS = 64

_ALPHABET = (
    "alpha|alfa bravo charlie delta echo foxtrot golf hotel india juliet|juliett|juliette kilo "
    "lima mike november oscar papa quebec romeo sierra tango uniform|uniforme victor "
    "whiskey|whisky xray yankee zulu|zoulou"
)
_SPELLING = {name: name[0].upper() for name in _ALPHABET.split()} | {"x ray": "X"}
_LETTER_NAMES = Table(
    en=_SPELLING
    | {"double u|double you": "W", "zed|zee": "Z", "bee": "B", "cee": "C", "dee": "D"}
    | {"gee": "G", "aitch": "H", "jay": "J", "kay": "K", "pee": "P", "tee": "T", "vee": "V"},
    fr=_SPELLING | {"double v": "W", "i grec": "Y", "zed|zede": "Z", "ache": "H", "ixe": "X"},
)
_REPEATS = Table(
    en={"double": 2, "triple|treble": 3, "quadruple": 4},
    fr={"double|deux fois": 2, "triple|trois fois": 3, "quatre fois": 4},
)
_AS_IN = phrases(en="as in|as|for|like|like in", fr="comme|comme dans|de")
_CASE = phrases(en="capital|uppercase|upper case|letter", fr="majuscule|lettre")
_DASH = phrases(en="dash|hyphen", fr="tiret|trait d union")
_SHORT_WORDS = re.compile(
    "an|am|as|at|be|by|do|go|if|in|is|it|me|my|no|of|on|or|so|to|up|we|and|the|for|not|but|yes|"
    "ai|au|ce|de|du|en|et|il|je|la|le|ma|ne|ou|est|les|mon|non|oui|pas"
)
_MEASURE = re.compile(r"[0-9]+(ST|ND|RD|TH|ER|EME|AM|PM|KG|KM|MIN|H[0-9]*)")
_APOSTROPHES = ("'", "’")


def _digit_group(words: Words, at: int) -> tuple[str, int] | None:
    if words.is_digits(at):
        return words[at], at + 1
    if words.language == "en" and words[at] in ("oh", "o"):
        return None if words[at + 1] == "clock" else ("0", at + 1)
    if words[at] in ("hundred", "thousand", "million", "millions") or not starts_number(words, at):
        return None
    for value, end in integers(words, at):
        # "eight hundred five five five" is 800 555, not 805 55.
        lone = words[end - 2] in ("hundred", "thousand") and end - 2 >= at and value % 100 < 10
        if not (lone and value % 10 and _digit_follows(words, end)):
            return str(value), end
    return None


def _digit_follows(words: Words, at: int) -> bool:
    return words[at] in ("oh", "o", "double") or small_number(words[at], "en") is not None


def _letter_group(words: Words, at: int) -> tuple[str, int] | None:
    at = _CASE.skip(words, at)
    word = words[at]
    if len(word) == 1 and "a" <= word <= "z" and words[at + 1] not in ("grec", "ray"):
        if _is_grammar(words, at):
            return None
        example = _AS_IN.after(words, at + 1)
        spelled = example and len(words[example]) > 2 and words[example][0] == word
        return word.upper(), example + 1 if spelled else at + 1
    for letter, end in _LETTER_NAMES.read(words, at):
        return letter, end
    return (word.upper(), at + 1) if _is_chunk(words, at) else None


def _is_grammar(words: Words, at: int) -> bool:
    """Whether a lone letter is a word, as in "it's", "à 20", "il y a" and "a-t-il"."""
    if words.gap(at) in _APOSTROPHES or words.gap(at + 1) in _APOSTROPHES:
        return True
    pronoun = "il" in (words[at - 1], words[at - 2]) or words[at + 1] in ("il", "elle")
    return not words.marked and (pronoun or words.written(at) in ("à", "À"))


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
    return beside and short and not _SHORT_WORDS.fullmatch(word)


def _group(words: Words, at: int, letters: bool, before: str) -> tuple[str, int] | None:
    if letters:
        if (named := _LETTER_NAMES.read(words, at)) and named[0][1] > at + 1:
            return named[0]
        # Away from digits, "o" is the letter; so is "oh" between letters.
        following = starts_number(words, at + 1) or words[at + 1] in ("oh", "double")
        if words[at] == "o" and not (before.isdigit() and following and at in words.token_at):
            return _letter_group(words, at)
        if words[at] == "oh" and not (before.isdigit() or following):
            return ("O", at + 1) if before else None
    for times, end in _REPEATS.read(words, at):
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
        dash = _DASH.after(words, at) if said else 0
        group = _group(words, dash or at, letters, said[-1:])
        if group is None:
            return
        said += ("-" if dash else "") + group[0]
        at = group[1]
        yield said, at


def digit_strings(words: Words, at: int) -> Readings[str]:
    # "oh two tickets" holds no digit string.
    least = 1 if words.marked else 3 if words[at] in ("oh", "o") else 2
    for said, end in symbols(words, at + (words[at] == "plus" and words.marked), letters=False):
        if len(digits := said.replace("-", "")) >= least:
            yield digits, end


def codes(words: Words, at: int) -> Readings[str]:
    if (
        words.marked
        and len(words) == 1
        and words[0].isascii()
        and not re.search("[aeiouy]", words[0])
    ):
        yield words[0].upper(), 1
    # The "a" of "a D20" is an article.
    if not words.marked and words[at] == "a" and at + 2 not in words.token_at:
        return
    for said, end in symbols(words, at):
        code = said.replace("-", "")
        spelled = end - at >= len(code) >= 3 and not code.isdigit()
        mixed = len(code) >= (6 if code.isdigit() else 4) and not code.isalpha()
        if words.marked or ((spelled or mixed) and not _MEASURE.fullmatch(code)):
            yield code, end
