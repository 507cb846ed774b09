"""Every score of ridge along one grid of ln λ."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Indices
from core.evidence import Evidence, EvidencePeak
from core.spectrum import Spectrum
from core.splits import Folds

from ....experiment.design import Design
from ....experiment.generator import Generator
from ....experiment.memory import remembered
from ...belief import peak_of, weighting_term
from ..validation import Validation, evidence_for, problem_of, training_error, true_error

STEP = 0.25
LOWEST, ABOVE_COUNT = -10, 3


@dataclass(frozen=True)
class Sweep:
    log_lams: Array
    spectrum: Spectrum
    evidence: Evidence
    peak: EvidencePeak
    split: Folds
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
    problem, split = problem_of(design, False), validation.split()
    weights, evidence = problem.spectrum.weights(lams), evidence_for(problem)
    k_fold, hold_out = validation.by_folds(split, lams)
    return Sweep(
        log_lams=log_lams,
        spectrum=problem.spectrum,
        evidence=evidence,
        peak=peak_of(evidence, design),
        split=split,
        training=training_error(problem, weights),
        folds=validation.fold_of_each(),
        hold_out=hold_out,
        k_fold=k_fold,
        leave_one_out=validation.leave_one_out(lams),
        true=true_error(design, generator, weights),
    )


def _grid(design: Design, usual_count: int) -> Array:
    """λ competes with ΦᵀΦ, which grows with N and with the points' weights, but not with t."""
    shift = round(2 * weighting_term(design) / max(len(design.t), 1))
    highest = round(math.log(max(usual_count, 30))) + ABOVE_COUNT
    return shift + np.arange(LOWEST, highest + STEP / 2, STEP)


def log_evidence(sweep: Sweep, design: Design, log_lams: Array, beta: float) -> Array:
    """With α = λβ."""
    fit, occam = sweep.evidence.terms(log_lams, np.log(beta))
    return fit + occam + weighting_term(design)
