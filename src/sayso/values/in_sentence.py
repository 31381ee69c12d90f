"""Numbers, sums and times as their sentence shows them: whole, and with their neighbours."""

from bisect import bisect_left
from collections.abc import Iterable

from sayso.features.tokens import tokenize
from sayso.utterance import Value
from sayso.values import names
from sayso.values.neighbours import completed
from sayso.values.numbers import integer
from sayso.values.readings import Reader, ValueReading, covers, scan, whole
from sayso.values.words import Readings, Words

_REACH = 200
"""Characters on either side of marked words that can bear on them."""


def or_vague(reader: Reader) -> Reader:
    """Covers "a few hundred" and "twenty something", so that no piece of them is a value."""

    def read(words: Words, at: int) -> Readings[Value | None]:
        edges = words.grammar.edges
        start = edges.vague_leads.after(words, at)
        if start and names.scales(words.language).after(words, start):
            yield from ((None, end) for _, end in reader(words, start))
        for value, end in reader(words, at):
            yield value, end
            stop = edges.vague_tails.after(words, end)
            if stop and not (stop == end + 1 and any(integer(words, end - 1, 0, 19))):
                yield None, stop  # but not "two odd socks"

    return read


def found_in(reader: Reader, words: Words, scanned: Iterable[ValueReading]) -> list[ValueReading]:
    readings = completed(reader, words, scanned)
    if words.grammar.reads_context:
        return readings
    # In another language, an unknown word beside "Friday" may be "last".
    return [r for r in readings if not r.assumed or covers(words, r, 0, len(words))]


def is_lookalike(marked: Words) -> bool:
    """Whether the word before shows that the marked one names no day: "la mañana"."""
    table = marked.grammar.days.not_near_days
    if not (table and len(marked) == 1):
        return False
    text = marked.around[0][-_REACH:] + marked.text
    words = Words(text, tokenize(text, marked.locale), marked.locale)
    return bool(table.after(words, len(words) - 2))


def marked_in(reader: Reader, marked: Words) -> ValueReading | None:
    """What the marked words say where they stand. If they cut a value, they give none."""
    before, after = marked.around[0][-_REACH:], marked.around[1][:_REACH]
    text = before + marked.text + after
    words = Words(text, tokenize(text, marked.locale), marked.locale, marked.now)
    words = words.expecting(marked.expected)
    starts = [piece.start for piece in words.pieces]
    first, last = (bisect_left(starts, len(before) + n) for n in (0, len(marked.text)))
    own = whole(reader, words.marking(), first, last)
    if own is None and (alone := whole(reader, marked, 0, len(marked))):
        own = alone._replace(start=first + alone.start, end=first + alone.end)
    found = list(scan(reader, words))
    for other in found:
        overlaps = other.start < last and first < other.end
        if overlaps and (other.start < first or last < other.end):
            return own if own and own.value == other.value else None
    others = [r for r in found if r.end <= first or last <= r.start]
    readings = completed(reader, words, [*others, own] if own else found)
    return next((r for r in readings if covers(words, r, first, last)), own)
