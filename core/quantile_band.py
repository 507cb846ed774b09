"""Portnoy and Koenker's shortcut: of many points, only those near a quantile fit decide it.

A rough fit to a sample shows which points lie clearly above or below. While they keep their sides
their loss is linear in w, so they can be summed. If they all do, the answer is exact.
"""

from collections.abc import Callable

import numpy as np

from .arrays import Array, Indices
from .interior_point import approach_quantile_fit

# The band is this many standard errors of the rough fit wide on each side.
STANDARD_ERRORS = 3.0
# The band and the sample are worth their cost if the band holds less than this share of the points.
WIDEST = 0.3
# Nearer to 0 or 1 than this, α is beyond what a sample can show.
LEAST_ALPHA = 1e-4
MOST_ROUNDS = 4
GOLDEN = (5**0.5 - 1) / 2


def sample_of(count: int, size: int, alpha: float) -> Indices | None:
    """As many rows as make the sample and the band least together, or None if that saves little."""
    spread = np.sqrt(size * max(alpha * (1 - alpha), 0.1))
    wanted = int((STANDARD_ERRORS * spread * count) ** (2 / 3))
    if not 0 < 2 * wanted < WIDEST * count or min(alpha, 1 - alpha) < LEAST_ALPHA:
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
    below = residuals < 0
    slopes = alpha - below
    # How far the weights must move for the fit to reach each point.
    lengths = np.sqrt(np.einsum("ij,ij->j", basis, basis))
    distances = np.divide(np.abs(residuals), lengths, np.full(len(t), np.inf), where=lengths > 0)
    count, crossed = 2 * len(sample), np.zeros(len(t), dtype=bool)
    for _ in range(MOST_ROUNDS):
        reach = np.partition(distances, count)[count] if count < len(t) else np.inf
        if not 0 < reach < np.inf:
            break
        near = (distances <= reach) | crossed
        band = near.nonzero()[0]
        # Two made-up points, out of the fit's reach on either side, pull as all the far ones do.
        pull = basis @ np.where(near, 0.0, slopes)
        height = 1.5 * reach * np.linalg.norm(pull)
        rows = np.concatenate([basis[:, band].T, [pull, -pull]])
        targets = np.append(residuals[band], [height, -height])
        points = solve(rows, targets, alpha)
        if len(points) < len(basis) or points.max() >= len(band):
            count *= 2
            continue
        move = np.linalg.solve(rows[points], targets[points])
        wrong = ((residuals < move @ basis) != below) & ~near
        if pull @ move < height and not wrong.any():
            return np.asarray(band[points])
        if 0 < np.count_nonzero(wrong) < count / 4:
            crossed |= wrong
        else:
            count *= 2
    return None
