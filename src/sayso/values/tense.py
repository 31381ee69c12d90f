"""Whether a day that is only half named, as "Friday" is, lies before the turn or after it."""

import re
import unicodedata
from bisect import bisect_left
from functools import cache

from sayso.values.negation import compile_cues, find_cues
from sayso.values.words import Words, grammar_of, of_text

_STOP = "stop"
_REACH_ON = 9
"""Words from the start of a date in which a verb that follows it still counts."""
_SHORTEST_UNABBREVIATED = 5


def direction(words: Words, at: int) -> int:
    """-1 for the past and 1 for the future: by the concept, or else by the nearest verb."""
    if words.expected.direction:
        return -1 if words.expected.direction == "past" else 1
    table = words.grammar.tense
    leads = (at, words.grammar.dates.articles.before(words, at) or at)
    if not words.beside and any(table.since.ends(words, lead) for lead in leads):
        return -1
    cues = _cues(words)
    index = bisect_left(cues, (at,))
    opens_clause = words.grammar.links.lists.ends(words, at) and not words.beside
    kind = cues[index - 1][1] if index else _STOP
    if (kind == _STOP or opens_clause) and index < len(cues) and cues[index][0] <= at + _REACH_ON:
        kind = cues[index][1]
    aimed = any(table.aims.ends(words, lead) for lead in leads)
    return -1 if kind == "settled" or (kind == "past" and not aimed) else 1


@of_text
def _cues(words: Words) -> list[tuple[int, str]]:
    """Where each cue starts, with its kind, and where each sentence ends."""
    written = [unicodedata.normalize("NFC", words.written(at).lower()) for at in range(len(words))]
    cues = [(first, kind) for kind, first, _ in find_cues(_pattern(words.language), written)]
    stops = [(at - 1, _STOP) for at in range(1, len(words)) if _starts_sentence(words, at)]
    return sorted(cues + stops)


def _starts_sentence(words: Words, at: int) -> bool:
    marks = "[.?!]" if len(words[at - 1]) >= _SHORTEST_UNABBREVIATED else "[?!]"
    return bool(re.search(marks + r"\s", words.gap(at)))


@cache
def _pattern(language: str) -> re.Pattern[str]:
    table = grammar_of(language).tense
    return compile_cues(
        polite=table.polite, settled=table.settled, past=table.past, ahead=table.ahead
    )
