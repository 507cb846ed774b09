"""The shared model, fitted under the shared penalty."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core import fit_least_squares, fit_ridge, lasso_path
from core.arrays import Array

from .design import Design, design_of
from .experiment import Experiment
from .memory import remembered
from .text import number


def rms(errors: Array) -> float:
    """NaN, which is shown as a dash, when there is nothing to average."""
    if not errors.size:
        return np.nan
    size = float(np.abs(errors).max()) or 1.0  # the squares of a wild curve would overflow
    return size * float(np.sqrt(np.mean((errors / size) ** 2)))


@dataclass(frozen=True, eq=False)
class Fit:
    design: Design
    weights: Array
    # What the student should know about these weights.
    notes: tuple[str, ...] = ()
    is_unique_least_squares: bool = False

    @cached_property
    def predictions(self) -> Array:
        return self.design.rows @ self.weights

    @cached_property
    def residuals(self) -> Array:
        return self.design.targets - self.predictions

    @property
    def rms(self) -> float:
        return rms(self.residuals)

    @property
    def error(self) -> float:
        """E_D = ½ Σ (tₙ − yₙ)², with each point's weight if it has one."""
        weights = self.design.row_weights
        residuals = self.residuals if weights is None else self.residuals * weights
        return float(residuals @ residuals) / 2

    def at(self, x: Array) -> Array:
        return self.design.features.at(x) @ self.weights


def fit_of(experiment: Experiment) -> Fit:
    penalty = experiment.penalty
    lam = 0.0 if penalty.kind == "none" else penalty.lam
    return fit_design(design_of(experiment), penalty.kind, lam)


@remembered
def fit_design(design: Design, kind: str = "none", lam: float = 0.0) -> Fit:
    count, size = design.Phi.shape
    if not count:
        return Fit(
            design, np.zeros(size), ("There are no points: click in a data plot to add some.",)
        )
    if kind == "none" or lam == 0:
        solution = fit_least_squares(design.Phi, design.t)
        note = (
            f"The data fix only {solution.rank} of the {size} weights, so the weights are not "
            "determined. These are the smallest that fit."
        )
        unique = solution.rank == size
        return Fit(design, solution.weights, () if unique else (note,), unique)
    if kind == "ridge":
        return Fit(design, fit_ridge(design.Phi, design.t, lam, penalised=design.penalised).weights)
    path = lasso_path(design.Phi, design.t, lam, penalised=design.penalised)
    note = (
        f"Below λ = {number(path.lambdas[-1])} rounding hides the lasso's path; "
        "this is the fit at that λ."
    )
    return Fit(design, path.weights[-1], () if path.complete else (note,))
