"""Which values the caller denies or takes back, from the words between them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sayso.features.tokens import Token
from sayso.values.cues import CuePatterns, cues_of

_REACH = 14
"""Words on either side of a value that can bear on it."""


class Span(NamedTuple):
    """The slot `name` holds `tokens[first:last]`."""

    name: str
    first: int
    last: int


def may_deny(words: Iterable[str], language: str) -> bool:
    """A quick test, on folded words, that spares most texts the work of `negations`."""
    cues = cues_of(language)
    return cues is not None and not cues.triggers.isdisjoint(words)


def negations(
    text: str, tokens: Sequence[Token], spans: Sequence[Span], language: str
) -> list[bool]:
    """For each span, whether it is denied or corrected. Punctuation plays no part."""
    cues = cues_of(language)
    words = [token.word for token in tokens]
    if not (cues and spans and may_deny(words, language)):
        return [False] * len(spans)
    # Words inside a value are never cues: "Not Afraid" is a song.
    starts = [0, *(span.last for span in spans)]
    ends = [*(span.first for span in spans), len(words)]
    gaps = [words[start:end] for start, end in zip(starts, ends, strict=True)]
    before = [_line(gap[-_REACH:]) for gap in gaps[:-1]]
    said = [_line(words[span.first : span.last]) for span in spans]
    refused = _take_refusals(spans, said, before, gaps, cues)
    before = [cues.harmless.sub(" _", gap) for gap in before]
    timed = _timed(spans, said, before, cues)
    refused |= {index - 1 for index in refused & timed}
    cased = not text.isupper()
    named = [cased and text[tokens[span.first].start].isupper() for span in spans]
    denied = _denied(spans, said, before, timed, named, cues)
    denied = [found or index in refused for index, found in enumerate(denied)]
    corrected = _corrected(spans, said, before, denied, cues)
    return [is_denied or index in corrected for index, is_denied in enumerate(denied)]


def _line(words: Sequence[str]) -> str:
    return " ".join(["", *words, ""])


def _take_refusals(
    spans: Sequence[Span],
    said: list[str],
    before: list[str],
    gaps: list[list[str]],
    cues: CuePatterns,
) -> set[int]:
    """The values that a denial follows. Its words leave `before`, to spare the next value."""
    last_of = {span.name: index for index, span in enumerate(spans)}
    refused = set()
    for index, span in enumerate(spans):
        after = _line(gaps[index + 1][:_REACH])
        # "Monday doesn't work" turns down a choice; "my card doesn't work" does not.
        is_choice = last_of[span.name] > index or cues.moment.search(said[index])
        refusal = cues.refuses.match(after) or (is_choice and cues.faults.match(after))
        if refusal and not cues.supposes.search(before[index]):
            refused.add(index)
            if index + 1 < len(spans) and before[index + 1] == after:
                before[index + 1] = " _ " + after[refusal.end() :]
    return refused


def _timed(
    spans: Sequence[Span], said: list[str], before: list[str], cues: CuePatterns
) -> set[int]:
    """The values that give the time of the day just before them, and so share its fate."""
    return {
        index
        for index in range(1, len(spans))
        if spans[index].name != spans[index - 1].name
        and cues.moment.search(said[index - 1])
        and cues.day_part.fullmatch(before[index] + said[index][1:])
    }


def _denied(
    spans: Sequence[Span],
    said: list[str],
    before: list[str],
    timed: set[int],
    named: list[bool],
    cues: CuePatterns,
) -> list[bool]:
    flags = []
    affirmed: set[str] = set()
    excepting = denied = False
    for index, (span, gap) in enumerate(zip(spans, before, strict=True)):
        # "No" before a name or a number, or with a value to replace, starts a correction.
        replaces = span.name in affirmed or named[index] or cues.moment.search(said[index])
        if cues.excepts.search(gap):
            excepting = denied = True
        elif cues.denies.search(gap) or (not replaces and _lacks(said, before, index, cues)):
            excepting, denied = False, True
        elif denied and index not in timed:
            denied = _continues(spans, before, index, excepting, cues)
        if not denied:
            affirmed.add(span.name)
        flags.append(denied)
    return flags


def _lacks(said: list[str], before: list[str], index: int, cues: CuePatterns) -> bool:
    """Whether a bare "no" denies this value, as in "a large pizza no onions"."""
    found = cues.lacks.search((said[index - 1][:-1] if index else "") + before[index])
    return bool(found and before[index] != " " and not cues.moment.match(found.group()))


def _continues(
    spans: Sequence[Span], before: list[str], index: int, excepting: bool, cues: CuePatterns
) -> bool:
    """Whether this value is one more in a denied list: "not Monday or Tuesday"."""
    if cues.either.fullmatch(before[index]):
        return True
    if not excepting:
        return False
    # "except Monday Tuesday and Friday": a list needs its last link, or it is a correction.
    for later in range(index, min(index + _REACH, len(spans))):
        if spans[later].name != spans[index - 1].name:
            break
        if before[later] != " ":
            return bool(cues.both.fullmatch(before[later]) or cues.either.fullmatch(before[later]))
    return False


def _corrected(
    spans: Sequence[Span], said: list[str], before: list[str], denied: list[bool], cues: CuePatterns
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
