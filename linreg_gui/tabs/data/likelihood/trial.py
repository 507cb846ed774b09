"""Any weights, scored against the data."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import EPSILON, Array
from core.likelihood import log_likelihood

from ....experiment.design import Design
from ....experiment.fit import rms

# A residual above this share of the targets is never put down to rounding.
INVISIBLE = 1e-9


@dataclass(frozen=True, eq=False)
class Trial:
    design: Design
    weights: Array

    @cached_property
    def mean_square(self) -> float:
        """2·E_D/N, the likeliest σ² for these weights; 0 where only rounding is left."""
        Phi, t = self.design.Phi, self.design.t
        size = rms(t - Phi @ self.weights)
        if size <= INVISIBLE * np.abs(t).max(initial=0):
            rounding = 4 * EPSILON * (np.abs(Phi) @ np.abs(self.weights)).max(initial=0)
            size = 0.0 if size <= rounding else size
        return size * size

    @property
    def error(self) -> float:
        return len(self.design.t) * self.mean_square / 2 if len(self.design.t) else 0.0

    def log_likelihood(self, variance: ArrayLike) -> Array:
        design = self.design
        return log_likelihood(len(design.t), self.mean_square, variance, design.row_weights)

    @property
    def peak(self) -> float:
        return float(self.log_likelihood(self.mean_square))


@dataclass(frozen=True)
class Balance:
    """The likeliest bias makes up the gap between the mean target and the other terms' mean."""

    mean_target: float
    mean_terms: float
    bias: float

    @classmethod
    def of(cls, trial: Trial) -> Balance:
        design, trust = trial.design, trial.design.Phi[:, 0]
        shares = (trust / trust.max()) ** 2
        shares /= shares.sum()
        terms = float((shares @ design.rows)[1:] @ trial.weights[1:])
        return cls(float(shares @ design.targets), terms, float(trial.weights[0]))

    @property
    def means(self) -> tuple[float, float, float]:
        """Of the other terms, of the predictions, and of the targets."""
        return self.mean_terms, self.mean_terms + self.bias, self.mean_target

    @property
    def gap(self) -> float:
        return self.mean_target - self.mean_terms
