"""Four textbook ways to solve least squares, with no safeguards, to show what rounding does.

Each raises `Breakdown` where its own arithmetic cannot go on. For answers, use `fit_least_squares`.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from .arrays import EPSILON, Array, design_and_targets, non_negative
from .triangle import compress

# `fit_least_squares` vouches for this many digits, so it cannot judge more.
MOST_DIGITS = 13


class Breakdown(ValueError):
    """The method cannot finish. The message says at which step."""


def by_cholesky(Phi: ArrayLike, t: ArrayLike, lam: float = 0.0) -> Array:
    """Factorises λI + ΦᵀΦ = LLᵀ. Forming ΦᵀΦ squares the condition number."""
    Phi, t = design_and_targets(Phi, t)
    ridge = non_negative("lam", lam) * np.eye(Phi.shape[1])
    if not ridge.size:
        return np.zeros(0)
    with np.errstate(over="ignore", invalid="ignore"):
        _, weights, failed = lapack.dposv(ridge + Phi.T @ Phi, t @ Phi)
    if failed:
        raise Breakdown(f"pivot {failed} is not positive, so it has no square root to divide by")
    return _stored(weights)


def by_qr(Phi: ArrayLike, t: ArrayLike) -> Array:
    """Factorises Φ = QR, without pivoting, and solves Rw = Qᵀt."""
    R, z = compress(*design_and_targets(Phi, t))
    size = R.shape[1]
    if not size:
        return np.zeros(0)
    if len(R) < size or not R.diagonal().all():
        raise Breakdown("R has a zero on its diagonal, and cannot be inverted")
    return _stored(lapack.dtrtrs(R[:size], z[:size])[0])


def by_svd(Phi: ArrayLike, t: ArrayLike) -> Array:
    """The pseudo-inverse V diag(1/s) Uᵀ, where any s under max(N, M)·ε·s₁ counts as zero."""
    Phi, t = design_and_targets(Phi, t)
    R, z = compress(Phi, t)
    U, s, Vt = np.linalg.svd(R, full_matrices=False)
    kept = s > max(Phi.shape) * EPSILON * s.max(initial=0)
    with np.errstate(over="ignore", invalid="ignore"):
        return _stored((z @ U[:, kept] / s[kept]) @ Vt[kept])


def _stored(weights: Array) -> Array:
    if not np.isfinite(weights).all():
        raise Breakdown("the numbers overflow")
    return weights


def correct_digits(weights: Array, exact: Array) -> float:
    """−log₁₀ of the largest error over the largest exact weight, from 0 to `MOST_DIGITS`."""
    error, size = (float(np.abs(each).max(initial=0)) for each in (weights - exact, exact))
    if error <= size * 10.0**-MOST_DIGITS:
        return float(MOST_DIGITS)
    return float(np.log10(size / error)) if error < size else 0.0
