"""Quantile regression: the w that minimises Σ max(α(t − y), (1 − α)(y − t))."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, design_and_targets
from .interior_point import approach_quantile_fit
from .rank import independent_columns, invert_triangle
from .triangle import triangle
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
    found = independent_columns(triangle(Phi))
    if found.rank:
        basis = invert_triangle(found.R).T @ (Phi[:, found.chosen] / found.lengths).T
        residuals = t if len(t) <= FEW_POINTS else approach_quantile_fit(basis, t, alpha)
        points = best_vertex(basis, residuals, alpha)
        weights[found.chosen] = np.linalg.solve(Phi[points][:, found.chosen], t[points])
    residuals = t - Phi @ weights
    return QuantileFit(weights, float(np.maximum(alpha * residuals, (alpha - 1) * residuals).sum()))
