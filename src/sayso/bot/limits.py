"""Keeps stored labels within what training takes, so that none of them can stop it."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from sayso.slots.filler import MAX_SLOT_NAMES
from sayso.training.evidence import MAX_INTENTS
from sayso.utterance import UNKNOWN, Utterance


def within_limits(examples: Sequence[Utterance], stored: Sequence[Utterance]) -> list[Utterance]:
    """The `stored` rows, without the labels whose names are the rarest of too many."""
    intents = _beyond(MAX_INTENTS, _intent, examples, stored)
    slots = _beyond(MAX_SLOT_NAMES, _slot_names, examples, stored)
    for kind, names in ("intents", intents), ("slots", slots):
        if names:
            logging.getLogger("sayso").warning(
                f"The stored labels name too many {kind}, so {len(names):,} are not learnt."
            )
    rows = (replace(row, intent=UNKNOWN) if row.intent in intents else row for row in stored)
    return [row if slots.isdisjoint(_slot_names(row)) else replace(row, slots=None) for row in rows]


def _beyond(
    limit: int,
    names_of: Callable[[Utterance], Iterable[str]],
    examples: Sequence[Utterance],
    stored: Sequence[Utterance],
) -> set[str]:
    given = {name for row in examples for name in names_of(row)}
    counts = Counter(name for row in stored for name in names_of(row) if name not in given)
    return {name for name, _ in counts.most_common()[max(limit - len(given), 0) :]}


def _intent(row: Utterance) -> list[str]:
    return [row.intent] if isinstance(row.intent, str) else []


def _slot_names(row: Utterance) -> list[str]:
    return [slot.name for slot in row.slots or ()]
