"""The axes of a bar chart of weights."""

import numpy as np

from core.arrays import Array

from ..experiment.axis import Axis
from ..experiment.design import weight_count
from ..experiment.experiment import Experiment
from ..experiment.features import Features

# How many times the other bars a bias may be before it is cut short.
TALLEST_BIAS = 3


def bar_names(features: Features) -> tuple[str, ...]:
    return features.names if features.function is None else features.weight_names


def has_offset(experiment: Experiment) -> bool:
    """Whether w₀ carries a table's offset, which can dwarf the other weights."""
    return experiment.frame.mapped and experiment.basis.bias and weight_count(experiment) > 1


def weight_axis(experiment: Experiment, weights: Array, margin: float = 0.06) -> Axis:
    if has_offset(experiment) and abs(weights[0]) > TALLEST_BIAS * np.abs(weights[1:]).max():
        weights = weights[1:]
    return Axis.around("weight", 0, weights, margin=margin)


def weight_title(axis: Axis, weights: Array) -> str:
    cut_short = len(weights) and not axis.low <= weights[0] <= axis.high
    return "Weights (w₀ cut short)" if cut_short else "Weights"
