"""Simulated callers: they know a row's label, and only ever say yes or no to a proposal."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from sayso.errors import OptionError
from sayso.utterance import Feedback, Utterance


class SimulatedCallers:
    """A share `answered` of proposals gets an answer, and a share `wrong` of those is false."""

    def __init__(self, wrong: float = 0.0, answered: float = 1.0, seed: int = 0) -> None:
        for name, share in ("wrong", wrong), ("answered", answered):
            if not 0 <= share <= 1:
                raise OptionError(f"{name} is {share}. Give a share from 0 to 1: 0.13 means 13%.")
        self._wrong, self._answered = wrong, answered
        self._random = random.Random(seed)

    def ask(self, row: Utterance, proposed: str, probability: float | None = None) -> Utterance:
        """The row as a live system would log it: no label, and the answer if there is one."""
        # Both draws are always made, so that every method meets the same callers on the same rows.
        mistaken = self._random.random() < self._wrong
        if self._random.random() >= self._answered:
            return row.observed()
        agrees = (proposed == row.intent) != mistaken
        answer = Feedback(proposed, "yes" if agrees else "no", probability=probability)
        return replace(row.observed(), feedback=(answer,))


def with_label(row: Utterance) -> Utterance:
    """What a live system sees of the row, and its intent: no slots and no transcript."""
    return replace(row.observed(), intent=row.intent)


def start_and_stream(
    rows: Sequence[Utterance],
    shots: int,
    seed: int,
    keep: Callable[[Utterance], Utterance] = with_label,
) -> tuple[list[Utterance], list[Utterance]]:
    """The labelled rows shuffled: `shots` per intent, and the rest, which holds every reject."""
    labelled = [keep(row) for row in rows if row.labelled]
    seen: Counter[object] = Counter()
    start: list[Utterance] = []
    stream: list[Utterance] = []
    for row in random.Random(seed).sample(labelled, len(labelled)):
        seen[row.intent] += 1
        (start if row.intent and seen[row.intent] <= shots else stream).append(row)
    return start, stream


def percent_wrong(proposals: Sequence[str | None], rows: Sequence[Utterance]) -> float:
    """Of the rows that have an intent, those for which another was proposed."""
    wrong = [
        proposed != row.intent for proposed, row in zip(proposals, rows, strict=True) if row.intent
    ]
    return 100 * sum(wrong) / len(wrong)
