"""The partial oracle: one binary classifier per class, so that a no can teach one class alone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, Self, cast

import numpy as np

from sayso.compiled import Array
from sayso.features.batch import Batch
from sayso.intents.boosting import Boosting
from sayso.intents.classifier import Classifier, Targets, classifier_named
from sayso.intents.limits import check_size
from sayso.lab.classical.scoring import (
    Scorer,
    answers_of,
    known_class,
    known_intents,
    rows_and_language,
)
from sayso.model.inputs import Item, as_batch, checked
from sayso.options import check_name
from sayso.progress import listening, track
from sayso.settings import CLASSIFIERS
from sayso.threads import spread
from sayso.training.evidence import Data
from sayso.utterance import UNKNOWN, Utterance

type Variant = Literal["A", "B"]
type Fit = Callable[[Batch, Targets, int], Classifier]

_ROUNDS = 100


@dataclass(repr=False, eq=False)
class PartialOracle(Scorer):
    """Variant A learns from labels and yeses, and B from noes as well.

    Given labels alone, either one is the full oracle. To go on learning, fit again on all rows.
    """

    language: str
    intents: list[str]
    classifiers: list[Classifier]

    @classmethod
    def fit(
        cls,
        data: Data,
        variant: Variant = "B",
        *,
        classifier: str | Fit = "boosting",
        language: str | None = None,
        seed: int = 0,
    ) -> Self:
        """`classifier` is a name that `train` knows, or a `fit` to call once for each class."""
        check_name("variant", variant, ("A", "B"))
        if isinstance(classifier, str):
            check_name("classifier", classifier, CLASSIFIERS)
        rows, language = rows_and_language(data, language)
        intents = known_intents(rows)
        check_size("the partial oracle", len(rows), len(intents))
        towards, against = examples(rows, intents, variant)
        used = np.flatnonzero((towards + against).any(axis=1))
        batch = as_batch([rows[position] for position in used.tolist()], language)
        targets = Targets(towards[used], against[used])
        return cls(language, intents, _fit_each(classifier, batch, targets, seed))

    def scores(self, items: Iterable[Item]) -> Array:
        batch = as_batch(checked(items), self.language)
        return np.hstack([classifier.scores(batch) for classifier in self.classifiers])

    def propose(self, items: Iterable[Item]) -> list[str]:
        """The best real intent for each text or row: a caller cannot be asked about a reject."""
        return [self.intents[position] for position in self._winners(items, len(self.intents))]


def examples(rows: Sequence[Utterance], intents: Sequence[str], variant: Variant) -> Targets:
    """Each class's positive and negative rows. The reject is a class if a row is labelled so."""
    classes = [*intents, None] if any(row.intent is None for row in rows) else intents
    index = {name: position for position, name in enumerate(classes)}
    towards, against = np.zeros((2, len(rows), len(index)), np.float32)
    for position, row in enumerate(rows):
        if (known := known_class(row)) is not UNKNOWN:
            towards[position, index[known]] = 1
            against[position] = 1 - towards[position]
        elif variant == "B":
            against[position, [index[name] for name in answers_of(row) if name in index]] = 1
    return Targets(towards, against)


def _fit_each(classifier: str | Fit, batch: Batch, targets: Targets, seed: int) -> list[Classifier]:
    if not isinstance(classifier, str):
        fit = classifier
    elif classifier == "boosting":
        fit = partial(Boosting.fit, rounds=_ROUNDS)
    else:
        # Unlike boosting, whose columns share their stumps, these keep each column apart already.
        return [classifier_named(classifier).fit(batch, targets, seed)]

    def fit_one(column: int) -> Classifier:
        with listening(None):
            return fit(batch, Targets(*(side[:, [column]] for side in targets)), seed)

    columns = range(targets.towards.shape[1])
    fitted = list(track(spread(fit_one, columns), "Fitting binary classifiers", len(columns)))
    return [_side_by_side(cast(list[Boosting], fitted))] if classifier == "boosting" else fitted


def _side_by_side(models: Sequence[Boosting]) -> Boosting:
    """The same scores from one table, so that a row's facts are worked out only once."""
    keys = np.unique(np.concatenate([model.keys for model in models]))
    votes = np.zeros((len(keys), len(models)), np.float32)
    for column, model in enumerate(models):
        votes[np.searchsorted(keys, model.keys), column] = model.votes[:, 0]
    return Boosting(keys, votes, models[0].order)
