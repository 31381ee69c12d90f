"""A value found in a text, and the choice between values that overlap."""

from collections.abc import Iterable
from typing import NamedTuple

from sayso.utterance import Value


class Match(NamedTuple):
    """`tokens[first:last]` say `value`. A near miss is not `exact`."""

    concept: str
    value: Value
    first: int
    last: int
    exact: bool = True
    assumed: tuple[str, ...] = ()


def one_per_span(matches: Iterable[Match]) -> list[Match]:
    """Matches that do not overlap, in the order of the text.

    The longer one wins, then the exact one, the earlier one, and the one that was given first.
    """
    taken: set[int] = set()
    kept = []
    for match in sorted(matches, key=lambda m: (m.first - m.last, not m.exact, m.first)):
        positions = range(match.first, match.last)
        if taken.isdisjoint(positions):
            taken.update(positions)
            kept.append(match)
    return sorted(kept, key=lambda match: match.first)
