"""The stages that learn intents: from the labels, and then again with the traffic."""

from dataclasses import replace

import numpy as np

from sayso.intents.classifier import classifier_named
from sayso.intents.unconfirmed import Unconfirmed
from sayso.settings import Settings
from sayso.training.cascade import FittedCascade, fit_cascade
from sayso.training.propagation import Propagation
from sayso.training.pseudo_labels import pseudo_label
from sayso.training.resources import Resources
from sayso.training.supervision import Supervision
from sayso.training.training_set import TrainingSet

_FEWEST_UNLABELLED = 30


def fit_to_labels(
    supervision: Supervision, intents: list[str], resources: Resources, settings: Settings
) -> FittedCascade:
    rows, weights, _ = supervision
    training_set = TrainingSet.of(rows, resources.view(rows), weights, intents)
    return fit_cascade(training_set, settings.classifier, resources.encoder, settings.seed)


def refit_with_traffic(
    fitted: FittedCascade, supervision: Supervision, resources: Resources, settings: Settings
) -> FittedCascade:
    """Infer what the traffic means from `fitted` and the callers' answers, and learn that too."""
    rows, weights, traffic = supervision
    baseline = classifier_named(settings.classifier).baseline
    answered = any(row.feedback for row in traffic.rows)
    if not answered and (baseline or len(traffic.rows) < _FEWEST_UNLABELLED):
        return fitted
    propagation = Propagation.of(fitted, supervision, resources, settings.seed)
    kept, pseudo_labels, trust, lone = pseudo_label(
        propagation, supervision, fitted.intents, settings.seed
    )
    if not len(kept):
        return fitted
    rows, weights = rows + [traffic.rows[position] for position in kept], np.append(weights, trust)
    training_set = TrainingSet.of(
        rows, resources.view(rows), weights, fitted.intents, pseudo_labels
    )
    fitted = fit_cascade(training_set, settings.classifier, resources.encoder, settings.seed)
    unconfirmed = Unconfirmed.of(resources.view([traffic.rows[position] for position in lone]))
    return fitted._replace(cascade=replace(fitted.cascade, unconfirmed=unconfirmed))
