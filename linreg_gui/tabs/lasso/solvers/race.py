"""The three solvers' runs, and how far each step is from the exact answer."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Indices
from core.lasso_conditions import half_penalties, violations
from core.lasso_solvers import LassoRun, lasso_coordinate_descent, lasso_fista, lasso_ista
from core.triangle import compress

from ....experiment.design import Design
from ....experiment.memory import remembered
from ..exact import TABULATED_LAMBDAS, lasso_at

SOLVERS = {"ista": "ISTA", "fista": "FISTA", "coordinate": "Coordinate"}
_RULES = {"ista": lasso_ista, "fista": lasso_fista, "coordinate": lasso_coordinate_descent}
MOST_DRAWN = 300


@dataclass(frozen=True)
class Stop:
    max_steps: int
    tolerance: float


@dataclass(frozen=True, eq=False)
class Race:
    """`R` and `z` are a few rows that give every w the same error as Φ and t do."""

    R: Array
    z: Array
    thresholds: Array
    # None where rounding hides it.
    exact: Array | None
    runs: dict[str, LassoRun]

    @property
    def last_step(self) -> int:
        return max(run.steps for run in self.runs.values())

    def correlations(self, weights: Array) -> Array:
        """Φᵀ(t − Φw), for one w or a row of each."""
        return np.asarray((self.z - weights @ self.R.T) @ self.R)

    def violation(self, weights: Array) -> Array:
        each = violations(self.correlations(weights), weights, self.thresholds)
        return np.asarray(each.max(axis=-1, initial=0))

    def measured(self, measure: str, weights: Array) -> Array:
        """Without an exact answer to compare with, only the violation can be measured."""
        if self.exact is None or measure == "violation":
            return self.violation(weights)
        offsets = weights - self.exact
        if measure == "distance":
            return np.asarray(np.hypot.reduce(offsets, axis=-1, initial=0))
        # E(w) − E(w*) as terms that cannot be negative, since subtracting would lose the digits.
        pulls = np.clip(self.correlations(self.exact), -self.thresholds, self.thresholds)
        pulls = np.where(self.exact == 0, pulls, self.thresholds * np.sign(self.exact))
        slack = self.thresholds * np.abs(weights) - pulls * weights
        return np.asarray(((offsets @ self.R.T) ** 2).sum(axis=-1) / 2 + slack.sum(axis=-1))


@remembered
def _compressed(design: Design) -> tuple[Array, Array]:
    return compress(design.Phi, design.t)


def _run(design: Design, solver: str, lam: float, stop: Stop) -> LassoRun:
    R, z = _compressed(design)
    return _RULES[solver](
        R, z, lam, penalised=design.penalised, max_steps=stop.max_steps, tolerance=stop.tolerance
    )


@remembered
def race_of(design: Design, lam: float, stop: Stop) -> Race:
    thresholds = half_penalties(lam, design.penalised, len(design.penalised))
    runs = {solver: _run(design, solver, lam, stop) for solver in SOLVERS}
    return Race(*_compressed(design), thresholds, lasso_at(design, lam), runs)


@remembered
def progress_of(race: Race, measure: str) -> dict[str, tuple[Indices, Array]]:
    """For each solver: steps that thin out as the run goes on, and the measure at each."""
    progress = {}
    for solver, run in race.runs.items():
        steps = np.unique(np.geomspace(1, run.steps + 1, MOST_DRAWN).round().astype(np.intp)) - 1
        progress[solver] = steps, race.measured(measure, run.path[steps])
    return progress


@remembered
def ista_by_lambda(design: Design, stop: Stop) -> dict[str, tuple[int, bool]]:
    """The steps taken at round values of λ, and whether they were enough."""
    runs = ((lam, _run(design, "ista", lam, stop)) for lam in TABULATED_LAMBDAS)
    return {f"{lam:g}": (run.steps, run.converged) for lam, run in runs}
