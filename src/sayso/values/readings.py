"""Choosing among a reader's readings, and finding out what the chosen one assumes."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sayso.lang.phrases import PhraseSet
from sayso.utterance import Value
from sayso.values.words import LinkedValue, Readings, Relation, Words

type Reader = Callable[[Words, int], Readings[Value | None]]
"""A reading of None covers words of the right type that give no one value."""


class ValueReading(NamedTuple):
    """What the words from `start` to `end` say."""

    value: Value | None
    start: int
    end: int
    assumed: tuple[str, ...] = ()


def longest(
    reader: Reader, words: Words, at: int, may_end: Callable[[int], bool]
) -> ValueReading | None:
    """The reading that goes furthest. If two of them disagree, it has no value."""
    found = [(value, end) for value, end in reader(words, at) if may_end(end)]
    if not found:
        return None
    value, end = max(found, key=lambda reading: reading[1])
    if value is None or any(other != value for other, stop in found if stop == end):
        return ValueReading(None, at, end)
    assumed = (
        kind
        for kind in sorted(words.assumptions)
        if (value, end) not in reader(words.withholding(kind), at)
    )
    return ValueReading(value, at, end, tuple(assumed))


def scan(
    reader: Reader, words: Words, starts: Iterable[int] | None = None
) -> Iterator[ValueReading]:
    """From left to right, the longest readings that do not overlap."""
    reach = 0
    for at in range(len(words)) if starts is None else starts:
        is_free = at >= reach and words.is_edge(at)
        if is_free and (reading := longest(reader, words, at, words.is_edge)):
            reach = reading.end
            yield reading


def leaning_on(words: Words, other: ValueReading, relation: Relation, side: int) -> Words:
    """The words, marked, for a value that comes after the other; or with `side` -1, before it."""
    span = range(other.start, other.end)
    return words.marking(LinkedValue(relation, side, other.value, other.assumed, span))


def _skips(table: PhraseSet, words: Words, at: int) -> list[int]:
    """This position, and those reached by skipping up to three phrases of the table."""
    positions = [at]
    while len(positions) <= 3 and (at := table.after(words, at)):
        positions.append(at)
    return positions


def whole(reader: Reader, words: Words, first: int, last: int) -> ValueReading | None:
    """The reading of all these words, but for small ones at either end."""
    edges = words.grammar.edges
    readings = (
        longest(reader, words, start, lambda end: last in _skips(edges.tails, words, end))
        for start in _skips(edges.leads, words, first)
    )
    return next(filter(None, readings), None)


def covers(words: Words, reading: ValueReading, first: int, last: int) -> bool:
    edges = words.grammar.edges
    opens = reading.start in _skips(edges.leads, words, first)
    return opens and last in _skips(edges.tails, words, reading.end)
