"""Four textbook ways to solve least squares, with no safeguards, to show what rounding does.

Each says where its own arithmetic cannot go on. For answers, use `fit_least_squares`.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from .arrays import EPSILON, Array, design_and_targets, finite, non_negative
from .rank import solve_triangle
from .triangle import compress

# `fit_least_squares` vouches for this many digits, so it cannot judge more.
MOST_DIGITS = 13


class Attempt(NamedTuple):
    """A row of weights for each design. It is NaN for those whose index is in `breakdowns`."""

    weights: Array
    breakdowns: dict[int, str]


class Textbook:
    """A stack of designs for the same targets. The methods share ΦᵀΦ, or the QR factorisation."""

    def __init__(self, designs: ArrayLike, t: ArrayLike) -> None:
        self.designs = finite("designs", designs, 3)
        _, self.t = design_and_targets(self.designs[0], t)
        self.size = self.designs.shape[-1]

    @cached_property
    def normal_equations(self) -> tuple[Array, Array]:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.designs.mT @ self.designs, self.t @ self.designs

    @cached_property
    def compressed(self) -> tuple[Array, Array]:
        R, z = zip(*(compress(Phi, self.t) for Phi in self.designs), strict=True)
        return np.array(R), np.array(z)

    def by_cholesky(self, lam: float = 0.0) -> Attempt:
        """Factorises λI + ΦᵀΦ = LLᵀ. Forming ΦᵀΦ squares the condition number."""
        matrices, right_sides = self.normal_equations
        matrices = matrices + non_negative("lam", lam) * np.eye(self.size)
        weights, breakdowns = np.empty(right_sides.shape), {}
        for index, matrix in enumerate(matrices if self.size else ()):
            _, weights[index], failed = lapack.dposv(matrix, right_sides[index])
            if failed:
                breakdowns[index] = (
                    f"pivot {failed} is not positive, so it has no square root to divide by"
                )
        return _stored(weights, breakdowns)

    def by_qr(self) -> Attempt:
        """Factorises Φ = QR, without pivoting, and solves Rw = Qᵀt."""
        R, z = (part[:, : self.size] for part in self.compressed)
        regular = np.count_nonzero(R.diagonal(axis1=1, axis2=2), axis=1) == self.size
        weights = np.empty((len(R), self.size))
        if regular.any():
            weights[regular] = solve_triangle(R[regular], z[regular, :, None])[..., 0]
        reason = "R has a zero on its diagonal, and cannot be inverted"
        return _stored(weights, dict.fromkeys(np.flatnonzero(~regular).tolist(), reason))

    def by_svd(self) -> Attempt:
        """The pseudo-inverse V diag(1/s) Uᵀ, where any s under max(N, M)·ε·s₁ counts as zero."""
        R, z = self.compressed
        U, s, Vt = np.linalg.svd(R, full_matrices=False)
        s[s <= max(len(self.t), self.size) * EPSILON * s[:, :1]] = np.inf
        with np.errstate(over="ignore", invalid="ignore"):
            return _stored((z[:, None] @ U / s[:, None] @ Vt)[:, 0], {})


def _stored(weights: Array, breakdowns: dict[int, str]) -> Attempt:
    overflowing = np.flatnonzero(~np.isfinite(weights).all(axis=1)).tolist()
    breakdowns = dict.fromkeys(overflowing, "the numbers overflow") | breakdowns
    weights[list(breakdowns)] = np.nan
    return Attempt(weights, breakdowns)


def correct_digits(weights: Array, exact: Array) -> Array:
    """−log₁₀ of the largest error over the largest exact weight, from 0 to `MOST_DIGITS`.

    The weights lie along the last axis, and NaN has no correct digit.
    """
    error, size = (np.abs(each).max(axis=-1, initial=0) for each in (weights - exact, exact))
    with np.errstate(all="ignore"):
        digits = np.fmax(np.log10(size / error), 0)
    return np.where(error <= size * 10.0**-MOST_DIGITS, MOST_DIGITS, digits)
