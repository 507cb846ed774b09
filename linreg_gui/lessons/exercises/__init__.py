"""The checks of the shipped exercises, by name.

A check sets only what its task names. All else is the student's own, so the answer follows them.
"""

from . import bayesian, decisions, descent, fitting
from .asking import Check

CHECKS: dict[str, Check] = {
    "flat-sum": descent.flat_sum,
    "projections": fitting.projections,
    "weighting": fitting.weighting,
    "noise-estimate": fitting.noise_estimate,
    "modes": descent.modes,
    "standardising": descent.standardising,
    "batches": descent.batches,
    "lasso-race": descent.lasso_race,
    "pinball": decisions.pinball,
    "bias-variance": fitting.bias_variance,
    "two-bells": decisions.two_bells,
    "ridge-as-map": bayesian.ridge_as_map,
    "five-points": bayesian.five_points,
    "degree": bayesian.degree,
}
