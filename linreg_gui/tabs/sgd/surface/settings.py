from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ....experiment.experiment import Experiment
from ....experiment.settings import (
    AnimatedSettings,
    Choice,
    Coordinate,
    Number,
    Pitch,
    Span,
    Switch,
    Yaw,
)
from ..steps import LEARNING_RATE, Run, eta_span, least_variance

MOST_KEPT_RUNS = 4
METHODS = {"plain": "Plain", "momentum": "Momentum", "adam": "Adam"}
MEASURES = {"distance": "Distance to w*", "error": "Error above least"}
CLOCKS = {"updates": "Updates", "epochs": "Epochs", "gradients": "Point gradients"}


def _eta_span(experiment: Experiment) -> Span:
    """Adam's steps are lengths in the weight plane, so they must be able to reach the size of t."""
    low, high = eta_span(experiment)
    if SurfaceSettings.chosen(experiment, "method") == "adam":
        high = max(high, *map(abs, experiment.t_span))
    return low, high


class LineRun(Run):
    eta: Annotated[float, replace(LEARNING_RATE, span=_eta_span)] = 0.1
    method: Annotated[
        str, Choice(label="Method", help="How gradients become steps.", options=METHODS)
    ] = "plain"
    momentum: Annotated[
        float,
        Number(
            label="Momentum",
            symbol="μ",
            help="The share of the last step that is carried into the next.",
            low=0,
            high=0.999,
            span=(0, 0.99),
            when=lambda e: SurfaceSettings.chosen(e, "method") == "momentum",
        ),
    ] = 0.8
    start: tuple[Coordinate, Coordinate] = (0.0, 0.0)


class KeptRun(LineRun):
    lam: Annotated[float, Field(ge=0)] = 0.0


class SurfaceSettings(AnimatedSettings, LineRun):
    view_id = "sgd.surface"

    solid: Annotated[bool, Switch(label="3-D bowl", help="Shows the error as a height.")] = False
    measure: Annotated[
        str, Choice(label="Show", help="What the progress plot follows.", options=MEASURES)
    ] = "distance"
    clock: Annotated[
        str, Choice(label="Against", help="The clock by which runs race.", options=CLOCKS)
    ] = "updates"
    yaw: Yaw = -62
    pitch: Pitch = 26
    kept: Annotated[tuple[KeptRun, ...], Field(max_length=MOST_KEPT_RUNS)] = ()

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        """About 30 updates an epoch, and steps as cautious as those on 30 points in [−1, 1]."""
        frame = experiment.frame
        batch = max(frame.count // 30, 1)
        reach = 1.0 if frame.mapped else max(float(np.abs(experiment.x_span).max()), 1.0)
        eta = 0.05 / batch / reach**2 * least_variance(experiment)
        return {"batch": batch, "eta": float(f"{eta:.1g}")}
