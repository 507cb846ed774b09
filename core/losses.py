"""Losses, as functions of the error f − t of a prediction f."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, finite

MIN_Q, MAX_Q = 0.01, 4.0


@dataclass(frozen=True)
class Minkowski:
    """|f − t|^q."""

    q: float

    def __post_init__(self) -> None:
        if not MIN_Q <= self.q <= MAX_Q:
            raise ValueError(f"q must lie between {MIN_Q:g} and {MAX_Q:g}")

    def shape(self, error: ArrayLike) -> Array:
        with np.errstate(over="ignore"):
            return np.abs(np.asarray(error, dtype=np.float64)) ** self.q

    def log_slope(self, values: Array) -> Array:
        """The derivative with respect to ln|f − t|, where the loss has these values."""
        return self.q * values


@dataclass(frozen=True)
class LogError:
    """ln|f − t|: the limit of (|f − t|^q − 1)/q as q falls to 0."""

    def shape(self, error: ArrayLike) -> Array:
        with np.errstate(divide="ignore"):
            return np.log(np.abs(np.asarray(error, dtype=np.float64)))

    def log_slope(self, values: Array) -> Array:
        return np.ones_like(values)


@dataclass(frozen=True)
class Window:
    """1 where |f − t| > ε, else 0."""

    epsilon: float

    def __post_init__(self) -> None:
        if not finite("epsilon", self.epsilon, 0) > 0:
            raise ValueError("epsilon must be positive")

    def shape(self, error: ArrayLike) -> Array:
        return np.where(np.abs(error) > self.epsilon, 1.0, 0.0)


@dataclass(frozen=True)
class Pinball:
    """max(α(t − f), (1 − α)(f − t))."""

    alpha: float

    def __post_init__(self) -> None:
        if not 0 < self.alpha < 1:
            raise ValueError("alpha must lie strictly between 0 and 1")

    def shape(self, error: ArrayLike) -> Array:
        over = np.asarray(error, dtype=np.float64)
        return np.asarray(np.maximum(-self.alpha * over, (1 - self.alpha) * over))


Loss = Minkowski | LogError | Window | Pinball
