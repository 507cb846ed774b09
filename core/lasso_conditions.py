"""What makes weights the lasso's answer: Φᵀ(t − Φw) is ±λ/2 where w ≠ 0, and no more elsewhere."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, design_and_targets, finite, non_negative, penalty_mask


@dataclass(frozen=True)
class LassoConditions:
    correlations: Array
    """Φᵀ(t − Φw), one for each weight."""
    violation: float
    """The furthest that any correlation lies from where it belongs. Zero at the minimum."""


def lasso_conditions(
    Phi: ArrayLike,
    t: ArrayLike,
    weights: ArrayLike,
    lam: float,
    *,
    penalised: ArrayLike | None = None,
) -> LassoConditions:
    """How nearly `weights` minimise ½‖t − Φw‖² + (λ/2)Σ|w|."""
    Phi, t = design_and_targets(Phi, t)
    w = finite("weights", weights, 1)
    if len(w) != Phi.shape[1]:
        raise ValueError(f"Phi has {Phi.shape[1]} columns but there are {len(w)} weights")
    thresholds = half_penalties(lam, penalised, len(w))
    correlations = Phi.T @ (t - Phi @ w)
    worst = violations(correlations, w, thresholds).max(initial=0.0)
    return LassoConditions(correlations, float(worst))


def violations(correlations: Array, weights: Array, thresholds: Array) -> Array:
    """Each correlation's distance from its threshold, or from the band if its weight is zero."""
    distance: Array = np.abs(correlations - thresholds * np.sign(weights))
    return np.asarray(np.maximum(distance - thresholds * (weights == 0), 0.0))


def half_penalties(lam: float, penalised: ArrayLike | None, size: int) -> Array:
    """The soft thresholds: λ/2 for a penalised weight, and zero for a free one."""
    return np.where(penalty_mask(penalised, size), non_negative("lam", lam) / 2, 0.0)
