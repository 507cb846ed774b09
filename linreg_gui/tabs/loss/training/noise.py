"""Each fit's residuals beside the noise under which it is the maximum-likelihood fit."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.densities import Gaussian
from core.losses import Pinball

from ....experiment.axis import Axis
from ....experiment.fit import rms
from ...subset import spread_out

ROW_HEIGHT = 0.72  # of the distance between rows


@dataclass(frozen=True)
class NoiseRows:
    """A row for each fit, the first on top. Densities are scaled and lifted to `floors`."""

    axis: Axis
    floors: Array
    edges: Array
    histograms: Array
    grid: Array
    densities: Array


def implied_density(residuals: Array, alpha: float | None, at: Array, narrowest: float) -> Array:
    """∝ exp(−loss), at its most likely scale. The squared loss has no `alpha`."""
    if alpha is None:
        return Gaussian(0.0, max(rms(residuals), narrowest)).pdf(at)
    loss = Pinball(alpha)
    scale = max(float(loss.shape(-residuals).mean()), narrowest * alpha * (1 - alpha))
    return np.asarray(alpha * (1 - alpha) / scale * np.exp(-loss.shape(-at) / scale))


def noise_rows(residuals: Array, alphas: tuple[float | None, ...], unit: float) -> NoiseRows:
    """`residuals` has a row for each fit, and `unit` is the spread of the targets."""
    count, floors = residuals.shape[1], np.arange(len(alphas), dtype=float)[::-1, None]
    some = residuals[:, spread_out(count, 5000)]
    reach = 2 * float(np.quantile(np.abs(some), 0.9)) if count else unit
    reach = max(reach, 1e-6 * unit)
    grid = np.linspace(-reach, reach, 161)
    each_side = min(max(round(math.sqrt(count)), 8), 24)
    edges = reach * np.arange(-each_side, each_side + 1) / each_side
    # Mirrored, so that the bars right of 0 hold just the points above the curve.
    counts = np.array([np.histogram(-row, edges)[0][::-1] for row in residuals])
    histograms = counts / (max(count, 1) * (edges[1] - edges[0]))
    densities = np.full((len(alphas), len(grid)), np.nan)
    if count:
        pairs = zip(residuals, alphas, strict=True)
        densities[:] = [implied_density(row, alpha, grid, reach / 100) for row, alpha in pairs]
    scale = ROW_HEIGHT / np.fmax.reduce(np.append(histograms, densities), initial=0.1 / reach)
    return NoiseRows(
        Axis("residual t − y", -reach, reach),
        floors,
        edges,
        floors + scale * histograms,
        grid,
        floors + scale * densities,
    )
