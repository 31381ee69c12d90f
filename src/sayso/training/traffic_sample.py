"""Thresholds from a labelled sample of real traffic, which the model has not learnt."""

import logging
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import ceil, log

import numpy as np
from scipy.special import betaincinv

from sayso.compiled import Array
from sayso.corpus import Corpus
from sayso.errors import DataError
from sayso.evaluation import measure
from sayso.intents.cascade import NEVER
from sayso.labels import label_of, same_label
from sayso.masking import with_stand_ins
from sayso.model import Model, pipeline_of, with_parts
from sayso.settings import Settings
from sayso.training.evidence import as_corpus, scoring_corpus
from sayso.training.thresholds import LOWEST_ACCEPT, by_intent
from sayso.training.training_set import intents_of
from sayso.utterance import Utterance

_CERTAINTY = 0.8
_GIVEN_TWICE = 0.9
"""Callers do repeat examples, but not this share of all their turns."""

logger = logging.getLogger("sayso")


def read_sample(corpus: Corpus, settings: Settings) -> tuple[Corpus, list[Utterance]]:
    """`corpus` without the sample's own turns, and the labelled rows of the sample."""
    if settings.traffic_sample is None:
        return corpus, []
    intents = {*corpus.descriptions, *intents_of(corpus)}
    rows = scoring_corpus(settings.traffic_sample, settings.language, intents)
    sample = [row for row in as_corpus(rows, settings.language) if row.labelled]
    if not sample:
        raise DataError("no row of the traffic sample has an intent or is a reject. Label them.")
    if unlabelled := len(rows) - len(sample):
        logger.warning(
            f"{unlabelled:,} rows of the traffic sample have no label. Label those that are out "
            "of scope as rejects, or the measured error will be too low."
        )
    return replace(corpus, rows=_without(corpus, sample)), sample


def _without(rows: Sequence[Utterance], sample: Sequence[Utterance]) -> tuple[Utterance, ...]:
    """A sample is often drawn from a log that is among the data, or lies in the data's folder."""

    def turn(row: Utterance, labelled: bool) -> Hashable:
        return row.text, row.state, labelled

    twins = Counter(turn(row, False) for row in sample)
    copies = Counter(turn(row, True) for row in sample)
    copies &= Counter(turn(row, True) for row in rows if row.labelled)
    if copies.total() >= _GIVEN_TWICE * len(sample):
        logger.info("The traffic sample is among the data too, and is left out of that.")
        twins += copies
    kept = []
    for row in rows:
        twins[key := turn(row, row.labelled)] -= 1
        if twins[key] < 0:
            kept.append(row)
    return tuple(kept)


def with_measured_thresholds(
    model: Model, sample: Sequence[Utterance], settings: Settings
) -> Model:
    """`model`, accepting as much as the sample shows to be within the budgets."""
    rows = with_stand_ins(sample, model.language)
    parses = with_parts(model, accept_from=np.zeros(len(model.intents) + 1)).parse_many(rows)
    # The rest are rejected, or were heard too badly to be accepted at any threshold.
    acceptable = np.array(parses.decisions) == "accept"
    wrong = np.array(
        [not same_label(label_of(p), r.intent) for p, r in zip(parses, rows, strict=True)]
    )
    first = parses.predictions.ranking[acceptable, 0]
    turns = first, parses.confidences[acceptable], wrong[acceptable]
    model = with_parts(model, accept_from=by_intent(_lowest_proven, turns, model.intents, settings))
    _report(model, rows, settings)
    return model


def _lowest_proven(budget: float, confidence: Array, wrong: Array) -> float:
    """The lowest confidence at which Clopper and Pearson's upper limit is within the budget."""
    order = np.argsort(-confidence, kind="stable")
    confidence, errors = confidence[order], np.cumsum(wrong[order])
    rights = np.arange(1, len(order) + 1) - errors
    limits = np.where(rights > 0, betaincinv(errors + 1, np.maximum(rights, 1), _CERTAINTY), 1)
    # A threshold cannot part turns of equal confidence.
    within = (limits <= budget) & (np.diff(confidence, append=-1) < 0)
    return max(float(confidence[within][-1]), LOWEST_ACCEPT) if within.any() else NEVER


def _report(model: Model, rows: Sequence[Utterance], settings: Settings) -> None:
    figures = measure(rows, model.parse_many(rows), language=model.language)
    if figures.accepted and figures.accepted_error:
        logger.info(
            f"On the traffic sample of {len(rows):,} turns, {figures.accepted.value:.0f}% are "
            f"accepted, and {figures.accepted_error} of those are wrong."
        )
    thresholds = dict(zip([*model.intents, None], pipeline_of(model).accept_from, strict=True))
    for intent, budget in (None, settings.error_budget), *settings.intent_budgets.items():
        if thresholds[intent] == NEVER:
            logger.warning(
                f"The traffic sample cannot show that {100 * budget:g}% is kept, so "
                f"{f'`{intent}`' if intent else 'every turn'} is confirmed. That takes at least "
                f"{ceil(log(1 - _CERTAINTY) / log(1 - budget)):,} confident turns with no error. "
                "Give a larger sample or budget, or more examples of what goes wrong."
            )
