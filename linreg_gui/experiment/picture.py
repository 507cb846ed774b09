"""Everything that a data plot draws."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array

from .axis import Axis
from .design import design_of, shown_input
from .experiment import Experiment, KeptCurve


@dataclass(frozen=True)
class Picture:
    x_axis: Axis
    t_axis: Axis
    x: Array
    t: Array
    # The input and target columns that a drag edits; None when x is a prediction.
    columns: tuple[int, int] | None
    grid: Array
    # Over the grid.
    truth: Array | None
    curve: Array | None
    # At each point.
    predictions: Array | None
    kept: tuple[KeptCurve, ...]


def picture_of(experiment: Experiment, weights: Array | None = None) -> Picture:
    """The points, and the model at `weights`. Several inputs give actual against predicted."""
    design, points, generator = design_of(experiment), experiment.points, experiment.generator
    target_name = points.target_names[experiment.columns.target]
    t_axis = Axis.around(target_name, experiment.t_span, design.targets, margin=0.14)
    predictions = None if weights is None else design.rows @ weights
    if not design.has_curve and predictions is not None:
        x_axis = Axis(f"predicted {target_name}", t_axis.low, t_axis.high)
        ends = np.array([t_axis.low, t_axis.high])
        t = design.targets
        return Picture(x_axis, t_axis, predictions, t, None, ends, None, ends, predictions, ())

    shown = shown_input(experiment)
    x_axis = Axis.around(
        points.input_names[shown],
        design.x_span,
        scale="date" if shown in points.dates else "linear",
        margin=0.03,
    )
    truth = None
    if generator:  # its formula is only known to be defined on its own range
        within = np.clip(design.grid, generator.low, generator.high)
        truth = np.where(within == design.grid, generator.truth(within), np.nan)
    curve = None if weights is None or not len(points) else design.grid_rows @ weights
    return Picture(
        x_axis,
        t_axis,
        design.x,
        design.targets,
        (shown, experiment.columns.target),
        design.grid,
        truth,
        curve,
        predictions,
        experiment.kept,
    )
