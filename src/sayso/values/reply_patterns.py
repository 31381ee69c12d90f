"""A language's phrases of agreement, refusal and doubt, compiled."""

from enum import Enum, auto
from functools import cache
from textwrap import dedent
from typing import NamedTuple

import regex

from sayso.errors import OptionError
from sayso.lang import language_of, names_with
from sayso.lang.replies import ReplyPhrases


class PhraseKind(Enum):
    """As in `ReplyPhrases`. Of two phrases of the same length, the earlier kind wins."""

    LOOKALIKE = auto()
    DOUBT = auto()
    YES = auto()
    NO = auto()
    BARE_YES = auto()
    BARE_NO = auto()
    BUT = auto()
    PADDING = auto()


class ReplyPatterns(NamedTuple):
    kinds: dict[PhraseKind, regex.Pattern[str]]
    second_thought: regex.Pattern[str]
    last_word: regex.Pattern[str]
    hum: regex.Pattern[str]
    negated: regex.Pattern[str]


def reads_replies(language: str) -> bool:
    return language_of(language).get(ReplyPhrases) is not None


@cache
def patterns_of(language: str) -> ReplyPatterns:
    if (phrases := language_of(language).get(ReplyPhrases)) is None:
        raise OptionError(
            f"replies can be read in {names_with(ReplyPhrases)}, not in {language!r}. "
            'Give the answer itself: "yes" or "no".'
        )
    return ReplyPatterns(
        {kind: _longest(getattr(phrases, kind.name.lower())) for kind in PhraseKind},
        regex.compile(f"(?<= )({phrases.second_thought}) "),
        regex.compile(f"(?<= )({phrases.last_word}) (({phrases.courtesy}) )?$"),
        regex.compile(phrases.hum),
        _longest(phrases.negated),
    )


def any_line(lines: str) -> str:
    """One pattern for a field with a choice on each line. One indented further goes on with it."""
    choices = dedent(lines).strip().replace("\n    ", " ").splitlines()
    return f"(?:{'|'.join(choices)})"


def _longest(lines: str) -> regex.Pattern[str]:
    return regex.compile(f"{any_line(lines)} ", regex.POSIX)
