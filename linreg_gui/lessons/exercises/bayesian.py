"""Exercises on priors, posteriors and the evidence."""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from ...experiment.design import as_straight_line, design_of
from ...experiment.experiment import Experiment
from ...experiment.points import Points
from ...experiment.refusal import Refusal
from ...tabs.belief import belief_of
from ...tabs.catalogue import edited
from ..answers import TOLERANCE, Part, Verdict
from .asking import RESTART, Check, asking, computed, fitted, ratio, require_generator, whole

NOISE_LEVELS = (0.2, 0.6)
PLACED = 5
# A point dragged by hand cannot stop exactly at an end of [−1, 1].
REACH = 1.05


@asking(*(Part(f"λ for σ = {sigma}") for sigma in NOISE_LEVELS))
def ridge_as_map(experiment: Experiment) -> list[float]:
    results = (
        fitted("bayes.predictive", experiment, {"prior.beta": sigma**-2}) for sigma in NOISE_LEVELS
    )
    return [result.marks["penalty.lam"]["MAP"] for result in results]


def _doubt(experiment: Experiment, x: ArrayLike) -> float:
    """φᵀSφ over [−1, 1] after points at x: the part of the variance that placing can change."""
    line = as_straight_line(edited(experiment, {"points": Points.of(x, np.zeros(PLACED))}))
    rows = design_of(line).features.at(np.linspace(-1, 1, 401))
    return float(belief_of(line).weight_variance(rows).mean())


def _judge_placing(experiment: Experiment, answer: str) -> Verdict:
    require_generator(experiment)
    computed("bayes.update", experiment)
    x = experiment.points.inputs[:, 0]
    if len(x) != PLACED:
        advice = "Click to add one, or right-click to delete one."
        return Verdict(False, f"Place exactly {PLACED} points, not {len(x):,}. {advice}")
    if np.abs(x).max() > REACH:
        return Verdict(False, "Not yet: every point must lie between x = −1 and x = 1.")
    designs = combinations_with_replacement((-1, 0, 1), PLACED)
    least = min(_doubt(experiment, places) for places in designs)
    excess = ratio(_doubt(experiment, np.clip(x, -1, 1)), least) - 1
    if not np.isfinite(excess):
        raise Refusal(f"With this prior and noise, no placing is better than another. {RESTART}")
    if excess > TOLERANCE:
        part = "the variance beyond the noise"
        return Verdict(False, f"Not yet: {part} is {excess:.0%} more than it need be.")
    return Verdict(True, "Correct.")


five_points = Check(_judge_placing)


@asking(
    whole("the degree that the evidence picks"),
    whole("the degree that validation picks"),
    Part("the ratio of their true errors"),
)
def degree(experiment: Experiment) -> list[float]:
    require_generator(experiment)
    own = {"compare": "degree", "by_folds": False}
    result = fitted("selection.models", experiment, {"prior.alpha": 0.005}, **own)
    if "leave-one-out" not in result.choices:
        raise Refusal(f"There are too few points to leave one out. {RESTART}")
    validated, true = result.choices["leave-one-out"][0], result.errors["true"]
    return [result.best, validated, ratio(true[validated], true[result.best])]
