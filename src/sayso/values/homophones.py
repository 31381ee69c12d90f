"""A second hearing, in which "for" is 4 and "see" is C where the words around them say so."""

from collections.abc import Callable, Iterator
from functools import wraps
from itertools import groupby

from sayso.features.tokens import tokenize
from sayso.lang import language_of
from sayso.lang.homophones import Homophones
from sayso.values.codes import letter
from sayso.values.numbers import small_number
from sayso.values.words import Readings, Words

type Hearing = Callable[[Words], Words | None]
"""The words with their homophones replaced; None if there is none to replace."""
type _Changes = Iterator[tuple[int, str]]

GUESS = "homophone"
_SURE_SINGLES, _SURE_DIGITS = 3, 6
"""In a sentence, what makes a run a string and not "nine to five"."""
_IN_DATE_OR_TIME = {"/", ":", "."}
_REACH = 40  # characters of the sentence around marked words


def or_misheard[T](
    reader: Callable[[Words, int], Readings[T]], hear: Hearing
) -> Callable[[Words, int], Readings[T]]:
    """Adds the values of the second hearing that reach further than those of the first."""

    def read(words: Words, at: int) -> Readings[T]:
        plain = list(reader(words, at))
        yield from plain
        if (other := hear(words)) is not None:
            reach = max((end for value, end in plain if value is not None), default=0)
            for value, end in reader(other, at):
                if value is not None and end > reach and words.assume(GUESS):
                    yield value, end

    return read


def _hearing(changes: Callable[[Words, Homophones], _Changes]) -> Hearing:
    @wraps(changes)
    def hear(words: Words) -> Words | None:
        key = changes, words.marked
        if key not in words.known:
            table = language_of(words.language).get(Homophones)
            changed = dict(changes(words, table)) if table else {}
            words.known[key] = changed and [changed.get(*pair) for pair in enumerate(words.words)]
        if not words.known[key]:
            return None
        made = words.recalled[changes]
        if not made:
            made[0] = [words.heard_as(words.known[key])]
        return made[0][0]

    return hear


def _beside(words: Words, at: int) -> str:
    """The word at `at`, which just past either end is that of the sentence around."""
    if 0 <= at < len(words):
        return words[at]
    text = words.around[0][-_REACH:] if at < 0 else words.around[1][:_REACH]
    tokens = tokenize(text, words.language)
    return tokens[-1 if at < 0 else 0].word if tokens else ""


@_hearing
def as_count(words: Words, table: Homophones) -> _Changes:
    """In "for hundred", "twenty to" and "a table for for"."""
    for at, word in enumerate(words.words):
        if word in table.numbers and _is_count(words, at, table):
            yield at, table.numbers[word]


def _is_count(words: Words, at: int, table: Homophones) -> bool:
    numbers, edges = words.grammar.numbers, words.grammar.edges
    before, after = _beside(words, at - 1), _beside(words, at + 1)
    if table.idioms.after(words, at - 1):
        return False
    if after in numbers.round:
        return words[at] not in table.common or before in ("", *table.openers, *table.sum_leads)
    ends = not after or bool(edges.tails.after(words, at + 1))
    is_ten = (small_number(before, words.language) or 0) >= 20 and before not in numbers.round
    if is_ten or (before == numbers.link and words[at - 2] in numbers.round):
        return after in table.units or not after or (ends and words.marked)
    if after in table.units:
        return before in table.sum_leads or (words.marked and not before)
    is_answer = words.marked and not any(words.around)
    led = not before or before in table.openers or edges.leads.after(words, at - 1) == at
    return (ends and is_answer and led) or (
        before in table.count_leads and (ends or after in table.after_count)
    )


@_hearing
def as_digits(words: Words, table: Homophones) -> _Changes:
    """In "five five five oh one for three"."""
    return _in_strings(words, table, numbers=True, letters=False)


@_hearing
def as_symbols(words: Words, table: Homophones) -> _Changes:
    """In "bee see one to"."""
    return _in_strings(words, table, numbers=True, letters=True)


@_hearing
def as_letters(words: Words, table: Homophones) -> _Changes:
    """In "c a are l"."""
    return _in_strings(words, table, numbers=False, letters=True)


def _in_strings(words: Words, table: Homophones, numbers: bool, letters: bool) -> _Changes:
    meant = {}
    for at, word in enumerate(words.words):
        as_letter = letters and table.letter(words.written(at), word)
        if sound := as_letter or (numbers and table.numbers.get(word)):
            meant[at] = sound
    # The "for" of "b for boy" explains the letter before it.
    for at in list(meant):
        if letters and (found := letter(words, at - 1)) and found[1] > at + 1:
            del meant[at]
        elif (cue := words.grammar.codes.as_in.after(words, at + 1)) and words[cue][:1] == meant[
            at
        ]:
            yield at, meant[at]
    if not meant:
        return
    sizes = [0 if at in meant else _size(words, at, letters) for at in range(len(words))]
    for inside, group in groupby(range(len(words)), lambda at: at in meant or sizes[at] > 0):
        run = list(group)
        if inside and not meant.keys().isdisjoint(run):
            yield from ((at, meant[at]) for at in _misheard(words, table, run, sizes))


def _size(words: Words, at: int, letters: bool) -> int:
    """How many symbols this word says."""
    grammar = words.grammar
    if not words.marked and {words.gap(at), words.gap(at + 1)} & _IN_DATE_OR_TIME:
        return 0
    if words.is_digits(at):
        return len(words[at])
    if words[at] in grammar.numbers.letter_zeros or grammar.codes.repeats.after(words, at):
        return 1
    if (number := small_number(words[at], words.language)) is not None:
        return len(str(number))
    is_single = len(words[at]) == 1 and words[at] in grammar.codes.word_letters
    return int(letters and (is_single or letter(words, at) is not None))


def _misheard(words: Words, table: Homophones, run: list[int], sizes: list[int]) -> Iterator[int]:
    """The homophones of a run of symbols that belong to it."""
    sure = [at for at in run if sizes[at]]
    article = words[run[0]] in words.grammar.codes.word_letters  # "a 2 for 1 deal"
    rare = {at for at in run if not sizes[at] and words.written(at).lower() not in table.common}
    singles = sum(sizes[at] == 1 for at in sure) - article + words.marked * len(rare)
    before, after = _beside(words, run[0] - 1), _beside(words, run[-1] + 1)
    opens = not before or before in table.openers
    least = 1 - article if words.marked else _SURE_SINGLES - (opens and not after and len(run) > 3)
    is_string = singles >= least or sum(sizes[at] for at in sure) >= _SURE_DIGITS
    if not (sure and is_string and len(run) > 1):
        return
    closes = not after or after in words.grammar.codes.after_string
    closes &= not any(table.idioms.after(words, at) for at in range(sure[-1] + 1, run[-1]))
    for at in run:
        # Between whole numbers, "to" is a range.
        by_single = min(sizes[n] for n in (at - 1, at + 1) if run[0] <= n <= run[-1]) <= 1
        if sizes[at]:
            continue
        inside = at in rare or (by_single and (at > sure[0] or opens))
        fits = closes if at > sure[-1] else inside
        if fits:
            yield at
