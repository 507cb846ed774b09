"""How good a fit on either path is, at the cursor and at round values of λ."""

import math

import numpy as np

from core.arrays import Array

from ....experiment.design import Design
from ....experiment.fit import Fit, rms
from ....experiment.result import Table
from ....experiment.text import with_minus
from ..exact import TABULATED_LAMBDAS, lasso_at, least_squares_at
from .paths import paths_of

METHODS = {"lasso": "Lasso", "ridge": "Ridge"}
TABULATED_LOGARITHMS = (-math.inf, -6, -3, -1, 1, 3)
SCORES = ("non-zero", "‖w‖", "training RMS", "RMS against h")


def weights_at(design: Design, method: str, lam: float) -> Array | None:
    if method == "lasso":
        return lasso_at(design, lam)
    unpenalised = least_squares_at(design, lam)
    return paths_of(design).ridge.weights([lam])[0] if unpenalised is None else unpenalised


def scores(design: Design, weights: Array | None, truth: Array | None) -> list[float]:
    """In the order of `SCORES`. `truth` is h over the grid, and NaN beyond its own range."""
    if weights is None:
        return [np.nan] * len(SCORES)
    against_truth = np.nan
    if truth is not None and len(design.x):
        against_truth = rms((design.grid_rows @ weights - truth)[~np.isnan(truth)])
    size = math.hypot(*weights[design.penalised])
    return [float(np.count_nonzero(weights)), size, Fit(design, weights).rms, against_truth]


def score_tables(design: Design, lam: float, truth: Array | None) -> dict[str, Table]:
    def table(cases: dict[str, tuple[str, float]]) -> Table:
        columns = {
            name: scores(design, weights_at(design, *case), truth) for name, case in cases.items()
        }
        return Table.of(columns, SCORES)

    logarithms = {with_minus(f"{ln:g}").replace("inf", "∞"): ln for ln in TABULATED_LOGARITHMS}
    return {
        "At the cursor": table({method: (method, lam) for method in METHODS}),
        "Ridge by ln λ": table({name: ("ridge", math.exp(ln)) for name, ln in logarithms.items()}),
        "Lasso by λ": table({f"{each:g}": ("lasso", each) for each in TABULATED_LAMBDAS}),
    }
