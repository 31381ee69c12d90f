"""Which of a caller's own values a turn picks. Nothing here outlives the turn."""

from collections.abc import Collection

from sayso.utterance import CallerValues
from sayso.values.choices.moments import by_moment, moments_of
from sayso.values.choices.positions import by_position
from sayso.values.choices.turn import Offer, Picked, Picking
from sayso.values.choices.wording import by_wording

__all__ = ["Picked", "Picking", "find_choices"]


def find_choices(turn: Picking, offered: CallerValues, asked: Collection[str]) -> list[Picked]:
    """In the order said, with no overlap. `asked` has the slots that the bot has asked for."""
    found = []
    meant = [slot for slot in offered if slot in asked or not asked]
    for slot in sorted(offered, key=lambda slot: slot not in asked):
        offer = Offer(slot, offered[slot], moments_of(turn, offered[slot]), slot in asked)
        moments, narrowed, read = by_moment(turn, offer)
        # With two lists, only the slot's own name says which is counted: "the second doctor".
        places = by_position(turn, offer, narrowed, read, meant == [slot])
        found += by_wording(turn, offer) + (places or moments)
    kept: list[Picked] = []
    taken: set[int] = set()
    for choice in sorted(found, key=lambda choice: choice.first - choice.last):
        if taken.isdisjoint(words := range(choice.first, choice.last)):
            taken.update(words)
            kept.append(choice)
    return sorted(kept, key=lambda choice: choice.first)
