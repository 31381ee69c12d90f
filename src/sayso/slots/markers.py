"""The concept decoder's states, and the state that each word of a training sentence has."""

from typing import Literal, NamedTuple

from sayso.slots.sentence import Sentence

type Markers = tuple[int, int] | Literal["manual"]
"""How many words before and after a concept are its markers, or "manual" for the rows' own."""


class State(NamedTuple):
    """A word's part in a concept: its `first` word, the `rest`, or a `marker`.

    An automatic marker stands `distance` words from the concept, negative before it.
    """

    role: Literal["null", "first", "rest", "marker"]
    name: str = ""
    negated: bool = False
    distance: int = 0


NULL = State("null")


def states_of(sentence: Sentence, markers: Markers) -> list[State]:
    states = [NULL] * len(sentence.words)
    # Later writes win: a concept over any marker, a marker of what follows over one of what went.
    if markers == "manual":
        for marker in sentence.markers:
            following = (tag for tag in sentence.tags if tag.first >= marker.last)
            announced = next((tag for tag in following if tag.name == marker.name), marker)
            state = State("marker", marker.name, bool(announced.negated))
            states[marker.first : marker.last] = [state] * (marker.last - marker.first)
    else:
        _place_markers(sentence, states, *markers)
    for tag in sentence.tags:
        first = State("first", tag.name, bool(tag.negated))
        rest = [first._replace(role="rest")] * (tag.last - tag.first - 1)
        states[tag.first : tag.last] = [first, *rest]
    return states


def _place_markers(sentence: Sentence, states: list[State], before: int, after: int) -> None:
    """Gap by gap, so that no marker reaches across another concept."""
    for left, right in zip([None, *sentence.tags], [*sentence.tags, None], strict=True):
        for at in range(left.last if left else 0, right.first if right else len(states)):
            if right and right.first - at <= before:
                states[at] = State("marker", right.name, bool(right.negated), at - right.first)
            elif left and at - left.last < after:
                states[at] = State("marker", left.name, bool(left.negated), at - left.last + 1)
