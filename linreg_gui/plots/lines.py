"""Curves, segments, arrows and rules."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath
from shiboken6 import wrapInstance

from core.arrays import Array

from ..experiment.result import Colour
from ..theme import Theme
from .clipping import dashed, rows_in_view
from .layer import Colours, Layer

if TYPE_CHECKING:
    from .plot import Plot

SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
DASH_DOTTED = Qt.PenStyle.DashDotLine
_CLOSES_SEAMS = Qt.PenCapStyle.SquareCap
# One pixel at every scale: Qt draws such lines many times faster. For ensembles and long trails.
HAIRLINE = 0.0
THIN, NORMAL, BOLD = 1.2, 2.0, 2.8
# Each row is laid out as a QLineF is. Wrapped only once, because at a reused address PySide
# hands back whatever it wrapped there before.
_LINES = np.empty((1024, 4))
_FIRST_LINE: Any = wrapInstance(_LINES.ctypes.data, QLineF)


def joined(segments: Array) -> QPainterPath:
    """One path, unbroken where segments meet, so that dashes run on."""
    if not len(segments):
        return QPainterPath()
    gap = np.abs(segments[1:, :2] - segments[:-1, 2:]).max(axis=1, initial=0) > 1e-3
    needed = np.ones((len(segments), 2), dtype=bool)
    needed[1:, 0] = gap
    connect = np.ones_like(needed)
    connect[:-1, 1] = ~gap
    points = segments.reshape(-1, 2, 2)[needed]
    path: QPainterPath = pg.arrayToQPath(*points.T, connect=connect[needed], finiteCheck=False)
    return path


def draw_stroke(
    painter: QPainter,
    stroke: QPainterPath | Array,
    theme: Theme,
    ink: QColor,
    width: float,
    style: Qt.PenStyle = SOLID,
) -> None:
    """A path, or separate segments cut into any dashes, which Qt draws five times faster."""
    if isinstance(stroke, QPainterPath):
        painter.strokePath(stroke, theme.pen(ink, width, style))
    elif len(stroke):
        painter.setPen(theme.pen(ink, width, SOLID, _CLOSES_SEAMS))
        for start in range(0, len(stroke), len(_LINES)):
            rows = stroke[start : start + len(_LINES)]
            _LINES[: len(rows)] = rows
            painter.drawLines(_FIRST_LINE, len(rows))


class Curve(Layer):
    """One line, or one for each row of a 2-D y. NaN leaves a gap."""

    def __init__(
        self,
        plot: Plot,
        name: str,
        colour: Colour,
        legend: str = "",
        *,
        width: float = NORMAL,
        style: Qt.PenStyle = SOLID,
        opacity: float = 1.0,
    ) -> None:
        super().__init__(plot, name, colour, legend, opacity)
        self.width, self.style = width, style

    @property
    def _thickness(self) -> float:
        return 1 / self.theme.scale if self.width == HAIRLINE else self.width

    def place(self, x: Array, y: Array) -> None:
        super().place(*np.atleast_2d(x, y))
        area, apart = self.plot.area, self.colours is not None
        rows = rows_in_view(self.px, self.py, area.width(), area.height(), apart)
        self._strokes = list(map(self._stroke, rows))

    def _stroke(self, segments: Array) -> QPainterPath | Array:
        # Translucent pieces would show through one another, and a file is better off with paths.
        if self.width == HAIRLINE or self.alpha < 1 or not (self._on_screen and len(segments)):
            return joined(segments)
        if self.style != SOLID:
            pen = self.theme.pen(self.ink(), self.width, self.style)
            segments = dashed(segments, tuple(pen.dashPattern()), pen.widthF())
        return segments

    def draw(self, painter: QPainter) -> None:
        for index, stroke in enumerate(self._strokes):
            draw_stroke(painter, stroke, self.theme, self.ink(index), self._thickness, self.style)

    def draw_key(self, painter: QPainter, box: QRectF) -> None:
        ink = self.ink(opacity=max(self.alpha, 0.6))
        painter.setPen(self.theme.pen(ink, self._thickness, self.style))
        painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()))


class Segments(Curve):
    def between(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, colours: Colours = None
    ) -> None:
        ends = np.stack(np.broadcast_arrays(*np.atleast_1d(x0, x1, y0, y1)), axis=-1)
        self.set(ends[:, :2], ends[:, 2:], colours)


class Arrows(Segments):
    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        painter.setPen(Qt.PenStyle.NoPen)
        for index, (x, y) in enumerate(zip(self.px, self.py, strict=True)):
            dx, dy = float(x[-1] - x[-2]), float(y[-1] - y[-2])
            length = math.hypot(dx, dy)
            if not 2 < length < 1e5:
                continue
            size = min(self.theme.px(6 + 2.5 * self.width), length)
            along, across = (QPointF(*pair) * (size / length) for pair in ((dx, dy), (-dy, dx)))
            tip = QPointF(x[-1], y[-1]) + along * 0.25
            painter.setBrush(self.ink(index))
            painter.drawPolygon([tip, tip - along + across * 0.42, tip - along - across * 0.42])


class Rules(Curve):
    """Lines right across the plot."""

    def at_x(self, x: ArrayLike, colours: Colours = None) -> None:
        self.set(np.atleast_1d(x), np.nan, colours)

    def at_y(self, y: ArrayLike, colours: Colours = None) -> None:
        self.set(np.nan, np.atleast_1d(y), colours)

    def place(self, x: Array, y: Array) -> None:
        across = np.isnan(x)[:, None]
        super().place(
            np.where(across, [0, self.plot.box.width()], x[:, None]),
            np.where(across, y[:, None], [0, self.plot.box.height()]),
        )
