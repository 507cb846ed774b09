"""Logistic and tanh bases span the same functions, since tanh(a/2) = 2σ(a) − 1."""

from ....experiment.changes import Changes
from ....experiment.design import design_of
from ....experiment.experiment import Experiment
from ...model import Action, Outcome

SIGMOIDS = ("logistic", "tanh")


def _swap(old: str, new: str, factor: float, label: str) -> Action:
    def changes(outcome: Outcome) -> Changes:
        # A tied width is not the one in the settings.
        width = design_of(outcome.experiment).features.arguments["width"]
        return {"basis.kind": new, "basis.width": factor * width, "basis.tied": False}

    help = "With a bias and no penalty, the weights change and the curve does not."
    return Action(label, help, changes, lambda experiment: experiment.basis.kind == old)


SWAPS = (
    _swap("logistic", "tanh", 2.0, "To tanh, s doubled"),
    _swap("tanh", "logistic", 0.5, "To logistic, s halved"),
)


def swap_formula(experiment: Experiment) -> str:
    return r"\tanh(a/2)=2\sigma(a)-1" if experiment.basis.kind in SIGMOIDS else ""


def swap_note(experiment: Experiment) -> tuple[str, ...]:
    """Says why the curve will move, where it will."""
    basis, penalty = experiment.basis, experiment.penalty
    if basis.kind not in SIGMOIDS or basis.standardised:  # standardising undoes the 2 and the −1
        return ()
    if not basis.bias:
        return ("With no bias to absorb the −1, logistic and tanh give different curves.",)
    if penalty.kind != "none" and penalty.lam > 0:
        return ("The penalty acts on the weights, so logistic and tanh give different curves.",)
    return ()
