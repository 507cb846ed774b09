"""The ensemble's predictions at one input, measured from the truth."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ..trials import Trial

BINS = 41


@dataclass(frozen=True)
class Slice:
    x: float
    truth: float
    predictions: Array
    bias: float
    sd: float
    axes: tuple[Axis, Axis]
    bins: Array
    # How many fits fall in each bin.
    counts: Array


def slice_at(trial: Trial, weights: Array, drawn: int, x: float) -> Slice:
    """The axes suit all the `weights`, so that they stand still while more sets are drawn."""
    at, draws = np.array([x]), trial.draws
    truth, predictions = float(draws.source.truth(at)[0]), weights @ trial.features.at(at)[0]
    errors = predictions - truth
    # A few times what least squares would scatter by, which leaves room for λ to be dragged.
    usual = 6 * math.sqrt(draws.noise * min(weights.shape[1] / max(draws.x.shape[1], 1), 1))
    reach = max(1.2 * float(np.quantile(np.abs(errors), 0.95)), usual) or 1.0
    edges = np.linspace(-reach, reach, BINS + 1)
    tallest = max(float(np.histogram(errors, edges)[0].max()), len(errors) / 5)
    errors = errors[:drawn]
    return Slice(
        x,
        truth,
        predictions[:drawn],
        float(errors.mean()) if drawn else math.nan,
        float(errors.std()) if drawn else math.nan,
        (Axis("prediction − truth", -reach, reach), Axis("fits", 0, 1.5 * tallest, "integer")),
        (edges[1:] + edges[:-1]) / 2,
        np.histogram(errors, edges)[0].astype(float),
    )
