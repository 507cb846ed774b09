"""A mixture of Gaussians, whose mode and quantiles have to be searched for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from .arrays import Array, finite
from .crossings import local_minima, rising_zeros
from .densities import Bell, Density, Gaussian


@dataclass(frozen=True)
class Mixture(Density):
    """The weights are divided by their sum."""

    weights: Sequence[float]
    means: Sequence[float]
    sds: Sequence[float]

    def __post_init__(self) -> None:
        for name in ("weights", "means", "sds"):
            object.__setattr__(self, name, tuple(finite(name, getattr(self, name), 1).tolist()))
        if not len(self.weights) == len(self.means) == len(self.sds):
            raise ValueError("weights, means and sds must have the same length")
        if min(self.weights, default=0) < 0 or not self.bells:
            raise ValueError("weights must not be negative, and one must be positive")

    @cached_property
    def bells(self) -> tuple[tuple[float, Bell], ...]:
        parts = zip(self.weights, map(Gaussian, self.means, self.sds, strict=True), strict=True)
        return tuple((weight / sum(self.weights), bell) for weight, bell in parts if weight)

    @property
    def mean(self) -> float:
        return math.fsum(weight * bell.mean for weight, bell in self.bells)

    @property
    def variance(self) -> float:
        # Differences between the means stay exact far from the origin; those from the mean do not.
        within = sum(weight * bell.variance for weight, bell in self.bells)
        between = sum(v * w * (a.mean - b.mean) ** 2 for v, a in self.bells for w, b in self.bells)
        return within + between / 2

    @cached_property
    def mode(self) -> float:
        def fall(t: Array) -> Array:
            logs = self.log_pdfs(t)
            pulls = [bell.z(t) / math.exp(bell.log_stretch) for _, bell in self.bells]
            return np.asarray((np.exp(logs - logs.max(axis=0)) * pulls).sum(axis=0))

        peaks = local_minima(lambda t: -self.log_pdf(t), fall, self.landmarks)
        return float(peaks[self.log_pdf(peaks).argmax()])

    def quantile(self, share: float) -> float:
        weights = np.array([weight for weight, _ in self.bells])

        def excess(t: Array) -> Array:
            """Has the sign of cdf − share, also between far peaks, where the cdf rounds flat."""
            z = np.stack([bell.z(t) for _, bell in self.bells], axis=-1)
            passed = z > 0
            whole = (passed @ weights - share)[..., None]
            with np.errstate(divide="ignore"):
                tails = np.log(weights) + scipy.special.log_ndtr(-np.minimum(np.abs(z), 1e150))
                logs = np.concatenate([np.log(np.abs(whole)), tails], axis=-1)
            signs = np.concatenate([np.sign(whole), np.where(passed, -1, 1)], axis=-1)
            return np.asarray((signs * np.exp(logs - logs.max(-1, keepdims=True))).sum(axis=-1))

        ends = np.array([bell.quantile(share) for _, bell in self.bells])
        return float(rising_zeros(excess, ends)[0])
