"""Reads what callers say to any bot. It takes no model, and no rows to learn from."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Final, NamedTuple

import regex

from sayso.features.tokens import Token, tokenize
from sayso.lang import language_of
from sayso.lang.acts import ActPhrases
from sayso.parse import Act
from sayso.values.negation import PAUSE, Denial, find_denials
from sayso.values.replies import read_reply
from sayso.values.reply_patterns import any_line

SHORT_REPLY: Final = 3
"""A turn of up to this many words is tried as a yes or no even without a cue."""
_OVERRIDING: Final[tuple[Act, ...]] = ("agent", "start_over", "repeat")
"""The first of these wins wherever it stands. Of the other acts, the last one said does."""
_WORDED: Final[tuple[Act, ...]] = (*_OVERRIDING, "wait", "goodbye")
_LONGEST = 120
"""Words. Of a longer turn, half as many are read at each end."""


class SaidAct(NamedTuple):
    """An act that was made with the words `text[start:end]`."""

    act: Act
    start: int
    end: int
    alone: bool
    """The turn says nothing else."""


class CueWords(NamedTuple):
    """A turn that is longer than `SHORT_REPLY` makes an act only in one of these ways."""

    anywhere: frozenset[str]
    among_known: frozenset[str]
    """They count if nearly all of the turn's words are `known`."""
    known: frozenset[str]
    at_an_end: frozenset[str]


class _ActPhrase(NamedTuple):
    act: Act
    first: int
    last: int
    firm: bool


def read_act(text: str, language: str) -> Act | None:
    """Any act but `answer`, which takes a model."""
    said = find_act(text, language)
    return said and said.act


def find_act(text: str, language: str, confirming: bool = False) -> SaidAct | None:
    """While the bot is `confirming`, a yes or no counts for more than the goodbye after it."""
    if (table := language_of(language).get(ActPhrases)) is None:
        return None
    tokens = tokenize(text, language)
    if len(tokens) > _LONGEST:
        tokens = tokens[: _LONGEST // 2] + tokens[-_LONGEST // 2 :]
    phrases, alone = _phrases(text, tokens, language, table)
    if not phrases or len(tokens) == 1:  # what the fillers leave of "uh huh" is another act
        reply = _reply(text, tokens, language, table, confirming)
        if reply or not phrases:
            return reply
    overriding = (phrase for act in _OVERRIDING for phrase in phrases if phrase.act == act)
    act = next(overriding, max(phrases, key=lambda phrase: phrase.last)).act
    start = tokens[min(phrase.first for phrase in phrases if phrase.act == act)].start
    end = tokens[max(phrase.last for phrase in phrases if phrase.act == act) - 1].end
    other = text[end:] if act == "wait" else text[:start] if act == "goodbye" and confirming else ""
    reply = _reply(other, tokenize(other, language), language, table, confirming)
    return SaidAct(reply.act if reply else act, start, end, alone)


def cue_words(language: str) -> CueWords:
    if (table := language_of(language).get(ActPhrases)) is None:
        return CueWords(*[frozenset[str]()] * len(CueWords._fields))
    wordings = [getattr(table, act) for act in _WORDED]
    cues = frozenset[str]().union(*(wording.cues for wording in wordings))
    in_phrases = regex.findall("[a-z]+", " ".join(wording.bare for wording in wordings))
    known = cues.union(in_phrases, table.carriers, table.courtesies)
    common, replies = table.common_cues, table.reply_cues
    return CueWords(cues - common, cues | replies, known | replies, replies - common)


def compile_acts(language: str) -> None:
    """Now, so that no turn waits for it."""
    if language_of(language).get(ActPhrases):
        for act in _WORDED:
            _patterns(act, language)
        _not_asked(language)
        read_reply("", language)


def _phrases(
    text: str, tokens: Sequence[Token], language: str, table: ActPhrases
) -> tuple[list[_ActPhrase], bool]:
    """Those that count, and whether the turn says nothing else."""
    words = [token.word for token in tokens]
    cued = [act for act in _WORDED if not getattr(table, act).cues.isdisjoint(words)]
    if not cued:
        return [], False
    found = list({p: None for act in cued for p in _matches(act, words, language, table)})
    denials = find_denials(text, tokens, language) if found else []
    found = [phrase for phrase in found if not _ruled_out(text, tokens, denials, phrase, language)]
    covered = {at for phrase in found for at in range(phrase.first, phrase.last)}
    others = {word for at, word in enumerate(words) if at not in covered}
    alone = not others - table.carriers - table.courtesies
    return [phrase for phrase in found if alone or phrase.firm], alone


def _matches(act: Act, words: list[str], language: str, table: ActPhrases) -> Iterator[_ActPhrase]:
    kept = [at for at, word in enumerate(words) if word not in table.courtesies] or [0]
    # A courtesy may also be the last word of a phrase, as "now" is.
    for first, last in dict.fromkeys([(kept[0], kept[-1] + 1), (0, len(words))]):
        line = "".join(f"{word} " for word in words[first:last])
        for firm, pattern in zip((True, False), _patterns(act, language), strict=True):
            for match in pattern.finditer(line):
                before, upto = (line.count(" ", 0, at) for at in match.span())
                yield _ActPhrase(act, first + before, first + upto, firm)


def _ruled_out(
    text: str, tokens: Sequence[Token], denials: Sequence[Denial], phrase: _ActPhrase, language: str
) -> bool:
    """Whether the words before it in its clause show that it is not asked for."""
    for denial in denials:
        follows = denial.scope.stop < denial.last  # as in "an agent is not needed"
        denied = range(max(denial.scope.start, denial.first + (not follows)), denial.scope.stop)
        if denial.kind != "negates" and phrase.first in denied:
            return True
    pauses = PAUSE.finditer(text, 0, tokens[phrase.first].start)
    start = max((pause.end() for pause in pauses), default=0)
    before = "".join(f"{token.word} " for token in tokens[: phrase.first] if token.start >= start)
    said = "".join(f"{token.word} " for token in tokens[phrase.first : phrase.last])
    return _not_asked(language).match(before + said, len(before)) is not None


def _reply(
    text: str, tokens: Sequence[Token], language: str, table: ActPhrases, confirming: bool
) -> SaidAct | None:
    if len(tokens) > SHORT_REPLY and table.reply_cues.isdisjoint(token.word for token in tokens):
        return None
    answer, correction = read_reply(text, language)
    if answer == "unclear":
        return None
    if correction is None:
        known = table.carriers | table.courtesies | table.reply_cues
        alone = len(tokens) <= SHORT_REPLY or all(token.word in known for token in tokens)
        return SaidAct(answer, 0, tokens[0].end if tokens else 0, alone)
    start = text.rindex(correction)
    opener = tokenize(correction, language)[0].word in table.clause_openers
    # In "I want to cancel, no wait, move it" callers correct themselves, and not the bot.
    opens = not table.reply_cues.isdisjoint(token.word for token in tokens[: SHORT_REPLY + 1])
    if confirming or (opens and (opener or PAUSE.search(text, 0, start))):
        return SaidAct(answer, 0, start, False)
    return None


@cache
def _patterns(act: Act, language: str) -> tuple[regex.Pattern[str], ...]:
    _, *kinds = getattr(language_of(language).get(ActPhrases), act)
    return tuple(regex.compile(rf"\m{any_line(lines)} ", regex.POSIX) for lines in kinds)


@cache
def _not_asked(language: str) -> regex.Pattern[str]:
    table = language_of(language).get(ActPhrases)
    assert table
    return regex.compile(rf"(?<=\m{any_line(table.not_asked)} )")
