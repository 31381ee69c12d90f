"""Dates for rows that have none, drawn so that the traffic changes over a year."""

from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np

from sayso.lab.experiments.study import Study
from sayso.training.training_set import intents_of

_START = datetime(2025, 1, 1)
_DAYS = 365
_TREND = 2.5  # the deviation of the change, over the year, in the logarithm of an intent's rate
_NEW_SHARE = 0.2
_FIRST_ARRIVAL, _LAST_ARRIVAL = 0.3, 0.9


def with_drift(study: Study) -> Study:
    """Each intent waxes or wanes, and a fifth appear during the year. The test follows the year.

    Every training row is kept, and dated by its intent's course. Test rows are thinned to the
    mix of the last day.
    """
    random = np.random.default_rng(study.seeds[0])
    rows = study.labelled
    intents = intents_of(rows)
    year = np.linspace(0, 1, _DAYS)
    rates = np.exp(random.normal(0, _TREND, (len(intents), 1)) * year)
    for new in random.permutation(len(intents))[: round(_NEW_SHARE * len(intents))]:
        rates[new] *= year >= random.uniform(_FIRST_ARRIVAL, _LAST_ARRIVAL)
    courses: dict[object, np.ndarray] = dict(
        zip(intents, rates / rates.sum(axis=1, keepdims=True), strict=True)
    )
    steady = np.full(_DAYS, 1 / _DAYS)

    def date(intent: object) -> datetime:
        day = random.choice(_DAYS, p=courses.get(intent, steady)) + random.random()
        return _START + timedelta(days=day)

    dated = tuple(replace(row, time=date(row.intent), dialogue=None) for row in rows)
    last = np.array([courses.get(row.intent, steady)[-1] for row in study.test])
    # Against the very commonest intent, too few rows of the others would be left.
    kept = random.random(len(last)) < last / np.quantile(last, 0.9)
    end = _START + timedelta(days=_DAYS)
    test = tuple(replace(row, time=end) for row, keep in zip(study.test, kept, strict=True) if keep)
    return replace(study, corpus=replace(study.corpus, rows=dated), test=test)
