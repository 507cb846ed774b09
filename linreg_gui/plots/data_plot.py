"""The shared points with a model's curve: drag, click or spray to add, right-click to delete."""

import math

import numpy as np

from ..experiment.changes import Changes
from ..experiment.picture import Picture
from ..experiment.result import Role
from .canvas import Canvas
from .handles import Handles
from .lines import BOLD, DASHED, DOTTED, THIN, Curve, Segments
from .plot import Plot, Pointer

SPRAY_SPACING = 16  # pixels
MOST_RESIDUALS = 300


class DataPlot(Plot):
    def __init__(
        self,
        canvas: Canvas,
        name: str = "data",
        title: str = "Data and fit",
        *,
        column: int = 0,
        share: float = 1.0,
        residuals: bool = False,
    ) -> None:
        super().__init__(canvas, name, title, column=column, share=share)
        self._columns: tuple[int, int] | None = None
        self._with_residuals = residuals
        self.points = Handles(self, "points", Role.DATA, "data", move=None, size=10)
        self.residuals = Segments(self, "residuals", Role.RESIDUAL, "residuals", width=THIN)
        self.kept = Curve(self, "kept", Role.KEPT, "kept", style=DOTTED)
        self.truth = Curve(self, "truth", Role.TRUTH, "truth", style=DASHED)
        self.fit = Curve(self, "fit", Role.FIT, "fit", width=BOLD)
        # Above whatever a view adds, and above a crowd of points, which would bury them.
        self.truth.setZValue(500)
        self.fit.setZValue(501)

    def show_picture(self, picture: Picture) -> None:
        self.set_axes(picture.x_axis, picture.t_axis)
        self._columns = picture.columns
        editable = picture.columns is not None
        self.points.on_move = self._move if editable else None
        self.points.on_remove = self._remove
        self.on_pointer = self._add if editable else None
        self.points.set(picture.x, picture.t)
        few = len(picture.x) <= MOST_RESIDUALS
        self.points.setZValue(1000 if few else 0)
        self.truth.set(picture.grid, picture.truth)
        self.fit.set(picture.grid, picture.curve)
        if self._with_residuals and few and picture.predictions is not None:
            self.residuals.between(picture.x, picture.t, picture.x, picture.predictions)
        else:
            self.residuals.clear()
        kept = [point for curve in picture.kept for point in (*curve, (np.nan, np.nan))]
        self.kept.set(*np.reshape(kept, (-1, 2)).T)

    def _move(self, row: int, x: float, t: float) -> Changes:
        return {"points": lambda points: points.moved(row, x, t, *self._columns or ())}

    def _remove(self, row: int) -> Changes:
        return {"points": lambda points: points.without([row])}

    def _add(self, pointer: Pointer) -> Changes:
        x, t = pointer.x, pointer.y
        if not pointer.pressed:
            if math.hypot(pointer.dx, pointer.dy) < SPRAY_SPACING:
                return {}
            scatter = np.random.default_rng(self.points.xs.size).normal(0, 0.025)
            t += scatter * (self.y_axis.high - self.y_axis.low)
        return {"points": lambda points: points.added(x, t, *self._columns or ())}
