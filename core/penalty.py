"""The global minimiser of ½(w − a)ᵀH(w − a) + (λ/2)Σ|wⱼ|^q over two weights.

Whatever the first weight is, the best second one is a shrinkage. That leaves a function of one
variable, whose minima lie at zero or where its slope turns from falling to rising.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, Mask, finite, non_negative, non_negatives, penalty_mask
from .shrinkage import check_exponent, shrink_each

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
    weights, objectives = penalised_minima(H, a, [non_negative("lam", lam)], q, penalised=penalised)
    return PenalisedMinimum(weights[0], float(objectives[0]))


def penalised_minima(
    H: ArrayLike, a: ArrayLike, lams: ArrayLike, q: float, *, penalised: ArrayLike | None = None
) -> tuple[Array, Array]:
    """The same for many λ at once: a row of weights, and the objective, for each."""
    H, a, lams = finite("H", H, 2), finite("a", a, 1), non_negatives("lams", lams)
    if H.shape != (2, 2) or a.shape != (2,):
        raise ValueError("H must be 2 × 2 and a must hold two weights")
    check_exponent(q)
    H = (H + H.T) / 2
    if np.linalg.eigvalsh(H)[0] < -1e-12 * np.abs(H).max():
        raise ValueError("H must be positive semi-definite")
    mask = penalty_mask(penalised, 2)
    weights = np.tile(a, (len(lams), 1))

    def objective(w: Array, lams: Array) -> Array:
        errors = ((w - a) @ H * (w - a)).sum(axis=1)
        return np.asarray((errors + lams * (np.abs(w[:, mask]) ** q).sum(axis=1)) / 2)

    if a[mask].any() and len(positive := lams[lams > 0]):
        order = np.s_[:] if mask[0] else np.s_[::-1]
        owners, candidates = _candidates(H[order, order], a[order], positive, mask[order], q)
        candidates = candidates[:, order]
        ranked = np.lexsort((objective(candidates, positive[owners]), owners))
        best = ranked[owners[ranked].searchsorted(np.arange(len(positive)))]
        weights[lams > 0] = candidates[best]
    return weights, objective(weights, lams)


def _candidates(H: Array, a: Array, lams: Array, mask: Mask, q: float) -> tuple[Indices, Array]:
    """Local minima, a row each, and which λ each belongs to. The first weight is penalised."""

    def best(j: int, other: Array, lams: Array) -> Array:
        """Weight j, given the other."""
        if H[j, j] <= 0:
            return np.full_like(other, 0.0 if mask[j] else a[j])
        free = a[j] - H[0, 1] / H[j, j] * (other - a[1 - j])
        return shrink_each(free, lams / H[j, j], q) if mask[j] else free

    def slope(first: Array, lams: Array) -> Array:
        error = H[0, 0] * (first - a[0]) + H[0, 1] * (best(1, first, lams) - a[1])
        return np.asarray(error + lams * q / 2 * np.abs(first) ** q / first)

    # The minimiser's penalty cannot exceed that of a, where the error is zero.
    bound, every = np.linalg.norm(a[mask], q), np.arange(len(lams))
    if bound == 0:  # a is so small that its penalty underflows.
        return every, np.tile(a, (len(lams), 1))
    owners, points = every.repeat(2), np.tile(bound * _SAMPLES, (len(lams), 1))
    for zoom in range(ZOOMS + 1):
        slopes = slope(points, lams[owners, None])
        rows, columns = ((slopes[:, :-1] < 0) & (slopes[:, 1:] >= 0)).nonzero()
        owners = owners[rows]
        # The problem is convex for q ≥ 1, so any further turns are rounding on a level floor.
        if q >= 1 and (again := owners[1:] == owners[:-1]).any():
            earliest = np.append(True, ~again)
            owners, rows, columns = owners[earliest], rows[earliest], columns[earliest]
        low, high = points[rows, columns], points[rows, columns + 1]
        if zoom < ZOOMS:
            points = low[:, None] * _SUBDIVISION[::-1] + high[:, None] * _SUBDIVISION
    falling, rising = slopes[rows, columns], slopes[rows, columns + 1]
    found = low + (high - low) * falling / (falling - rising)
    first = np.zeros(len(lams))
    if q < 1:  # A minimum on an axis can be too narrow for the samples to show.
        first = np.concatenate([first, best(0, first, lams), found])
        owners = np.concatenate([every, every, owners])
    else:
        first[owners], owners = found, every
    return owners, np.column_stack([first, best(1, first, lams[owners])])
