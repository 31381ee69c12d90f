"""Groups of like rows that no known intent covers: candidates for new intents."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sayso.compiled import Array
from sayso.corpus import Corpus
from sayso.errors import DataError, OptionError
from sayso.features.neighbours import unit
from sayso.features.tokens import tokenize
from sayso.formats.files import PathLike
from sayso.masking import with_stand_ins
from sayso.model import Model
from sayso.options import checks_options
from sayso.progress import quietly
from sayso.settings import Settings
from sayso.training.evidence import Data, as_corpus
from sayso.training.folds import wordings
from sayso.training.graph import NeighbourGraph
from sayso.training.masking import masked_rows
from sayso.training.off_topic import off_topic_texts
from sayso.training.resources import Resources
from sayso.training.training import train
from sayso.utterance import Utterance

_ROW_DOUBT, _GROUP_DOUBT = 0.35, 0.45
_MOST_CLUSTERED = 4000  # past it, a sample is clustered and the other rows join its groups
_CORE = 5
# Whole traffic is crowded with like intents; what a model leaves over is not.
_SAME_IN_ALL, _SAME_IN_REST = 0.8, 0.68
_JOINS_FROM, _ALLOWANCE = 0.2, 0.1
_COHESION, _COHESION_ON_WORDS, _STRAY = 0.33, 0.2, 0.55
_SHARED, _LIFT = 0.4, 3.0
_LONGEST_PHRASE, _PHRASE_WORDS = 3, 60
_SHOWN = 3


@dataclass(frozen=True)
class Group:
    """`rows` and `examples` begin with the most typical. Only `rows` are not masked."""

    rows: tuple[Utterance, ...]
    phrases: tuple[str, ...]
    examples: tuple[str, ...]
    nearest_intent: str | None
    """The known intent that the rows are most often taken for. They may just be more of it."""

    @property
    def size(self) -> int:
        return len(self.rows)


@checks_options
def discover(
    data: Data,
    model: Model | None = None,
    *,
    min_size: int = 5,
    language: str | None = None,
    encoder: PathLike | None = None,
    seed: int = 0,
) -> list[Group]:
    """Group the unlabelled and rejected rows, the largest group first.

    What `model` covers is left out; without one, what the labelled rows cover.
    """
    if min_size < 2:
        raise OptionError(f"groups of {min_size!r} rows cannot be looked for. Give 2 or more.")
    settings = Settings(
        language=language or (model.language if model else None), seed=seed, encoder=encoder
    )
    corpus = as_corpus(data, settings.language)
    if all(row.intent for row in corpus):
        raise DataError("no row is unlabelled or rejected, so there is nothing to group.")
    reused = model and encoder is None and Resources.of_model(model)
    resources = reused or Resources.of(corpus, settings)
    model = model or _from_labels(corpus, replace(settings, language=resources.language))
    masked = masked_rows(corpus, resources)
    repeats = _by_wording([row for row in masked if not row.intent], resources.language)
    if not repeats:
        return []
    labelled = [row.text for row in masked if row.intent]
    groups = _groups(repeats, labelled, model, resources, min_size, seed)
    given = dict(zip(map(id, masked), corpus, strict=True))
    return [replace(group, rows=tuple(given[id(row)] for row in group.rows)) for group in groups]


def _groups(
    repeats: Sequence[Sequence[Utterance]],
    labelled: Sequence[str],
    model: Model | None,
    resources: Resources,
    min_size: int,
    seed: int,
) -> list[Group]:
    rows = [copies[0] for copies in repeats]
    counts = np.array([len(copies) for copies in repeats])
    neighbours = NeighbourGraph.of(rows, resources.language, resources.encoder, seed)
    doubt, taken_for = _coverage(model, repeats)
    nearby = neighbours.graph @ doubt
    # One odd row among covered ones is no new intent, unless it is said again and again.
    around = np.where(counts >= min_size, doubt, (doubt + nearby + neighbours.graph @ nearby) / 3)
    uncovered = np.flatnonzero(around > _ROW_DOUBT)
    logging.getLogger("sayso").info(f"Grouping {counts[uncovered].sum():,} uncovered rows.")
    everyday = [*labelled, *off_topic_texts(resources.language)]
    phrases = _Phrases([*(row.text for row in rows), *everyday], resources.language)
    same = _SAME_IN_REST if model else _SAME_IN_ALL
    groups = []
    clusters = _clusters(neighbours.smoothed[uncovered], counts[uncovered], min_size, same, seed)
    for cluster in clusters:
        positions, cohesion = _by_typicality(uncovered[cluster], neighbours.vectors, counts)
        texts = [rows[position].text for position in positions]
        key = phrases.of(texts, counts[positions])
        doubted = np.average(doubt[positions], weights=counts[positions]) >= _GROUP_DOUBT
        close = cohesion >= (_COHESION if resources.encoder else _COHESION_ON_WORDS)
        if key and doubted and close and counts[positions].sum() >= min_size:
            members = tuple(row for position in positions for row in repeats[position])
            nearest = Counter(taken_for[position] for position in positions).most_common(1)[0][0]
            groups.append(Group(members, key, tuple(texts[:_SHOWN]), nearest))
    return sorted(groups, key=lambda group: -group.size)


def _from_labels(corpus: Corpus, settings: Settings) -> Model | None:
    """Without the unlabelled rows, which training would draw into the known intents."""
    labelled = [replace(row, slots=None) for row in corpus if row.labelled]
    if not any(row.intent for row in labelled):
        return None
    with quietly():
        return train(
            labelled, language=settings.language, encoder=settings.encoder, seed=settings.seed
        )


def _by_wording(rows: Sequence[Utterance], language: str) -> list[list[Utterance]]:
    repeats = defaultdict(list)
    for row, wording in zip(rows, wordings([row.text for row in rows], language), strict=True):
        if wording:
            repeats[wording].append(row)
    return list(repeats.values())


def _coverage(
    model: Model | None, repeats: Sequence[Sequence[Utterance]]
) -> tuple[Array, list[str | None]]:
    """The chance that each wording is not its likeliest intent, and that intent."""
    if model is None:
        return np.ones(len(repeats)), [None] * len(repeats)
    parses = model.parse_many(with_stand_ins((copies[0] for copies in repeats), model.language))
    rejected = [any(row.labelled for row in copies) for copies in repeats]
    names = [*parses.names, None]
    doubt = np.where(rejected, 1, 1 - parses.predictions.chances[:, 0])
    return doubt, [names[best] for best in parses.predictions.ranking[:, 0]]


def _clusters(vectors: Array, counts: Array, min_size: int, same: float, seed: int) -> list[Array]:
    """Dense cores, merged from the cosine `same`, with the rows that lie as close as their own."""
    from scipy.cluster.hierarchy import fcluster, linkage

    # Sampled as often as they are said.
    draws = np.random.default_rng(seed).exponential(size=len(counts)) / counts
    sample = np.sort(np.argsort(draws)[:_MOST_CLUSTERED])
    labels = np.full(len(vectors), -1)
    labels[sample] = _cores(vectors[sample], min(min_size, _CORE))
    refrains = sample[(labels[sample] < 0) & (counts[sample] >= min_size)]
    labels[refrains] = labels.max(initial=-1) + 1 + np.arange(len(refrains))
    if labels.max(initial=-1) < 0:
        return []
    if labels.max() > 0:
        tree = linkage(_centres(vectors, labels), "average", "cosine")
        labels = np.append(fcluster(tree, 1 - same, "distance") - 1, -1)[labels]
    centres = _centres(vectors, labels)
    members = [np.flatnonzero(labels == label) for label in range(len(centres))]
    # A row is always close to a centre that it helped to make, so others are judged more mildly.
    reach = [
        np.quantile(vectors[core] @ centre, _JOINS_FROM) - _ALLOWANCE
        for core, centre in zip(members, centres, strict=True)
    ]
    loose = np.flatnonzero(labels < 0)
    for part in np.array_split(loose, len(loose) // _MOST_CLUSTERED + 1):
        cosines = vectors[part] @ centres.T
        best = cosines.argmax(axis=1)
        labels[part] = np.where(cosines.max(axis=1) >= np.take(reach, best), best, -1)
    return [np.flatnonzero(labels == label) for label in range(len(centres))]


def _cores(vectors: Array, size: int) -> Array:
    from sklearn.cluster import HDBSCAN

    if len(vectors) < size:
        return np.full(len(vectors), -1)
    distances = np.maximum(1 - vectors @ vectors.T, 0, dtype=np.float64)
    np.fill_diagonal(distances, 0)
    finder = HDBSCAN(
        size, min(size, 3), metric="precomputed", cluster_selection_method="leaf", copy=True
    )
    labels = finder.fit_predict(distances)
    if labels.max() < 0:
        # Nothing splits, so there is one group at most: the row with the closest neighbours.
        nearest = np.argsort(distances, axis=1)[:, :size]
        labels[nearest[np.take_along_axis(distances, nearest, 1).sum(axis=1).argmin()]] = 0
    return labels


def _centres(vectors: Array, labels: Array) -> Array:
    sums = np.zeros((labels.max() + 1, vectors.shape[1]), np.float32)
    np.add.at(sums, labels[labels >= 0], vectors[labels >= 0])
    return unit(sums)


def _by_typicality(positions: Array, vectors: Array, counts: Array) -> tuple[Array, float]:
    """The positions, the most like the others first, and the mean cosine between two of their rows.

    Strays are left out: smoothing draws every lone row towards some group.
    """

    def likeness(among: Array) -> Array:
        total = counts[among] @ vectors[among]
        return (vectors[among] @ total - 1) / max(counts[among].sum() - 1, 1)

    first = likeness(positions)
    kept = positions[first >= min(_STRAY * np.quantile(first, 0.75), first.max())]
    final = likeness(kept)
    return kept[np.argsort(-final, kind="stable")], float(np.average(final, weights=counts[kept]))


class _Phrases:
    """Finds the runs of words that a group says much more often than the rest do."""

    def __init__(self, texts: Sequence[str], language: str) -> None:
        self._language = language
        self._texts = len(texts)
        self._counts = Counter(phrase for text in texts for phrase in self._phrases(text))

    def of(self, texts: Sequence[str], weights: Iterable[int]) -> tuple[str, ...]:
        """Empty if no phrase is both common in the group and peculiar to it."""
        said: Counter[tuple[str, ...]] = Counter()
        in_group: Counter[tuple[str, ...]] = Counter()
        written: dict[tuple[str, ...], str] = {}
        total = 0
        for text, weight in zip(texts, weights, strict=True):
            total += weight
            for phrase, spelling in self._phrases(text).items():
                said[phrase] += weight
                in_group[phrase] += 1
                written.setdefault(phrase, spelling)
        scores, marked = {}, False
        for phrase, count in said.items():
            share = count / total
            elsewhere = self._counts[phrase] - in_group[phrase]
            lift = share * (self._texts - len(texts) + 1) / (elsewhere + 1)
            if count > 1 and share >= _SHARED / 2 and lift >= _LIFT:
                scores[phrase] = share * np.log(lift) * len(phrase) ** 0.3
                marked |= share >= _SHARED
        best: list[tuple[str, ...]] = []
        for phrase in sorted(scores, key=lambda phrase: -scores[phrase]):
            if len(best) < _SHOWN and all(set(phrase).isdisjoint(other) for other in best):
                best.append(phrase)
        return tuple(written[phrase] for phrase in best) if marked else ()

    def _phrases(self, text: str) -> dict[tuple[str, ...], str]:
        tokens = tokenize(text, self._language)[:_PHRASE_WORDS]
        words = tuple(token.word for token in tokens)
        return {
            words[first:last]: text[tokens[first].start : tokens[last - 1].end].lower()
            for first in range(len(words))
            for last in range(first + 1, min(first + _LONGEST_PHRASE, len(words)) + 1)
        }
