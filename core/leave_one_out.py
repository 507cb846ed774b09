"""Squared leave-one-out errors of ridge, without N separate fits."""

from collections.abc import Iterator

import numpy as np

from .arrays import Array, Mask
from .progress import checkpoint
from .ridge_stack import stacked_ridge
from .splits import Folds, Problem
from .triangle import triangle

# If 1 − leverage is smaller than this, the subtraction has lost too many digits to divide by.
LEAST_SLACK = 1e-6
GROUP_ROWS = 32
# A block has about this many entries, to stay in the cache, but no fewer rows than this.
BLOCK_ENTRIES, FEWEST_ROWS = 2**16, 256


def mean_left_out_error(problem: Problem, lams: Array, only: Mask | None = None) -> Array:
    """Each point, or each where `only` is true, is predicted from all the others."""
    count = len(problem.t) if only is None else np.count_nonzero(only)
    if not (count and len(lams)):
        return np.full(len(lams), np.nan)
    if count < len(problem.t) or (problem.standardise and count > 1):
        return from_refits(problem, lams, np.ones(count, bool) if only is None else only) / count
    return from_leverages(problem, lams) / count


def from_leverages(problem: Problem, lams: Array) -> Array:
    """Leaving out point n turns its residual r into r/(1 − h), where h is its leverage."""
    Q, count = problem.factors[0], len(problem.t)
    directions, to_residual, to_slack, least_slack = _directions(problem, lams)
    total, weakest = np.zeros(len(lams)), lams.argmin()
    step = max(FEWEST_ROWS, BLOCK_ENTRIES // (len(lams) + 2 * len(directions)))
    for start in range(0, count, step):
        checkpoint(start / count)
        along = directions.dot(Q[start : start + step].T)
        residuals = to_residual.dot(along)
        along *= along
        along[-1] = 1.0
        slack = to_slack.dot(along)
        for row in (slack[weakest] < least_slack).nonzero()[0]:
            checkpoint(start / count)
            alone = Folds.holding_out(problem, np.arange(count) == start + row)
            total += alone.squared_error(0, lams)
            residuals[:, row], slack[:, row] = 0, 1
        residuals /= slack
        total += np.vecdot(residuals, residuals)
    return total


def _directions(problem: Problem, lams: Array) -> tuple[Array, Array, Array, float]:
    """The modes, the free columns' span and the unexplained part of t, in the coordinates of Q.

    With them come each one's share in r at each λ, its square's share in 1 − h (the last is that
    of the constant 1 instead), and the least 1 − h to trust.
    """
    found = problem.spectrum
    s, free = found.s, found.projected
    rows = [found.U.T, found.unexplained[None]]
    if free.rank:
        span = np.linalg.svd(problem.factors[1][:, ~free.mask] @ free.inverse).Vh[: free.rank]
        # Rounding tilts the weakest modes towards the span, which would be counted twice.
        U = np.linalg.qr(np.concatenate([span, found.U.T]).T).Q[:, free.rank :]
        found = found._replace(U=U, z=free.t @ U)
        rows = [U.T, span, found.unexplained[None]]
    directions, root = np.concatenate(rows), np.sqrt(lams)
    lifted = np.hypot(s[:, None], root)
    # If least squares would interpolate, r and 1 − h both vanish with λ: cancel that factor.
    interpolates = len(s) + free.rank == len(problem.t)
    # The share λ/(s² + λ) of each mode stays in the residual.
    left = np.zeros((len(directions), len(lams)))
    modes = np.divide(lifted[-1:] if interpolates else root, lifted, out=left[: len(s)])
    modes *= modes
    if interpolates:  # Nothing is subtracted, so only U's own rounding matters.
        to_slack, least_slack = left.copy(), LEAST_SLACK**2
    else:
        to_slack, least_slack = left - 1.0, LEAST_SLACK
        to_slack[-1] = left[-1] = 1.0
    modes *= found.z[:, None]
    return directions, left.T, to_slack.T, least_slack


def from_refits(problem: Problem, lams: Array, left_out: Mask) -> Array:
    """Each point left out changes the standardisation, so each needs its own small fit."""
    table, rest = (problem.table(np.flatnonzero(rows)) for rows in (left_out, ~left_out))
    total, done = np.zeros(len(lams)), 0
    for group, others in _groups(table, triangle(rest)):
        checkpoint(done / len(table))
        done += len(group)
        rows = np.concatenate([group, others])
        kept = np.arange(len(rows) - 1)
        training = rows[kept + (kept >= np.arange(len(group))[:, None])]
        scaling = problem.scaling(training)
        weights = stacked_ridge(*problem.scaled(training, *scaling), lams, problem.mask)
        Phi, t = problem.scaled(group[:, None], *scaling)
        residuals = (weights @ Phi.mT)[..., 0] - t
        total += np.einsum("nk,nk->k", residuals, residuals)
    return total


def _groups(rows: Array, others: Array) -> Iterator[tuple[Array, Array]]:
    """Small groups of rows, each with a triangle that stands in for all rows outside it."""
    if len(rows) <= GROUP_ROWS:
        yield rows, others
        return
    first, second = np.array_split(rows, 2)
    yield from _groups(first, triangle(np.concatenate([second, others])))
    yield from _groups(second, triangle(np.concatenate([first, others])))
