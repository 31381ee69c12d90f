"""The stretches of a turn that the caller refuses, or says are not so."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple, cast

from sayso.features.tokens import Token
from sayso.lang import language_of
from sayso.lang.negation import NegationCues

type Kind = Literal["refuses", "negates", "contrasts"]
PAUSE = re.compile(r"[,;:.!?…]\s|\s[-–—]\s|[;!?…\n]")
"""Punctuation between two words that ends a clause. That in "5:30" or "a.m" does not."""
_SHORTEST_STEM = 3


class Denial(NamedTuple):
    """`tokens[first:last]` deny `tokens[scope]`, whose main word is `tokens[head]`.

    `NegationCues` describes each kind. In "please don't" the scope is empty, and so has no head.
    """

    kind: Kind
    first: int
    last: int
    scope: slice
    head: int | None


class _Patterns(NamedTuple):
    table: NegationCues
    denies: re.Pattern[str]
    states: re.Pattern[str]
    ends: re.Pattern[str]
    ending: re.Pattern[str]


def find_denials(text: str, tokens: Sequence[Token], language: str) -> list[Denial]:
    """Each denial, in order. One reaches to the end of its clause or to the next one."""
    patterns = _patterns(language)
    words = [token.word for token in tokens]
    if patterns is None or patterns.table.triggers.isdisjoint(words):
        return []
    denials = []
    for opening, closing in _clauses(text, tokens):
        clause = words[opening:closing]
        cues = list(_whole_cues(patterns, clause, opening))
        ends = [first for _, first, _ in find_cues(patterns.ends, clause, opening)]
        stops = sorted([*ends, *(first for kind, first, _ in cues if kind != "harmless"), closing])
        for kind, first, last in cues:
            if kind == "disowns":
                start = stops[at - 1] if (at := bisect_left(stops, first)) else opening
                scope, kind, first = slice(start, first), "refuses", start
            elif kind != "harmless":
                scope = slice(last, stops[bisect_left(stops, max(last, min(first + 1, closing)))])
                last = scope.stop
            else:
                continue
            head = _head(words, scope, patterns.table)
            denials.append(Denial(cast(Kind, kind), first, last, scope, head))
    return denials


def find_stated(text: str, tokens: Sequence[Token], language: str) -> list[int]:
    """The main word of each fact that is reported, as "lost" is in "I have lost my phone"."""
    if (patterns := _patterns(language)) is None:
        return []
    words, heads = [token.word for token in tokens], []
    for opening, closing in _clauses(text, tokens):
        for kind, _, last in find_cues(patterns.states, words[opening:closing], opening):
            if kind == "asks":
                break
            heads.append(_head(words, slice(last, closing), patterns.table))
    return [head for head in dict.fromkeys(heads) if head is not None]


def stem(word: str, language: str) -> str:
    """The same for most forms of one folded word."""
    if (patterns := _patterns(language)) is None:
        return word
    word = patterns.table.irregular.get(word, word)
    ending = patterns.ending.search(word, _SHORTEST_STEM)
    return word[: ending.start()] if ending else word


def compile_cues(**sources: str) -> re.Pattern[str]:
    """One pattern for `find_cues`, from a table's regular expressions by their names."""
    named = (f"(?P<{name}>{source})" for name, source in sources.items())
    return re.compile(re.sub(r"\n\s*", "", f"(?<= )(?:{'|'.join(named)})(?:(?<= )| )"))


def find_cues(
    pattern: re.Pattern[str], words: Sequence[str], offset: int = 0
) -> Iterator[tuple[str, int, int]]:
    """The name, first word and end of each match, with the words counted from `offset`."""
    line = " ".join(["", *words, ""])
    at, word = 1, offset
    for match in pattern.finditer(line):
        word += line.count(" ", at, match.start())
        at = match.start()
        yield match.lastgroup or "", word, word + match.group().count(" ")


def _whole_cues(
    patterns: _Patterns, clause: list[str], offset: int
) -> Iterator[tuple[str, int, int]]:
    """The second half of a cue that surrounds its verb is no cue of its own."""
    triggers, taken = patterns.table.triggers, -1
    for kind, first, last in find_cues(patterns.denies, clause):
        if first > taken:
            taken = next((at for at in range(first, len(clause)) if clause[at] in triggers), last)
            yield kind, first + offset, last + offset


def _clauses(text: str, tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    pauses = [
        at
        for at, (left, right) in enumerate(pairwise(tokens), 1)
        if PAUSE.search(text, left.end, right.start)
        and not any(map(str.isalpha, text[left.end : right.start]))  # "to, uh, cancel" goes on
    ]
    return pairwise([0, *pauses, len(tokens)])


def _head(words: Sequence[str], scope: slice, table: NegationCues) -> int | None:
    for at in range(scope.start, scope.stop):
        if not any(words[at] in kind for kind in (table.light, table.determiners, table.negators)):
            return at
    return None


@cache
def _patterns(language: str) -> _Patterns | None:
    if (table := language_of(language).get(NegationCues)) is None:
        return None
    kinds = "harmless", "disowns", "refuses", "negates", "contrasts"
    return _Patterns(
        table,
        compile_cues(**{kind: getattr(table, kind) for kind in kinds}),
        compile_cues(asks=table.asks, states=table.states),
        compile_cues(ends=table.ends),
        re.compile(f"(?:{table.endings})$"),
    )
