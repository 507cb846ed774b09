"""The shared model's posterior and evidence, for every view that uses α and β."""

from dataclasses import replace

import numpy as np

from core.arrays import Array, Mask
from core.evidence import Evidence, EvidencePeak, evidence
from core.posterior import Posterior, posterior

from ..experiment.changes import Changes
from ..experiment.design import Design, design_of
from ..experiment.experiment import Experiment
from ..experiment.memory import remembered
from ..experiment.shared_settings import HUGE, TINY, Prior
from .model import Action, Outcome


def belief_of(experiment: Experiment, count: int | None = None) -> Posterior:
    """The posterior after the first `count` points, or after all of them."""
    belief = _posterior(design_of(experiment), experiment.prior, count)
    if belief.proper:
        return belief
    return replace(belief, mean=with_visible_bias(experiment, belief.mean, belief.penalised))


def with_visible_bias(experiment: Experiment, mean: Array, penalised: Mask) -> Array:
    """A flat prior has no centre, so a bias that the data leave open goes where it can be seen."""
    return np.where(penalised, mean, np.mean(experiment.t_span))


@remembered
def _posterior(design: Design, prior: Prior, count: int | None) -> Posterior:
    Phi, t = design.Phi[:count], design.t[:count]
    return posterior(Phi, t, prior.alpha, prior.beta, penalised=design.penalised)


def noise_variance(experiment: Experiment, x: Array) -> Array:
    """1/β, or σ(x)²/β where points are weighted. Between a table's rows, σ is their median."""
    row_weights, generator = design_of(experiment).row_weights, experiment.generator
    level = np.ones(x.shape)
    if row_weights is not None and generator:
        level = generator.noise_level(np.clip(x, generator.low, generator.high))
    elif row_weights is not None and len(row_weights):
        level /= np.median(row_weights)
    with np.errstate(over="ignore"):
        return level**2 / experiment.prior.beta


def weighting_term(design: Design) -> float:
    """−Σ ln σₙ, which turns the log density of the weighted targets into that of the targets."""
    return 0.0 if design.row_weights is None else float(np.log(design.row_weights).sum())


@remembered
def evidence_of(design: Design) -> tuple[Evidence, EvidencePeak]:
    found = evidence(design.Phi, design.t, penalised=design.penalised)
    return found, peak_of(found, design)


def peak_of(found: Evidence, design: Design) -> EvidencePeak:
    peak = found.peak()
    return replace(peak, log_evidence=peak.log_evidence + weighting_term(design))


def peak_marks(peak: EvidencePeak) -> dict[str, dict[str, float]]:
    marks = {"prior.alpha": {"peak": peak.alpha}, "prior.beta": {"peak": peak.beta}}
    return {} if peak.at_bound else marks


def _to_peak(outcome: Outcome) -> Changes:
    peak = outcome.result.peak
    alpha, beta = (min(max(value, TINY), HUGE) for value in (peak.alpha, peak.beta))
    return {"prior.alpha": alpha, "prior.beta": beta, "penalty.lam": min(alpha / beta, HUGE)}


# The result needs a `peak`.
MAXIMISE_EVIDENCE = Action(
    "Maximise evidence", "Moves α and β to the evidence's highest peak, and λ to α/β.", _to_peak
)
