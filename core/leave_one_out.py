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
    rows = np.ones(len(problem.t), bool) if only is None else only
    count = np.count_nonzero(rows)
    refit = count and ((problem.standardise and len(rows) > 1) or count < len(rows))
    total = from_refits(problem, lams, rows) if refit else from_leverages(problem, lams)
    return total / (count or np.nan)


def from_leverages(problem: Problem, lams: Array) -> Array:
    """Leaving out point n turns its residual r into r/(1 − h), where h is its leverage."""
    Q, count = problem.factors[0], len(problem.t)
    directions, to_residual, to_slack, least_slack = _directions(problem, lams)
    to_least = to_slack.min(axis=0, initial=1)
    total = np.zeros(len(lams))
    step = max(FEWEST_ROWS, BLOCK_ENTRIES // (len(lams) + 2 * len(directions)))
    for start in range(0, count, step):
        checkpoint(start / count)
        along = directions @ Q[start : start + step].T
        residuals = to_residual @ along
        # The last direction stands for all that the others leave of each point.
        squares = np.square(along, out=along)
        squares[-1] = 1 - squares[:-1].sum(axis=0)
        slack = to_slack @ squares
        for row in np.flatnonzero(to_least @ squares < least_slack):
            checkpoint(start / count)
            alone = Folds.holding_out(problem, np.arange(count) == start + row)
            total += alone.squared_error(0, lams)
            residuals[:, row], slack[:, row] = 0, 1
        residuals /= slack
        total += np.vecdot(residuals, residuals)
    return total


def _directions(problem: Problem, lams: Array) -> tuple[Array, Array, Array, float]:
    """The modes, the free columns' span and the unexplained part of t, in the coordinates of Q.

    With them come each one's share in r and in 1 − h at each λ, and the least 1 − h to trust.
    """
    found, R = problem.spectrum, problem.factors[1]
    s, free = found.s, found.projected
    span = np.linalg.svd(R[:, ~free.mask] @ free.inverse).Vh[: free.rank] if free.rank else R.T[:0]
    directions = np.concatenate([found.U.T, span, found.unexplained[None]])
    # The share λ/(s² + λ) of each mode stays in the residual.
    root = np.sqrt(lams)[:, None]
    lifted = np.hypot(s, root)
    to_slack = np.zeros((len(lams), len(directions)))
    if len(s) + free.rank == len(problem.t):
        # Least squares would interpolate, so r and 1 − h both vanish with λ: cancel that factor.
        to_slack[:, : len(s)] = (lifted[:, -1:] / lifted) ** 2
        least_slack = LEAST_SLACK**2  # Nothing is subtracted: only U's own rounding matters.
    else:
        to_slack[:, : len(s)], to_slack[:, -1] = (root / lifted) ** 2, 1
        least_slack = LEAST_SLACK
    to_residual = to_slack.copy()
    to_residual[:, : len(s)] *= found.z
    return directions, to_residual, to_slack, least_slack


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
