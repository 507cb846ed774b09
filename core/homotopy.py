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
RIDGE = 2 * EPSILON
ROUNDING = 16 * EPSILON
MOST_PIVOTS_A_VARIABLE = 50
# Once rounding is this share of the correlations, no later knot can be trusted.
HOPELESS = 1e-6


class ActiveSet:
    """The active variables, their rows of the Gram matrix, and their Cholesky factor."""

    def __init__(self, gram: Array) -> None:
        self.gram = gram
        np.fill_diagonal(gram, 1 + RIDGE)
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
        self.members[place:k] = self.members[place + 1 : k + 1]
        self.rows[place:k] = self.rows[place + 1 : k + 1]
        block = self.rows[:k].take(self.members[:k], axis=1)
        factor, failed = lapack.dpotrf(block.T, overwrite_a=True, clean=False)
        if failed or not k:  # Adding them one at a time keeps every pivot positive.
            self.count = place
            for member in members[place + 1 :]:
                self.add(member)
        else:
            self.factor[: k * (k + 1) // 2], self.count = lapack.dtrttp(factor)[0], k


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
    # `slope` is how fast each height rises with μ, while the active correlations follow μ.
    lines = np.array([np.concatenate([-correlations, correlations]), prices, np.zeros(2 * size)])
    height, tilt, slope = lines
    # Mixes them into the gap now, its rate of closing, and the gap that `last` would bring.
    mixing = np.array([[1.0, first, 0.0], [0.0, 1.0, 1.0], [1.0, last, last - first]])
    mixed = np.empty_like(lines)
    gap, rate, at_last = mixed
    discounts = -prices
    scale = float(np.abs(correlations).max())
    level, noise = first, ROUNDING * scale
    levels, knots, floor = [], [], 0.0
    for pivot in range(MOST_PIVOTS_A_VARIABLE * 2 * size):
        if pivot % 64 == 0:
            checkpoint()
        if k := active.count:
            members = active.members[:k]
            direction: Array = lapack.dpptrs(k, active.factor, discounts[members])[0]
            floor = ROUNDING * blas.dasum(direction)
            if not floor * level < scale / HOPELESS:  # The factor has broken down.
                break
            direction.dot(active.rows[:k], out=slope)
            slope[members] = direction
        remaining = level - last
        mixing[0, 1], mixing[2, 2] = level, -remaining
        mixing.dot(lines, out=mixed)
        gap[gap < noise] = 0.0
        # Only a gap that would end clearly below zero counts, so an exact twin never enters.
        candidates = ((at_last < -noise - floor * remaining) & (rate > floor)).nonzero()[0]
        step, below, variable = remaining, last, -1
        if len(candidates):
            steps = gap[candidates] / rate[candidates]
            # Ties take steps of zero, the least index first: a rule that cannot cycle.
            nearest = steps.argmin()
            step, variable = min(steps.item(nearest), remaining), candidates.item(nearest)
            # level − step loses its digits when the next knot is far lower. The root of the gap
            # supplies them, but no more than them: it is vague if the gap closes slowly.
            root = (level * slope.item(variable) - height.item(variable)) / rate.item(variable)
            doubt = 2 * EPSILON * level
            below = min(max(root, level - step - doubt), level - step + doubt)
        if step > 0:
            levels.append(level)
            knots.append(np.where(tilt, 0.0, gap))
            blas.daxpy(slope, height, a=-step)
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
    parts = np.array([*knots, np.where((tilt == 0) & (height >= noise), height, 0.0)])
    return np.array([*levels, level]), parts[:, :size] - parts[:, size:]
