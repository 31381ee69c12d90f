"""Labelled and unlabelled rows side by side, and what the labels alone say of the rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.features.parts import name_as_words
from sayso.intents.cascade import NEVER
from sayso.intents.judge import Verdicts
from sayso.model import Model
from sayso.threads import chunks, spread
from sayso.training.beliefs import Labels, spread_labels
from sayso.training.cascade import HeldOut, encoded
from sayso.training.lesson import classes_of, parts_matrix
from sayso.training.traffic import Traffic
from sayso.utterance import Utterance

_ROWS_AT_ONCE = 2048
_MOST_LABELLED = 20_000


@dataclass(frozen=True)
class Survey:
    """The traffic holds the labelled rows, then the unlabelled, then the intents' names.

    Of very many labelled rows it holds a sample: the classifiers still speak for all of them.
    """

    traffic: Traffic
    labels: Labels
    unlabelled: slice
    chances: Array
    support: Array
    """The scores behind `chances`: near 0 for every class where no label is close."""
    strange: Array
    """How surely the model of the labels rejects each row and its neighbours."""

    @classmethod
    def of(
        cls,
        model: Model,
        held_out: HeldOut,
        labelled: Sequence[Utterance],
        weights: Array,
        unlabelled: Sequence[Utterance],
        seed: int,
    ) -> Survey:
        """`model` has the cascade trained on `labelled`, and `held_out` its verdicts on them."""
        assert model.cascade is not None
        cascade, intents = model.cascade, model.intents
        sample = np.random.default_rng(seed).permutation(len(labelled))[:_MOST_LABELLED]
        kept = np.union1d(sample, held_out.places)
        labelled, weights = [labelled[place] for place in kept], weights[kept]
        held_out = held_out._replace(places=kept.searchsorted(held_out.places))
        rows = [*labelled, *unlabelled, *(Utterance(name_as_words(name)) for name in intents)]
        batch = encoded(model.view(rows), model.encoder)
        traffic = Traffic.of_batch(batch, seed)
        names = np.arange(len(intents))
        labels = Labels(
            np.append(np.arange(len(labelled)), len(rows) - len(intents) + names),
            np.append(classes_of(labelled, intents), names),
            np.append(weights, np.ones(len(intents))).astype(np.float32),
            parts_matrix(intents),
        )

        def judge(places: Sequence[int]) -> Verdicts:
            part: Batch = batch.take(np.array(places))
            return cascade.settling_from(NEVER).verdicts(part, model.encoder)

        verdicts = Verdicts.joined(list(spread(judge, chunks(range(len(rows)), _ROWS_AT_ONCE))))
        verdicts.revise(held_out.places, held_out.verdicts)
        opinion = _spread_out(verdicts, len(intents))
        if not cascade.on_words.knows_rejects:
            opinion[:, -1] = 0
        chances, support = spread_labels(traffic, labels, opinion, held_out.places, seed)
        strange = np.maximum(verdicts.rejected, verdicts.reject)
        strange[labels.rows] = labels.classes == len(intents)
        for _ in range(2):
            strange = 0.3 * strange + 0.7 * (traffic.graph @ strange)
        part = slice(len(labelled), len(labelled) + len(unlabelled))
        return cls(traffic, labels, part, chances, support, strange)


def _spread_out(verdicts: Verdicts, intents: int) -> Array:
    chances = np.zeros((len(verdicts.reject), intents + 1), np.float32)
    np.put_along_axis(chances, verdicts.ranking, verdicts.chances, axis=1)
    chances[:, -1] = verdicts.reject
    return chances
