"""Exercises on losses and the predictions that they favour."""

from ...experiment.experiment import Experiment
from ...experiment.refusal import Refusal
from ...tabs.loss.decision.belief import belief_of
from ...tabs.loss.decision.settings import DecisionSettings
from ..answers import Part
from .asking import RESTART, asking, computed

POWERS = (2, 1, 0.5)
# What a loaf too few costs, if a loaf too many costs 1.
SHORTAGE = 9
# A best f may lie near 0, where a share of it would be too strict.
MARGIN = 0.01


@asking(
    Part("the α for these costs", tolerance=0, margin=0.011),
    Part("the best f", tolerance=0.03, margin=MARGIN),
    Part("the α that picks the mean", tolerance=0, margin=0.02),
)
def pinball(experiment: Experiment) -> list[float]:
    alpha = SHORTAGE / (SHORTAGE + 1)
    result = computed("loss.decision", experiment, loss="pinball", alpha=alpha)
    density = belief_of(experiment, experiment.settings(DecisionSettings)).density
    return [alpha, result.outlook.decision.best, float(density.cdf(density.mean))]


@asking(
    *(Part(f"the best f for q = {q}", margin=MARGIN) for q in POWERS),
    Part("the other, local minimum", margin=MARGIN),
)
def two_bells(experiment: Experiment) -> list[float]:
    own = {"density": "mixture", "loss": "minkowski"}
    decisions = [
        computed("loss.decision", experiment, None, q=q, **own).outlook.decision for q in POWERS
    ]
    traps = [f for f in decisions[-1].minima if f != decisions[-1].best]
    if not traps:
        raise Refusal(f"Your bells leave only one minimum at q = {POWERS[-1]}. {RESTART}")
    return [*(decision.best for decision in decisions), traps[0]]
