"""Rows turned into what the classifiers learn from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import NO_CONTEXT, Batch
from sayso.intents.classifier import Targets
from sayso.intents.examples import Examples
from sayso.intents.meaning import Meaning
from sayso.intents.panel import CLASSIFIERS, Panel
from sayso.intents.parts import name_as_words, shared_parts
from sayso.learning.folds import group_rows
from sayso.utterance import Utterance

_BARE_WEIGHT = 0.3


@dataclass(frozen=True)
class Lesson:
    """Each row has a class: an index into `intents`, or one past them for the reject.

    After the real rows come made ones. A row with context or a transcript is repeated without, so
    that a bare query works too, and each intent's name serves as one more example of it.
    """

    intents: list[str]
    batch: Batch
    classes: Array
    weights: Array
    groups: Array
    """Rows of one group are held out together; group -1 never is."""
    real: Array

    @classmethod
    def of(cls, rows: Sequence[Utterance], seen: Batch, weights: Array) -> Lesson:
        """`seen` is the classifiers' view of the labelled `rows`."""
        intents = sorted({row.intent for row in rows if row.intent})
        index = {intent: place for place, intent in enumerate(intents)}
        classes = np.array([index[row.intent] if row.intent else len(intents) for row in rows])
        groups = group_rows(rows, seen.language)
        contexts = list(seen.contexts or [NO_CONTEXT] * len(rows))
        bare = [
            place
            for place, row in enumerate(rows)
            if contexts[place] != NO_CONTEXT or row.transcript not in (None, row.text)
        ]
        made = [rows[place].transcript or rows[place].text for place in bare]
        made += map(name_as_words, intents)
        return cls(
            intents,
            Batch(
                seen.language,
                [*seen.texts, *made],
                contexts + [NO_CONTEXT] * len(made) if bare else None,
            ),
            np.concatenate([classes, classes[bare], np.arange(len(intents))]),
            np.concatenate(
                [weights, _BARE_WEIGHT * weights[bare], np.ones(len(intents))], dtype="f"
            ),
            np.concatenate([groups, groups[bare], np.full(len(intents), -1)]),
            np.arange(len(rows) + len(made)) < len(rows),
        )

    @property
    def reject(self) -> int:
        return len(self.intents)

    def take(self, places: Array) -> Lesson:
        return replace(
            self,
            batch=self.batch.take(places),
            classes=self.classes[places],
            weights=self.weights[places],
            groups=self.groups[places],
            real=self.real[places],
        )

    def teach(self, kind: str, seed: int) -> Panel:
        parts = np.pad(shared_parts(self.intents), ((0, 1), (0, 0)))
        columns = np.hstack([np.eye(len(parts), dtype=np.float32), parts])
        towards = columns[self.classes] * self.weights[:, None]
        targets = Targets(towards, self.weights[:, None] - towards)
        valid = np.flatnonzero(self.real & (self.classes != self.reject))
        return Panel(
            kind,
            CLASSIFIERS[kind].fit(self.batch, targets, seed),
            None if self.batch.vectors is None else Meaning.fit(self.batch, targets, seed),
            Examples.fit(self.batch.take(valid), self.classes[valid], seed),
            parts,
        )
