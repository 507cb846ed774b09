"""The settings that decide a run of gradient descent."""

from typing import Annotated

import numpy as np

from ...experiment.experiment import Experiment
from ...experiment.refusal import MAX_ROWS
from ...experiment.settings import Coordinate, Number, Seed, Settings, Span, Switch


def eta_span(experiment: Experiment) -> Span:
    return 0.01 / max(experiment.frame.count, 10), 3.0


LEARNING_RATE = Number(
    label="Learning rate",
    symbol="η",
    help="The step is η times the gradient, which is summed over the batch.",
    low=1e-200,
    high=1e100,
    span=eta_span,
    log=True,
)


class Steps(Settings):
    eta: Annotated[float, LEARNING_RATE] = 0.1
    batch: Annotated[
        int,
        Number(
            label="Batch size",
            help="Points in each update: 1 is the LMS rule, and N or more is batch descent.",
            low=1,
            high=MAX_ROWS,
            span=lambda e: (1, max(len(e.points), 2)),
            log=True,
        ),
    ] = 1
    epochs: Annotated[
        int,
        Number(
            label="Epochs",
            help="Passes through the data, each in a new random order.",
            low=1,
            high=100_000,
            span=(1, 3000),
            log=True,
        ),
    ] = 5
    tau0: Annotated[
        float,
        Number(
            label="Decay time",
            symbol="τ₀",
            help="The step shrinks as η/(1 + τ/τ₀). At 0 it stays constant.",
            low=0,
            high=1e9,
            span=(1, 1e5),
            log=True,
        ),
    ] = 0.0
    weight_decay: Annotated[
        bool,
        Switch(label="Weight decay", help="Adds the ridge penalty, with the shared λ."),
    ] = False
    seed: Seed = 0


class Run(Steps):
    method: str = "plain"
    momentum: float = 0.0
    # Empty for the origin.
    start: tuple[Coordinate, ...] = ()

    @classmethod
    def within(cls, settings: Steps) -> Run:
        """Just the settings that decide the run, so that moving the playhead does not redo it."""
        return cls(**{name: value for name, value in settings if name in cls.model_fields})


def least_variance(experiment: Experiment) -> float:
    """Weighting by 1/σ² steepens the error by up to the inverse of this, so η must shrink."""
    if not experiment.basis.weighted:
        return 1.0
    sigmas = experiment.points.sigmas
    if experiment.generator:
        sigmas = experiment.generator.noise_level(np.linspace(*experiment.x_span))
    return 1.0 if sigmas is None else max(float(sigmas.min(initial=1e50)) ** 2, 1e-100)


def decay_of(experiment: Experiment, steps: Steps) -> float:
    return experiment.penalty.lam if steps.weight_decay else 0.0
