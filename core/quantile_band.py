"""Portnoy and Koenker's shortcut: of many points, only those near a quantile fit decide it.

A rough fit, made on a sample and bettered by Newton steps, shows which points lie clearly above or
below. While they keep their sides their loss is linear in w, so they can be summed. If they all do,
the answer is exact.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack

from .arrays import Array, Indices
from .interior_point import approach_quantile_fit

# The band holds the points within about this many standard errors of the best fit.
STANDARD_ERRORS = 2.0
# The band and the sample are worth their cost if each holds less than this share of the points.
WIDEST = 0.1
NEWTON_STEPS = 2
# Nearer to 0 or 1 than this, α is beyond what a sample can show.
LEAST_ALPHA = 1e-4
MOST_ROUNDS = 4
GOLDEN = (5**0.5 - 1) / 2


def sample_of(count: int, size: int, alpha: float) -> Indices | None:
    """As many rows as the band will hold, or None if that saves little."""
    spread = np.sqrt(size * max(alpha * (1 - alpha), 0.1))
    wanted = max(int(2 * STANDARD_ERRORS * spread * count**0.5), 40 * size)
    if not 0 < wanted < WIDEST * count or min(alpha, 1 - alpha) < LEAST_ALPHA:
        return None
    # Even, but with no period that the order of the data could share.
    return (np.arange(wanted) * GOLDEN % 1 * count).astype(np.intp)


def best_vertex_in_band(
    basis: Array,
    t: Array,
    alpha: float,
    sample: Indices,
    solve: Callable[[Array, Array, float], Indices],
) -> Indices | None:
    """The points that the best fit passes through, or None if the others will not keep their sides.

    The rows of `basis` are orthonormal over the `sample`. `solve` finds such points for a small Φ.
    """
    sampled = basis[:, sample]
    rough = sampled @ (t[sample] - approach_quantile_fit(sampled, t[sample], alpha))
    residuals = t - rough @ basis
    lengths = np.sqrt(np.einsum("ij,ij->j", basis, basis))
    count = len(sample)
    for _ in range(NEWTON_STEPS):
        residuals = _after_newton_step(basis, lengths, residuals, alpha, 4 * count)
    for _ in range(MOST_ROUNDS):
        band, reach = _nearest(residuals, lengths, count)
        if not 0 < reach < np.inf:
            break
        slopes = alpha - (residuals < 0)
        slopes[band] = 0.0
        # Two made-up points, out of the fit's reach on either side, pull as all the far ones do.
        pull = basis @ slopes
        height = 1.5 * reach * np.linalg.norm(pull)
        rows = np.concatenate([basis[:, band].T, [pull, -pull]])
        targets = np.append(residuals[band], [height, -height])
        points = solve(rows, targets, alpha)
        if len(points) < len(basis) or points.max() >= len(band):
            count *= 3
            continue
        move = np.linalg.solve(rows[points], targets[points])
        residuals = residuals - move @ basis
        wrong = np.count_nonzero(slopes * residuals < 0)
        if pull @ move < height and not wrong:
            return np.asarray(band[points])
        if not 0 < wrong < count / 4:  # Otherwise it is enough to centre the band on this fit.
            count *= 3
    return None


def _nearest(residuals: Array, lengths: Array, count: int) -> tuple[Indices, float]:
    """About `count` points, and how far the weights must move for the fit to reach the last."""
    distances = np.divide(
        np.abs(residuals), lengths, np.full(len(lengths), np.inf), where=lengths > 0
    )
    reach = np.partition(distances, count)[count] if count < len(lengths) else np.inf
    return (distances <= reach).nonzero()[0], float(reach)


def _after_newton_step(
    basis: Array, lengths: Array, residuals: Array, alpha: float, count: int
) -> Array:
    """The loss curves as densely as points lie on the fit. A step that does harm is not taken."""
    band, reach = _nearest(residuals, lengths, count)
    if not 0 < reach < np.inf:
        return residuals
    near, slopes = basis[:, band], alpha - (residuals < 0)
    _, move, failed = lapack.dposv((near / lengths[band]) @ near.T, 2 * reach * (basis @ slopes))
    moved = residuals - move @ basis
    return moved if not failed and (alpha - (moved < 0)) @ moved < slopes @ residuals else residuals
