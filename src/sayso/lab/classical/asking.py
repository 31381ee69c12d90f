"""Corrects callers' answers for the way that the questions were chosen.

Each row gets two weights per intent. Whichever intent is asked about, both are 1 on average for
the row's true intent and 0 for the others, so sums over rows are unbiased.
"""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.errors import DataError, OptionError
from sayso.utterance import Utterance

type Confusion = Mapping[str, Mapping[str, float]]
"""For each true intent, how often each intent is proposed: counts or shares."""

_MOST_CONDITION = 1e6
_UNEVEN = 6  # standard deviations from an even share


class Memberships(NamedTuple):
    """Of shape (rows, intents)."""

    from_yeses: Array
    from_noes: Array


def estimate_confusion(labels: Sequence[str], proposals: Sequence[str]) -> Confusion:
    """From a model's proposals for labelled rows that it was not trained on.

    Each intent is credited with one more right proposal, so that no yes gets an endless weight.
    """
    if len(labels) != len(proposals):
        raise OptionError(
            f"there are {len(labels)} labels and {len(proposals)} proposals. Give one per row."
        )
    counts = {intent: Counter([intent]) for intent in sorted({*labels, *proposals})}
    for label, proposed in zip(labels, proposals, strict=True):
        counts[label][proposed] += 1
    return counts


def named_intent(row: Utterance) -> str:
    """The row's label, or else the first intent that the caller was asked about."""
    return row.intent if isinstance(row.intent, str) else row.feedback[0].proposed


def memberships(
    rows: Sequence[Utterance], intents: Sequence[str], confusion: Confusion | None = None
) -> Memberships:
    """Every row has an intent or an answer. Later answers are left out: they hang on the first."""
    index = {intent: position for position, intent in enumerate(intents)}
    named = np.eye(len(intents))[[index[named_intent(row)] for row in rows]]
    asked = np.array([not row.intent for row in rows])
    answered = [row for row in rows if not row.intent]
    agreed = np.array([row.feedback[0].answer == "yes" for row in answered], float)[:, None]
    from_yeses, from_noes, proposed = named.copy(), named.copy(), named[asked]
    if confusion is None:
        scaled = proposed / _chances(answered, len(intents))[:, None]
        from_yeses[asked], from_noes[asked] = agreed * scaled, 1 - (1 - agreed) * scaled
    else:
        # A class's yeses are the share of it that is recognised. Its noes lie under the other
        # proposals, from which the inverse matrix takes them back.
        matrix = _as_matrix(confusion, intents)
        from_yeses[asked] = agreed * proposed / matrix.diagonal()
        from_noes[asked] = proposed @ np.linalg.inv(matrix)
    return Memberships(from_yeses, from_noes)


def _chances(rows: Sequence[Utterance], intents: int) -> Array:
    """The logged chance of each row's proposal, or else that of a uniform draw."""
    for row in rows:
        if row.feedback[0].probability == 1 and intents > 1:
            raise DataError(
                "this proposal has probability 1, so the other intents had no chance to be asked "
                "about. For a model's plain best guesses, give a confusion matrix.",
                row.place,
            )
    drawn = Counter(row.feedback[0].proposed for row in rows if not row.feedback[0].probability)
    even = drawn.total() / intents
    if max(drawn.values(), default=0) > even + _UNEVEN * np.sqrt(even + 1):
        logging.getLogger("sayso").warning(
            "The proposals were not drawn uniformly: %s has far more than its share. "
            "Log each proposal's probability, or give a confusion matrix.",
            drawn.most_common(1)[0][0],
        )
    return np.array([row.feedback[0].probability or 1 / intents for row in rows])


def _as_matrix(confusion: Confusion, intents: Sequence[str]) -> Array:
    """True intents by proposed ones; each row sums to 1."""
    counts = np.array(
        [[confusion.get(true, {}).get(heard, 0) for heard in intents] for true in intents], float
    )
    for intent, row, right in zip(intents, counts, counts.diagonal(), strict=True):
        if not (right > 0 and np.isfinite(row).all() and (row >= 0).all()):
            raise OptionError(
                f"the confusion matrix cannot be used for {intent!r}. Give counts of 0 or more, "
                "and above 0 for the intent itself, as estimate_confusion does."
            )
    matrix = counts / counts.sum(axis=1, keepdims=True)
    if np.linalg.cond(matrix) > _MOST_CONDITION:
        raise OptionError(
            "the confusion matrix has no inverse: the proposals do not tell some intents apart. "
            "Estimate it on more rows, or propose with a better model."
        )
    return matrix
