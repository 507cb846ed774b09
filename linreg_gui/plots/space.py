"""A rotatable 3-D plot. Views project their points and draw them with the ordinary layers."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array

from ..experiment.axis import Axis
from ..experiment.changes import Changes
from .canvas import Canvas
from .plot import Plot, Pointer

DEGREES_PER_PIXEL = 0.4


class Space(Plot):
    """The third coordinate points up. Dragging edits the view's `yaw` and `pitch` settings."""

    def __init__(
        self, canvas: Canvas, name: str, title: str = "", *, column: int = 0, share: float = 1.0
    ) -> None:
        super().__init__(canvas, name, title, column=column, share=share, equal=True, axes=False)
        self.on_pointer = self._turn
        # Its rows are the directions to the right, upwards, and towards the viewer.
        self.camera: Array = np.eye(3)
        self.centre: Array = np.zeros(3)

    def look(
        self,
        yaw: float,
        pitch: float,
        radius: float,
        centre: ArrayLike = (0, 0, 0),
        tall: float = 1.0,
    ) -> None:
        """Shows the ball of this radius around `centre`, or the share `tall` of its height."""
        (cos_y, cos_p), (sin_y, sin_p) = np.cos(angles := np.radians([yaw, pitch])), np.sin(angles)
        self.camera = np.array(
            [
                [cos_y, -sin_y, 0],
                [sin_y * sin_p, cos_y * sin_p, cos_p],
                [-sin_y * cos_p, -cos_y * cos_p, sin_p],
            ]
        )
        if not self.canvas.held:
            self.centre = np.asarray(centre, float)
        self.set_axes(Axis("", -radius, radius), Axis("", -tall * radius, tall * radius))

    def project(self, points: ArrayLike) -> tuple[Array, Array]:
        """Screen x and y for points whose last axis holds their three coordinates."""
        seen = (np.asarray(points, float) - self.centre) @ self.camera.T
        return seen[..., 0], seen[..., 1]

    def dragged(self, point: Array, x: float, y: float, plane: Array | None = None) -> Array:
        """Where a drag to (x, y) takes `point`: along the two rows of `plane`, or the screen."""
        directions = self.camera[:2] if plane is None else plane
        wanted = np.subtract((x, y), self.project(point))
        # Seen edge on, a plane would fling the point away.
        steps = np.linalg.lstsq(self.camera[:2] @ directions.T, wanted, rcond=0.05)[0]
        return np.asarray(point + steps @ directions)

    def _turn(self, pointer: Pointer) -> Changes:
        if pointer.pressed:
            return {}
        turn, tilt = pointer.dx * DEGREES_PER_PIXEL, pointer.dy * DEGREES_PER_PIXEL
        return {
            f"{self.canvas.view_id}.yaw": lambda yaw: round((yaw + turn + 180) % 360 - 180, 1),
            f"{self.canvas.view_id}.pitch": lambda pitch: round(min(max(pitch + tilt, -89), 89), 1),
        }
