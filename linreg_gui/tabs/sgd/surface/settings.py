from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ....experiment.experiment import Experiment
from ....experiment.settings import AnimatedSettings, Choice, Coordinate, Pitch, Switch, Yaw
from ..runs import Run, least_variance

MOST_KEPT_RUNS = 4
MEASURES = {"distance": "Distance to w*", "error": "Error above least"}
CLOCKS = {"updates": "Updates", "epochs": "Epochs", "gradients": "Point gradients"}


class LineRun(Run):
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
    yaw: Yaw = -35
    pitch: Pitch = 32
    kept: Annotated[tuple[KeptRun, ...], Field(max_length=MOST_KEPT_RUNS)] = ()

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        """About 30 updates an epoch, and steps as cautious as those on 30 points in [−1, 1]."""
        frame = experiment.frame
        batch = max(frame.count // 30, 1)
        reach = 1.0 if frame.mapped else max(float(np.abs(experiment.x_span).max()), 1.0)
        eta = 0.05 / batch / reach**2 * least_variance(experiment)
        return {"batch": batch, "eta": float(f"{eta:.1g}")}
