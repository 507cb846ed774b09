"""A quadratic over two weights, as contours in the weight plane."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array

from .axis import Axis

_CIRCLE = np.exp(2j * np.pi * np.arange(97) / 96)


@dataclass(frozen=True)
class Bowl:
    """½ Σ λᵢ (uᵢᵀ(w − centre))²: the error above its minimum, or a Gaussian's log density."""

    centre: Array
    eigenvalues: Array
    # The uᵢ, as columns.
    eigenvectors: Array

    def height(self, weights: ArrayLike) -> Array:
        along = (np.asarray(weights, float) - self.centre) @ self.eigenvectors
        return np.asarray(along**2 @ self.eigenvalues / 2)

    def contours(self, heights: ArrayLike) -> tuple[Array, Array]:
        """w₀ and w₁ around an ellipse for each height. A flat direction gives parallel lines."""
        curvature = np.maximum(self.eigenvalues, 1e-10 * self.eigenvalues.max() or 1.0)
        circles = np.sqrt(2 * np.asarray(heights, float))[:, None] * _CIRCLE
        along = np.stack([circles.real, circles.imag], axis=-1) / np.sqrt(curvature)
        points = self.centre + along @ self.eigenvectors.T
        return points[..., 0], points[..., 1]


def plane_axes(*weights: ArrayLike, margin: float = 0.3, least: float = 0.0) -> tuple[Axis, Axis]:
    """A square of the weight plane that holds these weights, no narrower than `least`."""
    points = np.vstack(weights)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    side = (
        max(float(np.ptp(points, axis=0).max()), least, 1e-9 * float(np.abs(middle).max())) or 1.0
    )
    reach = side * (0.5 + margin)
    return Axis("w₀", middle[0] - reach, middle[0] + reach), Axis(
        "w₁", middle[1] - reach, middle[1] + reach
    )
