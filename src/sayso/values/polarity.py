"""Which values the caller denies or takes back, from the words between them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sayso.features.tokens import Token
from sayso.values.cues import CuePatterns, cues_of
from sayso.values.negation import Denial, find_cues, find_denials

_REACH = 14
"""Words on either side of a value that can bear on it."""


class Span(NamedTuple):
    """The slot `name` holds `tokens[first:last]`."""

    name: str
    first: int
    last: int
    removable: bool = False
    """It is a thing that "remove" denies, and not a number or what a request is about."""


def may_deny(words: Iterable[str], language: str) -> bool:
    """A quick test, on folded words, that spares most texts the work of `negations`."""
    cues = cues_of(language)
    return cues is not None and not cues.triggers.isdisjoint(words)


def cue_words(text: str, tokens: Sequence[Token], language: str) -> dict[int, bool]:
    """The index of each word that may deny or correct a value, and whether it corrects."""
    words = [token.word for token in tokens]
    if not ((cues := cues_of(language)) and may_deny(words, language)):
        return {}
    denials = find_denials(text, tokens, language)
    found = [(d.kind, d.first, d.scope.start) for d in denials] + [*find_cues(cues.anywhere, words)]
    return {
        at: kind == "corrects"
        for kind, first, last in found
        if kind != "harmless"
        for at in range(first, last)
    }


def may_be_denied(text: str, tokens: Sequence[Token], span: Span, language: str) -> bool:
    """Whether the turn opens as "no onions" does, which sounds like "no, onions"."""
    if not ((cues := cues_of(language)) and span.removable and span.first == 1):
        return False
    unbroken = not text[tokens[0].end : tokens[1].start].strip() and text[tokens[1].start].islower()
    return unbroken and bool(cues.lacks.search(_line(["0", tokens[0].word])))


def speaks_of_removal(words: Sequence[str], language: str) -> bool:
    """Whether the words have a cue that would deny a `removable` value."""
    if not ((cues := cues_of(language)) and may_deny(words, language)):
        return False
    ends = range(1, len(words) + 1)
    lines = [_line(words[max(end - _REACH, 0) : end]) for end in ends]
    return any(map(cues.removes.search, lines)) or (
        any(map(cues.takes.search, lines)) and bool(cues.away.search(_line(words)))
    )


def negations(
    text: str, tokens: Sequence[Token], spans: Sequence[Span], language: str
) -> list[bool]:
    """For each span, whether it is denied or corrected. No punctuation is needed."""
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
    refused |= _taken_away(spans, before, gaps, cues)
    negated = _negated(text, tokens, spans, before, language, cues)
    denied = _denied(spans, said, before, timed, named, negated, cues)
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
        refusal = refusal or (cues.lacking.match(after) if span.removable else None)
        if refusal and not cues.supposes.search(before[index]):
            refused.add(index)
            if index + 1 < len(spans) and before[index + 1] == after:
                before[index + 1] = " _ " + after[refusal.end() :]
    return refused


def _taken_away(
    spans: Sequence[Span], before: list[str], gaps: list[list[str]], cues: CuePatterns
) -> set[int]:
    """The values inside a cue of two parts: "take the ham and the olives off"."""
    taken: set[int] = set()
    opened = None
    for index, span in enumerate(spans):
        if cues.takes.search(before[index]):
            opened = index
        elif not (before[index] == " " or cues.both.fullmatch(before[index])):
            opened = None
        if opened is not None and span.removable and cues.away.match(_line(gaps[index + 1][:1])):
            taken.update(range(opened, index + 1))
            opened = None
    return taken


def _negated(
    text: str,
    tokens: Sequence[Token],
    spans: Sequence[Span],
    before: list[str],
    language: str,
    cues: CuePatterns,
) -> dict[int, str]:
    """The values that a negation reaches, each with the negation's kind."""
    words, lasts = [token.word for token in tokens], [span.last for span in spans]
    negated: dict[int, str] = {}
    for denial in find_denials(text, tokens, language):
        index = bisect_right(lasts, denial.first)
        if index == len(spans) or not denial.scope.start <= spans[index].first < denial.scope.stop:
            continue
        if denial.scope.stop < denial.last:  # The cue follows: "the hotel is not needed".
            if spans[index].last == denial.scope.stop:
                negated[index] = denial.kind
        # `before` lacks the words of a harmless phrase, and those that refuse the last value.
        elif before[index].endswith(phrase := _line(words[denial.first : spans[index].first])):
            # "El lunes no el martes" corrects a day, and "el lunes, no el martes" denies one.
            follows = index and spans[index - 1].name == spans[index].name
            pause = text[tokens[denial.first - 1].end : tokens[denial.first].start].strip()
            is_moment = cues.moment.search(_line(words[spans[index].first : spans[index].last]))
            if follows and is_moment and not pause and cues.corrects.match(before[index]):
                continue
            ruled_out = cues.rules_out.match(before[index], len(before[index]) - len(phrase))
            if ruled_out or _reaches(denial, words, spans[index], cues):
                negated[index] = denial.kind
    return negated


def _reaches(denial: Denial, words: Sequence[str], span: Span, cues: CuePatterns) -> bool:
    """A refusal reaches over its own verb too: "don't charge my Visa"."""
    between = range(denial.scope.start, span.first)
    whole = _line([words[at] for at in between])
    verbless = _line([words[at] for at in between if at != denial.head])
    rests = {"refuses": (whole, verbless), "contrasts": (whole,), "negates": ()}[denial.kind]
    return any(map(cues.willing.fullmatch, rests))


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
    negated: dict[int, str],
    cues: CuePatterns,
) -> list[bool]:
    flags = []
    affirmed: set[str] = set()
    links: tuple[re.Pattern[str], ...] = ()
    denied = False
    for index, (span, gap) in enumerate(zip(spans, before, strict=True)):
        # "No" before a name or a number, or with a value to replace, starts a correction.
        replaces = span.name in affirmed or named[index] or cues.moment.search(said[index])
        if cues.excepts.search(gap) or (span.removable and cues.removes.search(gap)):
            links, denied = (cues.either, cues.both), True
        elif negated.get(index) == "refuses" or cues.denies.search(gap):
            links, denied = (cues.either,), True
        elif index in negated or (not replaces and _lacks(said, before, index, cues)):
            links, denied = (), True
        elif denied and index not in timed:
            denied = _continues(spans, before, index, links, cues)
        if not denied:
            affirmed.add(span.name)
        flags.append(denied)
    return flags


def _lacks(said: list[str], before: list[str], index: int, cues: CuePatterns) -> bool:
    """Whether a bare "no" denies this value, as in "a large pizza no onions"."""
    found = cues.lacks.search((said[index - 1][:-1] if index else "") + before[index])
    return bool(found and before[index] != " " and not cues.moment.match(found.group()))


def _continues(
    spans: Sequence[Span],
    before: list[str],
    index: int,
    links: Sequence[re.Pattern[str]],
    cues: CuePatterns,
) -> bool:
    """Whether this value is one more in a denied list: "not Monday or Tuesday".

    `links` are the words that can close a longer list after this kind of denial.
    """
    if cues.either.fullmatch(before[index]):
        return True
    # "except Monday Tuesday and Friday": a list needs its last link, or it is a correction.
    for later in range(index, min(index + _REACH, len(spans))):
        if spans[later].name != spans[index - 1].name:
            break
        if not cues.glue.fullmatch(before[later]):
            return any(link.fullmatch(before[later]) for link in links)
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
