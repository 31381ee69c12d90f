"""Logistic regressions, one per column, resumed from given weights and solved side by side."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from sayso.compiled import Array

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_TOLERANCE = 1e-3  # of the slope at zero, scaled by the share of the rarer side, as in LIBLINEAR
_ROUGHNESS = 0.1
_MOST_STEPS, _MOST_DIRECTIONS, _MOST_HALVINGS = 50, 30, 20


def fit_logistic_from(start: Array, rows: csr_array, truth: Array, cost: float) -> Array:
    """Minimise |w|² / 2 + cost × the logistic loss, for each 0/1 column of `truth`."""
    from scipy.special import expit

    weights = start.astype(np.float64)
    rarer = np.maximum(np.minimum(truth.sum(axis=0), (1 - truth).sum(axis=0)), 1) / len(truth)
    enough = _TOLERANCE * rarer * np.linalg.norm(cost * rows.T @ (0.5 - truth), axis=0)
    active = np.arange(truth.shape[1])
    for _ in range(_MOST_STEPS):
        chances = expit(rows @ weights[:, active])
        slope = weights[:, active] + cost * rows.T @ (chances - truth[:, active])
        steep = np.linalg.norm(slope, axis=0) > enough[active]
        if not steep.any():
            break
        active, chances = active[steep], chances[:, steep]
        step = _newton_step(rows, cost * chances * (1 - chances), slope[:, steep])
        weights[:, active] = _descend(rows, truth[:, active], cost, weights[:, active], step)
    return weights


def _newton_step(rows: csr_array, curvature: Array, slope: Array) -> Array:
    """Conjugate gradients, until the residual is a small part of the slope."""
    step, residual, direction = np.zeros_like(slope), -slope, -slope
    size = first = _dots(residual, residual)
    for _ in range(_MOST_DIRECTIONS):
        bent = direction + rows.T @ (curvature * (rows @ direction))
        length = size / (_dots(direction, bent) + 1e-300)
        step += length * direction
        residual -= length * bent
        size, before = _dots(residual, residual), size
        if (size <= _ROUGHNESS**2 * first).all():
            break
        direction = residual + size / (before + 1e-300) * direction
    return step


def _descend(rows: csr_array, truth: Array, cost: float, weights: Array, step: Array) -> Array:
    """Halve each column's step until its loss falls."""

    def loss(tried: Array) -> Array:
        odds = rows @ tried
        return _dots(tried, tried) / 2 + cost * (np.logaddexp(0, odds) - truth * odds).sum(axis=0)

    before = loss(weights)
    for _ in range(_MOST_HALVINGS):
        worse = loss(weights + step) > before
        if not worse.any():
            break
        step[:, worse] /= 2
    return weights + step


def _dots(one: Array, other: Array) -> Array:
    return np.einsum("ij,ij->j", one, other)
