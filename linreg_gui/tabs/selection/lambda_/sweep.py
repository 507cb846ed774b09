"""Every score of ridge along one grid of ln λ."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Indices
from core.progress import checkpoint
from core.ridge import RidgePath, ridge_path
from core.triangle import compress

from ....experiment.design import Design
from ....experiment.generator import Generator
from ....experiment.memory import remembered
from ...belief import evidence_of, weighting_term
from ..validation import Validation, true_error

STEP = 0.25
LOWEST, ABOVE_COUNT = -10, 3


@dataclass(frozen=True)
class Sweep:
    log_lams: Array
    path: RidgePath
    training: Array
    # Each point's fold, counted from 1, and a row of errors for each fold. Fold 0 is empty.
    folds: Indices
    hold_out: Array
    k_fold: Array
    leave_one_out: Array
    true: Array


@remembered
def sweep_of(
    design: Design, validation: Validation, generator: Generator | None, usual_count: int
) -> Sweep:
    log_lams = _grid(design, usual_count)
    lams = np.exp(log_lams)
    path = ridge_path(design.Phi, design.t, penalised=design.penalised)
    weights = path.weights(lams)
    # The triangle of [Φ t] gives every residual's length without a pass over the points.
    R, z = compress(design.Phi, design.t)
    training = ((weights @ R.T - z) ** 2).sum(axis=1) / (len(design.t) or np.nan)
    folds, hold_out = validation.fold_of_each(), np.full((validation.folds + 1, len(lams)), np.nan)
    for fold in range(1, len(hold_out)):
        checkpoint(fold / len(hold_out))
        hold_out[fold] = validation.hold_out(lams, folds == fold)
    sizes = np.bincount(folds, minlength=1)[1 : len(hold_out)]
    return Sweep(
        log_lams,
        path,
        training,
        folds,
        hold_out,
        sizes @ hold_out[1:] / (sizes.sum() or np.nan),
        validation.leave_one_out(lams),
        true_error(design, generator, weights),
    )


def _grid(design: Design, usual_count: int) -> Array:
    """λ competes with ΦᵀΦ, which grows with N and with the points' weights, but not with t."""
    shift = round(2 * weighting_term(design) / max(len(design.t), 1))
    highest = round(math.log(max(usual_count, 30))) + ABOVE_COUNT
    return shift + np.arange(LOWEST, highest + STEP / 2, STEP)


def log_evidence(design: Design, log_lams: Array, beta: float) -> Array:
    """With α = λβ."""
    fit, occam = evidence_of(design)[0].terms(log_lams, np.log(beta))
    return fit + occam + weighting_term(design)
