"""The rows of an experiment, summed up over its runs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

type Row = Mapping[str, str | int | float]
"""A `method`, a `seed`, and any other columns."""


@dataclass(frozen=True)
class Spread:
    """One measure over the runs. `deviation` is the sample standard deviation."""

    runs: int
    mean: float
    deviation: float
    lowest: float
    first_quartile: float
    third_quartile: float
    highest: float

    @classmethod
    def of(cls, values: Sequence[float]) -> Spread:
        deviation = float(np.std(values, ddof=1)) if len(values) > 1 else 0.0
        quantiles = np.percentile(values, (0, 25, 75, 100)).tolist()
        return cls(len(values), float(np.mean(values)), deviation, *quantiles)


type Curve = dict[Any, Spread]
"""By x: numbers ascending, names as they came. A reference line has the one x `None`."""


def curves(rows: Sequence[Row], x: str, y: str) -> dict[str, Curve]:
    """A curve for each method whose rows have the column `y`."""
    values: defaultdict[str, defaultdict[Any, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if y in row:
            values[str(row["method"])][row.get(x)].append(float(row[y]))
    return {
        method: {at: Spread.of(points[at]) for at in in_order(list(points))}
        for method, points in values.items()
    }


def in_order(xs: list[Any]) -> list[Any]:
    return sorted(xs) if all(isinstance(x, int | float) for x in xs) else xs


def reach(curve: Curve, level: float) -> float | None:
    """The x at which the mean first falls to `level`, between measured points if need be."""
    first = next(iter(curve))
    if curve[first].mean <= level:
        return first
    for (left, above), (right, below) in pairwise(curve.items()):
        if below.mean <= level:
            return left + (right - left) * (above.mean - level) / (above.mean - below.mean)
    return None
