"""The stretch of x over which predictions are drawn, with any other inputs at their means."""

from dataclasses import replace

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.design import design_of, shown_input
from ....experiment.experiment import Experiment
from ....experiment.picture import Picture, picture_of
from ....experiment.wording import input_note

GRID_POINTS = 301


def rows_along(experiment: Experiment, x: Array) -> Array:
    """φ as the shown input takes the values x."""
    features, points = design_of(experiment).features, experiment.points
    usual = points.inputs if len(points) else np.transpose(experiment.frame.inputs)
    used = np.array(features.inputs, dtype=np.intp)
    shown = used == shown_input(experiment)
    return features.of(np.where(shown, x[:, None], usual.mean(axis=0)[used]))


def section_picture(experiment: Experiment, weights: Array, beyond: float) -> Picture:
    """The data, with room to see what the model makes of x outside them."""
    design, picture = design_of(experiment), picture_of(experiment)
    if not design.has_curve:
        others = (design.rows - rows_along(experiment, design.x)) @ weights
        label = f"{picture.t_axis.label}, adjusted"
        t_axis = Axis.around(label, experiment.t_span, picture.t - others, margin=0.14)
        picture = replace(picture, t=picture.t - others, t_axis=t_axis, columns=None, kept=())
    low, high = experiment.frame.inputs[shown_input(experiment)]
    room = beyond * (high - low)
    ends = min(low - room, picture.x_axis.low), max(high + room, picture.x_axis.high)
    grid, truth = np.linspace(*ends, GRID_POINTS), picture.truth
    return replace(
        picture,
        x_axis=replace(picture.x_axis, low=ends[0], high=ends[1]),
        t_axis=picture.t_axis.widened(1.2),
        grid=grid,
        truth=None if truth is None else np.interp(grid, picture.grid, truth, np.nan, np.nan),
    )


def section_note(experiment: Experiment) -> tuple[str, ...]:
    if design_of(experiment).has_curve:
        return input_note(experiment)
    name = experiment.points.input_names[shown_input(experiment)]
    return (
        f"Only “{name}” varies here. The other inputs are held at their means, and their fitted "
        "effect is taken off each point.",
    )
