"""Exercises on iterative solvers."""

import math
from typing import Any

from ...experiment.experiment import Experiment
from ..answers import Part
from .asking import asking, fitted, readout, whole

DISTANCE = "Distance ‖w − w*‖"
WIDTHS = (0.1, 0.25, 0.5)
RATES = (0.5, 0.4, 0.3, 0.2, 0.1)
BATCHES = (1, 5, 30)
GRADIENTS = 750


@asking(
    *(
        Part(f"the {name} at s = {width}")
        for width in WIDTHS
        for name in ("smallest eigenvalue", "distance")
    )
)
def flat_sum(experiment: Experiment) -> list[float]:
    values = []
    for width in WIDTHS:
        run = fitted(
            "sgd.modes", experiment, {"basis.width": width, "basis.tied": False}, step=None
        )
        values += [run.spectrum.eigenvalues[0], readout(run, DISTANCE)]
    return values


@asking(
    Part("the steepest mode's factor"),
    Part("the flattest mode's steps"),
    Part("its steps with weight decay"),
    Part("the largest stable η with weight decay"),
)
def modes(experiment: Experiment) -> list[float]:
    own = {"eta": 0.04, "batch": max(len(experiment.points), 1), "epochs": 1}
    plain, decayed = (
        fitted("sgd.modes", experiment, {"penalty.lam": 0.1}, weight_decay=decay, **own)
        for decay in (False, True)
    )
    return [
        1 - own["eta"] * plain.spectrum.eigenvalues[-1],
        readout(plain, "Flattest: steps"),
        readout(decayed, "Flattest: steps"),
        readout(decayed, "Batch limit 2/λₘₐₓ"),
    ]


@asking(
    Part("the condition number"),
    Part("the largest η that does not diverge"),
    Part("the distance at η = 0.1"),
)
def standardising(experiment: Experiment) -> list[float]:
    def run(eta: float) -> Any:
        return fitted("sgd.modes", experiment, {"basis.standardised": True}, eta=eta, step=None)

    stable = (eta for eta in RATES if not any("diverged" in note for note in run(eta).notes))
    largest, cautious = next(stable, math.nan), run(RATES[-1])
    return [readout(cautious, "Condition"), largest, readout(cautious, DISTANCE)]


@asking(
    *(Part(f"the distance with batches of {size}") for size in BATCHES),
    whole("the best batch size after one epoch"),
)
def batches(experiment: Experiment) -> list[float]:
    def distance(batch: int, eta: float, epochs: int) -> float:
        run = fitted("sgd.surface", experiment, batch=batch, eta=eta, epochs=epochs, step=None)
        return readout(run, DISTANCE)

    epochs = math.ceil(GRADIENTS / max(len(experiment.points), 1))
    sprinter = min(BATCHES, key=lambda batch: distance(batch, 0.2, 1))
    return [*(distance(batch, 0.03, epochs) for batch in BATCHES), sprinter]


@asking(
    Part("the coordinate sweeps"),
    whole("the non-zero weights that they leave"),
    Part("ISTA's steps at the loose tolerance"),
    whole("the non-zero weights that ISTA leaves"),
)
def lasso_race(experiment: Experiment) -> list[float]:
    strict, loose = (
        fitted("lasso.solvers", experiment, {"penalty.lam": 0.1}, step=None, **own)
        for own in (
            {"solver": "coordinate", "tolerance": 1e-10},
            {"solver": "ista", "tolerance": 1e-3},
        )
    )
    return [
        readout(strict, "Coordinate sweeps"),
        sum(strict.switched_on),
        readout(loose, "ISTA steps"),
        sum(loose.switched_on),
    ]
