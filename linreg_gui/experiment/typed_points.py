"""What typing in the data table does to an experiment."""

from dataclasses import replace

import numpy as np

from core.arrays import Array

from .changes import changed
from .experiment import Experiment
from .frame import Frame
from .imported import imported, on_table
from .points import Points
from .stored_table import Heading

# Up to this size, a fit after each edit cannot be felt.
MOST_NUMBERS_TO_SUIT = 1000


def with_row(points: Points, row: int, values: Array) -> Points:
    """`values` are the inputs, the targets and σ. The row after the last is a new one."""
    new = Heading.of(points).over([values.tolist()])

    def spliced(name: str) -> Array:
        old = getattr(points, name)
        return np.concatenate([old[:row], getattr(new, name), old[row + 1 :]])

    sigmas = None if points.sigmas is None else spliced("sigmas")
    return replace(points, inputs=spliced("inputs"), targets=spliced("targets"), sigmas=sigmas)


def on_blank_table(experiment: Experiment) -> Experiment:
    return on_table(Points.of([], [])).model_copy(update={"notation": experiment.notation})


def with_typed(experiment: Experiment, points: Points) -> Experiment:
    """Unlike a drag, typing may change the scale of the data, so a table's frame follows it."""
    if experiment.generator:
        if len(experiment.points):
            return changed(experiment, {"points": points})
        experiment = on_blank_table(experiment)  # these points owe nothing to the generator
    changes: dict[str, object] = {"points": points, "frame": Frame.around(points)}
    if max(points.nbytes, experiment.points.nbytes) <= 8 * MOST_NUMBERS_TO_SUIT:
        # λ, α and β follow too, until the user sets them.
        before, after = imported(experiment.points), imported(points)
        if experiment.penalty.lam == before.penalty.lam:
            changes["penalty.lam"] = after.penalty.lam
        if experiment.prior == before.prior:
            changes["prior"] = after.prior
    return changed(experiment, changes)
