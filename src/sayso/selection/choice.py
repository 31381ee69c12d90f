"""Chooses the rows most worth labelling.

Every row carries doubt, times how often it is said. A label lifts the doubt from the rows like it,
so each pick is the row that lifts the most that is left. With no labels all doubt is equal and the
picks cover the traffic; later they go to the boundaries. A duplicate of a pick lifts nothing, and
scattered noise lifts only its own.
"""

import heapq
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from sayso.compiled import Array
from sayso.errors import OptionError
from sayso.features.descriptions import described_rows
from sayso.features.neighbours import unit
from sayso.model.tagging import fill_slots
from sayso.parse import Candidate
from sayso.progress import quietly
from sayso.settings import Settings
from sayso.training.evidence import Data, as_corpus
from sayso.training.graph import NeighbourGraph
from sayso.training.intents import fit_to_labels
from sayso.training.masking import safe_rows
from sayso.training.pool import MOST_ROWS, Pool
from sayso.training.propagation import Propagation
from sayso.training.recency import drift_weights
from sayso.training.resources import Resources
from sayso.training.supervision import Supervision
from sayso.training.training import fit_slots
from sayso.training.training_set import intents_of
from sayso.utterance import Utterance

_REACH = 5.0
_CANDIDATES = 3000
_SUGGESTIONS = 3
_COVERED_BY_RULE = 0.05
_MOST_DISCOUNT = 0.85
_SLOT_DOUBT = 0.5


class Choice(NamedTuple):
    place: int
    """The row's index among the rows given."""
    row: Utterance
    suggestions: tuple[Candidate, ...]
    weight: int
    """How many rows of the traffic say the same."""


def choose(data: Data, count: int, **options: Any) -> list[Choice]:
    """The `count` unlabelled rows most worth labelling, best first; fewer if there are no more."""
    check_count(count)
    settings = Settings.of(options)
    corpus = as_corpus(data, settings.language)
    resources = Resources.of(corpus, settings)
    rows = safe_rows(corpus, resources)
    labelled = [row for row in rows if row.labelled]
    labelled += described_rows(corpus.descriptions, resources.language)
    pool = Pool.of(rows, resources.language, settings.seed, max(MOST_ROWS, 4 * count))
    choices = _from_pool(resources, labelled, pool, count, settings) if pool.rows else []
    # Repeats and empty turns teach little, so they come only when nothing else is left.
    chosen = {choice.place for choice in choices}
    rest = (p for p, row in enumerate(corpus) if not row.labelled and p not in chosen)
    choices += [
        Choice(p, corpus[p], (), 1) for p, _ in zip(rest, range(count - len(chosen)), strict=False)
    ]
    return [choice._replace(row=corpus[choice.place]) for choice in choices]


def check_count(count: int) -> None:
    if not (isinstance(count, int | np.integer) and count >= 1):
        raise OptionError(f"the count {count!r} cannot be used. Give a whole number from 1.")


def _from_pool(
    resources: Resources, labelled: list[Utterance], pool: Pool, count: int, settings: Settings
) -> list[Choice]:
    intents = intents_of(labelled)
    part = slice(len(labelled), len(labelled) + len(pool.rows))
    if len(intents) > 1:
        supervision = Supervision(labelled, np.ones(len(labelled)), pool)
        fitted = fit_to_labels(
            supervision, intents, resources, replace(settings, classifier="default")
        )
        propagation = Propagation.of(fitted, supervision, resources, settings.seed)
        neighbours, part = propagation.neighbours, propagation.unlabelled
        chances = propagation.chances[part]
        second, best = np.partition(chances, -2, axis=1)[:, -2:].T.copy()
        doubt, strange = 1 - (best - second), propagation.strange[part]
    else:
        neighbours = NeighbourGraph.of(
            [*labelled, *pool.rows], resources.language, resources.encoder, settings.seed
        )
        doubt = strange = np.ones(len(pool.rows))
        chances = np.zeros((len(pool.rows), len(intents) + 1))
    if rules := resources.remembering_rules:
        covered = np.array([rules.read_row(row).rule is not None for row in pool.rows])
        doubt = doubt * np.where(covered, _COVERED_BY_RULE if len(intents) < 2 else 0.5, 1)
    if any(row.slots for row in labelled):
        slot_doubt = _slot_doubt(resources, labelled, pool.rows, chances, intents, settings)
        doubt = 1 - (1 - doubt) * (1 - _SLOT_DOUBT * slot_doubt)
    worth = pool.counts * drift_weights(pool.rows, neighbours.graph[part, part])
    worth *= 1 - strange * _loneliness(neighbours.density[part])
    totals = np.bincount(pool.wordings, pool.counts)
    points = unit(0.3 * neighbours.vectors + 0.7 * (neighbours.graph @ neighbours.smoothed))
    picks = _pick(
        points[part], points[: part.start], doubt, worth, pool.wordings, count, settings.seed
    )
    return [
        Choice(
            int(pool.positions[at]),
            pool.rows[at],
            _best(chances[at], intents),
            round(totals[pool.wordings[at]]),
        )
        for at in picks
    ]


def _loneliness(density: Array) -> Array:
    """Near 1 for rows far from all others, as noise is; a new intent comes as a cluster."""
    low, high = np.quantile(density, [0.3, 0.7])
    return _MOST_DISCOUNT * np.clip((high - density) / max(high - low, 0.05), 0, 1)


def _slot_doubt(
    resources: Resources,
    labelled: list[Utterance],
    rows: Sequence[Utterance],
    chances: Array,
    intents: list[str],
    settings: Settings,
) -> Array:
    with quietly():
        filler = fit_slots(labelled, replace(resources, encoder=None), settings)
    assert filler is not None
    names = [*intents, None]
    likeliest = [names[position] for position in chances.argmax(axis=1)]
    found = fill_slots(filler, rows, likeliest, resources.normalised(rows), resources.dictionary)
    return np.array(
        [1 - min((slot.confidence or 1 for slot in slots), default=1) for slots in found]
    )


def _best(chances: Array, intents: list[str]) -> tuple[Candidate, ...]:
    order = np.argsort(-chances[:-1], kind="stable")[:_SUGGESTIONS]
    return tuple(Candidate(intents[at], float(chances[at])) for at in order if chances[at] > 0)


def _pick(
    points: Array, known: Array, doubt: Array, worth: Array, wordings: Array, count: int, seed: int
) -> list[int]:
    """In rounds, each among a fresh sample of the doubtful rows, so that memory stays bounded."""
    random = np.random.default_rng(seed)
    urgency = np.maximum(doubt, 1e-3) ** 2 * worth
    picks: list[int] = []
    while len(picks) < count and (urgency > 0).any():
        left = np.flatnonzero(urgency > 0)
        sample = left[np.argsort(random.exponential(size=len(left)) / urgency[left])[:_CANDIDATES]]
        cover = np.full(len(sample), -1, np.float32)
        for first in range(0, len(known), 4096):
            cover = np.maximum(cover, (points[sample] @ known[first : first + 4096].T).max(axis=1))
        likeness = np.exp(_REACH * (points[sample] @ points[sample].T - 1))
        wanted = min(count - len(picks), _CANDIDATES // 6)
        at_stake = (np.maximum(doubt, 1e-3) * worth)[sample].astype(np.float32)
        new = sample[
            _cover(likeness, np.exp(_REACH * (cover - 1)), at_stake, wordings[sample], wanted)
        ]
        picks += new.tolist()
        known = np.concatenate([known, points[new]])
        urgency[np.isin(wordings, wordings[new])] = 0
    return picks


def _cover(
    likeness: Array, cover: Array, at_stake: Array, wordings: Array, count: int
) -> list[int]:
    """Greedy facility location. Gains only shrink, so a stale one is a bound and seldom redone."""

    def gain(row: int) -> float:
        return float(np.maximum(likeness[row] - cover, 0) @ at_stake)

    queue = [(-gain(row), row) for row in range(len(cover))]
    heapq.heapify(queue)
    picks: dict[int, int] = {}
    while queue and len(picks) < count:
        _, row = heapq.heappop(queue)
        if wordings[row] in picks:
            continue
        if queue and -(fresh := gain(row)) > queue[0][0]:
            heapq.heappush(queue, (-fresh, row))
            continue
        picks[wordings[row]] = row
        cover = np.maximum(cover, likeness[row])
    return list(picks.values())
