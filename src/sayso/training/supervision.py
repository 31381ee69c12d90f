"""Sorts the rows into those whose class is taken as given, and the traffic that has none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.settings import Settings
from sayso.training.pool import Pool
from sayso.training.recency import recency_weights
from sayso.training.resources import Resources
from sayso.training.rule_precision import RulePrecision
from sayso.training.training_set import intents_of
from sayso.utterance import Utterance


class Supervision(NamedTuple):
    rows: list[Utterance]
    """The labelled rows, and then any that a rule or a yes stands in for a label on."""
    weights: Array
    traffic: Pool

    @property
    def intents(self) -> list[str]:
        """The classifiers' classes, besides the reject."""
        confirmed = (intent for row in self.traffic.rows for intent in row.yeses)
        return sorted({*intents_of(self.rows), *confirmed})


def gather_supervision(
    rows: Sequence[Utterance],
    rule_precision: RulePrecision | None,
    resources: Resources,
    settings: Settings,
) -> Supervision:
    known = [row for row in rows if row.labelled]
    weights = recency_weights(known, resources.view(known), settings.seed)
    traffic = Pool.of(rows, resources.language, settings.seed)
    if rule_precision and settings.classifier != "none":
        ruled, trust, traffic = rule_precision.label(traffic)
        known, weights = known + ruled, np.append(weights, trust)
    if not intents_of(known):  # then the yeses have to stand in for labels
        confirmed = [replace(row, intent=row.yeses[-1]) for row in traffic.rows if row.yeses]
        known, weights = known + confirmed, np.append(weights, np.ones(len(confirmed)))
        traffic = traffic.take(np.flatnonzero([not row.yeses for row in traffic.rows]))
    return Supervision(known, weights, traffic)
