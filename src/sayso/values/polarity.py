"""Which values the caller denies or takes back, from the words between them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.features.tokens import Token, base_language
from sayso.values.cues import Cues, cues_of

_REACH = 14
"""Words on either side of a value that can bear on it."""


class Span(NamedTuple):
    """The slot `name` holds `tokens[first:last]`."""

    name: str
    first: int
    last: int


def negations(
    text: str, tokens: Sequence[Token], spans: Sequence[Span], language: str
) -> list[bool]:
    """For each span, whether it is denied or corrected. Punctuation plays no part."""
    cues = cues_of(base_language(language)) if spans else None
    words = [token.word for token in tokens]
    if cues is None or cues.triggers.isdisjoint(words):
        return [False] * len(spans)
    # Words inside a value are never cues: "Not Afraid" is a song.
    starts = [0, *(span.last for span in spans)]
    ends = [*(span.first for span in spans), len(words)]
    gaps = [words[start:end] for start, end in zip(starts, ends, strict=True)]
    before = [_line(gap[-_REACH:]) for gap in gaps[:-1]]
    said = [_line(words[span.first : span.last]) for span in spans]
    refused = _take_refusals(spans, said, before, gaps, cues)
    before = [cues.harmless.sub(" _", gap) for gap in before]
    denied = [found or index in refused for index, found in enumerate(_denied(spans, before, cues))]
    corrected = _corrected(spans, said, before, denied, cues)
    return [is_denied or index in corrected for index, is_denied in enumerate(denied)]


def _line(words: Sequence[str]) -> str:
    return " ".join(["", *words, ""])


def _take_refusals(
    spans: Sequence[Span], said: list[str], before: list[str], gaps: list[list[str]], cues: Cues
) -> set[int]:
    """The values that a denial follows. Its words leave `before`, to spare the next value."""
    last_of = {span.name: index for index, span in enumerate(spans)}
    refused = set()
    for index, span in enumerate(spans):
        after = _line(gaps[index + 1][:_REACH])
        # "Monday doesn't work" turns down a choice; "my card doesn't work" does not.
        is_choice = last_of[span.name] > index or cues.moment.search(said[index])
        refusal = cues.refuses.match(after) or (is_choice and cues.faults.match(after))
        if refusal and not before[index].endswith((" if ", " si ")):
            refused.add(index)
            if index + 1 < len(spans) and before[index + 1] == after:
                before[index + 1] = " _ " + after[refusal.end() :]
    return refused


def _denied(spans: Sequence[Span], before: list[str], cues: Cues) -> Iterator[bool]:
    excepting = denied = False
    for index, gap in enumerate(before):
        if cues.excepts.search(gap):
            excepting = denied = True
        elif cues.denies.search(gap):
            excepting, denied = False, True
        elif denied:
            denied = _continues(spans, before, index, excepting, cues)
        yield denied


def _continues(
    spans: Sequence[Span], before: list[str], index: int, excepting: bool, cues: Cues
) -> bool:
    """Whether this value is one more in a denied list: "not Monday or Tuesday"."""
    if cues.either.fullmatch(before[index]):
        return True
    if not excepting:
        return False
    # "except Monday Tuesday and Friday": a list needs its last link, or it is a correction.
    for place in range(index, min(index + _REACH, len(spans))):
        if spans[place].name != spans[index - 1].name:
            break
        if before[place] != " ":
            return bool(cues.both.fullmatch(before[place]) or cues.either.fullmatch(before[place]))
    return False


def _corrected(
    spans: Sequence[Span], said: list[str], before: list[str], denied: list[bool], cues: Cues
) -> set[int]:
    """After "no" or "I mean", each value replaces the last one of its slot from before."""
    corrected: set[int] = set()
    latest: dict[str, int] = {}
    open_to_repair: dict[str, int] = {}
    for index, span in enumerate(spans):
        gap = before[index]
        if cues.corrects.search(gap):
            open_to_repair = dict(latest)
        elif not cues.glue.fullmatch(gap):
            open_to_repair = {}
        if denied[index]:
            # "Paris, no, not Paris" takes the first one back as well.
            if (old := latest.get(span.name)) is not None and said[old] == said[index]:
                corrected.add(old)
            continue
        old = open_to_repair.pop(span.name, None)
        if old is not None and said[old] != said[index]:
            corrected.add(old)
        latest[span.name] = index
    return corrected
