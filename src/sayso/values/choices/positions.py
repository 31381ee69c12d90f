"""Picking a value by its place in the list: "the second one", "option two", "the earliest"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.features.parts import name_as_words
from sayso.lang.choices import Position
from sayso.values.choices.turn import Offer, Offered, Picked, Picking


class _Place(NamedTuple):
    position: Position
    first: int
    last: int
    bare: bool = False
    """It is a rank with no noun."""
    exact: bool = True


def by_position(
    turn: Picking, offer: Offer, values: Sequence[Offered], read: set[int], meant: bool
) -> list[Picked]:
    """It counts among `values`, which are those that fit the words already `read`.

    Unless this list is the one `meant`, the words must name its slot.
    """
    names, found = set(name_as_words(offer.slot).lower().split()), []
    days = {date.day: value for value, (date, _) in offer.moments.items() if date}
    for position, first, last, bare, exact in _places(turn, names, read, meant):
        value = _at(position, values, offer)
        while last in read:  # "The later Monday" is one value.
            last += 1
        if bare and isinstance(position, int) and position + 1 in days:
            day = days[position + 1]  # "The second" is a day too.
            found.append(Picked(offer.slot, day, first, last, exact and value in (day, None)))
        elif value is not None or (exact and not (bare and days)):
            found.append(Picked(offer.slot, value, first, last, exact))
    return found


def _places(turn: Picking, names: set[str], read: set[int], meant: bool) -> Iterator[_Place]:
    table = turn.table
    nouns = names | table.nouns if meant else names
    ranks = {at: found[0] for at in range(len(turn.words)) if (found := table.ranks.read(turn, at))}
    picking = {at for first, (_, last) in ranks.items() for at in range(first, last)}
    named = {at for at, word in enumerate(turn.words) if word in names}
    only_picks = turn.says_only(picking | named | read)
    for at, (position, last) in ranks.items():
        led = turn.word(at - 1) in table.articles
        # "One second" and "later" pick nothing.
        opens = turn.content[:1] == [at] and isinstance(position, int)
        following = {turn.word(last), turn.word(last + 1)} - {""}
        # "The second would be best" picks, and "the latest I can do" does not.
        framing = table.carriers if isinstance(position, int) else set()
        closes = last in turn.pauses or following <= framing
        if turn.word(last) in nouns and (led or only_picks):
            exact = only_picks or last not in named  # "This is the second time I call."
            while turn.word(last) in nouns:
                last += 1
            yield _Place(position, at - led, last, exact=exact)
        elif meant and at not in read and ((led or opens) if only_picks else (led and closes)):
            yield _Place(position, at - led, last, last not in read, only_picks)
    for at in range(len(turn.words)) if meant else ():
        if number := table.numbering.after(turn, at):
            for position, last in table.numbers.read(turn, number)[:1]:
                if turn.says_only(range(at, last)):
                    yield _Place(position, at, last)


def _at(position: Position, values: Sequence[Offered], offer: Offer) -> Offered | None:
    if isinstance(position, int):
        return values[position] if -len(values) <= position < len(values) else None
    if position == "middle":
        return values[len(values) // 2] if len(values) % 2 else None
    if not (values and all(value in offer.moments for value in values)):
        return None
    choose = min if position == "earliest" else max
    return choose(values, key=lambda value: tuple(map(str, offer.moments[value])))
