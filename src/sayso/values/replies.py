"""Reads the reply to "You want to pay a bill, is that right?". It needs no punctuation."""

from collections.abc import Iterator, Set
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from sayso.errors import DataError
from sayso.features.tokens import tokenize
from sayso.utterance import MAX_TEXT
from sayso.values.negation import PAUSE
from sayso.values.reply_patterns import PhraseKind, ReplyPatterns, patterns_of

type ReplyAnswer = Literal["yes", "no", "unclear"]

_NEVER_A_REQUEST = (PhraseKind.PADDING, PhraseKind.BUT, PhraseKind.DOUBT)
_UNSETTLING = ((PhraseKind.DOUBT, None), (PhraseKind.DOUBT, "yes"), (PhraseKind.BUT, "yes"))


class Reply(NamedTuple):
    answer: ReplyAnswer
    correction: str | None = None
    """After a no, the rest of what the caller said: a new utterance to parse."""


class _Phrase(NamedTuple):
    kind: PhraseKind
    start: int
    end: int


def read_reply(text: str, language: str) -> Reply:
    """Yes, no or unclear. Silence, doubt, "yes but" and a change of subject are all unclear."""
    answer, rest = split_reply(text, language)
    return Reply(answer, (text[rest:].strip() or None) if answer == "no" else None)


def split_reply(text: str, language: str) -> tuple[ReplyAnswer, int]:
    """The answer, and the place in the text where other words begin."""
    if len(text) > MAX_TEXT:
        raise DataError(
            f"the reply has {len(text):,} characters, and the limit is {MAX_TEXT:,}. "
            "Give one turn at a time."
        )
    patterns = patterns_of(language)
    tokens = tokenize(text, language)
    line = "".join(f"{token.word} " for token in tokens)
    ends = accumulate(len(token.word) + 1 for token in tokens)
    gaps = zip(ends, pairwise(tokens), strict=False)
    pauses = {end for end, (left, right) in gaps if PAUSE.search(text, left.end, right.start)}
    start = max((found.start() for found in patterns.second_thought.finditer(line)), default=0)
    answer, rest = _read(line, 0, pauses, patterns)
    # A no stands, and all that follows it is the correction, second thoughts included.
    if start >= rest and start and answer != "no":
        answer, rest = _read(line, start, pauses, patterns)
    if answer is None and (closing := patterns.last_word.search(line)):
        answer, rest = _read(line, closing.start(), pauses, patterns)
    if answer is None and patterns.hum.fullmatch(" ".join(t.word for t in tokenize(text, None))):
        answer = "yes"
    place = tokens[line.count(" ", 0, rest)].start if rest < len(line) else len(text)
    return answer or "unclear", place


def _read(
    line: str, start: int, pauses: Set[int], patterns: ReplyPatterns
) -> tuple[ReplyAnswer | None, int]:
    """The answer that the phrases from `start` on give, if any, and where other words begin."""
    opening = list(_opening(line, start, pauses, patterns))
    if (opening[-1].end if opening else start) < len(line):
        opening = _before_request(opening)
    rest = opening[-1].end if opening else start
    answer: ReplyAnswer | None = None
    for kind, _, _ in opening:
        # Callers correct themselves, so the last firm word counts: "yeah no" is a no.
        if kind is PhraseKind.YES or (kind is PhraseKind.BARE_YES and answer is None):
            answer = "yes"
        elif kind is PhraseKind.NO or (kind is PhraseKind.BARE_NO and answer != "unclear"):
            answer = "no"
        elif (kind, answer) in _UNSETTLING:
            answer = "unclear"
    return answer, rest


def _opening(line: str, start: int, pauses: Set[int], patterns: ReplyPatterns) -> Iterator[_Phrase]:
    """The longest phrase at each position, up to the first word that is part of no answer."""
    while second := line.find(" ", start) + 1:
        negates = patterns.negated.match(line, second) is not None
        limit = second if negates and second in pauses else len(line)
        found = (
            _Phrase(kind, start, match.end())
            for kind, pattern in patterns.kinds.items()
            if (match := pattern.match(line, start, limit))
        )
        longest = max(found, key=lambda phrase: phrase.end, default=None)
        if longest is None or longest.kind is PhraseKind.LOOKALIKE:
            return
        if negates and longest == (PhraseKind.NO, start, second) and second not in pauses:
            return
        yield longest
        start = longest.end


def _before_request(opening: list[_Phrase]) -> list[_Phrase]:
    """Bare phrases that run into other words belong to those: "no, it is my card"."""
    kept = len(opening)
    for index in reversed(range(kept)):
        if opening[index].kind in (PhraseKind.YES, PhraseKind.NO):
            break
        if opening[index].kind not in _NEVER_A_REQUEST:
            kept = index
    return opening[:kept]
