"""Which of a caller's own values a turn picks. Nothing here outlives the turn."""

from collections.abc import Collection
from datetime import datetime

from sayso.features.tokens import Token
from sayso.utterance import CallerValues
from sayso.values.choices.moments import by_moment
from sayso.values.choices.positions import by_position
from sayso.values.choices.turn import Picked, Picking
from sayso.values.choices.wording import by_wording

__all__ = ["Picked", "find_choices"]


def find_choices(
    text: str,
    tokens: list[Token],
    offered: CallerValues,
    asked: Collection[str],
    language: str,
    time: datetime | None,
) -> list[Picked]:
    """In the order said, with no overlap. `asked` has the slots that the bot has asked for."""
    turn, found = Picking(text, tokens, language, time), []
    meant = [slot for slot in offered if slot in asked or not asked]
    for slot in sorted(offered, key=lambda slot: slot not in asked):
        values = offered[slot]
        moments, narrowed = by_moment(turn, slot, list(values), slot in asked)
        # With two lists, only the slot's own name says which is counted: "the second doctor".
        places = by_position(turn, slot, narrowed, meant == [slot])
        found += by_wording(turn, slot, values, slot in asked) + places
        found += moments if not places else []
    kept: list[Picked] = []
    taken: set[int] = set()
    for choice in sorted(found, key=lambda choice: choice.first - choice.last):
        if taken.isdisjoint(words := range(choice.first, choice.last)):
            taken.update(words)
            kept.append(choice)
    return sorted(kept, key=lambda choice: choice.first)
