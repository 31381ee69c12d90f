"""What every job starts from: training rows, test rows, train's options and the seeds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from sayso.corpus import Corpus
from sayso.errors import DataError
from sayso.formats.language import settle_language
from sayso.model import Model, with_parts
from sayso.settings import Settings
from sayso.training import evaluate, train
from sayso.training.evidence import Data, as_corpus, scoring_corpus
from sayso.training.folds import assign_folds, group_rows
from sayso.training.masking import safe_rows
from sayso.training.resources import Resources
from sayso.training.training import fit_slots
from sayso.utterance import Utterance

_FOLDS = 5


@dataclass(frozen=True)
class Study:
    """`corpus` is for training. Every run is scored on the same `test` rows."""

    corpus: Corpus
    test: tuple[Utterance, ...]
    held_out: bool
    language: str
    options: dict[str, Any]
    seeds: range

    @classmethod
    def of(cls, data: Data, test: Data | None, runs: int, options: dict[str, Any]) -> Study:
        settings = Settings.of(options)
        corpus = as_corpus(data, settings.language)
        if not any(row.intent or row.slots for row in corpus):
            raise DataError("no row has an intent or a slot. An experiment needs labelled rows.")
        if not any(row.slots for row in corpus):
            # Some formats write an empty list on every row, which must not count as a label.
            corpus = replace(corpus, rows=tuple(replace(row, slots=None) for row in corpus))
        # Chosen once, as a small sample could be taken for another language.
        settled = settle_language(settings.language, corpus)
        language = settled.code
        if test is None:
            corpus, held = _hold_out(corpus, language, settings.seed)
        else:
            intents = {row.intent for row in corpus if isinstance(row.intent, str)}
            test = scoring_corpus(test, language, intents)
            held = tuple(row for row in as_corpus(test, language) if row.known)
        if not any(row.intent or row.slots for row in held):
            raise DataError("no test row has an intent or a slot. Give labelled rows with --test.")
        options = _anchored(options) | {"language": settled.tag}
        seeds = range(settings.seed, settings.seed + runs)
        return cls(corpus, held, test is None, language, options, seeds)

    @property
    def labelled(self) -> list[Utterance]:
        return [row for row in self.corpus if row.known]

    @property
    def unlabelled(self) -> list[Utterance]:
        return [row for row in self.corpus if not row.known]

    @property
    def has_intents(self) -> bool:
        return all(any(row.intent for row in rows) for rows in (self.corpus, self.test))

    @property
    def has_slots(self) -> bool:
        return all(any(row.slots for row in rows) for rows in (self.corpus, self.test))

    def sample(self, size: int, seed: int) -> list[Utterance]:
        """Labelled rows at random. With one seed, a larger sample begins with the smaller."""
        labelled = self.labelled
        order = np.random.default_rng(seed).permutation(len(labelled))
        rows = [labelled[position] for position in order]
        # Rejects alone cannot be trained on, so the first row is one that teaches something.
        first = next(position for position, row in enumerate(rows) if row.intent or row.slots)
        rows.insert(0, rows.pop(first))
        return rows[:size]

    def train(self, rows: Iterable[Utterance], **changes: Any) -> Model:
        return train(replace(self.corpus, rows=tuple(rows)), **self.options | changes)

    def train_intents(self, rows: Iterable[Utterance], seed: int) -> Model:
        """With the cheapest of taggers, for `retag` to replace."""
        return self.train(rows, seed=seed, tagger="hmm", markers=(0, 0), history=0)

    def retag(self, model: Model, rows: Sequence[Utterance], **changes: Any) -> Model:
        """What `train` would give, where only the slot options differ from those of `model`."""
        resources = Resources.of_model(model)
        filler = fit_slots(
            safe_rows(rows, resources), resources, Settings.of(self.options | changes)
        )
        return with_parts(model, filler=filler)

    def score(self, model: Model, *names: str) -> dict[str, float]:
        """The named figures of `evaluate`, in percent. `error` is what `accuracy` lacks of 100."""
        figures = {entry.name: entry.figure for entry in evaluate(model, self.test).described()}
        scores = {name: figure.value for name, figure in figures.items()}
        if "accuracy" in scores:
            scores["error"] = 100 - scores["accuracy"]
        return {name: scores[name] for name in names}


def _hold_out(corpus: Corpus, language: str, seed: int) -> tuple[Corpus, tuple[Utterance, ...]]:
    groups = group_rows(corpus, language)
    known = np.array([row.known for row in corpus])
    if (distinct := len(set(groups[known]))) < _FOLDS:
        raise DataError(
            f"{distinct} distinct labelled rows are too few to hold some out. Give --test."
        )
    classes = np.unique([str(row.intent) for row in corpus], return_inverse=True)[1]
    last = assign_folds(groups[known], classes[known], _FOLDS, seed) == _FOLDS - 1
    held = np.isin(groups, groups[known][last])
    rest = tuple(corpus[position] for position in np.flatnonzero(~held).tolist())
    test = tuple(corpus[position] for position in np.flatnonzero(held & known).tolist())
    return replace(corpus, rows=rest), test


def _anchored(options: dict[str, Any]) -> dict[str, Any]:
    """With absolute paths, since a worker that is used again keeps its first working folder."""
    given = dict(options)
    for name in "values", "rules", "encoder":
        if isinstance(path := given.get(name), str | Path) and Path(path).exists():
            given[name] = Path(path).absolute()
    return given
