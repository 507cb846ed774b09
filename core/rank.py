"""Which columns are independent, whatever their units, and how the others depend on them."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack, qr

from .arrays import EPSILON, Array, Indices
from .progress import checkpoint
from .triangle import column_lengths

# A column is dependent if the others reproduce it to within this share of its length.
ROUNDING = 256 * EPSILON
# The weight of a shorter column than this could not be stored, so the column counts as zero.
SHORTEST = 1e-280
# Between columns closer in length than this ratio, rounding cannot upset the minimum norm.
SIMILAR_LENGTHS = 1e3


def invert_triangle(R: Array) -> Array:
    return np.asarray(lapack.dtrtri(R)[0]) if R.size else R


def solve_triangle(R: Array, right: Array, transposed: bool = False) -> Array:
    """R⁻¹ or R⁻ᵀ times `right`. Multiplying by an inverse would be unstable for a bad R."""
    if R.ndim == 2:
        return np.asarray(
            lapack.dtrtrs(R, right, trans=int(transposed))[0] if right.size else right
        )
    if transposed:  # Read backwards, Rᵀ is an upper triangle too.
        return solve_triangle(R.mT[:, ::-1, ::-1], right[:, ::-1])[:, ::-1]
    # Elimination finds nothing under the diagonal, so this is back substitution on a whole stack.
    return np.asarray(np.linalg.solve(R, right), np.float64)


@dataclass(frozen=True)
class Independent:
    """Φ = Q R mixing Zᵀ, where Q and Z have `rank` orthonormal columns and R is a triangle.

    Q R is the `chosen` columns of Φ, each divided by its length. `mixing` is the triangle `lower`
    with its rows put back from their pivoted `order`.
    """

    chosen: Indices
    lengths: Array
    Q: Array
    R: Array
    lower: Array
    order: Indices
    Z: Array

    @property
    def rank(self) -> int:
        return len(self.chosen)

    @property
    def mixing(self) -> Array:
        return self.lower[np.argsort(self.order)]

    def shortest(self, unit_weights: Array) -> Array:
        """The weights of least norm that predict as Q R `unit_weights` does."""
        if not self.rank:
            return self.Z @ unit_weights
        solved = lapack.dtrtrs(self.lower, unit_weights[self.order], lower=True)[0]
        return np.asarray(self.Z @ solved)

    def pseudo_inverse(self) -> Array:
        return self.shortest(invert_triangle(self.R)) @ self.Q.T


def inverse_if_clearly_independent(R: Array, lengths: Array) -> Array | None:
    """R⁻¹ for columns of unit length, unless it takes pivoting to be sure of the rank."""
    if len(R) < len(lengths) or not (np.abs(R.diagonal()) > ROUNDING * lengths + SHORTEST).all():
        return None
    inverse = invert_triangle(R / lengths)
    return inverse if np.abs(inverse).max(initial=0) < 1 / (ROUNDING * (len(R) + 1)) else None


def independent_columns(Phi: Array, lengths: Array | None = None) -> Independent:
    """Pivoted QR of the columns at unit length.

    If Φ is what is left of longer columns, rounding is relative to those: pass their `lengths`.
    """
    lengths = column_lengths(Phi) if lengths is None else lengths
    lengths = np.where(lengths < SHORTEST, 0.0, lengths)
    unit = Phi / np.where(lengths > 0, lengths, np.inf)
    if not (np.abs(unit) > ROUNDING).any():
        none, empty = np.arange(0), np.zeros((0, 0))
        return Independent(none, lengths[:0], Phi[:, :0], empty, empty, none, Phi.T[:, :0])
    Q, R, pivots = _pivoted_qr(unit)
    rank = int(np.count_nonzero(np.abs(R.diagonal()) > ROUNDING))
    lengths = lengths[pivots]
    recipes = np.hstack([np.eye(rank), _recipes(R[:rank, :rank], R[:rank, rank:], lengths)])
    # Householder QR keeps the digits of short rows only if it meets the long ones first.
    rows = recipes.T * lengths[:, None]
    longest_first = np.argsort(-np.abs(rows).max(axis=1), kind="stable")
    basis, upper, order = _pivoted_qr(rows[longest_first])
    Z = basis[np.argsort(pivots[longest_first])]
    return Independent(
        pivots[:rank], lengths[:rank], Q[:, :rank], R[:rank, :rank], upper.T, order, Z
    )


def _pivoted_qr(matrix: Array) -> tuple[Array, Array, Indices]:
    Q, R, pivots = qr(matrix, mode="economic", pivoting=True, check_finite=False)
    return np.asarray(Q, np.float64), np.asarray(R, np.float64), pivots.astype(np.intp)


def _recipes(R: Array, dependent: Array, lengths: Array) -> Array:
    """How much of each chosen column goes into each dependent one."""
    if not dependent.size:
        return dependent
    recipes = solve_triangle(R, dependent)
    if lengths.max() < SIMILAR_LENGTHS * lengths[lengths > 0].min():
        return recipes
    # A trace of a short column, left by rounding in the recipe of a long one, would look like a
    # cheap way to shorten the weights. Keep a recipe without such traces wherever one works.
    real = np.abs(recipes) > ROUNDING * column_lengths(invert_triangle(R).T)[:, None]
    for column in np.flatnonzero(~real.all(axis=0)):
        checkpoint()
        used, wanted = real[:, column], dependent[:, column]
        recipe = np.zeros(len(R))
        recipe[used] = np.linalg.lstsq(R[:, used], wanted, rcond=0)[0]
        if np.linalg.norm(R @ recipe - wanted) <= ROUNDING:
            recipes[:, column] = recipe
    return recipes
