"""Four textbook ways to solve least squares, with no safeguards, to show what rounding does.

Each raises `Breakdown` where its own arithmetic cannot go on. For answers, use `fit_least_squares`.
"""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from .arrays import EPSILON, Array, design_and_targets, non_negative
from .rank import solve_triangle
from .triangle import compress

# `fit_least_squares` vouches for this many digits, so it cannot judge more.
MOST_DIGITS = 13


class Breakdown(ValueError):
    """The method cannot finish. The message says at which step."""


class Textbook:
    """One problem. The methods share what they have in common: ΦᵀΦ, or the QR factorisation."""

    def __init__(self, Phi: ArrayLike, t: ArrayLike) -> None:
        self.Phi, self.t = design_and_targets(Phi, t)
        self.size = self.Phi.shape[1]

    @cached_property
    def normal_equations(self) -> tuple[Array, Array]:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.Phi.T @ self.Phi, self.t @ self.Phi

    @cached_property
    def compressed(self) -> tuple[Array, Array]:
        return compress(self.Phi, self.t)

    def by_cholesky(self, lam: float = 0.0) -> Array:
        """Factorises λI + ΦᵀΦ = LLᵀ. Forming ΦᵀΦ squares the condition number."""
        matrix, right_side = self.normal_equations
        if lam:
            matrix = matrix + non_negative("lam", lam) * np.eye(self.size)
        if not self.size:
            return np.zeros(0)
        _, weights, failed = lapack.dposv(matrix, right_side)
        if failed:
            raise Breakdown(
                f"pivot {failed} is not positive, so it has no square root to divide by"
            )
        return _stored(weights)

    def by_qr(self) -> Array:
        """Factorises Φ = QR, without pivoting, and solves Rw = Qᵀt."""
        R, z = self.compressed
        if len(R) < self.size or not R.diagonal().all():
            raise Breakdown("R has a zero on its diagonal, and cannot be inverted")
        return _stored(solve_triangle(R[: self.size], z[: self.size]))

    def by_svd(self) -> Array:
        """The pseudo-inverse V diag(1/s) Uᵀ, where any s under max(N, M)·ε·s₁ counts as zero."""
        R, z = self.compressed
        U, s, Vt = np.linalg.svd(R, full_matrices=False)
        rank = np.count_nonzero(s > max(self.Phi.shape) * EPSILON * s[:1])
        with np.errstate(over="ignore", invalid="ignore"):
            return _stored((z @ U[:, :rank] / s[:rank]) @ Vt[:rank])


def _stored(weights: Array) -> Array:
    if not np.isfinite(weights).all():
        raise Breakdown("the numbers overflow")
    return weights


def correct_digits(weights: Array, exact: Array) -> Array:
    """−log₁₀ of the largest error over the largest exact weight, from 0 to `MOST_DIGITS`.

    The weights lie along the last axis, and NaN has no correct digit.
    """
    error, size = (np.abs(each).max(axis=-1, initial=0) for each in (weights - exact, exact))
    with np.errstate(all="ignore"):
        digits = np.fmax(np.log10(size / error), 0)
    return np.where(error <= size * 10.0**-MOST_DIGITS, MOST_DIGITS, digits)
