"""Which slots go with which intent."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from sayso.compiled import Array
from sayso.slots.sentence import Sentence, bounds_of

_FEW = 3


@dataclass(frozen=True)
class SlotPrior:
    """`rows` counts each intent's training rows, and `slots` those of them that have each slot."""

    rows: dict[str, int]
    slots: dict[str, dict[str, int]]

    @classmethod
    def fit(cls, labelled: Iterable[tuple[str | None, Iterable[str]]]) -> SlotPrior:
        rows: Counter[str] = Counter()
        slots: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for intent, names in labelled:
            if intent is not None:
                rows[intent] += 1
                slots[intent].update(sorted(set(names)))
        return cls(dict(rows), {intent: dict(counts) for intent, counts in slots.items()})

    def chance(self, intent: str | None, name: str) -> float:
        """That an utterance with this intent has the slot, by the rule of succession."""
        if intent is None or intent not in self.rows:
            return 0.5
        return (self.slots[intent].get(name, 0) + 1) / (self.rows[intent] + 2)

    def allows(self, intent: str | None, name: str) -> bool:
        return intent is None or intent not in self.rows or name in self.slots[intent]

    def open_mind(self, intent: str | None) -> float:
        """How little it shows, from 0 to 1, that the intent's rows lack a slot."""
        return _FEW / (_FEW + self.rows.get(intent or "", 0))

    def penalties(self, sentences: Sequence[Sentence], opened: Sequence[str | None]) -> Array:
        """By token and label, where `opened` names the slot that each label opens, if any.

        A slot never seen with the intent is not forbidden, since the intent may be wrong or its
        examples few. It costs more the more examples lack it.
        """
        intents = {intent: n for n, intent in enumerate({s.intent: 0 for s in sentences})}
        table = np.zeros((len(intents), len(opened)), np.float32)
        for costs, intent in zip(table, intents, strict=True):
            if intent in self.rows:
                seen = self.slots[intent]
                strangers = [name is not None and name not in seen for name in opened]
                costs[strangers] = math.log1p(self.rows[intent] / _FEW)
        numbers = [intents[sentence.intent] for sentence in sentences]
        return table[np.repeat(numbers, np.diff(bounds_of(sentences)))]
