"""Least squares: the w that minimises ‖t − Φw‖, as exactly as the inputs allow."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, design_and_targets
from .doubled import Doubled
from .rank import ROUNDING, SHORTEST, independent_columns, invert_triangle
from .refinement import needs_refining, refine
from .triangle import as_columns, column_lengths, triangle


@dataclass(frozen=True)
class LeastSquaresFit:
    weights: Array
    rank: int


def fit_least_squares(Phi: ArrayLike, t: ArrayLike) -> LeastSquaresFit:
    """M weights, or M × K for N × K targets: those of least norm if columns are dependent."""
    Phi, t = design_and_targets(Phi, t, many=True)
    (weights, _), rank = solve(Phi, as_columns(t))
    return LeastSquaresFit(weights[:, 0] if t.ndim == 1 else weights, rank)


def solve(Phi: Array, t: Array, Phi_low: Array | None = None) -> tuple[Doubled, int]:
    """Weights (M × K) and rank. A design in doubled precision gets weights to match."""
    size = Phi.shape[1]
    R = triangle(Phi, t)
    lengths = column_lengths(R)
    lengths, t_length = lengths[:size], lengths[size:]

    def improved(
        columns: Array, low: Array | None, inverse: Array, z: Array, lengths: Array
    ) -> Doubled:
        unit_weights = inverse @ z
        weights = unit_weights / lengths[:, None]
        if weights.size and (
            low is not None or needs_refining(Phi.size, inverse, unit_weights, t_length)
        ):
            return refine(columns, low, t, weights, inverse, lengths)
        return weights, np.zeros_like(weights)

    inverse = _inverse_if_clearly_independent(R[:size, :size], lengths)
    if inverse is not None:
        return improved(Phi, Phi_low, inverse, R[:size, size:], lengths), size

    found = independent_columns(R[:, :size], lengths)
    high, low = improved(
        Phi[:, found.chosen],
        None if Phi_low is None else Phi_low[:, found.chosen],
        invert_triangle(found.R),
        found.Q.T @ R[:, size:],
        found.lengths,
    )
    if found.rank == size:
        unpivot = np.argsort(found.chosen)
        return (high[unpivot], low[unpivot]), size
    weights = found.shortest(high * found.lengths[:, None])
    return (weights, np.zeros_like(weights)), found.rank


def _inverse_if_clearly_independent(R: Array, lengths: Array) -> Array | None:
    """R⁻¹ for columns of unit length, unless it takes pivoting to be sure of the rank."""
    if len(R) < len(lengths) or not (np.abs(R.diagonal()) > ROUNDING * lengths + SHORTEST).all():
        return None
    inverse = invert_triangle(R / lengths)
    return inverse if np.abs(inverse).max(initial=0) < 1 / (ROUNDING * (len(R) + 1)) else None
