"""The Frisch–Newton method, which comes close to a quantile fit in a few weighted regressions.

The dual programme gives each point a share a in [0, 1] of lying above the fit, with
Qᵀa = (1 − α)Qᵀ1. Each residual is split into its parts below and above the fit. At the optimum
a·below = (1 − a)·above = 0, and Newton steps drive those products down together.
"""

import numpy as np
from scipy.linalg import lapack

from .arrays import Array
from .progress import checkpoint

MOST_STEPS = 60
# Near enough that a few exchanges of points finish the work sooner than another step would.
GAP = 1e-3
TO_THE_BOUNDARY = 0.9995
_OPPOSED = np.array([[1.0], [-1.0]])


def approach_quantile_fit(basis: Array, t: Array, alpha: float) -> Array:
    """The residuals of a nearly optimal fit. The rows of `basis` are orthonormal."""
    residuals = t - (basis @ t) @ basis
    scale = np.abs(residuals).mean()
    if scale == 0:
        return residuals
    slopes = np.array([1 - alpha, alpha])
    shares = slopes[:, None].repeat(len(t), axis=1)
    parts = np.maximum(_OPPOSED * (residuals / -scale), 0.0) + 0.25
    for _ in range(MOST_STEPS):
        checkpoint()
        gap = np.vdot(shares, parts)
        # The first bound is on the loss; the second ends a fit whose loss is falling to zero.
        if gap < GAP * (slopes @ parts).sum() or gap < GAP**2:
            break
        if not _newton_step(basis, shares, parts, float(gap)):
            break
    fitted = t - scale * (parts[1] - parts[0])
    return np.asarray(t - (basis @ fitted) @ basis)


def _newton_step(basis: Array, shares: Array, parts: Array, gap: float) -> bool:
    """Mehrotra's predictor and corrector, in place. False if rounding leaves no step to take."""
    ratios = parts / shares
    precision = 1 / (ratios[0] + ratios[1])
    weighted = basis * precision
    factor, failed = lapack.dpotrf(weighted @ basis.T)
    if failed:
        return False

    def towards(change: Array) -> tuple[Array, Array]:
        """The step that changes each product by `change` times its share."""
        targets = change[0] - change[1]
        fitted = lapack.dpotrs(factor, weighted @ targets)[0] @ basis
        share_step = _OPPOSED * (precision * (targets - fitted))
        part_step = change - ratios * share_step
        return share_step, part_step

    share_step, part_step = towards(-parts)
    hoped = np.vdot(shares + _safe(shares, share_step), parts + _safe(parts, part_step))
    centre = (hoped / gap) ** 3 * gap / shares.size
    share_step, part_step = towards((centre - share_step * part_step) / shares - parts)
    shares += _safe(shares, share_step)
    parts += _safe(parts, part_step)
    return True


def _safe(values: Array, step: Array) -> Array:
    """As much of the step as keeps every value positive."""
    steepest = -float((step / values).min())
    return TO_THE_BOUNDARY / max(steepest, TO_THE_BOUNDARY) * step
