"""The global minimiser of ½(w − a)ᵀH(w − a) + (λ/2)Σ|wⱼ|^q over two weights.

Whatever the first weight is, the best second one is a shrinkage. That leaves a function of one
variable, whose minima lie at zero or where its slope turns from falling to rising.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, finite, non_negative, penalty_mask
from .shrinkage import check_exponent, shrink

# Where the slope is first sampled, as shares of a bound on the weight: evenly, and close to zero.
_SIDE = np.concatenate(
    [np.geomspace(1e-17, 0.02, 128, endpoint=False), np.linspace(0.02, 1.01, 256)]
)
_SAMPLES = np.array([-_SIDE[::-1], _SIDE])
_SUBDIVISION = np.linspace(0, 1, 129)
ZOOMS = 3


@dataclass(frozen=True)
class PenalisedMinimum:
    weights: Array
    objective: float


def minimise_penalised(
    H: ArrayLike, a: ArrayLike, lam: float, q: float, *, penalised: ArrayLike | None = None
) -> PenalisedMinimum:
    """For a positive semi-definite 2 × 2 H, and the unpenalised optimum a."""
    H, a, lam = finite("H", H, 2), finite("a", a, 1), non_negative("lam", lam)
    if H.shape != (2, 2) or a.shape != (2,):
        raise ValueError("H must be 2 × 2 and a must hold two weights")
    check_exponent(q)
    H = (H + H.T) / 2
    if np.linalg.eigvalsh(H)[0] < -1e-12 * np.abs(H).max():
        raise ValueError("H must be positive semi-definite")
    lams = np.where(penalty_mask(penalised, 2), lam, 0.0)
    order = [0, 1] if lams[0] else [1, 0]
    candidates = _candidates(H[order][:, order], a[order], lams[order], q)[:, order]
    errors = ((candidates - a) @ H * (candidates - a)).sum(axis=1)
    objectives = (errors + np.abs(candidates) ** q @ lams) / 2
    return PenalisedMinimum(candidates[objectives.argmin()], float(objectives.min()))


def _candidates(H: Array, a: Array, lams: Array, q: float) -> Array:
    """Local minima, a row each. The first weight is penalised unless neither is."""

    def best(j: int, other: Array) -> Array:
        """Weight j, given the other."""
        if H[j, j] <= 0:
            return np.full_like(other, 0.0 if lams[j] else a[j])
        return shrink(a[j] - H[0, 1] / H[j, j] * (other - a[1 - j]), lams[j] / H[j, j], q)

    def slope(first: Array) -> Array:
        error = H[0, 0] * (first - a[0]) + H[0, 1] * (best(1, first) - a[1])
        return np.asarray(error + lams[0] * q / 2 * np.abs(first) ** q / first)

    # The minimiser's penalty cannot exceed that of a, where the error is zero.
    bound = np.linalg.norm(a[lams > 0], q) if lams[0] else 0.0
    if bound == 0:
        return a[None]
    points = bound * _SAMPLES
    for zoom in range(ZOOMS + 1):
        slopes = slope(points)
        rows, columns = ((slopes[:, :-1] < 0) & (slopes[:, 1:] >= 0)).nonzero()
        if q >= 1:  # The problem is convex, so any further turns are rounding on a level floor.
            rows, columns = rows[:1], columns[:1]
        low, high = points[rows, columns], points[rows, columns + 1]
        if zoom < ZOOMS:
            points = np.outer(low, 1 - _SUBDIVISION) + np.outer(high, _SUBDIVISION)
    falling, rising = slopes[rows, columns], slopes[rows, columns + 1]
    first = low + (high - low) * falling / (falling - rising)
    if q < 1:  # A minimum on an axis can be too narrow for the samples to show.
        first = np.concatenate([[0.0], best(0, np.zeros(1)), first])
    elif not len(first):
        first = np.zeros(1)
    return np.column_stack([first, best(1, first)])
