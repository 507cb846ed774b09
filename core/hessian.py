"""The Hessian ΦᵀΦ + λ·diag(penalised), and what its modes mean for gradient descent."""

from dataclasses import dataclass

import numpy as np
import scipy.linalg
from numpy.typing import ArrayLike

from .arrays import EPSILON, Array, finite, non_negative, penalty_mask


@dataclass(frozen=True)
class HessianSpectrum:
    eigenvalues: Array  # rising, λ included; exactly 0 for a direction that nothing determines
    eigenvectors: Array  # a column each
    batch_limit: float  # 2/λ_max: plain batch descent diverges above it
    point_limit: float  # 2/max‖φₙ‖²: above it, a one-point step overshoots

    @property
    def largest(self) -> float:
        return float(self.eigenvalues.max(initial=0.0))

    @property
    def condition(self) -> float:
        smallest = float(self.eigenvalues[0]) if len(self.eigenvalues) else 0.0
        return self.largest / smallest if smallest else np.inf

    def factors(self, eta: float) -> Array:
        """What one batch step multiplies each mode of w − w* by."""
        return 1 - eta * self.eigenvalues

    def steps(self, eta: float, shrink: float = np.e) -> Array:
        """Batch steps until each mode is `shrink` times smaller: by default, its time constant.

        Infinite for a mode that never shrinks, and 0 for one that a single step removes.
        """
        if not shrink > 1:
            raise ValueError("shrink must be above 1")
        with np.errstate(all="ignore"):
            moved = eta * self.eigenvalues
            # 1 − |factor|, without rounding a slow mode's factor to 1.
            lost = np.minimum(moved, 2 - moved)
            return np.where(lost > 0, -np.log(shrink) / np.log1p(-lost), np.inf)


def hessian_spectrum(
    Phi: ArrayLike, lam: float = 0.0, *, penalised: ArrayLike | None = None
) -> HessianSpectrum:
    """From singular values, since forming ΦᵀΦ would lose eigenvalues below 1e-16·λ_max."""
    design = finite("Phi", Phi, 2)
    lam = non_negative("lam", lam)
    N, M = design.shape
    mask = penalty_mask(penalised, M)
    if M == 0:
        return HessianSpectrum(np.empty(0), np.empty((0, 0)), np.inf, np.inf)
    root = np.linalg.qr(np.vstack([design, np.diag(np.sqrt(lam) * mask)]), mode="r")
    _, singular, rows = scipy.linalg.svd(root, lapack_driver="gesvd")
    vectors = rows[::-1].T
    singular = singular[::-1]
    # Rounding is judged by the columns that a direction uses, whatever the others' units.
    rounding = np.sqrt(N + M) * EPSILON * (np.hypot.reduce(root, axis=0) @ np.abs(vectors))
    singular[: max(0, M - N - (int(mask.sum()) if lam else 0))] = 0
    singular[singular <= rounding] = 0
    rising = np.argsort(singular, kind="stable")
    with np.errstate(divide="ignore", over="ignore"):
        eigenvalues = singular[rising] ** 2
        longest = np.einsum("nm,nm->n", design, design).max(initial=0.0)
        limits = float(2 / eigenvalues[-1]), float(2 / longest)
    if not np.isfinite(eigenvalues).all():
        raise ValueError("Phi is so large that the Hessian overflows")
    return HessianSpectrum(eigenvalues, _signed(vectors[:, rising]), *limits)


def _signed(vectors: Array) -> Array:
    """Make each column's first large entry positive. The largest alone would flip on a tie."""
    sizes = np.abs(vectors)
    first_large = (sizes >= 0.6 * sizes.max(axis=0)).argmax(axis=0)
    return np.where(vectors[first_large, np.arange(len(vectors))] < 0, -vectors, vectors)
