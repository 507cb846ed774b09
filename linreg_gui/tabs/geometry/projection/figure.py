"""The space of three targets, turned so that the plane of the columns lies flat."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Array

from .trio import Units

MARGIN, GRID_LINES, MARK = 0.04, 8, 0.095  # the first and last as shares of the figure's size
_TURN = np.linspace(0, 2 * np.pi, 49)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN), np.zeros_like(_TURN)])


def flat_frame(u: Array, mirrored: bool) -> Array:
    """Orthonormal rows: along the column of ones, across it towards u, and off their plane."""
    along = np.ones(3) / np.sqrt(3)
    across = u - u[0] if np.ptp(u) else np.arange(3.0)
    across = across / np.abs(across).max()
    across -= across.mean()
    across /= np.linalg.norm(across)
    return np.array([along, across, np.cross(along, across) * (1 if mirrored else -1)])


@dataclass(frozen=True)
class Figure:
    """Points in the drawing's coordinates, where the third is the height above the plane."""

    frame: Array
    units: Units
    # A row for each column of Φ, and the second column before it is turned towards the first.
    columns: Array
    unturned: Array
    t: Array
    y: Array
    trial: Array
    # w₀φ₀, where the walk along the columns from 0 to y turns.
    corner: Array
    has_plane: bool

    def targets_at(self, point: Array) -> Array:
        return self.units.origin + self.units.length * (point @ self.frame)

    def gap_at(self, point: Array) -> float:
        """The δ that brings the tip of the second column nearest to `point`."""
        way = self.unturned - self.columns[0]
        return float((point - self.columns[0]) @ way / (way @ way or 1))

    @property
    def _flat(self) -> Array:
        return np.array([1.0, self.has_plane, 0.0])

    @cached_property
    def _held(self) -> Array:
        return np.vstack([np.zeros(3), self.columns[0], self.unturned, self.ring, self.t])

    @cached_property
    def size(self) -> float:
        return float(np.ptp(self._held, axis=0).max())

    @cached_property
    def plane(self) -> Array:
        """Four corners, anticlockwise. Without a plane they lie on the one line that is left."""
        room = MARGIN * self.size
        (x0, y0, _), (x1, y1, _) = self._held.min(axis=0) - room, self._held.max(axis=0) + room
        corners = np.array([[x0, y0, 0], [x1, y0, 0], [x1, y1, 0], [x0, y1, 0]])
        return np.asarray(corners * self._flat)

    @property
    def grid(self) -> Array:
        a, b, c, d = self.plane
        shares = np.linspace(0, 1, GRID_LINES + 1)[1:-1, None, None]
        starts, ends = np.array([[[a, d], [a, b]], [[b, c], [d, c]]])[:, :, None]
        return np.reshape(starts + shares * (ends - starts), (-1, 2, 3))

    def room(self, pitch: float, with_axes: bool) -> tuple[float, Array, float]:
        """What holds the figure at any yaw: a radius, a centre, and the height needed in radii."""
        centre = self.plane.mean(axis=0) + self.t * [0, 0, 1 / 3]
        x, y, z = (np.vstack([self.plane, 1.15 * self.t, 1.15 * with_axes * self.axes]) - centre).T
        out, tilt = np.hypot(x, y), math.radians(abs(pitch))
        height = (out * math.sin(tilt) + np.abs(z) * math.cos(tilt)).max()
        return float(out.max()), centre, max(float(height / out.max()), 0.1)

    @property
    def axes(self) -> Array:
        """The tips of the axes t₁, t₂ and t₃."""
        return 0.5 * self.size * self.frame.T

    @cached_property
    def ring(self) -> Array:
        """The points of the plane that are as far from t as the trial is."""
        return np.asarray(self.y + math.dist(self.trial, self.y) * self._flat * _CIRCLE)

    @property
    def right_angle(self) -> Array:
        """A small square at y, between the residual and the way back to 0."""
        sides = np.array([self.t - self.y, -self.y])
        lengths = np.linalg.norm(sides, axis=1, keepdims=True)
        if lengths.min() < 1e-9 * self.size:
            return np.empty((0, 3))
        up, back = sides / lengths * min(MARK * self.size, 0.6 * lengths.min())
        return np.array([self.y, self.y + up, self.y + up + back, self.y + back])
