"""Decides which of a text's numbers must not be kept."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from sayso.features.tokens import tokenize
from sayso.masking.digits import Run, has_number, read_runs

Span: TypeAlias = tuple[int, int]

LONG = 7
"""Digits in the shortest phone number."""
SHORTEST_SECRET = 3
_WIDEST_GAP = 3  # words within one number
_CUE_BEFORE, _CUE_AFTER = 10, 5  # words between "PIN" and the number

# Said between the groups of one number. So are single letters, as in an IBAN.
_LINKS = re.compile(
    "and|then|next|followed|by|dash|hyphen|space|slash|stroke|dot|point|comma|er|ok|okay|yes|yeah|"
    "sorry|wait|no|mean|double|triple|hundred|thousand|et|puis|ensuite|apres|suivi|tiret|espace|"
    "barre|virgule|alors|oui|non|pardon|heu|ben|fois|[b-z]"
)
# These lead to another number more often than they are a misheard digit.
_GRAMMAR = re.compile(
    "at|on|in|to|for|from|of|or|the|with|before|after|until|till|around|about|than|"
    "a|au|le|la|les|de|du|en|ou|pour|vers|sur|avec|dans|avant"
)
_RANGES = ("between", "entre")
_CUE = re.compile(
    r"\b(?:pin|p i n|nip|puk|otp|c ?v ?[vc]|cv 2|csc|ssn|iban|pass ?(?:code|word)|"
    r"(?:security|secret|verification|access|sort|time|digit|card|sms) code|"
    r"(?:card|account|security|routing) number|(?:digits|numbers?|code) on the back|"
    r"(?:my|mon) code(?! postal)|"
    r"cryptogramme|mot de passe|(?:chiffres|code) au dos|numero de (?:ma |mon )?(?:carte|compte)|"
    r"code (?:secret|confidentiel|sms|d acces|de (?:securite|verification|(?:ma |la )?carte)))\b"
)
_NAMED = re.compile(rf"{_CUE.pattern}(?: (?:is|s|est|c est|le))*$")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z0-9])")


class _Reading(NamedTuple):
    runs: Sequence[Run]
    hidden: set[int]
    """Places in `runs`."""


def announces(words: str) -> bool:
    """Whether a text, state or slot name speaks of a PIN or the like: "ask_pin", "cardNumber"."""
    return _has_cue([token.word for token in tokenize(_CAMEL.sub(" ", words), None)])


def _has_cue(words: Sequence[str]) -> bool:
    return _CUE.search(" ".join(words)) is not None


def find(versions: Sequence[str], language: str, announced: bool = False) -> list[list[Span]]:
    """What to hide in each version of the same speech, such as the entries of an N-best list.

    Once a version shows a long number, the others keep only the numbers that it leaves in clear.
    """
    readings = {text: _read(text, language, announced) for text in set(versions)}
    clear = [
        {run.digits for at, run in enumerate(runs) if at not in hidden}
        for runs, hidden in readings.values()
        if hidden
    ]
    if clear:
        harmless = set.intersection(*clear)
        for runs, hidden in readings.values():
            hidden |= {at for at, run in enumerate(runs) if run.digits not in harmless and run.size}
    return [_spans(readings[text]) for text in versions]


def _read(text: str, language: str, announced: bool) -> _Reading:
    if not has_number(text, language):
        return _Reading((), set())
    runs, rest = read_runs(text, language)
    hidden: set[int] = set()
    for places in _numbers(runs):
        size = sum(runs[at].size for at in places)
        digits = sum(len(runs[at].digits) for at in places)
        # A recogniser may write a PIN as a time, and an account number may look like an amount.
        cued = _is_cued(runs, places, rest) if size else _is_named(runs[places[0]].before)
        if size >= LONG or (digits >= SHORTEST_SECRET and (announced or cued)):
            hidden.update(places)
    return _Reading(runs, hidden)


def _numbers(runs: Sequence[Run]) -> Iterator[range]:
    """The places of the runs that make up each number."""
    first = 0
    for at in range(1, len(runs) + 1):
        if at == len(runs) or not _continues(runs[at - 1], runs[at]):
            yield range(first, at)
            first = at


def _continues(left: Run, right: Run) -> bool:
    gap = right.before
    if not (left.size and right.size):
        return False
    if all(map(_LINKS.fullmatch, gap)):
        is_range = left.before and left.before[-1] in _RANGES and max(left.size, right.size) <= 4
        return not is_range
    dictated = sum(len(run.groups) >= 3 or run.size >= LONG for run in (left, right))
    if len(gap) > 1:
        return dictated == 2 and len(gap) <= _WIDEST_GAP
    if _GRAMMAR.fullmatch(gap[0]):  # "one one to one" is four digits, but "50 to 5551234" is not
        single = len(left.groups[-1].digits) == len(right.groups[0].digits) == 1
        return dictated == 2 or (single and len(left.groups) + len(right.groups) > 2)
    return dictated > 0 or min(left.size, right.size) >= 3


def _is_cued(runs: Sequence[Run], places: range, rest: Sequence[str]) -> bool:
    # Earlier numbers count as words, for "my 4 digit PIN was 1234 and is now 5678".
    earlier = runs[max(places[0] - _CUE_BEFORE, 0) : places[0] + 1]
    before = list(chain.from_iterable([*run.before[-_CUE_BEFORE:], run.digits] for run in earlier))
    after = runs[places.stop].before if places.stop < len(runs) else rest
    return _has_cue(before[-_CUE_BEFORE - 1 :]) or _has_cue(after[:_CUE_AFTER])


def _is_named(before: Sequence[str]) -> bool:
    return _NAMED.search(" ".join(before[-_CUE_BEFORE:])) is not None


def _spans(reading: _Reading) -> list[Span]:
    """The few words between two hidden runs go too, since they may be misheard digits."""
    spans: list[Span] = []
    for at in sorted(reading.hidden):
        run = reading.runs[at]
        start = run.groups[0].start
        near = len(run.before) <= _WIDEST_GAP or all(map(_LINKS.fullmatch, run.before))
        if at - 1 in reading.hidden and near and not _has_cue(run.before):
            start = spans.pop()[0]
        spans.append((start, run.groups[-1].end))
    return spans
