"""Quantile regression: the w that minimises Σ max(α(t − y), (1 − α)(y − t))."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, design_and_targets
from .interior_point import approach_quantile_fit
from .quantile_band import best_vertex_in_band, sample_of
from .rank import independent_columns, inverse_if_clearly_independent, invert_triangle
from .triangle import column_lengths, triangle
from .vertex import best_vertex

# With no more points than this, exchanges alone take fewer steps than the interior point saves.
FEW_POINTS = 100


@dataclass(frozen=True)
class QuantileFit:
    weights: Array
    objective: float
    """The summed pinball loss. For α = ½ that is half the sum of absolute errors."""


def fit_quantile(Phi: ArrayLike, t: ArrayLike, alpha: float) -> QuantileFit:
    """A best fit, which passes through as many points as Φ has independent columns.

    Columns that depend on the others get a weight of zero.
    """
    Phi, t = design_and_targets(Phi, t)
    if not 0 < alpha < 1:
        raise ValueError(f"alpha must lie strictly between 0 and 1, but is {alpha}")
    weights = np.zeros(Phi.shape[1])
    columns, points = _from_a_band(Phi, t, alpha) or _from_all(Phi, t, alpha)
    weights[columns] = np.linalg.solve(Phi[points][:, columns], t[points])
    residuals = t - Phi @ weights
    return QuantileFit(weights, float(np.maximum(alpha * residuals, (alpha - 1) * residuals).sum()))


def _from_all(Phi: Array, t: Array, alpha: float) -> tuple[Indices, Indices]:
    """Independent columns, and the points that the best fit passes through."""
    columns, mixing = _orthonormaliser(Phi)
    if not len(columns):
        return columns, columns
    basis = mixing @ Phi.T
    many = len(t) > FEW_POINTS
    residuals = approach_quantile_fit(basis, t, alpha) if many else t
    return columns, best_vertex(basis, residuals, alpha, close=many)


def _from_a_band(Phi: Array, t: Array, alpha: float) -> tuple[Indices, Indices] | None:
    """The same, from the points near a rough fit. None where that shortcut does not serve."""
    if (sample := sample_of(len(t), Phi.shape[1], alpha)) is None:
        return None
    columns, mixing = _orthonormaliser(Phi[sample])
    if len(columns) < Phi.shape[1]:  # Points outside the sample may tell the columns apart.
        return None
    points = best_vertex_in_band(
        mixing @ Phi.T, t, alpha, sample, lambda *small: _from_all(*small)[1]
    )
    return None if points is None else (columns, points)


def _orthonormaliser(Phi: Array) -> tuple[Indices, Array]:
    """Independent columns, and a matrix that mixes them into orthonormal rows when it meets Φᵀ."""
    R = triangle(Phi)
    lengths = column_lengths(R)
    if (inverse := inverse_if_clearly_independent(R, lengths)) is not None:
        return np.arange(len(lengths)), inverse.T / lengths
    found = independent_columns(R, lengths)
    mixing = np.zeros((found.rank, Phi.shape[1]))
    mixing[:, found.chosen] = invert_triangle(found.R).T / found.lengths
    return found.chosen, mixing
