"""K targets on one basis: W, the residuals' covariance, and the fit under an assumed one."""

from dataclasses import dataclass

import numpy as np

from core import fit_least_squares
from core.arrays import Array
from core.rank import solve_triangle

from ....experiment.design import Design
from ....experiment.memory import remembered
from ....experiment.points import Points


@dataclass(frozen=True)
class JointFit:
    # Weighted, if the points are.
    Phi: Array
    T: Array
    W: Array
    rank: int
    R: Array
    # RᵀR/N, and 0 without points.
    covariance: Array

    @property
    def deviations(self) -> Array:
        """Each target's RMS residual, or 1 where that is 0."""
        deviations = np.sqrt(self.covariance.diagonal())
        return np.where(deviations > 0, deviations, 1.0)

    def weights_assuming(self, factor: Array) -> Array:
        """Minimises Σₙ rₙᵀΣ⁻¹rₙ for Σ = LLᵀ: whitening the targets makes that a plain sum."""
        return np.asarray(fit_least_squares(self.Phi, _whitened(self.T, factor)).weights @ factor.T)

    def log_likelihood(self, factor: Array) -> float:
        count, size = self.R.shape
        log_normaliser = size * np.log(2 * np.pi) / 2 + np.log(factor.diagonal()).sum()
        return float(-count * log_normaliser - (_whitened(self.R, factor) ** 2).sum() / 2)


def _whitened(rows: Array, factor: Array) -> Array:
    return solve_triangle(factor.T, rows.T, transposed=True).T


@remembered
def joint_fit(design: Design, points: Points) -> JointFit:
    weights = design.row_weights
    T = points.targets if weights is None else points.targets * weights[:, None]
    solution = fit_least_squares(design.Phi, T)
    R = T - design.Phi @ solution.weights
    return JointFit(design.Phi, T, solution.weights, solution.rank, R, R.T @ R / max(len(R), 1))
