"""The likelihood of a model with Gaussian noise: tₙ ~ N(yₙ, σ²)."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array


def log_likelihood(
    count: int, mean_square: float, variance: ArrayLike, row_weights: Array | None = None
) -> Array:
    """−(N/2)·ln 2πσ² − E_D/σ², for N residuals whose squares have the mean 2·E_D/N.

    It is greatest at σ² = `mean_square`, and has no bound if that is 0. With `row_weights` 1/σₙ,
    point n has the variance σ²σₙ², and the residuals are the weighted ones.
    """
    variance = np.asarray(variance, float)
    if count < 0 or mean_square < 0 or (variance < 0).any():
        raise ValueError("count, mean_square and variance cannot be negative")
    if not count:
        return np.zeros_like(variance)
    with np.errstate(all="ignore"):
        value = -count / 2 * (np.log(2 * np.pi * variance) + mean_square / variance)
    if row_weights is not None:
        value = value + np.log(row_weights).sum()
    return np.where(variance == 0, -np.inf if mean_square else np.inf, value)
