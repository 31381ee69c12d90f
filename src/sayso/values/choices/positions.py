"""Picking a value by its place in the list: "the second one", "option two", "the earliest"."""

from collections.abc import Iterator, Sequence

from sayso.features.parts import name_as_words
from sayso.lang.choices import Position
from sayso.values.choices.moments import moment_of
from sayso.values.choices.turn import Picked, Picking


def by_position(
    turn: Picking, slot: str, values: Sequence[str | float], meant: bool
) -> list[Picked]:
    """Unless this list is the one `meant`, the words must name its slot."""
    names, found = set(name_as_words(slot).lower().split()), []
    days = {
        moment.date.day: value for value in values if (moment := moment_of(value)) and moment.date
    }
    for position, first, last, bare in _positions(turn, names, meant):
        value = _at(position, values)
        if (
            bare and isinstance(position, int) and position + 1 in days
        ):  # "The second" is a day too.
            day = days[position + 1]
            found.append(Picked(slot, day, first, last, value in (day, None)))
        elif value is not None or not (bare and days):
            found.append(Picked(slot, value, first, last))
    return found


def _positions(
    turn: Picking, names: set[str], meant: bool
) -> Iterator[tuple[Position, int, int, bool]]:
    """Each with its span, and whether it is a bare rank."""
    table = turn.table
    nouns = names | table.nouns if meant else names
    ranks = {at: found[0] for at in range(len(turn.words)) if (found := table.ranks.read(turn, at))}
    ranking = {at for first, (_, last) in ranks.items() for at in range(first, last)}
    only_picks = all(at in ranking or turn.words[at] in nouns for at in turn.content)
    for at, (position, last) in ranks.items():
        led = turn.word(at - 1) in table.articles
        # "One second" and "later" pick nothing.
        opens = turn.content[:1] == [at] and isinstance(position, int)
        if turn.word(last) in nouns and (led or only_picks):
            while turn.word(last) in nouns:
                last += 1
            yield position, at - led, last, False
        elif meant and only_picks and (led or opens):
            yield position, at - led, last, True
    for at in range(len(turn.words)) if meant else ():
        if number := table.numbering.after(turn, at):
            for position, last in table.numbers.read(turn, number)[:1]:
                if turn.says_only(at, last):
                    yield position, at, last, False


def _at(position: Position, values: Sequence[str | float]) -> str | float | None:
    if isinstance(position, int):
        return values[position] if -len(values) <= position < len(values) else None
    if position == "middle":
        return values[len(values) // 2] if len(values) % 2 else None
    if not (values and all(map(moment_of, values))):
        return None
    return (min if position == "earliest" else max)(values, key=str)
