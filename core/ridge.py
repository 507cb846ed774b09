"""Ridge regression: (λ·diag(penalised) + ΦᵀΦ)w = Φᵀt.

λ = 0 is least squares. Where that leaves the weights open, it means the limit as λ falls to 0,
in which the penalised weights have the least norm.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, design_and_targets, non_negative, non_negatives, penalty_mask
from .least_squares import solve
from .rank import independent_columns
from .spectrum import Spectrum, spectrum
from .triangle import as_columns, compress


@dataclass(frozen=True)
class RidgeFit:
    weights: Array


def fit_ridge(
    Phi: ArrayLike, t: ArrayLike, lam: float, *, penalised: ArrayLike | None = None
) -> RidgeFit:
    """M weights, or M × K for N × K targets."""
    Phi, t = design_and_targets(Phi, t, many=True)
    mask = penalty_mask(penalised, Phi.shape[1])
    lam, targets = non_negative("lam", lam), as_columns(t)
    # The penalty is a made-up observation of 0 for each weight, so ridge is least squares too.
    made_up = (mask & (lam > 0)).nonzero()[0]
    count = len(made_up)
    # Both the factorisation and the refinement run along columns, so keep those contiguous.
    stacked = np.zeros((count + len(Phi), len(mask) + targets.shape[1]), order="F")
    design, observed = stacked[:, : len(mask)], stacked[:, len(mask) :]
    design[np.arange(count), made_up], design[count:], observed[count:] = (
        math.sqrt(lam),
        Phi,
        targets,
    )
    (weights, _), rank = solve(design, observed)
    if rank < len(mask) and (lam > 0 or not mask.all()):
        # λ is too small to show beside dependent columns, but still says which weights to shorten.
        R, targets = compress(Phi, targets)
        for column, z in enumerate(targets.T):
            weights[:, column] = spectrum(R, z, mask).weights(np.array([lam]))[0]
    return RidgeFit(weights[:, 0] if t.ndim == 1 else weights)


@dataclass(frozen=True)
class RidgePath:
    """Ridge for any λ. `R` is a small matrix with RᵀR = ΦᵀΦ."""

    R: Array
    spectrum: Spectrum

    def weights(self, lams: ArrayLike) -> Array:
        """A row of M weights for each λ."""
        return self.spectrum.weights(non_negatives("lams", lams))

    def degrees_of_freedom(self, lams: ArrayLike) -> Array:
        """The trace of the hat matrix for each λ. An unpenalised weight counts as 1."""
        return self.spectrum.degrees_of_freedom(non_negatives("lams", lams))

    def condition(self, lam: float) -> float:
        """The condition number of λ·diag(penalised) + ΦᵀΦ, infinite if that is singular."""
        root = math.sqrt(non_negative("lam", lam))
        mask, s = self.spectrum.projected.mask, self.spectrum.s
        if not len(mask):
            return 1.0
        if mask.all():
            least = s.min() if len(s) == len(mask) else 0.0
            top, bottom = math.hypot(s.max(initial=0), root), math.hypot(least, root)
            ratio = top / bottom if bottom else math.inf
        else:
            stacked = np.concatenate([root * np.diag(mask), self.R], dtype=np.float64)
            found = independent_columns(stacked)
            if found.rank < len(mask):
                return math.inf
            # Only a largest singular value is always accurate, so take that of the inverse too.
            norms = np.linalg.norm(stacked, 2), np.linalg.norm(found.pseudo_inverse(), 2)
            ratio = math.prod(map(float, norms))
        return ratio * ratio


def ridge_path(Phi: ArrayLike, t: ArrayLike, *, penalised: ArrayLike | None = None) -> RidgePath:
    R, targets = compress(*design_and_targets(Phi, t))
    return RidgePath(R, spectrum(R, targets, penalty_mask(penalised, R.shape[1])))
