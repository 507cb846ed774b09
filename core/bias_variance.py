"""The bias–variance decomposition of ridge regression over an ensemble of data sets."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import qr

from .arrays import Array, finite, non_negatives, penalty_mask
from .ridge_stack import stacked_ridge


@dataclass(frozen=True)
class BiasVariance:
    """`bias2` and `variance` for each of K values of λ, and the `weights` as K × L × M."""

    bias2: Array
    variance: Array
    weights: Array


@dataclass(frozen=True)
class Yardstick:
    """Test points, shrunk so that measuring a fit costs the same however many they are.

    With Φ = QR, ‖t − Φw‖² is ‖Qᵀt − Rw‖² plus the square of what no w can reach.
    """

    R: Array
    reached: Array
    out_of_reach: Array
    points: int

    @classmethod
    def of(cls, test_design: Array, targets: Array) -> Yardstick:
        """`targets` has a row for each set of targets at the same T points."""
        Q, R = qr(test_design, mode="economic", check_finite=False)
        reached = targets @ Q
        rest = _sum_of_squares((targets - reached @ Q.T)[:, None])
        return cls(np.asarray(R, np.float64), reached, rest, len(test_design))

    def rows(self, rows: slice) -> Yardstick:
        return Yardstick(self.R, self.reached[rows], self.out_of_reach[rows], self.points)

    def error(self, weights: Array) -> Array:
        """The mean squared error for each λ of `weights` (K × L × M), each fit on its own row."""
        squares = _sum_of_squares(weights @ self.R.T - self.reached) + self.out_of_reach.sum()
        return np.asarray(squares / (len(self.reached) * self.points))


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
    return decompose(weights, Yardstick.of(test_design, truth[None]))


def decompose(weights: Array, truth: Yardstick) -> BiasVariance:
    """The two terms for fits that are already made, with `weights` as K × L × M."""
    average = weights.mean(axis=1, keepdims=True)
    scatter = _sum_of_squares((weights - average) @ truth.R.T)
    return BiasVariance(truth.error(average), scatter / (weights.shape[1] * truth.points), weights)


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
    return Yardstick.of(test_design, test_targets).error(weights)


def _sum_of_squares(stack: Array) -> Array:
    return np.asarray(np.einsum("kij,kij->k", stack, stack))


def _require_shape(name: str, values: Array, shape: tuple[int, ...]) -> None:
    if values.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {values.shape}")


def _require_something_to_average(sets: int, test_points: int) -> None:
    if not (sets and test_points):
        raise ValueError("there must be at least one data set and one test point")
