"""The sum of squared leave-one-out errors of ridge, without N separate fits."""

from collections.abc import Iterator

import numpy as np

from .arrays import Array, Mask
from .progress import checkpoint
from .ridge_stack import stacked_ridge
from .spectrum import spectrum
from .splits import Problem
from .triangle import BLOCK_ROWS, triangle

# If 1 − leverage is smaller than this, the subtraction has lost too many digits to divide by.
LEAST_SLACK = 1e-6
GROUP_ROWS = 32


def from_leverages(problem: Problem) -> Array:
    """Leaving out point n turns its residual r into r/(1 − h), where h is its leverage."""
    Phi, t, lams = problem.weighted(problem.Phi), problem.weighted(problem.t), problem.lams
    found = spectrum(Phi, t, problem.mask)
    U, s, free = found.U, found.s, found.projected
    count = len(t)
    # The share λ/(s² + λ) of each mode stays in the residual.
    root = np.sqrt(lams)[:, None]
    lifted = np.hypot(s, root)
    if len(s) + free.rank == count:
        # Least squares would interpolate, so r and 1 − h both vanish with λ: cancel that factor.
        left = (lifted[:, -1:] / lifted) ** 2
        unexplained = spare = np.zeros(count)
        least_slack = LEAST_SLACK**2  # Nothing is subtracted: only U's own rounding matters.
    else:
        left, least_slack = (root / lifted) ** 2, LEAST_SLACK
        unexplained, spare = found.unexplained, 1 - np.einsum("nm,nm->n", U, U)
        if free.rank:
            spare -= np.einsum("nm,mn->n", Phi[:, ~problem.mask], free.inverse)

    total = np.zeros(len(lams))
    for start in range(0, count, BLOCK_ROWS):
        checkpoint(start / count)
        rows = slice(start, start + BLOCK_ROWS)
        residuals = (left * found.z) @ U[rows].T + unexplained[rows]
        slack = left @ (U[rows] ** 2).T + spare[rows]
        for row in np.flatnonzero(slack.min(axis=0, initial=1) < least_slack):
            checkpoint(start / count)
            total += problem.squared_error(np.arange(count) == start + row)
            residuals[:, row], slack[:, row] = 0, 1
        residuals /= slack
        total += np.einsum("kn,kn->k", residuals, residuals)
    return total


def from_refits(problem: Problem, left_out: Mask) -> Array:
    """Each point left out changes the standardisation, so each needs its own small fit."""
    table = problem.table[left_out]
    total, done = np.zeros(len(problem.lams)), 0
    for group, others in _groups(table, triangle(problem.table[~left_out])):
        checkpoint(done / len(table))
        done += len(group)
        rows = np.concatenate([group, others])
        kept = np.arange(len(rows) - 1)
        training = rows[kept + (kept >= np.arange(len(group))[:, None])]
        scaling = problem.scaling(training)
        weights = stacked_ridge(*problem.scaled(training, *scaling), problem.lams, problem.mask)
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
