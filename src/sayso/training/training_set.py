"""Rows turned into what the classifiers learn from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack, vstack

from sayso.compiled import Array
from sayso.features.batch import NO_CONTEXT, Batch
from sayso.features.parts import name_as_words, shared_parts
from sayso.intents.classifier import SparseTargets, classifier_named
from sayso.intents.ensemble import Ensemble
from sayso.intents.examples import Examples
from sayso.intents.head_start import HeadStart
from sayso.intents.sketch import Sketcher
from sayso.intents.vectors import VectorClassifier
from sayso.model.normalisation import normalise
from sayso.training.folds import group_rows
from sayso.utterance import Utterance

_BARE_WEIGHT = 0.6
_EVENING = 0.35
_FEW_EXAMPLES, _SHORTEST_CARRIER = 20, 3


class PseudoLabels(NamedTuple):
    """What is believed of rows that have no label, one entry per row."""

    chances: Array
    classes: Array
    """Drawn from `chances`, to stand in for the label when the row is held out."""
    confirmed: Array
    answered: Array


def intents_of(rows: Sequence[Utterance]) -> list[str]:
    return sorted({row.intent for row in rows if isinstance(row.intent, str)})


def classes_of(rows: Sequence[Utterance], intents: Sequence[str]) -> Array:
    """Each row's position in `intents`, or one past them for a reject."""
    index: dict[object, int] = {intent: position for position, intent in enumerate(intents)}
    return np.array([index.get(row.intent, len(intents)) for row in rows], np.int64)


def parts_matrix(intents: Sequence[str]) -> Array:
    """Classes by shared parts; the reject has none."""
    return np.pad(shared_parts(intents), ((0, 1), (0, 0)))


@dataclass(frozen=True)
class TrainingSet:
    """After the real rows come made ones. A row with context or a transcript is repeated without,
    so that a bare query works too, and each intent's name serves as one more example of it.
    Where examples are few, they are also repeated without their slots' values: that one intent
    happens to have "London" must not outweigh the "coach" of another."""

    intents: list[str]
    batch: Batch
    classes: Array
    chances: csr_array
    """Of shape (rows, classes): what each row teaches."""
    weights: Array
    groups: Array
    """Rows of one group are held out together; group -1 never is."""
    real: Array
    labelled: Array
    answered: Array
    vouched: Array
    """A label or a caller's yes stands behind the row, so it may serve as an example."""
    head_start: HeadStart | None
    """The same in every fold, or holding a row out would itself favour the row's intent."""

    @classmethod
    def of(
        cls,
        rows: Sequence[Utterance],
        seen: Batch,
        weights: Array,
        intents: list[str] | None = None,
        pseudo_labels: PseudoLabels | None = None,
    ) -> TrainingSet:
        """`seen` is the classifiers' view of `rows`. The last rows go with `pseudo_labels`."""
        intents = intents or intents_of(rows)
        names = np.arange(len(intents))
        classes = np.concatenate([classes_of(rows, intents), names])
        chances = eye_array(len(intents) + 1, dtype=np.float32, format="csr")[classes]
        vouched = np.arange(len(classes)) < len(rows)
        labelled, answered = vouched.copy(), np.zeros(len(classes), bool)
        if pseudo_labels is not None:
            last = slice(len(rows) - len(pseudo_labels.classes), len(rows))
            classes[last], vouched[last] = pseudo_labels.classes, pseudo_labels.confirmed
            labelled[last], answered[last] = False, pseudo_labels.answered
            blocks = chances[: last.start], csr_array(pseudo_labels.chances), chances[last.stop :]
            chances = vstack(blocks, "csr", np.float32)
        contexts = list(seen.contexts or [NO_CONTEXT] * len(rows))
        bare = [
            position
            for position, row in enumerate(rows)
            if contexts[position] != NO_CONTEXT or row.transcript not in (None, row.text)
        ]
        made = [*map(name_as_words, intents), *(rows[p].transcript or rows[p].text for p in bare)]
        carriers = _carriers(rows)
        made += carriers.values()
        spelled = normalise(made, seen.language).texts(made)
        repeated = [*bare, *carriers]
        origin = np.array([*range(len(classes)), *repeated])
        real = np.arange(len(origin)) < len(rows)
        weights = np.concatenate([weights, np.ones(len(names)), _BARE_WEIGHT * weights[repeated]])
        contexts += [NO_CONTEXT] * len(made)
        groups, given = group_rows(rows, seen.language), classes[: len(rows)]
        examples = given[vouched[: len(rows)] & (groups >= 0)]
        return cls(
            intents,
            Batch(seen.language, [*seen.texts, *spelled], contexts if bare else None),
            classes[origin],
            chances[origin],
            weights.astype(np.float32),
            np.append(groups, np.full(len(names), -1))[origin],
            real,
            labelled[origin] & real,
            answered[origin] & real,
            vouched[origin] & real,
            HeadStart.of(given[groups < 0], examples, len(intents) + 1),
        )

    @property
    def reject(self) -> int:
        return len(self.intents)

    def take(self, positions: Array) -> TrainingSet:
        arrays = {
            k: v[positions] for k, v in vars(self).items() if isinstance(v, np.ndarray | csr_array)
        }
        return replace(self, batch=self.batch.take(positions), **arrays)  # type: ignore[arg-type]

    def _evened(self) -> Array:
        """The weights, moved part of the way towards making all classes the same size."""
        # Clipped, so that an intent that has faded with time is not lifted back.
        sizes = self.chances @ (np.clip(self.weights, 0.1, 1) @ self.chances)
        factors = np.minimum((np.average(sizes, weights=self.weights) / sizes) ** _EVENING, 4)
        return self.weights * factors / np.average(factors, weights=self.weights)

    def fit_ensemble(self, kind: str, seed: int) -> Ensemble:
        parts = parts_matrix(self.intents)
        weights = self._evened()
        towards = hstack([self.chances, self.chances @ csr_array(parts)], "csr") * weights[:, None]
        targets = SparseTargets(towards.tocsr(), weights)
        likeliest = _likeliest(self.chances)
        kept = np.flatnonzero(self.vouched & (likeliest != self.reject))
        vectors, bags = self.batch.vectors, self.batch.bags
        return Ensemble(
            kind,
            classifier_named(kind).fit(self.batch, targets, seed),
            None if vectors is None else VectorClassifier.fit(self.batch, targets, seed),
            Examples.fit(self.batch.take(kept), likeliest[kept], seed),
            parts,
            None if vectors is None or bags is None else Sketcher.fit(bags, vectors),
            self.head_start,
        )


def _carriers(rows: Sequence[Utterance]) -> dict[int, str]:
    """By position, each row of a small intent, less the values of slots that other intents have."""
    sizes = Counter(row.intent for row in rows)
    uses = {(slot.name, row.intent) for row in rows for slot in row.slots or ()}
    intents = Counter(name for name, _ in uses)
    carriers = {}
    for position, row in enumerate(rows):
        if row.slots and isinstance(row.intent, str) and sizes[row.intent] <= _FEW_EXAMPLES:
            shared = (slot for slot in row.slots if intents[slot.name] > 1)
            taken = {at for slot in shared for at in range(slot.start or 0, slot.end or 0)}
            words = "".join(" " if at in taken else c for at, c in enumerate(row.text)).split()
            if taken and len(words) >= _SHORTEST_CARRIER:
                carriers[position] = " ".join(words)
    return carriers


def _likeliest(chances: csr_array) -> Array:
    """SciPy's own `argmax` is a Python loop over the rows."""
    rows = np.repeat(np.arange(chances.shape[0]), np.diff(chances.indptr))
    order = np.lexsort((chances.indices, -chances.data, rows))
    return chances.indices[order[chances.indptr[:-1]]].astype(np.int64)
