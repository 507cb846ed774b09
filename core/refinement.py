"""Björck's corrected semi-normal equations, with weights and residuals in doubled precision.

Every array may have a leading axis, for a stack of problems.
"""

from functools import reduce

import numpy as np

from .arrays import EPSILON, Array
from .doubled import MOST_TERMS, Doubled, add, add_float, matrix_product, power_of_two_above, slices
from .progress import checkpoint
from .rank import solve_triangle
from .triangle import column_lengths

WANTED_ERROR = 1e-13
MOST_STEPS = 12
BLOCK_ENTRIES = 2**15
# Refining costs several solves. Past this many entries in Φ it is not spent on the last digits
# of a weight whose share of the fit is itself negligible.
LARGE_DESIGN = 2**17


def needs_refining(entries: int, inverse: Array, weights: Array, t: Array) -> bool:
    """Whether first-order perturbation theory leaves any weight in doubt in its 13th digit.

    The columns have unit length, `inverse` is R⁻¹, and t is rotated so that its residual is last.
    """
    size = np.abs(weights)
    reach = np.maximum(size.max(axis=-2), column_lengths(t))[..., None, :]
    covariance = inverse @ inverse.mT
    first, second = np.sqrt(np.vecdot(inverse, inverse)), np.abs(covariance).max(axis=-1)
    residual = column_lengths(t[..., size.shape[-2] :, :])[..., None, :]
    error = EPSILON / 2 * (first[..., None] * reach + second[..., None] * residual)
    return bool((error > WANTED_ERROR * (reach if entries > LARGE_DESIGN else size)).any())


def refine(
    Phi: Array,
    Phi_low: Array | None,
    t: Array,
    weights: Array,
    R: Array,
    inverse: Array,
    lengths: Array,
) -> Doubled:
    """Better `weights` (M × K) for independent columns, given R and R⁻¹ for unit lengths.

    With `Phi_low`, the design is Φ + `Phi_low` and the weights are wanted in doubled precision.
    """
    # Powers of two bring everything near 1 without rounding.
    units = power_of_two_above(lengths)[..., None, :]
    t_units = power_of_two_above(np.abs(t).max(axis=0))
    t, to_scaled = t / t_units, units.mT / t_units
    R = R * (lengths[..., None, :] / units)
    squared_condition = np.square(inverse).sum(axis=(-2, -1), keepdims=True)
    wanted = EPSILON if Phi_low is None else EPSILON**2
    w = (weights * to_scaled, np.zeros(weights.shape))
    previous, step = np.array(np.inf), w[1]
    for _ in range(MOST_STEPS):
        change_of_fit = solve_triangle(R, _gradient(Phi, Phi_low, units, t, w), transposed=True)
        change = column_lengths(change_of_fit)[..., None, :]
        improving = change < previous / 2
        # Near the limit of the rank a step can do harm, and is then taken back.
        step = solve_triangle(R, change_of_fit * improving) - step * (change > previous)
        w = add_float(w, step)
        # Each step shrinks the error of the fit by about ε·cond.
        error_left = 4 * EPSILON * squared_condition * change * improving
        if (error_left <= wanted * np.abs(w[0]) + EPSILON**2).all():
            break
        previous, step = change * improving, step * improving
    return w[0] / to_scaled, w[1] / to_scaled


def _gradient(Phi: Array, Phi_low: Array | None, units: Array, t: Array, w: Doubled) -> Array:
    """Φᵀ(t − Φw), rounded only at the end, for Φ in `units`."""
    step = int(min(MOST_TERMS, max(64, BLOCK_ENTRIES // units.size)))
    parts = []
    for start in range(0, len(t), step):
        checkpoint()
        rows = slice(start, start + step)
        low = None if Phi_low is None else Phi_low[..., rows, :] / units
        sliced = slices(Phi[..., rows, :] / units, low, 1.0)
        excess = add_float(matrix_product(sliced, w), -t[rows])
        parts.append(matrix_product(tuple(piece.mT for piece in sliced), excess))
    high, low = reduce(add, parts)
    return -(high + low)
