"""Markers. Too many to tell apart are drawn as a density."""

import math
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPixmap, QTransform

from core.arrays import Array

from ..experiment.result import Colour
from ..theme import Theme
from .density import counts_in_cells, shaded
from .layer import Layer, draw_cells, draws_vectors

if TYPE_CHECKING:
    from .plot import Plot

Shape = Literal["dot", "ring", "diamond", "star", "square", "cross"]
_SYMBOLS = {"dot": "o", "ring": "o", "diamond": "d", "star": "star", "square": "s", "cross": "x"}
FEWEST_STAMPED, MOST_OUTLINED, MOST_MARKERS = 4, 200, 2500


@cache
def _outline(shape: Shape, size: float) -> QPainterPath:
    symbol: QPainterPath = pg.graphicsItems.ScatterPlotItem.Symbols[_SYMBOLS[shape]]
    wider = {"diamond": 1.35, "star": 1.6}.get(shape, 1.0)
    return QTransform.fromScale(size * wider, size * wider).map(symbol)


def _draw_marker(
    painter: QPainter, at: QPointF, theme: Theme, shape: Shape, ink: QColor, size: float
) -> None:
    painter.setPen(theme.pen(ink, 1.8) if shape == "ring" else theme.pen(theme.surface("paper")))
    painter.setBrush(Qt.BrushStyle.NoBrush if shape == "ring" else ink)
    painter.drawPath(_outline(shape, size * theme.scale).translated(at))


@lru_cache(maxsize=256)
def _stamp(theme: Theme, shape: Shape, rgba: int, size: float, ratio: float) -> QPixmap:
    """A marker drawn once. Copying it is ten times faster than drawing it again."""
    side = 2 * math.ceil((0.8 * size + 2) * theme.scale * ratio)
    stamp = QPixmap(side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    stamp.setDevicePixelRatio(ratio)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        middle = QPointF(side, side) / (2 * ratio)
        _draw_marker(painter, middle, theme, shape, QColor.fromRgba(rgba), size)
    return stamp


class Dots(Layer):
    def __init__(
        self,
        plot: Plot,
        name: str,
        colour: Colour,
        legend: str = "",
        *,
        size: float = 9,
        shape: Shape = "dot",
        opacity: float = 1.0,
    ) -> None:
        super().__init__(plot, name, colour, legend, opacity)
        self.size, self.marker = size, shape

    def prepare(self) -> None:
        self._density: QImage | None = None
        if self.xs.size > MOST_MARKERS:
            self._cell = max(self.theme.px(2.6), 2)
            counts = counts_in_cells(self.plot, self.xs.ravel(), self.ys.ravel(), self._cell)
            if counts.sum() > MOST_MARKERS:
                self._density = shaded(counts, self.ink())
                self.place(np.empty(0), np.empty(0))
                return
        super().prepare()

    def place(self, x: Array, y: Array) -> None:
        x, y = x.ravel(), y.ravel()
        super().place(x, y)
        width, height = self.plot.area.width(), self.plot.area.height()
        self._seen = ((x > -9) & (x < width + 9) & (y > -9) & (y < height + 9)).nonzero()[0]

    def draw_marker(self, painter: QPainter, at: QPointF, ink: QColor, size: float) -> None:
        _draw_marker(painter, at, self.theme, self.marker, ink, size)

    def draw(self, painter: QPainter) -> None:
        seen = self._seen
        if self._density is not None:
            size = self._density.size() * self._cell
            draw_cells(painter, QRectF(0, 0, size.width(), size.height()), self._density)
        elif len(seen) > MOST_OUTLINED:
            self._draw_crowd(painter)
        elif self._on_screen and len(seen) > FEWEST_STAMPED:
            self._draw_stamps(painter)
        else:
            for index in seen.tolist():
                at = QPointF(self.px[index], self.py[index])
                self.draw_marker(painter, at, self.ink(index), self.size)

    def _draw_stamps(self, painter: QPainter) -> None:
        ratio, seen, stamp = self.plot.canvas.devicePixelRatioF(), self._seen, None
        for index, x, y in zip(
            seen.tolist(), self.px[seen].tolist(), self.py[seen].tolist(), strict=True
        ):
            if stamp is None or self.colours is not None:
                stamp = _stamp(self.theme, self.marker, self.ink(index).rgba(), self.size, ratio)
                half = stamp.width() / ratio / 2
            painter.drawPixmap(QPointF(x - half, y - half), stamp)

    def _draw_crowd(self, painter: QPainter) -> None:
        """Smaller and translucent, a colour at a time."""
        groups: dict[object, list[int]] = {}
        for index in self._seen.tolist():
            groups.setdefault(self.colours and self.colours[index], []).append(index)
        for members in groups.values():
            ink = self.ink(members[0], 0.55 * self.alpha)
            size = self.size * (0.6 if len(self._seen) < 1000 else 0.45)
            painter.setPen(self.theme.pen(ink, size, cap=Qt.PenCapStyle.RoundCap))
            # A PDF would fill them as one shape, and so lose the darkening where they overlap.
            for some in np.c_[members] if draws_vectors(painter) else [members]:
                painter.drawPointsNp(self.px[some], self.py[some])  # type: ignore[arg-type]

    def draw_key(self, painter: QPainter, box: QRectF) -> None:
        self.draw_marker(painter, box.center(), self.ink(), min(self.size, 9))
