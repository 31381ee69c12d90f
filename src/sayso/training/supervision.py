"""Sorts the rows into those whose class is taken as given, and the traffic that has none."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.features.descriptions import Description, described_rows
from sayso.settings import Settings
from sayso.training.pool import Pool
from sayso.training.recency import recency_weights
from sayso.training.resources import Resources
from sayso.training.rule_precision import RulePrecision
from sayso.training.training_set import intents_of
from sayso.utterance import Utterance


class Supervision(NamedTuple):
    rows: list[Utterance]
    """The labelled rows, then any that a rule or a yes labels, then the descriptions."""
    weights: Array
    traffic: Pool

    @property
    def intents(self) -> list[str]:
        """The classifiers' classes, besides the reject."""
        confirmed = (intent for row in self.traffic.rows for intent in row.yeses)
        return sorted({*intents_of(self.rows), *confirmed})

    @property
    def untaught(self) -> set[str]:
        """The intents that have only a name or a description."""
        taught = (row.intent for row in self.rows if not isinstance(row, Description))
        confirmed = (intent for row in self.traffic.rows for intent in row.yeses)
        return set(self.intents).difference(taught, confirmed)


def gather_supervision(
    rows: Sequence[Utterance],
    descriptions: Mapping[str, str],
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
    refused = any(reply.answer == "no" for row in traffic.rows for reply in row.feedback)
    if not (intents_of(known) or refused):  # with nothing to weigh them against, yeses are labels
        agreed = [replace(row, intent=row.yeses[-1]) for row in traffic.rows if row.yeses]
        known, weights = known + agreed, np.append(weights, np.ones(len(agreed)))
        traffic = traffic.take(np.flatnonzero([not row.yeses for row in traffic.rows]))
    elif not intents_of(known):  # the answers start from the intents' names, as on a first day
        confirmed = sorted({intent for row in traffic.rows for intent in row.yeses})
        descriptions = {**dict.fromkeys(confirmed, ""), **descriptions}
    described = described_rows(descriptions, resources.language)
    return Supervision([*known, *described], np.append(weights, np.ones(len(described))), traffic)
