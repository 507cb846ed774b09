"""The bias–variance decomposition of ridge regression over an ensemble of data sets."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import qr

from .arrays import Array, finite, non_negatives, penalty_mask
from .ridge_stack import stacked_ridge
from .triangle import compress


@dataclass(frozen=True)
class BiasVariance:
    """`bias2` and `variance` for each of K values of λ, and the `weights` as K × L × M."""

    bias2: Array
    variance: Array
    weights: Array


def ridge_bias_variance(
    designs: ArrayLike,
    targets: ArrayLike,
    test_design: ArrayLike,
    truth: ArrayLike,
    lams: ArrayLike,
    *,
    penalised: ArrayLike | None = None,
) -> BiasVariance:
    """Fits L data sets (L × N × M and L × N) and averages over T test points (T × M and T).

    The variance divides by L, so that bias² + variance is the mean squared error against the truth.
    """
    designs, targets = finite("designs", designs, 3), finite("targets", targets, 2)
    test_design, truth = finite("test_design", test_design, 2), finite("truth", truth, 1)
    sets, rows, size = designs.shape
    _require_shape("targets", targets, (sets, rows))
    _require_shape("test_design", test_design, (len(truth), size))
    _require_something_to_average(sets, len(truth))
    mask = penalty_mask(penalised, size)
    weights = stacked_ridge(designs, targets, non_negatives("lams", lams), mask).swapaxes(0, 1)
    return decompose(weights, test_design, truth)


def decompose(weights: Array, test_design: Array, truth: Array) -> BiasVariance:
    """The two terms for fits that are already made, with `weights` as K × L × M."""
    sets = weights.shape[1]
    # Sums of squares over the test points are quadratic forms in w, which a triangle holds.
    R, z = compress(test_design, truth)
    average = weights.mean(axis=1)
    bias2 = _sum_of_squares((average @ R.T - z)[:, None]) / len(truth)
    variance = _sum_of_squares((weights - average[:, None]) @ R.T) / (sets * len(truth))
    return BiasVariance(bias2, variance, weights)


def measured_test_error(
    weights: ArrayLike, test_design: ArrayLike, test_targets: ArrayLike
) -> Array:
    """Mean squared error for each λ of `weights` (K × L × M) on noisy targets (L × T)."""
    weights, test_design = finite("weights", weights, 3), finite("test_design", test_design, 2)
    test_targets = finite("test_targets", test_targets, 2)
    _, sets, size = weights.shape
    _require_shape("test_design", test_design, (len(test_design), size))
    _require_shape("test_targets", test_targets, (sets, len(test_design)))
    _require_something_to_average(sets, len(test_design))
    Q, R = qr(test_design, mode="economic", check_finite=False)
    z = test_targets @ Q
    out_of_reach = _sum_of_squares((test_targets - z @ Q.T)[None])
    return (_sum_of_squares(weights @ R.T - z) + out_of_reach) / test_targets.size


def _sum_of_squares(stack: Array) -> Array:
    return np.asarray(np.einsum("kij,kij->k", stack, stack))


def _require_shape(name: str, values: Array, shape: tuple[int, ...]) -> None:
    if values.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {values.shape}")


def _require_something_to_average(sets: int, test_points: int) -> None:
    if not (sets and test_points):
        raise ValueError("there must be at least one data set and one test point")
