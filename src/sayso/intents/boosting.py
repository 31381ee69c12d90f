"""Real-valued AdaBoost.MH over one-level trees (Schapire and Singer's BoosTexter).

Each round takes the stump that a full search would take, without making that search:

- A stump's votes where its feature is false are a factor on each column. That factor cancels out of
  the search, so it is kept apart, and only the rows where the feature is true change weight.
- The weight under each common feature is kept up to date from those rows alone.
- No stump gains more than the weight under its feature, which rules most of them out unseen.
"""

from typing import ClassVar, Self

import numpy as np

from sayso.compiled import Array, compiled
from sayso.errors import OptionError
from sayso.features.batch import Batch
from sayso.features.ngrams import Sparse
from sayso.intents.classifier import AnyTargets, Targets
from sayso.intents.limits import MAX_CELLS, check_size
from sayso.intents.stumps import ORDERS, BinaryFeatures, Stumps
from sayso.progress import track

_SMOOTHING = 10.0  # cells' worth of weight on both sides of a vote; the usual 0.5 overfits
_COMMON = 8  # rows; the weight under a rarer feature is quicker to add up when it is wanted
_MOST_SLACK = 1.5  # how loose the bounds may get before they are worked out anew
_MOST_DRIFT = 4.0  # in logarithms; past it, running sums start afresh to keep their precision
_TIE = 1e-10  # of the total weight; among stumps this close, the simplest wins


class Boosting(Stumps):
    """Scores are sums of votes, which tend to half the log odds."""

    scale: ClassVar[float] = 1 / 12
    to_log_odds: ClassVar[float] = 2.0
    calibration_rows: ClassVar[int] = 1500

    @classmethod
    def check_size(cls, rows: int, columns: int) -> None:
        check_size("boosting", rows, columns)

    @classmethod
    def fit(
        cls, batch: Batch, targets: AnyTargets, seed: int = 0, *, rounds: int = 1000, order: int = 2
    ) -> Self:
        """Stumps test n-grams of up to `order` words, and pairs with under `order` words between.

        Nothing is drawn at random, so `seed` changes nothing.
        """
        if rounds < 1 or order not in ORDERS:
            raise OptionError(
                f"Boosting cannot run {rounds} rounds of order {order}. "
                f"Give at least one round, and an order from 1 to {ORDERS[-1]}."
            )
        cls.check_size(*targets.towards.shape)
        features = BinaryFeatures.of(batch, order, lengths=True)
        return cls.over(features, *boost(features.rows, targets.columns(), rounds))


def boost(rows: Sparse, targets: Targets, rounds: int) -> tuple[Array, Array]:
    """The chosen features and their votes. Each must hold of some row, and feature 0 of all."""
    votes = {0: np.zeros(targets.towards.shape[1])}
    if targets.towards.any() or targets.against.any():
        distinct, merged = _merge(rows)
        search = _Search(merged, targets)
        for _ in track(range(rounds), "Boosting", rounds):
            feature, if_false, if_true = search.boost()
            votes[0] += if_false
            votes[distinct[feature]] = votes.get(distinct[feature], 0) + if_true - if_false
    return np.array(list(votes)), np.array(list(votes.values()))


def _merge(rows: Sparse) -> tuple[Array, Sparse]:
    """The columns and rows that are left once features with the very same rows are merged."""
    marks = np.random.default_rng(0).integers(2**64, size=len(rows.bounds) - 1, dtype=np.uint64)
    prints = np.zeros(rows.columns.max() + 1, np.uint64)
    np.add.at(prints, rows.columns, np.repeat(marks, np.diff(rows.bounds)))
    distinct = np.sort(np.unique(prints, return_index=True)[1])
    renamed = np.full(len(prints), -1, np.int32)
    renamed[distinct] = np.arange(len(distinct))
    columns = renamed[rows.columns]
    kept = np.flatnonzero(columns >= 0)
    return distinct, Sparse(np.searchsorted(kept, rows.bounds), columns[kept], rows.values[kept])


class _Search:
    """The weights of a run. A row of them lists every column's "towards", then every "against".

    The true weights are `weights * exp(shift)`. A feature's holders are the rows of which it holds.
    A common feature has a slot in `sums`, with the sum of its holders' `weights`; slot 0 sums all.
    """

    def __init__(self, rows: Sparse, targets: Targets) -> None:
        self.rows = rows
        counts = np.bincount(rows.columns)
        owners = np.repeat(np.arange(len(rows.bounds) - 1), np.diff(rows.bounds))
        self.holders = owners[np.argsort(rows.columns, kind="stable")]
        self.holder_bounds = np.append(0, np.cumsum(counts))
        common = counts >= min(_COMMON, counts[0])
        # Long texts have more common features than `sums` has room for. Feature 0 sorts first.
        common[np.argsort(-counts, kind="stable")[MAX_CELLS // targets.towards.shape[1] :]] = False
        self.slots = np.where(common, np.cumsum(common) - 1, -1)
        self.weights = np.ascontiguousarray(np.hstack(targets, dtype=np.float64))
        self.sums = np.empty((common.sum() + 1, self.weights.shape[1]))  # the last is scratch
        self.smoothing = _SMOOTHING / np.count_nonzero(targets.towards + targets.against)
        self.shift = np.zeros(self.weights.shape[1])
        self.opposite = np.roll(np.arange(len(self.shift)), len(self.shift) // 2)
        self._restart()

    def boost(self) -> tuple[int, Array, Array]:
        """One round: the best feature, and its votes where it is false and where it is true."""
        factors = np.exp(self.shift)
        total = self.sums[0] @ factors
        feature = _best_feature(
            self.holder_bounds,
            self.holders,
            self.slots,
            self.weights,
            self.sums,
            self.masses,
            self._slack(),
            _TIE * total,
        )
        holders = self.holders[self.holder_bounds[feature] : self.holder_bounds[feature + 1]]
        inside = (
            self.sums[self.slots[feature]]
            if self.slots[feature] >= 0
            else self.weights[holders].sum(axis=0)
        )
        sides = np.maximum([self.sums[0] - inside, inside], 0) * factors / total
        logs = np.log(sides + self.smoothing)
        steps = (logs[:, self.opposite] - logs) / 2
        self._reweigh(holders, *steps)
        if_false, if_true = steps[:, len(factors) // 2 :]
        return feature, if_false, if_true

    def _reweigh(self, holders: Array, outside: Array, inside: Array) -> None:
        """Add to the logarithms of the weights, touching the fewer rows."""
        if 2 * len(holders) > len(self.weights):
            holders = np.delete(np.arange(len(self.weights)), holders)
            outside, inside = inside, outside
        self.shift += outside
        _scale_rows(
            self.rows.bounds,
            self.rows.columns,
            holders,
            np.exp(inside - outside),
            self.slots,
            self.rates,
            self.weights,
            self.sums,
            self.masses,
            np.empty(len(inside)),
            np.empty(len(inside) // 2, np.uint64),
        )
        total = self.sums[0] @ np.exp(self.shift)
        if self.shift.max() > _MOST_DRIFT or total < np.exp(-_MOST_DRIFT):
            self._restart()

    def _restart(self) -> None:
        self.weights *= np.exp(self.shift)
        self.weights /= self.weights.sum()
        self.shift[:] = self.sums[:] = 0
        _add_rows(self.rows.bounds, self.rows.columns, self.slots, self.weights, self.sums)
        self._weigh_facts(self._rates())

    def _rates(self) -> Array:
        """The most that a unit of weight can gain: sqrt(other side's total / own side's total)."""
        totals = np.maximum(self.sums[0], 0)
        return np.sqrt(totals[self.opposite]) / np.sqrt(np.where(totals > 0, totals, np.inf))

    def _weigh_facts(self, rates: Array) -> None:
        """A feature's mass is the weight under it times `rates`, which bounds its cut in Z."""
        self.rates = rates
        each = np.einsum("rk,k->r", self.weights, rates)  # unlike `@`, starts no threads
        self.masses = np.add.reduceat(each[self.holders], self.holder_bounds[:-1])

    def _slack(self) -> float:
        """A factor by which `masses`, worked out at earlier rates, still bound the gains."""
        rates = self._rates()
        if (rates > _MOST_SLACK * self.rates).any():
            self._weigh_facts(rates)
        return float(np.max(rates / np.where(rates > 0, self.rates, 1)))


@compiled
def _best_feature(
    bounds: Array,
    holders: Array,
    slots: Array,
    weights: Array,
    sums: Array,
    masses: Array,
    slack: float,
    tie: float,
) -> int:
    """The feature with the least Z: the sum on branches and columns of sqrt(towards * against)."""
    width = weights.shape[1] // 2
    best, least, unsplit = 0, np.inf, 0.0
    for feature in range(len(slots)):
        if feature and unsplit - slack * masses[feature] >= least - tie:
            continue
        slot = slots[feature]
        if slot < 0:
            slot = len(sums) - 1
            for k in range(2 * width):
                sums[slot, k] = 0
            for at in range(bounds[feature], bounds[feature + 1]):
                row = holders[at]
                for k in range(2 * width):
                    sums[slot, k] += weights[row, k]
        z = 0.0
        for k in range(width):
            other = np.uint64(width + k)
            towards, against = sums[slot, k], sums[slot, other]
            z += np.sqrt(abs(towards * against))
            z += np.sqrt(abs((sums[0, k] - towards) * (sums[0, other] - against)))
        if feature == 0:
            unsplit = z
        if z < least - tie:
            best, least = feature, z
    return best


@compiled
def _scale_rows(
    bounds: Array,
    columns: Array,
    chosen: Array,
    factors: Array,
    slots: Array,
    rates: Array,
    weights: Array,
    sums: Array,
    masses: Array,
    change: Array,
    towards: Array,
) -> None:
    """Multiply the chosen rows by `factors`; `sums` and `masses` follow. The rest is scratch."""
    width = len(factors) // 2
    for row in chosen:
        mass, count = 0.0, 0
        for k in range(2 * width):
            scaled = weights[row, k] * factors[k]
            change[k] = scaled - weights[row, k]
            weights[row, k] = scaled
            mass += change[k] * rates[k]
        for k in range(width):  # a row speaks towards few columns, and against nearly all
            towards[count] = k
            count += change[k] != 0
        for at in range(bounds[row], bounds[row + 1]):
            masses[columns[at]] += mass
            slot = slots[columns[at]]
            if slot >= 0:
                for position in range(count):
                    sums[slot, towards[position]] += change[towards[position]]
                for k in range(width):
                    sums[slot, np.uint64(width + k)] += change[np.uint64(width + k)]


@compiled
def _add_rows(bounds: Array, columns: Array, slots: Array, weights: Array, sums: Array) -> None:
    for row in range(len(weights)):
        for at in range(bounds[row], bounds[row + 1]):
            slot = slots[columns[at]]
            if slot >= 0:
                for k in range(weights.shape[1]):
                    sums[slot, k] += weights[row, k]
