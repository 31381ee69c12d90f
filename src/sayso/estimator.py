"""Sayso's intents as a scikit-learn classifier."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from sayso.bulk.packing import pack_model, unpack_model
from sayso.compiled import Array
from sayso.corpus import Corpus
from sayso.errors import DataError
from sayso.formats.files import PathLike
from sayso.model import Model
from sayso.model.inputs import Checked, as_rows, checked
from sayso.model.parses import Parses
from sayso.options import check_type
from sayso.settings import SETTINGS, RuleFiles, Settings, Values
from sayso.training import train

_JUST_UNDER = 1 - 1e-9
_ROWS_AT_ONCE = 4096


class _InputError(DataError, ValueError):
    """scikit-learn's callers expect a ValueError."""


class IntentClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Classifies texts, or rows with a state or an N-best list.

    `language`, `encoder`, `classifier`, `rules` and `values` are the options of `sayso.train`,
    and `random_state` is its seed. Rows labelled `unlabelled_label` are learnt from as traffic.
    With a `reject_label`, rows that have it teach what to reject, and rejected rows get it;
    without one, every row gets its best class. `model_` is the fitted `sayso.Model`.
    """

    classes_: Array
    model_: Model

    def __init__(
        self,
        *,
        language: str | None = Settings.language,
        encoder: PathLike | None = Settings.encoder,
        classifier: str = Settings.classifier,
        rules: PathLike | RuleFiles | None = Settings.rules,
        values: Values | None = Settings.values,
        reject_label: object = None,
        unlabelled_label: object = -1,
        random_state: int | np.random.RandomState | None = Settings.seed,
    ) -> None:
        self.language = language
        self.encoder = encoder
        self.classifier = classifier
        self.rules = rules
        self.values = values
        self.reject_label = reject_label
        self.unlabelled_label = unlabelled_label
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        rows = [row.observed() for row in as_rows(_items(X))]
        labels, known = self._labels(y, len(rows))
        classes, positions, counts = np.unique(labels, return_inverse=True, return_counts=True)
        if len(classes) == 1 and not known.all():
            raise _InputError(
                f"{self.unlabelled_label!r} marks unlabelled rows, which leaves one class. "
                "If it is a class itself, pass unlabelled_label=None."
            )
        intents = [None if label == self.reject_label else str(label) for label in classes]
        for row, position in zip(np.flatnonzero(known), positions, strict=True):
            rows[row] = replace(rows[row], intent=intents[position])
        options = {name: value for name, value in self.get_params().items() if name in SETTINGS}
        # A corpus is taken as it is, so classes that differ only in case stay apart.
        model = train(Corpus(tuple(rows)), **options, joined_labels="whole", seed=self._seed())
        if self.reject_label is not None and None not in intents:
            classes = _with_label(classes, self.reject_label)
        self.model_, self.classes_ = model, classes
        self._commonest = str(labels[np.argmax(counts[positions])])
        return self

    def predict(self, X: Any) -> Array:
        best = np.concatenate([table.argmax(axis=1) for table in self._tables(self._parses(X))])
        return self.classes_[best]

    def predict_proba(self, X: Any) -> Array:
        """A column for each of `classes_`. With no `reject_label`, given that one of them holds."""
        parses = self._parses(X)
        whole = np.empty((len(parses), len(self.classes_)))
        for number, table in enumerate(self._tables(parses)):
            whole[number * _ROWS_AT_ONCE :][: len(table)] = table
        return whole

    def _parses(self, X: Any) -> Parses:
        check_is_fitted(self)
        return self.model_.parse_many(_items(X))

    def _tables(self, parses: Parses) -> Iterator[Array]:
        """Part by part, as a table of many rows by many classes is too large to copy."""
        for first in range(0, max(len(parses), 1), _ROWS_AT_ONCE):
            part = slice(first, first + _ROWS_AT_ONCE)
            yield self._table(parses.names, *(column[part] for column in parses.predictions))

    def _table(self, names: Sequence[str], ranking: Array, chances: Array, reject: Array) -> Array:
        rejects = np.array([label == self.reject_label for label in self.classes_])
        columns = {str(label): n for n, label in enumerate(self.classes_) if not rejects[n]}
        # A last column takes the intents that only rules know, and empty positions in the ranking.
        ranked = np.array([*(columns.get(name, -1) for name in names), -1])[ranking]
        # Ties go to the model's first intent, as they do in `parse`.
        chances = chances * np.where(np.arange(ranking.shape[1]), _JUST_UNDER, 1)
        unranked = np.maximum(len(columns) - (ranked >= 0).sum(axis=1), 1)
        share = np.clip((1 - reject - chances.sum(axis=1)) / unranked, 0, None)
        share = np.minimum(share, chances[:, -1] * _JUST_UNDER)
        table = np.repeat(share[:, None], len(rejects) + 1, axis=1)
        np.put_along_axis(table, ranked, chances, axis=1)
        table = table[:, :-1]
        table[:, rejects] = reject[:, None] * _JUST_UNDER
        # With no words to go on, all classes are alike, but the commonest is the best bet.
        commonest = [str(label) == self._commonest for label in self.classes_]
        table[~table.any(axis=1)] = np.where(commonest, 1, _JUST_UNDER)
        return table / table.sum(axis=1, keepdims=True)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy on the rows that have a label."""
        predicted = self.predict(X)
        labels, known = self._labels(y, len(predicted))
        weights = None if sample_weight is None else np.asarray(sample_weight)[known]
        right = predicted[known].astype(object) == labels.astype(object)
        return float(accuracy_score(np.ones_like(right), right, sample_weight=weights))

    def _labels(self, y: Any, count: int) -> tuple[Array, Array]:
        """The labels of the rows that have one, and which rows those are."""
        if y is None:
            raise _InputError("the classifier requires y to be passed, but the target y is None.")
        labels = _column(y, "y")
        if len(labels) != count:
            raise _InputError(f"X has {count:,} rows and y has {len(labels):,}. Give a label each.")
        # Among strings, NumPy and CSV files turn -1 into "-1".
        mark = self.unlabelled_label
        marks = () if mark is None or mark == self.reject_label else (mark, str(mark))
        for number, label in enumerate(labels, 1):
            if not isinstance(label, str | Integral | np.bool_) and not _is_whole(label):
                raise _InputError(
                    f"Unknown label type: {label!r} is missing, continuous or no class. Use "
                    "strings or whole numbers, -1 for no label, and reject_label for rejects.",
                    f"row {number}",
                )
        known = np.array([label not in marks for label in labels], bool)
        if len({isinstance(label, str) for label in labels[known]}) != 1:
            raise _InputError("y must hold labels, and either all strings or all numbers.")
        return np.array(labels[known].tolist()), known

    def _seed(self) -> int:
        if isinstance(self.random_state, int | np.integer):
            return int(self.random_state)
        check_type("random_state", self.random_state, np.random.RandomState | int | None)
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.string = tags.input_tags.dict = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        return state | {"model_": pack_model(self.model_)} if "model_" in state else state

    def __setstate__(self, state: dict[str, Any]) -> None:
        opened = {"model_": unpack_model(state["model_"])} if "model_" in state else {}
        super().__setstate__(state | opened)


def _is_whole(label: object) -> bool:
    return isinstance(label, float | np.floating) and float(label).is_integer()


def _with_label(classes: Array, label: object) -> Array:
    if isinstance(label, str) != isinstance(classes[0], str):
        raise _InputError(f"reject_label={label!r} must be of the same kind as the labels in y.")
    return np.unique(np.array([*classes.tolist(), label]))


def _column(values: Any, name: str) -> Array:
    """A list, array, series or frame of one column, with its values as they are."""
    column = np.asarray(values, object)
    if column.ndim == 0 or column.shape[1:] not in ((), (1,)):
        found = f"has the shape {column.shape}" if column.ndim else f"is a {type(values).__name__}"
        raise _InputError(
            f"{name} must be a list or one column, but {found}. "
            "Pass the texts themselves, with no vectoriser before this step."
            if name == "X"
            else f"{name} must be a list or one column of labels, but {found}."
        )
    return column.reshape(-1)


def _items(values: Any) -> Checked:
    column = _column(values, "X")
    try:
        return checked(str(item) if isinstance(item, str) else item for item in column)
    except DataError as error:
        raise _InputError(error.cause, error.place) from None
