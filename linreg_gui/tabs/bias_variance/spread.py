"""The fits of many data sets as curves, around their average and the truth."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array

from ...experiment.axis import Axis
from ...experiment.design import design_of
from ...experiment.experiment import Experiment
from ...experiment.features import Features
from ...experiment.picture import picture_of
from ...experiment.settings import Span
from ...experiment.source import Source

MOST_CURVES, CURVE_POINTS = 25, 161


@dataclass(frozen=True)
class Spread:
    axes: tuple[Axis, Axis]
    grid: Array
    truth: Array
    # The latest few fits, and the average of them all. None before any is drawn.
    fits: Array | None
    average: Array | None


def drawn_span(experiment: Experiment) -> Span:
    """Where the source's inputs fall."""
    return experiment.x_span if experiment.generator else design_of(experiment).x_span


def spread_of(experiment: Experiment, source: Source, features: Features, weights: Array) -> Spread:
    """`weights` has a row for each data set."""
    picture, grid = picture_of(experiment), np.linspace(*drawn_span(experiment), CURVE_POINTS)
    fits = average = None
    if len(weights):
        rows = features.at(grid)
        fits, average = weights[-MOST_CURVES:] @ rows.T, rows @ weights.mean(axis=0)
    axes = picture.x_axis, picture.t_axis
    return Spread(axes, grid, source.truth(grid), fits, average)
