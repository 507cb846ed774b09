"""The shapes that show a likelihood: bells along the curve, and the hill over σ²."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.experiment import Experiment
from ....experiment.picture import Picture
from ....experiment.shared_settings import HUGE, TINY
from .trial import Trial

BELL_PLACES = np.linspace(0.04, 0.88, 5)  # along the curve
BELL_HEIGHT = 0.07  # of the range of x
Z = np.linspace(-3, 3, 41)


def bells(picture: Picture, trial: Trial, variance: float) -> tuple[Array, Array]:
    """p(t | x) on its side at a few x, a row each. All are drawn equally tall."""
    if picture.curve is None or not 0 < variance < np.inf:
        return np.empty((0, len(Z))), np.empty((0, len(Z)))
    low, high = picture.grid[[0, -1]]
    x = low + BELL_PLACES * (high - low)
    sigma = np.full(len(x), variance**0.5)
    if (row_weights := trial.design.row_weights) is not None:
        sigma /= row_weights[np.abs(picture.x - x[:, None]).argmin(axis=1)]
    y = np.interp(x, picture.grid, picture.curve)
    across = BELL_HEIGHT * (high - low) * np.exp(-(Z**2) / 2)
    return x[:, None] + across, y[:, None] + sigma[:, None] * Z


@dataclass(frozen=True)
class Hill:
    """The log likelihood against the noise, as σ² or as β."""

    # 1 where the axis shows σ², −1 where it shows β.
    power: int
    axes: tuple[Axis, Axis]
    noise: Array
    own: Array
    best: Array
    cursor: float
    best_noise: float


def hill(experiment: Experiment, own: Trial, best: Trial, variance: float) -> Hill:
    power, label = (1, "noise σ²") if experiment.notation == "variance" else (-1, "precision β")
    weighted = own.design.row_weights is not None
    usual = 1.0 if weighted else experiment.t_spread**2 / 4
    levels = np.array([usual, own.mean_square, best.mean_square, variance])
    levels = np.clip(levels[levels > 0], TINY, HUGE)
    variances = np.geomspace(levels.min() / 6, levels.max() * 6, 160)
    noise = variances**power
    own_curve, best_curve = own.log_likelihood(variances), best.log_likelihood(variances)
    # The cliff at small σ² is left to fall out of the picture.
    foot = min(own_curve[-1], best_curve[-1])
    heights = Axis.around("ln p(t)", foot, best_curve.max(), margin=0.14)
    cursor, best_noise = np.clip([variance, best.mean_square], TINY, HUGE) ** power
    axes = Axis.around(label, noise, scale="log", margin=0), heights
    return Hill(power, axes, noise, own_curve, best_curve, float(cursor), float(best_noise))
