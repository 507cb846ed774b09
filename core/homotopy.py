"""Follows the lasso's weights from knot to knot as the level μ = λ/2 falls.

Each weight is split into a positive and a negative part, so every variable is at least zero and has
one gap: its own size while active, and otherwise the room between its correlation and μ. Gaps are
linear in μ. At a knot one of them closes, and its variable changes sides.
"""

import math

import numpy as np
from scipy.linalg import blas, lapack

from .arrays import EPSILON, Array
from .progress import checkpoint

# Added to the unit diagonal, this is no larger than the error already in the Gram matrix, and it
# lets columns that are nearly twins be active together while one takes over from the other.
RIDGE = 8 * EPSILON
ROUNDING = 2 * RIDGE
MOST_PIVOTS_A_VARIABLE = 50
# Once rounding is this share of the correlations, no later knot can be trusted.
HOPELESS = 1e-6


class ActiveSet:
    """The active variables, their rows of the Gram matrix, and their Cholesky factor."""

    def __init__(self, gram: Array) -> None:
        self.gram = gram
        np.fill_diagonal(gram, 1 + RIDGE)
        self.lower = np.tri(len(gram), dtype=bool)
        self.count = 0
        self.members = np.empty(len(gram), dtype=np.intp)
        self.rows = np.empty_like(gram)
        # Packed by columns, so a newcomer only appends.
        self.factor = np.empty(len(gram) * (len(gram) + 1) // 2)

    def add(self, variable: int) -> None:
        k, row = self.count, self.gram[variable]
        start, pivot = k * (k + 1) // 2, 1 + RIDGE
        if k:
            column = blas.dtpsv(k, self.factor, row[self.members[:k]], trans=1)
            self.factor[start : start + k] = column
            pivot -= blas.ddot(column, column)
        self.factor[start + k] = math.sqrt(max(pivot, RIDGE))
        self.members[k], self.rows[k], self.count = variable, row, k + 1

    def remove(self, variable: int) -> None:
        members = self.members[: self.count].tolist()
        place, k = members.index(variable), self.count - 1
        self.members[place:k] = members[place + 1 :]
        self.rows[place:k] = self.rows[place + 1 : k + 1]
        block = self.rows[:k].take(self.members[:k], axis=1)[self.lower[:k, :k]]
        factor, failed = lapack.dpptrf(k, block) if k else (block, 0)
        if failed:  # Adding them one at a time keeps every pivot positive.
            self.count = place
            for member in members[place + 1 :]:
                self.add(member)
        else:
            self.factor[: len(factor)], self.count = factor, k


def follow_knots(
    gram: Array, correlations: Array, prices: Array, first: float, last: float
) -> tuple[Array, Array]:
    """Levels falling from `first` towards `last`, and a row of weights for each.

    The columns have unit length, and the penalty is μ Σ pricesⱼ|wⱼ|. The levels end early if
    rounding takes over. Nothing is verified here.
    """
    size = len(prices)
    both = np.concatenate([gram, -gram], axis=1)
    active = ActiveSet(np.concatenate([both, -both]))
    prices = np.concatenate([prices, prices])
    # gap = height + μ·tilt. Keeping the two apart stops the large μ of the first knots from
    # swamping the correlations of short columns, which enter much later.
    height, tilt = np.concatenate([-correlations, correlations]), prices.copy()
    scale = float(np.abs(correlations).max())
    level, noise = first, ROUNDING * scale
    levels, rows = [], []
    slope, floor = np.zeros(2 * size), 0.0
    for pivot in range(MOST_PIVOTS_A_VARIABLE * 2 * size):
        if pivot % 64 == 0:
            checkpoint()
        if k := active.count:
            members = active.members[:k]
            direction = lapack.dpptrs(k, active.factor, prices[members])[0]
            slope = -direction.dot(active.rows[:k])
            slope[members] = -direction
            floor = ROUNDING * blas.dasum(direction)
        gap, rate, remaining = height + level * tilt, slope + tilt, level - last
        gap[gap < noise] = 0.0
        # Only a gap that would end clearly below zero counts, so an exact twin never enters.
        closing = (height + last * tilt - remaining * slope < -noise - floor * remaining) & (
            rate > floor
        )
        candidates = closing.nonzero()[0]
        step, below, variable = remaining, last, -1
        if len(candidates):
            steps = gap[candidates] / rate[candidates]
            # Ties take steps of zero, the least index first: a rule that cannot cycle.
            nearest = steps.argmin()
            step, variable = min(steps.item(nearest), remaining), candidates.item(nearest)
            below = (level * slope.item(variable) - height.item(variable)) / rate.item(variable)
        if step > 0:
            levels.append(level)
            rows.append(np.where(tilt, 0.0, gap))
            height -= step * slope
            level = max(min(below, math.nextafter(level, 0.0)), last)
            noise += step * floor
        if level == last or noise > HOPELESS * scale:
            break
        if tilt[variable]:
            active.add(variable)
            height[variable] = tilt[variable] = 0.0
        else:
            active.remove(variable)
            height[variable], tilt[variable] = -level * prices[variable], prices[variable]
    parts = np.array([*rows, np.where((tilt == 0) & (height >= noise), height, 0.0)])
    return np.array([*levels, level]), parts[:, :size] - parts[:, size:]
