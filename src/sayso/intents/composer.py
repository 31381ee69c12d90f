"""Where labels such as `card+lost` are the rule, it gives combinations that no row had.

Each intent gets log odds of its own. A combination's score is the sum over its intents, plus a
bonus that grows with the rows that had it, and its chance is its share among all combinations.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder
from sayso.intents.calibrator import Predictions
from sayso.intents.examples import Examples
from sayso.intents.spotter import Spotter, word_features
from sayso.intents.vectors import VectorClassifier
from sayso.intents.words import WordClassifier
from sayso.labels import intents_in

REJECT_SIGNALS = 4
_DOUBTED = 4
"""New combinations are made by taking or leaving this many of a turn's least sure intents."""
_LARGEST_ODDS, _LARGEST_SUM = 15.0, 300.0


@dataclass(frozen=True)
class Combinations:
    """The labels of the training rows, and the intents that they join."""

    labels: Sequence[str]

    @cached_property
    def intents(self) -> list[str]:
        return sorted({intent for label in self.labels for intent in intents_in(label)})

    @cached_property
    def members(self) -> Array:
        """A 0/1 matrix of labels by intents."""
        columns = {intent: column for column, intent in enumerate(self.intents)}
        members = np.zeros((len(self.labels), len(columns)))
        for row, label in zip(members, self.labels, strict=True):
            row[[columns[intent] for intent in intents_in(label)]] = 1
        return members

    @cached_property
    def _known(self) -> set[bytes]:
        return {row.tobytes() for row in self.members.astype(bool)}

    def shares(self, odds: Array, bonuses: Array) -> tuple[Array, Array]:
        """Each label's chance for each row of `odds`, and the sum of all combinations' powers."""
        powers = np.exp(odds @ self.members.T)
        every = np.expm1(np.logaddexp(0, odds).sum(axis=-1))  # all but the empty combination
        total = every + powers @ np.expm1(bonuses)
        return powers * np.exp(bonuses) / total[..., None], total

    def new_ones(self, odds: Array, total: float) -> dict[str, float]:
        """The likeliest combinations for one turn that are no label, with their chances."""
        doubted = np.argsort(np.abs(odds), kind="stable")[:_DOUBTED]
        choices = np.tile(odds > 0, (2 ** len(doubted), 1))
        choices[:, doubted] = list(product((False, True), repeat=len(doubted)))
        return {
            "+".join(self.intents[at] for at in np.flatnonzero(taken)): chance
            for taken, chance in zip(choices, np.exp(choices @ odds) / total, strict=True)
            if taken.any() and taken.tobytes() not in self._known
        }


class Detections(NamedTuple):
    views: Array
    """Of shape (rows, intents, views): ones, the intent's rarity, and each classifier's score."""
    familiarity: Array
    """For each row, the share of unknown words and the cosine to the nearest example."""

    def take(self, positions: Array) -> Detections:
        return Detections(self.views[positions], self.familiarity[positions])

    def odds(self, mix: Array) -> Array:
        odds = np.clip((self.views * mix).sum(axis=2), -2 * _LARGEST_ODDS, _LARGEST_ODDS)
        # A text that names dozens of intents would overflow the powers.
        excess = np.maximum(np.logaddexp(0, odds).sum(axis=1, keepdims=True) / _LARGEST_SUM, 1)
        return np.where(odds > 0, odds / excess, odds)

    def reject_signals(self, odds: Array) -> Array:
        return np.column_stack([np.ones(len(odds)), odds.max(axis=1), self.familiarity])


@dataclass(frozen=True)
class Detectors:
    """Classifiers with a column for each single intent."""

    words: WordClassifier
    vectors: VectorClassifier | None
    spotter: Spotter | None
    rarities: Array
    """How far each intent's log count of rows is below the mean. Classifiers slight a rare one."""

    def detect(self, batch: Batch, features: Sequence[Array], examples: Examples) -> Detections:
        views, nearest = [self.words.scores(batch)], np.zeros(len(batch))
        if self.vectors and self.spotter:
            views += [self.vectors.scores(batch), self.spotter.scores(features)]
            nearest = examples.cosines(batch).max(axis=1, initial=0)
        stacked = np.stack(np.broadcast_arrays(1.0, self.rarities, *views), axis=2)
        return Detections(stacked, np.column_stack([examples.unknown_share(batch), nearest]))


@dataclass(frozen=True)
class Weighing:
    """What is fitted on held-out rows."""

    mix: Array
    bonus: float
    """A label's score gains this much for each doubling of its rows."""
    off_topic: Array
    """A logistic model of a reject, over `Detections.reject_signals`."""
    cascade_share: float
    """How far the cascade, which learnt each label whole, decides among the known labels."""

    def bonuses(self, counts: Array) -> Array:
        return self.bonus * np.log2(1 + counts)

    def rejects(self, detections: Detections, odds: Array) -> Array:
        return 1 / (1 + np.exp(-(detections.reject_signals(odds) * self.off_topic).sum(axis=1)))

    def predict(
        self,
        combinations: Combinations,
        counts: Array,
        detections: Detections,
        cascade: Predictions,
        indexes: dict[str, int],
    ) -> Predictions:
        """A new combination is added to `indexes`. Where `cascade` is all zeros, it has no say."""
        every_odds, bonuses = detections.odds(self.mix), self.bonuses(counts)
        found = Predictions(*(array.copy() for array in cascade))
        width = cascade.ranking.shape[1]
        rejects = self.rejects(detections, every_odds)
        for row, (odds, reject) in enumerate(zip(every_odds, rejects, strict=True)):
            known, total = combinations.shares(odds, bonuses)
            share = self.cascade_share * bool(cascade.reject[row] or cascade.chances[row, 0])
            within = reject + (1 - reject) * known.sum()
            known *= (1 - reject) * (1 - share)
            known[cascade.ranking[row]] += share * within * cascade.chances[row]
            likeliest = np.argsort(-known, kind="stable")[:width]
            chances = {combinations.labels[at]: known[at] for at in likeliest}
            for label, chance in combinations.new_ones(odds, float(total)).items():
                chances[label] = (1 - reject) * chance
            best = sorted(chances, key=lambda label: -chances[label])[:width]
            found.ranking[row] = [indexes.setdefault(label, len(indexes)) for label in best]
            found.chances[row] = [chances[label] for label in best]
            found.reject[row] = (1 - share) * reject + share * within * cascade.reject[row]
        return found


@dataclass(frozen=True)
class Composer:
    combinations: Combinations
    """The cascade's classes."""
    counts: Array
    """How many rows had each."""
    detectors: Detectors
    weighing: Weighing

    def revise(
        self,
        predictions: Predictions,
        batch: Batch,
        examples: Examples,
        encoder: Encoder | None,
        indexes: dict[str, int],
    ) -> None:
        """Changes the cascade's `predictions` in place, and adds new combinations to `indexes`."""
        (worded,) = (predictions.reject < 1).nonzero()
        if not len(worded):
            return
        batch, features = batch.take(worded), []
        if encoder and self.detectors.spotter:
            batch = batch.with_vectors(encoder.embed(batch.texts, batch.language))
            features = word_features(batch, encoder)
        detections = self.detectors.detect(batch, features, examples)
        cascade = predictions.take(worded)
        predictions.revise(
            worded,
            self.weighing.predict(self.combinations, self.counts, detections, cascade, indexes),
        )

    def state(self) -> dict[str, Any]:
        words, vectors, spotter, rarities = vars(self.detectors).values()
        return {
            "counts": self.counts,
            "words": words.state(),
            "vectors": vectors and vectors.state(),
            "spotter": spotter and asdict(spotter),
            "rarities": rarities,
            "weighing": asdict(self.weighing),
        }

    @classmethod
    def restore(cls, state: dict[str, Any], intents: Sequence[str]) -> Composer:
        detectors = Detectors(
            WordClassifier.restore(state["words"]),
            state["vectors"] and VectorClassifier.restore(state["vectors"]),
            state["spotter"] and Spotter(**state["spotter"]),
            state["rarities"],
        )
        combinations = Combinations(intents[: len(state["counts"])])
        return cls(combinations, state["counts"], detectors, Weighing(**state["weighing"]))
