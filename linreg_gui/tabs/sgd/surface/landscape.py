"""The error over the weight plane: contours, eigen-axes, and the same as a 3-D bowl."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.bowl import Bowl, plane_axes
from ..runs import Trained

RINGS, RIBS = 9, 16


@dataclass(frozen=True)
class Landscape:
    bowl: Bowl
    axes: tuple[Axis, Axis]
    # The error at the outermost contour, and that contour's longer radius.
    rim: float
    radius: float

    @property
    def contours(self) -> tuple[Array, Array]:
        return self.bowl.contours(self.rim * (np.arange(1, RINGS + 1) / RINGS) ** 2)

    @property
    def eigen_axes(self) -> tuple[Array, Array]:
        ends = self.bowl.eigenvectors[:, :, None] * [-4 * self.radius, 4 * self.radius]
        return self.bowl.centre[0] + ends[0], self.bowl.centre[1] + ends[1]

    def lifted(self, weights: ArrayLike) -> Array:
        """Onto the bowl, scaled so that the rim has radius 1 and height 1."""
        with np.errstate(over="ignore", invalid="ignore"):
            heights = self.bowl.height(weights) / self.rim
        across = (np.asarray(weights, float) - self.bowl.centre) / self.radius
        return np.concatenate([across, heights[..., None]], axis=-1)

    def weights_under(self, point: Array) -> Array:
        return np.asarray(self.bowl.centre + self.radius * point[:2])

    @property
    def rings(self) -> Array:
        return self.lifted(np.stack(self.contours, axis=-1))

    @property
    def ribs(self) -> Array:
        rings = self.rings[:, : -1 : (self.rings.shape[1] - 1) // RIBS]
        return np.concatenate([np.zeros_like(rings[:1]), rings]).swapaxes(0, 1)


def landscape_of(run: Trained, start: Array, spread: float, solid: bool) -> Landscape:
    bowl = Bowl(run.optimum.weights, run.hessian.eigenvalues, run.hessian.eigenvectors)
    around = bowl.centre + 0.45 * np.array([[1], [-1]]) * (start - bowl.centre)
    axes = plane_axes(start, around, margin=0.14, least=spread / 2)
    # Flat contours fill the plot. A bowl ends a little above the start, so that the run fills it.
    radius = (0.5 if solid else 0.85) * (axes[0].high - axes[0].low)
    flattest = max(bowl.eigenvalues[0], bowl.eigenvalues[1] / 100) or 1.0
    rim = max(flattest * radius**2 / 2, 1.2 * float(bowl.height(start)))
    return Landscape(bowl, axes, rim, float(np.sqrt(2 * rim / flattest)))
