"""The model behind every perceptron: a weight for each feature and intent, all zero at first."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from sayso.compiled import Array
from sayso.errors import OptionError
from sayso.features.tokens import tokenize
from sayso.lab.classical.scoring import Scorer
from sayso.lang import DEFAULT_LANGUAGE
from sayso.model.inputs import Item, as_rows, checked
from sayso.utterance import Utterance


class WordWeights(Scorer):
    """The features are a bias, each word present, and the dialogue state. New ones join as met."""

    def __init__(self, intents: Iterable[str] = (), language: str = DEFAULT_LANGUAGE) -> None:
        if isinstance(intents, str):
            raise OptionError(f"{intents!r} is one intent. Give a list of them.")
        self.language = language
        self.intents = list(dict.fromkeys(intents))
        self.features: dict[str, int] = {}
        self._room = np.zeros((0, len(self.intents)))

    @property
    def weights(self) -> Array:
        """Of shape (features, intents); changing it changes the model."""
        return self._room[: len(self.features)]

    def scores(self, items: Iterable[Item]) -> Array:
        return self.matrix(as_rows(checked(items)), grow=False) @ self.weights

    def matrix(self, rows: Sequence[Utterance], *, grow: bool) -> csr_array:
        """The rows as vectors of 0 and 1. Unless the model may `grow`, new features are dropped."""
        each = [self._columns(row, grow=grow) for row in rows]
        columns = np.array([column for found in each for column in found], np.int32)
        bounds = np.cumsum([0, *map(len, each)], dtype=np.int32)
        return csr_array((np.ones(len(columns)), columns, bounds), (len(rows), len(self.features)))

    def _columns(self, row: Utterance, *, grow: bool) -> list[int]:
        names, known = _features(row.text, row.state, self.language), self.features
        if not grow:
            return [known[name] for name in names if name in known]
        columns = [known.setdefault(name, len(known)) for name in names]
        if len(known) > len(self._room):
            self._room = np.pad(self._room, ((0, len(known)), (0, 0)))
        return columns

    def _place(self, intent: str) -> int:
        """The intent's column, which is added if it is new."""
        if intent not in self.intents:
            self.intents.append(intent)
            self._room = np.pad(self._room, ((0, 0), (0, 1)))
        return self.intents.index(intent)


@lru_cache(maxsize=65536)
def _features(text: str, state: str | None, language: str) -> tuple[str, ...]:
    # No word is empty or holds a space, so the other two kinds cannot clash with one.
    words = dict.fromkeys(token.word for token in tokenize(text, language))
    return ("", *words, *([] if state is None else [f"state {state}"]))
