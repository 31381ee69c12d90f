"""Scores a model on labelled rows, or a way of training by cross-validation."""

import logging
from dataclasses import replace
from typing import Any

import numpy as np

from sayso.errors import DataError, OptionError
from sayso.evaluation import Evaluation, measure
from sayso.formats.language import settle_language
from sayso.masking import with_stand_ins
from sayso.model import Model
from sayso.options import checks_options
from sayso.parse import Parse
from sayso.progress import quietly, track
from sayso.settings import Settings
from sayso.speech.recogniser import Recogniser
from sayso.training.evidence import Data, as_corpus, scoring_corpus
from sayso.training.folds import assign_folds, group_rows
from sayso.training.training import train


@checks_options
def evaluate(
    model: Model, data: Data, *, title: str = "", recogniser: Recogniser | None = None
) -> Evaluation:
    """Score `model` on the labelled rows of `data`. `recogniser` hears those with only audio."""
    data = scoring_corpus(data, model.language, model.intents)
    rows = with_stand_ins(as_corpus(data, model.language, recogniser), model.language)
    return measure(rows, model.parse_many(rows), title=title, language=model.language)


@checks_options
def cross_validate(
    data: Data,
    folds: int = 5,
    *,
    title: str = "",
    recogniser: Recogniser | None = None,
    **options: Any,
) -> Evaluation:
    """Score each labelled row with a model trained on the other folds and on unlabelled rows."""
    if not 2 <= folds <= 100:
        raise OptionError(f"{folds} folds cannot be used. Give a number from 2 to 100.")
    settings = Settings.of(options)
    corpus = as_corpus(data, settings.language, recogniser)
    known = np.array([row.known for row in corpus], bool)
    if not known.any():
        raise DataError("no row has a label, so there is nothing to score.")
    settled = settle_language(settings.language, corpus)
    language, options["language"] = settled.code, settled.tag
    logging.getLogger("sayso").info("Language: %s.", language)
    groups = group_rows(corpus, language)
    if (distinct := len(set(groups[known]))) < folds:
        raise DataError(f"{distinct} distinct labelled rows are too few for {folds} folds.")
    classes = np.unique([str(row.intent) for row in corpus], return_inverse=True)[1]
    fold_of = assign_folds(groups, classes, folds, settings.seed)
    parses: dict[int, Parse] = {}
    scored = with_stand_ins(corpus, language)
    for fold in track(range(folds), "Cross-validating", folds):
        held = np.flatnonzero((fold_of == fold) & known).tolist()
        rest = tuple(corpus[position] for position in np.flatnonzero(fold_of != fold).tolist())
        with quietly():
            model = train(replace(corpus, rows=rest), **options)
            parses |= zip(
                held, model.parse_many(scored[position] for position in held), strict=True
            )
    positions = sorted(parses)
    return measure(
        [scored[position] for position in positions],
        [parses[position] for position in positions],
        title=title,
        notes=[f"Cross-validated in {folds} folds, held out by dialogue or by wording."],
        language=language,
    )
