"""A person's name: said, spelled, or said and then spelled. The spelling is trusted."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz

from sayso.lang import language_of
from sayso.lang.people import PARTICLES, PeopleWords
from sayso.values.codes import letter
from sayso.values.negation import stem
from sayso.values.numbers import integers, starts_number
from sayso.values.sounds import sound
from sayso.values.spellings import everyday_words, folded, known_words
from sayso.values.words import Readings, Words

_MOST_WORDS, _MOST_LETTERS, _MOST_LEADS = 6, 60, 8
_ALIKE = 50
"""From this likeness in 100, letters spell a word that was said, and are not a further one."""
_CLOSE = 75
_SHORTEST_COMMON = 4
_JOINERS = ("-", "'", "’")


class _Spelling(NamedTuple):
    letters: str
    end: int


def people_words(words: Words) -> PeopleWords:
    return language_of(words.language).get(PeopleWords) or PeopleWords()


def may_hold_name(words: Words) -> bool:
    table = people_words(words)
    leads = table.cues, table.weak_cues, table.titles, words.grammar.codes.letter_names
    said = (lead.after(words, at) for lead in leads for at in range(len(words)))
    return sum(len(word) == 1 for word in words.words) > 1 or any(said)


def person_names(words: Words, at: int) -> Readings[str | None]:
    """A reading of None is a name that the caller's own hint shows to be misspelled."""
    table = people_words(words)
    if words.marked:
        at = _after_leads(words, at)
    elif table.titles.after(words, at) or table.cues.after(words, at):
        return
    cued = table.cues.ends(words, at) or table.titles.ends(words, at)
    # The tagger's word counts for as much as a cue.
    cued |= words.marked and any(around.strip(" .!?") for around in words.around)
    announced = words.marked or cued or (table.weak_cues.ends(words, at) and _stands_out(words, at))
    if not (announced or letter(words, table.spelled.skip(words, at + 1))):
        return
    name, end, confirmed = _read(words, at, cued)
    if not name or not (announced or confirmed):
        return
    is_right, stop = _hint(words, end, name)
    confirmed, end = confirmed or stop > end, stop
    is_shown = cued or not _are_ordinary(words, at, end)
    is_sure = confirmed or (is_shown and not _has_common_word(words, at, end, name))
    value = " ".join(name) if is_right and (is_sure or words.assume("is_name")) else None
    yield value, table.tails.skip(words, end) if words.marked else end


def _after_leads(words: Words, at: int) -> int:
    table = people_words(words)
    for _ in range(_MOST_LEADS):
        leads = table.cues, table.weak_cues, table.titles, table.leads, table.spelled
        end = max(lead.after(words, at) for lead in leads)
        # "I M R A N" is no "I'm".
        if not end or (letter(words, at) and letter(words, at + 1)):
            break
        at = end
    return at


def _read(words: Words, at: int, cued: bool) -> tuple[list[str], int, bool]:
    """The words of the name, their end, and whether a spelling bears one of them out."""
    table = people_words(words)
    name: list[str] = []
    end, confirmed = at, False
    while len(name) < _MOST_WORDS:
        link = table.links.after(words, at) if name else 0
        start = link or at
        for _ in range(2 if name else 0):
            start = table.spelled.skip(words, start)
        if (spelling := _spelling(words, start)) and _is_whole(words, spelling, name):
            name, fits = _respelled(words, name, spelling.letters, must=start > (link or at))
            confirmed, at = confirmed or fits, spelling.end
        elif said := _said(words, link or at, bool(link) or (cued and not name), bool(name)):
            if said[0].casefold() not in map(str.casefold, name) or not said[0].isupper():
                name.append(said[0])
            at = said[1]
        else:
            break
        end = at
    return [_in_case(word, is_last=word is name[-1]) for word in name], end, confirmed


def _said(words: Words, at: int, cued: bool, follows: bool) -> tuple[str, int] | None:
    """One word of a name, with any that a hyphen or an apostrophe joins to it."""
    table, end = people_words(words), at + 1
    while words.gap(end) in _JOINERS and len(words[end]) > 1 and words[end].isalpha():
        end += 1
    word = words[at]
    if not word.isalpha() or end not in words.token_at or at not in words.token_at:
        return None
    written = words.text[words.pieces[at].start : words.pieces[end - 1].end]
    if len(word) == 1 and end == at + 1:  # an initial
        is_initial = letter(words, at) or (written.isupper() and words.gap(end).startswith("."))
        alone = word in words.grammar.codes.word_letters and not written.isupper()
        fits = is_initial and not alone and (_leads_on(words, end) or (follows and not words[end]))
        return (written, end) if fits else None
    if word in PARTICLES and end == at + 1 and _leads_on(words, end):
        return written, end
    is_article = end == at + 1 and words.grammar.dates.articles.after(words, at) == end
    if is_article or starts_number(words, at) or table.not_names.intersection(words.words[at:end]):
        return None
    last = words[end - 1]
    if cued or last in table.word_names or _stands_out(words, at) or _is_spelled_next(words, end):
        return written, end
    is_everyday = last in everyday_words(words.language) or (follows and word in PARTICLES)
    return None if is_everyday else (written, end)


def _leads_on(words: Words, at: int) -> bool:
    """Whether a word of the name comes next, after up to two particles or initials."""
    for _ in range(2):
        at += words[at] in PARTICLES or (len(words[at]) == 1 and words.gap(at + 1) not in _JOINERS)
    is_small = words[at] in PARTICLES or (len(words[at]) == 1 and words.gap(at + 1) not in _JOINERS)
    return not is_small and _said(words, at, cued=False, follows=True) is not None


def _is_spelled_next(words: Words, at: int) -> bool:
    spelling = _spelling(words, people_words(words).spelled.skip(words, at))
    return spelling is not None and _likeness(words[at - 1], spelling.letters) == 100


def _stands_out(words: Words, at: int) -> bool:
    """Whether it has a capital that the start of a sentence does not explain."""
    opens = not at or words.gap(at).strip() in (".", "!", "?")
    return words.written(at).istitle() and not opens


def _are_ordinary(words: Words, at: int, end: int) -> bool:
    """Whether nothing shows that these words are a name."""
    known = known_words(words.language) or ()
    return all(
        words[n] in known and not (_stands_out(words, n) or _spelling(words, n))
        for n in range(at, end)
    )


def _has_common_word(words: Words, at: int, end: int, name: list[str]) -> bool:
    """A form of an everyday word, as in "my name is printed", with no capital to outweigh it."""
    said = set(folded([" ".join(name)], None)[0].split()).intersection(words.words[at:end])
    others = said - people_words(words).word_names - PARTICLES
    stems = (stem(word, words.language) for word in others if len(word) >= _SHORTEST_COMMON)
    is_common = not _everyday_stems(words.language).isdisjoint(stems)
    return is_common and not any(_stands_out(words, n) for n in range(at, end))


@cache
def _everyday_stems(language: str) -> frozenset[str]:
    return frozenset(stem(word, language) for word in everyday_words(language))


def _spelling(words: Words, at: int) -> _Spelling | None:
    table, codes = people_words(words), words.grammar.codes
    letters, end, start = "", at, at
    while len(letters) < _MOST_LETTERS:
        mark = table.marks.read(words, at) if letters else []
        if mark:
            letters, at = letters + mark[0][0], mark[0][1]
            end = at if unicodedata.combining(mark[0][0]) else end
            continue
        times, position = 1, at
        if not codes.letter_names.after(words, at) and (repeats := _repeats(words, at)):
            times, position = repeats
        if not (found := _letter(words, position)):
            break
        # In "Mike M I K E", the first word is the name.
        following = _letter(words, found[1])
        is_word = len(words[at]) > 2 and found[1] == at + 1 and at == start
        if is_word and following and following[0] == found[0] and len(words[found[1]]) == 1:
            return None
        letters += found[0] * times
        end = at = found[1]
    letters = unicodedata.normalize("NFC", letters.strip("-' "))
    # Victor Oscar is a name.
    by_name = all(len(word) > 3 for word in words.words[start:end])
    return _Spelling(letters, end) if len(letters) >= 2 + by_name else None


def _repeats(words: Words, at: int) -> tuple[int, int] | None:
    """The "double" of "double l", or the number of "two l"."""
    table = words.grammar.codes.repeats
    counts = [(n, end) for n, end in integers(words, at) if n == 2]
    return next(iter([*table.read(words, at), *counts]), None)


def _letter(words: Words, at: int) -> tuple[str, int] | None:
    written = unicodedata.normalize("NFC", words.written(at).lower())
    if accented := people_words(words).accented.get(written):
        return accented, at + 1
    if words[at] in words.grammar.codes.o_names:
        return "o", at + 1
    found = letter(words, at)
    # After letters, an "a" is one more unless the sentence goes on with it.
    is_lone = len(words[at]) == 1 and words[at].isalpha()
    if (
        not found
        and is_lone
        and (len(words[at - 1]) == 1 or people_words(words).marks.after(words, at + 1))
    ):
        following = words[at + 1]
        is_word = following in everyday_words(words.language) or words.gap(at + 1) in _JOINERS
        if not is_word or people_words(words).marks.after(words, at + 1):
            found = words[at], at + 1
    if found and len(written) == 1 and found[1] == at + 1:
        return written, at + 1
    return found and (found[0].lower(), found[1])


def _is_whole(words: Words, spelling: _Spelling, name: list[str]) -> bool:
    """Two letters before a word are initials, unless they spell the word before them."""
    if len(spelling.letters) > 2 or not _said(words, spelling.end, cued=False, follows=True):
        return True
    return bool(name) and _likeness(name[-1], spelling.letters) == 100


def _bare(text: str) -> str:
    return folded([text], None)[0].replace(" ", "")


def _likeness(said: str, letters: str) -> float:
    return fuzz.ratio(_bare(said), _bare(letters))


def _respelled(words: Words, name: list[str], letters: str, must: bool) -> tuple[list[str], bool]:
    """The name with the letters in place of the words that they spell, and whether they do.

    Letters that spell none of them are a further word, unless they `must` replace one.
    """
    spans = [(first, last) for first in range(len(name)) for last in range(len(name), first, -1)]
    scored = [(_likeness("".join(name[a:b]), letters), a, b) for a, b in spans]
    likeness, first, last = max(scored, default=(0, 0, 0))
    said = name[first:last]
    whole, spelled = _bare("".join(said)), _bare(letters)
    only_begun = any(_bare(w).startswith(spelled) and len(w) > len(spelled) + 2 for w in name)
    if (whole == spelled and letters.isascii() and letters.isalpha()) or only_begun:
        return name, True
    if sound(whole, words.language) == sound(spelled, words.language):
        likeness = 100
    # "John J O N E S" may also be a first name and a spelled surname.
    if not must and (likeness < _ALIKE or (likeness < _CLOSE and not words.assume("spelling"))):
        return [*name, *letters.split()], False
    return [*name[:first], *_split_as(said, letters), *name[last:]], likeness >= _ALIKE


def _split_as(said: list[str], letters: str) -> list[str]:
    """Letters that spell several words with no break, cut where those fit best."""
    if len(said) < 2 or " " in letters or len(letters) < 2:
        return letters.split()
    rest = "".join(said[1:])
    cut = max(
        range(1, len(letters)),
        key=lambda n: _likeness(said[0], letters[:n]) + _likeness(rest, letters[n:]),
    )
    return [letters[:cut], *_split_as(said[1:], letters[cut:])]


def _hint(words: Words, at: int, name: list[str]) -> tuple[bool, int]:
    """Whether the name agrees with a hint such as "with an h", and where that ends."""
    for times, start in people_words(words).hints.read(words, at):
        if found := (words[start], start + 1) if len(words[start]) == 1 else _letter(words, start):
            runs = re.findall(f"{re.escape(_bare(found[0]))}+", _bare("".join(name)))
            plural = words[found[1]] == "s"
            return max(map(len, runs), default=0) == times, found[1] + plural
    return True, at


def _in_case(word: str, is_last: bool) -> str:
    """As written if the recogniser chose its capitals."""
    if not (word.islower() or word.isupper()) or (word in PARTICLES and not is_last):
        return word
    return re.sub(r"(?<=^Mc)\w", lambda found: found[0].upper(), word.title())
