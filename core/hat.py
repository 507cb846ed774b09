"""The hat matrix P = ΦΦ†, which takes t to y, as the columns of Φ join one at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Indices, finite
from .leave_one_out import LEAST_SLACK
from .progress import checkpoint
from .rank import ROUNDING, SHORTEST, solve_triangle
from .triangle import column_lengths, orthonormalised


@dataclass(frozen=True)
class Hat:
    """Φ[:, useful] = QR, so P = QQᵀ. The other columns add only rounding."""

    # The numerical rank of the first 0, 1, … M columns.
    ranks: Indices
    useful: Indices
    Q: Array
    R: Array

    @property
    def rank(self) -> int:
        return len(self.useful)

    @property
    def size(self) -> int:
        return len(self.ranks) - 1

    def first(self, size: int) -> Hat:
        """For the first `size` columns alone."""
        rank = self.ranks[size]
        return Hat(
            self.ranks[: size + 1], self.useful[:rank], self.Q[:, :rank], self.R[:rank, :rank]
        )

    def matrix(self, rows: Indices | slice = slice(None)) -> Array:
        """P, or its entries among `rows`: all of it takes N × N numbers."""
        return self.Q[rows] @ self.Q[rows].T

    @property
    def leverages(self) -> Array:
        """The diagonal of P: how far each yₙ follows its own tₙ."""
        return np.asarray(np.einsum("nm,nm->n", self.Q, self.Q))

    def weights(self, t: Array) -> Array:
        """Column k holds the fit by the first k columns, in which a useless one gets weight 0."""
        weights = np.zeros((self.size, self.rank + 1))
        leading = np.triu(np.tile((t @ self.Q)[:, None], self.rank))
        weights[self.useful, 1:] = solve_triangle(self.R, leading)
        return weights[:, self.ranks]

    def residual_squares(self, t: Array) -> Array:
        """‖t − y‖² for the first 0, 1, … M columns. Each takes a square away, so it never rises."""
        z = t @ self.Q
        left = t - self.Q @ z
        return np.cumsum(np.append(z**2, left @ left)[::-1])[::-1][self.ranks]

    def left_out_squares(self, t: Array) -> Array:
        """Likewise Σ (rₙ/(1 − Pₙₙ))², or NaN once some point's leverage is too near 1."""
        residuals, slack, work = t.copy(), np.ones(len(t)), np.empty(len(t))
        squares = np.append(t @ t, np.full(self.rank, np.nan))
        for rank, q in enumerate(self.Q.T, start=1):
            slack -= np.square(q, out=work)
            if slack.min() <= LEAST_SLACK:
                break
            residuals -= np.multiply(q, t @ q, out=work)
            left_out = np.divide(residuals, slack, out=work)
            squares[rank] = left_out @ left_out
        return squares[self.ranks]


def hat(Phi: ArrayLike) -> Hat:
    Q, R = orthonormalised(finite("Phi", Phi, 2))
    lengths = column_lengths(R)
    unit = R / np.where(lengths < SHORTEST, np.inf, lengths)
    ranks = _growing_ranks(unit)
    useful = _useful_columns(unit, ranks)
    if len(useful) < len(lengths):
        within, R = orthonormalised(R[:, useful])
        Q = (within.T @ Q.T).T
    return Hat(ranks, useful, Q, R)


def _growing_ranks(unit: Array) -> Indices:
    """Each column adds 0 or 1, so only stretches that hold both kinds need looking into."""

    def rank(size: int) -> int:
        checkpoint()
        return int((np.linalg.svd(unit[:size, :size], compute_uv=False) > ROUNDING).sum())

    def after(start: int, end: int, low: int, high: int) -> list[int]:
        if high - low in (0, end - start):
            return [min(low + step, high) for step in range(1, end - start + 1)]
        middle = (start + end) // 2
        between = min(max(rank(middle), low, high - (end - middle)), high, low + middle - start)
        return after(start, middle, low, between) + after(middle, end, between, high)

    size = unit.shape[1]
    return np.array([0, *after(0, size, 0, rank(size))], dtype=np.intp)


def _useful_columns(unit: Array, ranks: Indices) -> Indices:
    """Whenever the rank grows, takes the column so far that those taken explain least."""
    if ranks[-1] == unit.shape[1]:
        return np.arange(unit.shape[1])
    left, useful = unit.copy(), []
    for newest in np.flatnonzero(np.diff(ranks)):
        checkpoint()
        lengths = np.linalg.norm(left[:, : newest + 1], axis=0)
        useful.append(best := lengths.argmax())
        direction = left[:, best] / lengths[best]
        left -= np.outer(direction, direction @ left)
    return np.array(useful, dtype=np.intp)
