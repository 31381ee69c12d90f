"""Labelled and unlabelled rows side by side, and what the labels alone say of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.parts import name_as_words
from sayso.intents.calibrator import Predictions
from sayso.intents.cascade import NEVER
from sayso.threads import chunks, spread
from sayso.training.cascade import FittedCascade, encoded
from sayso.training.graph import NeighbourGraph
from sayso.training.posterior import SeedLabels, spread_labels
from sayso.training.resources import Resources
from sayso.training.scope import first_odds
from sayso.training.supervision import Supervision
from sayso.training.training_set import classes_of, parts_matrix
from sayso.utterance import Utterance

_ROWS_AT_ONCE = 2048
_MOST_LABELLED = 20_000


@dataclass(frozen=True)
class Propagation:
    """The graph holds the labelled rows, then the unlabelled, then the intents' names.

    Of very many labelled rows it holds a sample: the classifiers still speak for all of them.
    """

    neighbours: NeighbourGraph
    labels: SeedLabels
    unlabelled: slice
    chances: Array
    reject_odds: Array
    """Each row's log odds of being out of scope."""
    strange: Array
    """How surely the model of the labels rejects each row and its neighbours."""

    @classmethod
    def of(
        cls, fitted: FittedCascade, supervision: Supervision, resources: Resources, seed: int
    ) -> Propagation:
        """`fitted` has learnt the rows of `supervision`, and not its traffic."""
        cascade, intents, held_out = fitted.cascade, fitted.intents, fitted.held_out
        labelled, weights, unlabelled = (
            supervision.rows,
            supervision.weights,
            supervision.traffic.rows,
        )
        sample = np.random.default_rng(seed).permutation(len(labelled))[:_MOST_LABELLED]
        kept = np.union1d(sample, held_out.positions)
        labelled, weights = [labelled[position] for position in kept], weights[kept]
        held_out = held_out._replace(positions=kept.searchsorted(held_out.positions))
        rows = [*labelled, *unlabelled, *(Utterance(name_as_words(name)) for name in intents)]
        batch = encoded(resources.view(rows), resources.encoder)
        neighbours = NeighbourGraph.of_batch(batch, seed)
        names = np.arange(len(intents))
        labels = SeedLabels(
            np.append(np.arange(len(labelled)), len(rows) - len(intents) + names),
            np.append(classes_of(labelled, intents), names),
            np.append(weights, np.ones(len(intents))).astype(np.float32),
            parts_matrix(intents),
        )

        def predict(positions: Sequence[int]) -> Predictions:
            part: Batch = batch.take(np.array(positions))
            return cascade.settling_from(NEVER).predict(part, resources.encoder)

        predictions = Predictions.joined(
            list(spread(predict, chunks(range(len(rows)), _ROWS_AT_ONCE)))
        )
        predictions.revise(held_out.positions, held_out.predictions)
        predicted = _spread_out(predictions, len(intents))
        if not cascade.on_words.knows_rejects:
            predicted[:, -1] = 0
        chances, support = spread_labels(neighbours, labels, predicted, held_out.positions, seed)
        strange = np.maximum(predictions.rejected, predictions.reject)
        strange[labels.rows] = rejects = labels.classes == len(intents)
        for _ in range(2):
            strange = 0.3 * strange + 0.7 * (neighbours.graph @ strange)
        part = slice(len(labelled), len(labelled) + len(unlabelled))
        odds = first_odds(predictions, support, neighbours, labels.rows, rejects)
        return cls(neighbours, labels, part, chances, odds, strange)


def _spread_out(predictions: Predictions, intents: int) -> Array:
    chances = np.zeros((len(predictions.reject), intents + 1), np.float32)
    np.put_along_axis(chances, predictions.ranking, predictions.chances, axis=1)
    chances[:, -1] = predictions.reject
    return chances
