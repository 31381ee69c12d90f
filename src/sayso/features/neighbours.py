"""The nearest neighbours of each vector, as a graph."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from sayso.compiled import Array

_EXACT_UP_TO = 3000
_CELL_SIZE, _CELLS_SEARCHED = 100, 10
_ROUNDS, _MOST_CLUSTERED = 5, 40_000
_COSINES_AT_ONCE = 2_000_000


def nearest_neighbours(vectors: Array, count: int, seed: int) -> tuple[Array, Array]:
    """For each unit vector, the indices of `count` others and their cosines; -1 for none."""
    rows = len(vectors)
    if rows > _EXACT_UP_TO:
        indices, cosines = _nearest_in_cells(vectors, count + 1, seed)
    else:
        indices, cosines = _nearest(vectors, vectors, count + 1)
    # Among equal vectors a row need not come first, or at all.
    others = np.argsort(indices == np.arange(rows)[:, None], axis=1, kind="stable")[:, :count]
    return np.take_along_axis(indices, others, 1), np.take_along_axis(cosines, others, 1)


def _nearest_in_cells(vectors: Array, count: int, seed: int) -> tuple[Array, Array]:
    """Each row looks only in the cells nearest to it, and all that look in one cell do so at once.

    That makes matrix products of the search, several times quicker than one row after another.
    """
    centres = _centres(vectors, np.random.default_rng(seed))
    searched = _nearest(vectors, centres, _CELLS_SEARCHED)[0]
    indices = np.full((searched.size, count), -1, np.int32)
    cosines = np.full(indices.shape, -np.inf, np.float32)
    cells = (_by_cell(chosen, len(centres)) for chosen in (searched[:, 0], searched.ravel()))
    for members, visits in zip(*cells, strict=True):
        if len(members):
            visitors = vectors[visits // _CELLS_SEARCHED]
            found, cosines[visits] = _nearest(visitors, vectors[members], count)
            indices[visits] = np.where(found >= 0, members[found], -1)
    best, cosines = _largest(cosines.reshape(len(vectors), -1), count)
    return np.take_along_axis(indices.reshape(len(vectors), -1), best, 1), cosines


def _centres(vectors: Array, random: np.random.Generator) -> Array:
    """Spherical k-means on a sample."""
    # Every row meets every centre, so past a point the cells grow in size and not in number.
    cells = min(len(vectors), 2 * _MOST_CLUSTERED) // _CELL_SIZE
    sample = vectors[random.permutation(len(vectors))[:_MOST_CLUSTERED]]
    centres, indices = sample[:cells], np.arange(len(sample))
    for _ in range(_ROUNDS):
        nearest = _nearest(sample, centres, 1)[0][:, 0]
        members = csr_array(
            (np.ones(len(sample), np.float32), (nearest, indices)), (cells, len(sample))
        )
        centres = unit(members @ sample)
    return centres


def _by_cell(cells: Array, count: int) -> list[Array]:
    return np.split(np.argsort(cells, kind="stable"), np.bincount(cells, None, count).cumsum()[:-1])


def _nearest(queries: Array, vectors: Array, count: int) -> tuple[Array, Array]:
    parts = np.array_split(queries, len(queries) * len(vectors) // _COSINES_AT_ONCE + 1)
    indices, cosines = zip(*(_largest(part @ vectors.T, count) for part in parts), strict=True)
    return np.concatenate(indices), np.concatenate(cosines)


def _largest(cosines: Array, count: int) -> tuple[Array, Array]:
    """The columns and values of each row's largest, in order; -1 where the columns run out."""
    if (lacking := count - cosines.shape[1]) > 0:
        cosines = np.pad(cosines, ((0, 0), (0, lacking)), constant_values=-np.inf)
    columns = np.argpartition(cosines, -count, axis=1)[:, -count:]
    values = np.take_along_axis(cosines, columns, 1)
    order = np.argsort(-values, axis=1, kind="stable")
    columns, values = (np.take_along_axis(array, order, 1) for array in (columns, values))
    return np.where(values > -np.inf, columns, -1), values


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def neighbour_graph(indices: Array) -> csr_array:
    """Links run both ways, and each row's sum to 1. A row with no link is its own neighbour."""
    rows = len(indices)
    ends = np.nonzero(indices >= 0)[0], indices[indices >= 0]
    links = csr_array((np.ones(len(ends[0])), ends), shape=(rows, rows))
    links = links + links.T + diags_array(np.full(rows, 1e-6))
    return csr_array(diags_array(1 / links.sum(axis=1)) @ links, dtype=np.float32)
