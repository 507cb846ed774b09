"""Gaussian templates over two inputs, and their ridge fit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core import fit_ridge
from core.arrays import Array
from core.bases import gaussian

from ....experiment.fit import rms
from ....experiment.frame import Frame
from ....experiment.memory import remembered
from ....experiment.points import Points
from .settings import Place, geographic_columns

GRID_REACH = 0.75  # of the way from the middle of the data to their edge
MOST_FITTED = 10_000_000  # numbers in Φ


@dataclass(frozen=True, eq=False)
class Region:
    """Points over two inputs, and the mapping u = (x − middle)/scale."""

    names: tuple[str, str, str]
    places: Array
    t: Array
    middle: Array
    scale: Array
    # How far the data reach along each u.
    reach: Array
    t_span: tuple[float, float]
    geographic: bool

    def unmapped(self, u: ArrayLike) -> Array:
        return np.asarray(self.middle + self.scale * np.asarray(u, float))

    def mapped(self, places: ArrayLike) -> Array:
        return np.asarray(np.subtract(places, self.middle) / self.scale)


@remembered
def region_of(points: Points, frame: Frame, across: int, up: int, target: int) -> Region:
    names = points.input_names[across], points.input_names[up], points.target_names[target]
    low, high = np.array(frame.inputs)[[across, up]].T
    half, geographic = (high - low) / 2, geographic_columns(names[:2]) == (0, 1)
    # Degrees share one scale, so that templates are round on the map.
    scale = np.full(2, half.max()) if geographic else half
    places, t = points.inputs[:, [across, up]], points.targets[:, target]
    return Region(
        names, places, t, low + half, scale, half / scale, frame.targets[target], geographic
    )


@dataclass(frozen=True)
class Templates:
    # In the units u, a row each.
    centres: Array
    width: float

    def rows(self, u: Array) -> Array:
        """The bias, then each template: a round bump is the product of one along each input."""
        first, second = self._factors(u[:, 0], u[:, 1])
        return np.column_stack([np.ones(len(u)), first * second])

    def surface(self, weights: Array, across: Array, up: Array) -> Array:
        """y over a grid, a row for each value of `up`."""
        first, second = self._factors(across, up)
        return np.asarray(weights[0] + (second * weights[1:]) @ first.T)

    def _factors(self, across: Array, up: Array) -> tuple[Array, Array]:
        first, second = self.centres.T
        return gaussian(across, first, self.width), gaussian(up, second, self.width)


@dataclass(frozen=True)
class TemplateFit:
    templates: Templates
    weights: Array
    rms: float
    # Every this many points were used, to keep Φ small.
    stride: int


@remembered
def fitted(
    region: Region, per_input: int, dragged: tuple[Place, ...], width: float, lam: float
) -> TemplateFit:
    centres = np.array(dragged)
    if len(dragged) != per_input**2:
        line = np.linspace(-GRID_REACH, GRID_REACH, per_input) * (per_input > 1)
        centres = np.stack(np.meshgrid(line, -line), axis=-1).reshape(-1, 2) * region.reach
    templates = Templates(centres, width)
    stride = 1 + len(region.t) * len(centres) // MOST_FITTED
    Phi, t = templates.rows(region.mapped(region.places[::stride])), region.t[::stride]
    weights = fit_ridge(Phi, t, lam, penalised=np.arange(Phi.shape[1]) > 0).weights
    return TemplateFit(templates, weights, rms(t - Phi @ weights), stride)
