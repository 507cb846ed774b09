"""Densities p(t). Each is a weighted sum of bells: standard normals z, mapped to t."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .arrays import Array, finite

LOG_ROOT_TWO_PI = 0.5 * math.log(2 * math.pi)
# Beyond this, a log-normal's mean is over 700,000 times its mode.
MAX_LOG_SD = 3.0
_MAX_LOG_MEAN = 200.0


class Density(ABC):
    """Where a method takes `t` and `shift`, it works at t + shift without rounding the sum."""

    @property
    @abstractmethod
    def bells(self) -> tuple[tuple[float, Bell], ...]:
        """Positive weights that add up to 1, each with its bell."""

    @property
    @abstractmethod
    def mean(self) -> float: ...

    @property
    @abstractmethod
    def variance(self) -> float: ...

    @property
    @abstractmethod
    def mode(self) -> float:
        """Where the density is highest."""

    @abstractmethod
    def quantile(self, share: float) -> float:
        """The t with this share of the probability below it."""

    @property
    def median(self) -> float:
        return self.quantile(0.5)

    @property
    def plot_range(self) -> tuple[float, float]:
        """A stretch of t that shows every peak, the mean and the median."""
        low = min(bell.t(np.array(-4.0)) for _, bell in self.bells)
        high = max(bell.t(np.array(max(4 - 2 * bell.bend, 1.6))) for _, bell in self.bells)
        return float(np.nextafter(low, -np.inf)), float(np.nextafter(high, np.inf))

    @property
    def resolution(self) -> float:
        """A distance in t over which even the narrowest peak barely changes."""
        return 1e-5 * math.exp(min(bell.log_stretch - bell.bend**2 for _, bell in self.bells))

    @property
    def landmarks(self) -> Array:
        """Rising values of t that resolve every bell, however narrow, around its mode and mean."""
        steps = np.linspace(-1, 1, 81)
        spans = [bell.t(4 * steps + 2 * bell.bend * steps) for _, bell in self.bells]
        beside = [np.nextafter(bell.mode, [-np.inf, np.inf]) for _, bell in self.bells]
        return np.unique(np.concatenate(spans + beside))

    def log_pdfs(self, t: ArrayLike, shift: float = 0.0) -> Array:
        """The log of each bell's weighted density, along a new first axis."""
        logs = []
        for weight, bell in self.bells:
            # The clip keeps z² finite, also where a log-normal has no support.
            z = np.clip(bell.z(t, shift), -1e150, 1e150)
            stretch = bell.log_stretch + bell.bend * z
            logs.append(math.log(weight) - z**2 / 2 - LOG_ROOT_TWO_PI - stretch)
        return np.array(logs)

    def log_pdf(self, t: ArrayLike, shift: float = 0.0) -> Array:
        return np.asarray(np.logaddexp.reduce(self.log_pdfs(t, shift)))

    def pdf(self, t: ArrayLike) -> Array:
        return np.exp(self.log_pdf(t))

    def cdf(self, t: ArrayLike, shift: float = 0.0) -> Array:
        return self._tail(t, shift, 1)

    def survival(self, t: ArrayLike, shift: float = 0.0) -> Array:
        """1 − cdf, accurate when tiny."""
        return self._tail(t, shift, -1)

    def _tail(self, t: ArrayLike, shift: float, side: int) -> Array:
        shares = (w * scipy.special.ndtr(side * bell.z(t, shift)) for w, bell in self.bells)
        return np.asarray(sum(shares))


class Bell(Density):
    """t(z) rises with a standard normal z, and ln t′(z) = log_stretch + bend·z."""

    @property
    @abstractmethod
    def log_stretch(self) -> float: ...

    @property
    @abstractmethod
    def bend(self) -> float: ...

    @abstractmethod
    def t(self, z: Array) -> Array: ...

    @abstractmethod
    def z(self, t: ArrayLike, shift: float = 0.0) -> Array: ...

    @abstractmethod
    def rise(self, z: Array, step: Array) -> Array:
        """t(z + step) − t(z), accurate for tiny steps."""

    @property
    def bells(self) -> tuple[tuple[float, Bell], ...]:
        return ((1.0, self),)

    @property
    def mode(self) -> float:
        return float(self.t(np.array(-self.bend)))

    def quantile(self, share: float) -> float:
        if not 0 < share < 1:
            raise ValueError("a quantile's share must lie strictly between 0 and 1")
        return float(self.t(np.array(scipy.special.ndtri(share))))


@dataclass(frozen=True)
class Gaussian(Bell):
    centre: float
    sd: float

    def __post_init__(self) -> None:
        finite("the mean", self.centre, 0)
        if not finite("sd", self.sd, 0) > 0:
            raise ValueError("sd must be positive")

    @property
    def mean(self) -> float:
        return self.centre

    @property
    def variance(self) -> float:
        return self.sd * self.sd

    @property
    def log_stretch(self) -> float:
        return math.log(self.sd)

    @property
    def bend(self) -> float:
        return 0.0

    def t(self, z: Array) -> Array:
        return self.centre + self.sd * z

    def z(self, t: ArrayLike, shift: float = 0.0) -> Array:
        with np.errstate(over="ignore"):
            return (np.asarray(t, dtype=np.float64) - self.centre + shift) / self.sd

    def rise(self, z: Array, step: Array) -> Array:
        return self.sd * step


@dataclass(frozen=True)
class LogNormal(Bell):
    """ln t ~ N(log_mean, log_sd²)."""

    log_mean: float = 0.0
    log_sd: float = 0.6

    def __post_init__(self) -> None:
        if not abs(self.log_mean) <= _MAX_LOG_MEAN:
            raise ValueError(f"log_mean must lie within ±{_MAX_LOG_MEAN:g}")
        if not 0 < self.log_sd <= MAX_LOG_SD:
            raise ValueError(f"log_sd must be positive and at most {MAX_LOG_SD:g}")

    @property
    def mean(self) -> float:
        return math.exp(self.log_mean + self.log_sd**2 / 2)

    @property
    def variance(self) -> float:
        return self.mean**2 * math.expm1(self.log_sd**2)

    @property
    def log_stretch(self) -> float:
        return self.log_mean + math.log(self.log_sd)

    @property
    def bend(self) -> float:
        return self.log_sd

    def t(self, z: Array) -> Array:
        return math.exp(self.log_mean) * np.exp(self.log_sd * z)

    def z(self, t: ArrayLike, shift: float = 0.0) -> Array:
        positive = np.maximum(np.asarray(t, dtype=np.float64) + shift, 0.0)
        with np.errstate(divide="ignore", over="ignore"):
            return np.asarray(np.log(positive / math.exp(self.log_mean)) / self.log_sd)

    def rise(self, z: Array, step: Array) -> Array:
        return self.t(z) * np.expm1(self.log_sd * step)
