"""Least squares: the w that minimises ‖t − Φw‖, as exactly as the inputs allow."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, design_and_targets
from .doubled import Doubled
from .rank import (
    independent_columns,
    inverse_if_clearly_independent,
    invert_triangle,
    solve_triangle,
)
from .refinement import needs_refining, refine
from .triangle import as_columns, column_lengths, compress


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
    """Weights (M × K) and rank. A design in doubled precision, Φ + `Phi_low`, gets them doubled."""
    size = Phi.shape[1]
    R, z = compress(Phi, t)
    lengths = column_lengths(R)
    inverse = inverse_if_clearly_independent(R[:size], lengths)
    if inverse is not None:
        return _solve_independent(Phi, Phi_low, t, R[:size] / lengths, inverse, z, lengths), size

    found = independent_columns(R, lengths)
    explained = found.Q.T @ z
    high, low = _solve_independent(
        Phi[:, found.chosen],
        None if Phi_low is None else Phi_low[:, found.chosen],
        t,
        found.R,
        invert_triangle(found.R),
        np.concatenate([explained, z - found.Q @ explained]),
        found.lengths,
    )
    if found.rank == size:
        unpivot = np.argsort(found.chosen)
        return (high[unpivot], low[unpivot]), size
    weights = found.shortest(high * found.lengths[:, None])
    return (weights, np.zeros_like(weights)), found.rank


def solve_each(designs: Array, t: Array) -> Array:
    """The weights (L × M) for a stack of small designs, which share the cost of refining."""
    size, targets = designs.shape[-1], t[:, None]
    columns = np.broadcast_to(targets, (len(designs), *targets.shape))
    R = np.asarray(np.linalg.qr(np.concatenate([designs, columns], axis=-1), mode="r"))
    R, z, lengths = R[:, :size, :size], R[..., size:], column_lengths(R[..., :size])
    inverses = list(map(inverse_if_clearly_independent, R, lengths, strict=True))
    clear = np.array([inverse is not None for inverse in inverses])
    weights = np.empty((len(designs), size, 1))
    for index in np.flatnonzero(~clear):
        (weights[index], _), _ = solve(designs[index], targets)
    if clear.any():
        R, z, lengths = R[clear] / lengths[clear, None], z[clear], lengths[clear]
        inverse = np.array([each for each in inverses if each is not None])
        weights[clear], _ = _solve_independent(
            designs[clear], None, targets, R, inverse, z, lengths
        )
    return weights[..., 0]


def _solve_independent(
    Phi: Array, Phi_low: Array | None, t: Array, R: Array, inverse: Array, z: Array, lengths: Array
) -> Doubled:
    """w = R⁻¹z for z = Qᵀt, where QR is Φ with its columns divided by their `lengths`."""
    unit_weights = solve_triangle(R, z[..., : R.shape[-1], :])
    weights, entries = unit_weights / lengths[..., None], len(t) * R.shape[-1]
    if weights.size and (Phi_low is not None or needs_refining(entries, inverse, unit_weights, z)):
        return refine(Phi, Phi_low, t, weights, R, inverse, lengths)
    return weights, np.zeros(weights.shape)
