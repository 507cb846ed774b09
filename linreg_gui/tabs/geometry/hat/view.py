import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.text import number
from ....plots.areas import HeatMap
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Cursor
from ....plots.labels import Labels
from ....plots.lines import DASHED, DOTTED, HAIRLINE, THIN, Curve, Rules
from ....plots.plot import Plot
from ...view import View
from .model import HatResult, HatSettings

FULL_RADIUS = 22  # pixels, for a leverage of 1 among few points
SQUARE = Axis("", -0.01, 1.01)


class _Discs(Dots):
    """Discs whose areas follow `shares`."""

    shares: Array

    def draw(self, painter: QPainter) -> None:
        painter.setPen(self.theme.pen(self.theme.colour(self.colour, 0.7), 1))
        painter.setBrush(self.theme.colour(self.colour, 0.12))
        radii = self.theme.px(FULL_RADIUS) * np.sqrt(self.shares)
        for index in self._seen.tolist():
            at = QPointF(self.px[index], self.py[index])
            painter.drawEllipse(at, radii[index], radii[index])


class _Matrix(Plot):
    """Hovering names an entry, and lights its two points in `lit`."""

    def __init__(self, canvas: Canvas, name: str, symbol: str, lit: Dots) -> None:
        super().__init__(canvas, name, equal=True, axes=False)
        self.symbol, self.lit = symbol, lit
        self.cells = HeatMap(self, "cells")
        self.edge = Curve(self, "edge", Role.GUIDE, width=HAIRLINE)
        self.entry = Labels(self, "entry")
        self.on_hover = self._hover

    def show_matrix(self, values: Array, limit: float, x: Array, t: Array) -> None:
        self._points = x, t
        self.title = f"{self.symbol}, coloured to ±{limit:g}"
        self.set_axes(SQUARE, SQUARE)
        self.cells.show_values(values, (0, 1), (1, 0), limit)
        self.edge.set([0, 1, 1, 0, 0], [0, 0, 1, 1, 0])
        self._hover(None)

    def _hover(self, at: tuple[float, float] | None) -> None:
        values = self.cells.values
        if at is None or not values.size or not 0 < min(at) <= max(at) < 1:
            self.entry.clear()
            self.lit.clear()
            return
        pair = [int((1 - at[1]) * len(values)), int(at[0] * len(values))]
        self.entry.write([at[0]], [at[1]], [number(values[pair[0], pair[1]], 3)])
        self.lit.set(self._points[0][pair], self._points[1][pair])


class HatView(View[HatSettings, HatResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (3, 7)
        self.data = DataPlot(canvas, column=1, share=6)
        self.leverages = _Discs(self.data, "leverages", Role.OPTIMUM, "leverage", shape="ring")
        lit = Dots(self.data, "lit", Role.INK, size=17, shape="ring")
        self.matrices = _Matrix(canvas, "hat", "P", lit), _Matrix(canvas, "rest", "I − P", lit)

        self.errors = errors = Plot(canvas, "errors", "As columns join", column=1, share=5)
        self.training = Curve(errors, "training", Role.FIT, "training")
        self.honest = Curve(errors, "honest", Role.TRUTH, style=DASHED)
        self.shared = Rules(errors, "shared", Role.RESIDUAL, "shared Φ", width=THIN, style=DOTTED)
        self.now = Dots(errors, "now", Role.INK)
        self.cursor = Cursor(errors, "columns", move=self._move)

    def draw(self, settings: HatSettings, result: HatResult) -> None:
        picture, used = result.picture, result.used
        x, t = picture.x[result.shown], picture.t[result.shown]
        self.data.show_picture(picture)
        # In a crowd every leverage is small, so the discs grow to stay visible around the dots.
        self.leverages.shares = np.minimum(result.leverages * max(0.1 / result.limit, 1), 9)
        self.leverages.set(x, t)
        for plot, values in zip(self.matrices, result.matrices, strict=True):
            plot.show_matrix(values, result.limit, x, t)

        self._last, counts = result.last_step, np.arange(result.last_step + 1)
        self.errors.set_axes(*result.error_axes)
        self.honest.legend = result.honest_name
        self.training.set(counts, result.training)
        self.honest.set(counts, result.honest)
        self.shared.at_x(result.shared)
        self.now.set(used, [result.training[used], result.honest[used]], (Role.FIT, Role.TRUTH))
        self.cursor.at(used)

    def _move(self, columns: float) -> Changes:
        return {"geometry.hat.step": min(max(round(columns), 0), self._last)}


VIEW = HatView
